//! The searches, each of which is tested against the plain rules.

pub(super) mod circuit;
pub(super) mod fill;
pub(super) mod lacks;
pub(super) mod needed;
pub(super) mod snapshots;
pub(super) mod spheres;
pub(super) mod sweep;
