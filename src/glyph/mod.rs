//! The glyph puzzle.
