//! Studies of many clocks at once.

pub use super::census::run::{Census, CensusTotals};
