//! Studies of many clocks at once.

pub(super) mod census;
mod estimate;
mod unluckiest;

pub(crate) use self::census::Censuses;
pub use self::census::{Census, CensusTotals, SolutionCensus};
pub use self::estimate::{Estimate, Estimates, estimate};
pub use self::unluckiest::unluckiest;
