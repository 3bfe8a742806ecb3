//! The columns by which patterns are ranked.

use serde::{Deserialize, Serialize};

use super::row::StressRow;
use crate::verb::setting::choices;

/// Declares [`Rank`]. Each variant has its names, of which the first is its field in a record, and its figure.
macro_rules! ranks {
    ($row:ident; $($(#[$attribute:meta])* $variant:ident, $names:literal => $figure:expr;)*) => {
        /// The column that orders a [`StressReport`](super::StressReport).
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Rank {
            $($(#[$attribute])* $variant,)*
        }

        choices!(Rank, "KEY" { $($names => Rank::$variant, "";)* });

        impl Rank {
            pub(crate) fn of(self, $row: &StressRow) -> Option<f64> {
                Some(match self { $(Self::$variant => $figure,)* })
            }

            /// Its field in a record.
            pub(crate) fn column(self) -> &'static str {
                let names = match self { $(Self::$variant => $names,)* };
                names.split_once('|').map_or(names, |(first, _)| first)
            }
        }
    };
}

ranks! {
    row;
    /// The mazes solved.
    Solved, "solved" => row.solved as f64;
    /// The mazes with no way.
    Unsolvable, "unsolvable" => row.unsolvable as f64;
    /// The mazes that met a limit.
    Unknown, "unknown" => row.unknown as f64;
    /// The solved share.
    Share, "share" => row.share?;
    /// The lower end of the share's interval.
    ShareLow, "share_low|share_95%" => row.share_low?;
    /// The upper end of the share's interval.
    ShareHigh, "share_high" => row.share_high?;
    /// The fewest steps.
    Min, "min" => row.min? as f64;
    /// The median of the steps.
    Median, "median" => row.median? as f64;
    /// The 95th percentile of the steps.
    P95, "p95" => row.p95? as f64;
    /// The most steps.
    Max, "max" => row.max? as f64;
    /// The mean of the steps.
    #[default]
    Mean, "mean" => row.mean?;
    /// The lower end of the mean's interval, which holds back a mean of few mazes.
    MeanLow, "mean_low|mean_95%" => row.mean_low?;
    /// The upper end of the mean's interval.
    MeanHigh, "mean_high" => row.mean_high?;
    /// The index of the hardest maze.
    Hardest, "hardest" => row.hardest? as f64;
    /// The mazes with a static way and a shorter shifting one.
    BeatsStatic, "beats_static" => row.beats_static as f64;
    /// The mazes with a shifting way and no static one.
    OnlyShifting, "only_shifting" => row.only_shifting as f64;
    /// The mazes that take fewer steps than under the baseline.
    Shorter, "shorter" => row.comparison?.shorter as f64;
    /// The mazes that take as many steps as under the baseline.
    Equal, "equal" => row.comparison?.equal as f64;
    /// The mazes that take more steps than under the baseline.
    Longer, "longer" => row.comparison?.longer as f64;
    /// The mean difference from the baseline.
    Difference, "difference" => row.comparison?.difference?;
    /// The lower end of the difference's interval.
    DifferenceLow, "difference_low|difference_95%" => row.comparison?.difference_low?;
    /// The upper end of the difference's interval.
    DifferenceHigh, "difference_high" => row.comparison?.difference_high?;
    /// The mazes that the pattern solves and the baseline does not.
    Gained, "gained" => row.comparison?.gained as f64;
    /// The mazes that the baseline solves and the pattern does not.
    Lost, "lost" => row.comparison?.lost as f64;
    /// The mazes on which the pattern or the baseline met a limit.
    Undecided, "undecided" => row.comparison?.undecided as f64;
    /// The safe mazes.
    Safe, "safe" => row.safety?.safe as f64;
    /// The solved mazes that have a trap.
    Trapped, "trapped" => row.safety?.trapped as f64;
    /// The solved mazes whose search for a trap met a limit.
    TrapUnknown, "trap_unknown" => row.safety?.trap_unknown as f64;
    /// The fewest steps to a trap.
    TrapMin, "trap_min" => row.safety?.trap_min? as f64;
    /// The median of the steps to a trap.
    TrapMedian, "trap_median" => row.safety?.trap_median? as f64;
    /// The 95th percentile of the steps to a trap.
    TrapP95, "trap_p95" => row.safety?.trap_p95? as f64;
    /// The most steps to a trap.
    TrapMax, "trap_max" => row.safety?.trap_max? as f64;
    /// The mean of the steps to a trap.
    TrapMean, "trap_mean|trap" => row.safety?.trap_mean?;
}

impl Rank {
    /// Whether its column is one of those that compare with a baseline. The variants are grouped in that way.
    pub(crate) fn needs_baseline(self) -> bool {
        (Self::Shorter as u8..Self::Safe as u8).contains(&(self as u8))
    }

    pub(crate) fn needs_traps(self) -> bool {
        self as u8 >= Self::Safe as u8
    }
}
