//! Estimates the solvable share by importance sampling, where a uniform sample would hold no solvable clock.
//!
//! An order of visiting and a value for its last position make one clock with one of its solutions, so the clocks
//! of a size have N!·⌊N/2⌋ solutions between them. Planting draws one of those evenly, and so meets a clock in
//! proportion to its solutions. A *weight* of 1/solutions undoes that: the solvable clocks number N!·⌊N/2⌋ times
//! the mean weight. At size 2, both orders plant `1 1`, which weighs 1/2, and 2!·1·(1/2) is that one clock.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::batch::{Corpus, Counts, Format, Input, Report, Runner, Severity, Summary, table};
use crate::clock::{Generator, Kind, Solver};
use crate::error::{Result, ensure};
use crate::picture::chart;
use crate::picture::shares::{self, Share};
use crate::text::counted;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_964;
/// An estimate is rough while fewer clocks than this hold half of its weight.
const FEW: u64 = 30;

/// Estimates the solvable share of uniform clocks at each size of `corpus`, from its planted clocks.
///
/// It warns the runner's frontend where [a few clocks](Estimate::rests_on_few) decide an estimate.
///
/// ```
/// use puzzlemill::batch::{Corpus, Runner};
///
/// let estimates = puzzlemill::clock::estimate(&Runner::new(), Corpus::new(100, 2000, 1))?;
/// let at_100 = estimates.sizes().next().unwrap();
/// assert!(at_100.log10_low < at_100.log10_share && (at_100.log10_share + 11.33).abs() < 0.1);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// If the count is 0, no clock has one of the sizes, or the run is cancelled.
pub fn estimate(runner: &Runner, corpus: Corpus) -> Result<Estimates> {
    ensure!(corpus.count > 0, "an estimate needs a ‹count› of at least 1");
    let (planted, solver) = (Generator::new(Kind::Planted), Solver::default().with_count(true));
    let sample = runner.summarise(&solver, Input::drawn(&planted, corpus.clone()))?;
    let mut seen = ahash::AHashSet::new();
    let sizes = corpus.sizes.iter().map(|size| size.width).filter(|&size| seen.insert(size)).collect();
    let estimates = Estimates { sizes, sample };
    let doubtful: Vec<Estimate> = estimates.sizes().filter(Estimate::rests_on_few).collect();
    if let ([first, others @ ..], None) = (&doubtful[..], runner.shard()) {
        let (size, few) = (first.size, counted(first.half_weight, "clock"));
        let more = if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        let advice = "so the estimate is rough: raise ‹count›";
        runner.say(
            Severity::Warning,
            format_args!("at size {size}{more}, half of the weight is in just {few}, {advice}"),
        );
    }
    Ok(estimates)
}

/// The result of [`estimate`], or of one shard. It keeps the exact histogram of the sample, so shards merge exactly.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Estimates {
    /// The sizes, in the order in which they were asked for.
    sizes: Vec<usize>,
    sample: Summary,
}

impl Estimates {
    /// One estimate for each size, in the order in which they were given.
    pub fn sizes(&self) -> impl Iterator<Item = Estimate> {
        self.sizes.iter().filter_map(|&size| Some(Estimate::of(size, self.sample.sizes.get(&crate::Size::of(size))?)))
    }

    /// An SVG chart of the shares by size. It fails for a shard that drew no clock.
    pub fn chart(&self) -> Result<String> {
        let shares =
            self.sizes().map(|at| Share { size: at.size, log10: [at.log10_share, at.log10_low, at.log10_high] });
        chart::stack(&[shares::panel("Estimated solvable share by size, with 95% intervals", shares.collect())?])
    }
}

impl Report for Estimates {
    const KIND: &str = "estimate";

    fn join(&mut self, other: Self) {
        self.sample.join(other.sample);
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        let row = |at: Estimate| {
            let figure = |log10: f64| match format {
                Format::Text if log10.is_finite() => json!(format!("{log10:.4}")),
                _ => json!(log10),
            };
            let mut row = json!({
                "size": at.size, "count": at.count, "unknown": at.unknown, "log10_share": figure(at.log10_share),
                "log10_low": figure(at.log10_low), "log10_high": figure(at.log10_high), "half_weight": at.half_weight,
            });
            // As a number it would soon be too small for any reader of JSON.
            if format == Format::Text {
                row["share"] = scientific(at.log10_share);
            }
            row
        };
        table::write(format, &self.sizes().map(row).collect::<Vec<_>>(), out);
    }
}

fn scientific(log10: f64) -> Value {
    let (digits, power) = (format!("{:.2}", 10f64.powf(log10 - log10.floor())), log10.floor());
    match digits.as_str() {
        _ if !log10.is_finite() => Value::Null,
        "10.00" => json!(format!("1.00e{}", power + 1.0)),
        _ => json!(format!("{digits}e{power}")),
    }
}

/// The solvable share of the uniform clocks of one size. Its logarithms have four decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The positions on the dial.
    pub size: usize,
    /// The planted clocks that it rests on.
    pub count: u64,
    /// The clocks that could not be counted within the limits. Each weighs 1 for `log10_high`, and otherwise 0.
    pub unknown: u64,
    /// The share, as a power of ten. It is minus infinity if every clock was unknown.
    pub log10_share: f64,
    /// The lower end of a 95% interval.
    pub log10_low: f64,
    /// The upper end.
    pub log10_high: f64,
    /// The fewest clocks that hold half of the sample's weight.
    pub half_weight: u64,
}

impl Estimate {
    /// One size's estimate, from the histogram of its planted clocks.
    ///
    /// Weights are skewed: a sample that misses the rare clocks with few solutions has a low mean and a low variance at
    /// once, and the usual interval is then too narrow. But no weight is above 1. So the upper end is taken as if the
    /// next clock weighed 1, and the lower end as if it weighed 0, each from a gamma distribution with the mean and
    /// variance of that sample's mean. A clock whose solutions are unknown weighs 1 for the upper end, and otherwise 0.
    fn of(size: usize, counts: &Counts) -> Self {
        let weights = || counts.measures.bins().map(|(solutions, clocks)| (1.0 / solutions as f64, clocks as f64));
        let sum = weights().map(|(weight, clocks)| weight * clocks).sum::<f64>();
        let squares = weights().map(|(weight, clocks)| weight * weight * clocks).sum::<f64>();
        let (count, unknown) = (counts.total(), counts.unknown);
        let end = |ones: u64, z: f64| {
            let n = count as f64 + 1.0;
            let (mean, mean_square) = ((sum + ones as f64) / n, (squares + ones as f64) / n);
            let spread = ((mean_square / (mean * mean) - 1.0).max(0.0) / (n + 1.0)).sqrt();
            // A gamma quantile, by Wilson and Hilferty's cube.
            (mean * (1.0 - spread * spread / 9.0 + z * spread / 3.0).powi(3)).min(1.0)
        };
        let solutions = log10_mean_solutions(size);
        let log10 = |weight: f64, round: fn(f64) -> f64| round((weight.log10() + solutions).min(0.0) * 1e4) / 1e4 + 0.0;
        let mut wanted = sum / 2.0;
        let half_weight = weights().map(|(weight, clocks)| {
            let taken = (wanted / weight).ceil().clamp(0.0, clocks);
            wanted -= taken * weight;
            taken as u64
        });
        Self {
            size,
            count,
            unknown,
            log10_share: log10(sum / count as f64, f64::round),
            log10_low: log10(end(0, -Z), f64::floor),
            log10_high: log10(end(unknown + 1, Z), f64::ceil),
            half_weight: half_weight.sum(),
        }
    }

    /// Whether so few clocks carry most of the weight that a larger sample may well move the estimate.
    pub fn rests_on_few(&self) -> bool {
        (1..FEW).contains(&self.half_weight)
    }
}

/// The mean number of solutions of a uniform clock: N! / ⌊N/2⌋^(N-1).
fn log10_mean_solutions(size: usize) -> f64 {
    (2..=size).map(|factor| (factor as f64 / (size / 2) as f64).log10()).sum()
}
