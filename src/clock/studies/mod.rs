//! Studies of many clocks at once.

mod estimate;
mod pack;
mod unluckiest;

pub use self::estimate::{Estimate, Estimates, estimate};
pub use self::pack::Pack;
pub use self::unluckiest::unluckiest;
pub use super::census::{Census, CensusTotals, SolutionCensus};
