//! Layer-parallel bitmask DP.
