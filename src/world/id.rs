//! Everything in a world is numbered.

/// The number of an item, a group, a region, a location, a set or a node, counted in the order of the world's files.
pub(crate) type Id = u32;

/// What an empty location holds.
pub(crate) const EMPTY: Id = Id::MAX;

/// The region where play begins. It has no name in any file, and holds the locations that name no region.
pub(crate) const ROOT: Id = 0;
