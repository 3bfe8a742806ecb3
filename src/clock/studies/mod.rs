//! Studies of many clocks at once.

mod estimate;

pub use self::estimate::{Estimate, Estimates, estimate};
pub use super::census::run::{Census, CensusTotals};
