//! An axis with its own marks. A logarithmic one runs over exponents, so it reaches far below the least `f64`.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::{RangedCoordf64, RangedCoordi64};

pub(crate) struct Scale {
    pub range: Range<f64>,
    marks: Vec<(f64, String)>,
    /// Whether a value is placed as on plotters' own axes, which round down to a pixel.
    rounds_down: bool,
}

impl Scale {
    pub fn new(range: Range<f64>, marks: Vec<(f64, String)>) -> Self {
        Self { range, marks, rounds_down: false }
    }

    /// The axis that plotters makes of whole numbers, with at `most` so many marks. As a type of its own, it would
    /// have a whole plot compiled again.
    pub fn whole(range: Range<i64>, most: usize) -> Self {
        let marks = RangedCoordi64::from(range.clone()).key_points(most).into_iter();
        let marks = marks.map(|at| (at as f64, at.to_string())).collect();
        Self { range: range.start as f64..range.end as f64, marks, rounds_down: true }
    }

    /// As [`Scale::whole`], for real numbers.
    pub fn real(range: Range<f64>, most: usize) -> Self {
        let marks = RangedCoordf64::from(range.clone()).key_points(most).into_iter();
        Self { range, marks: marks.map(|at| (at, (at as f32).to_string())).collect(), rounds_down: true }
    }

    /// Over the exponents `range`. `label` gets a mark as its leading digit and its power of ten.
    pub fn logarithmic(range: Range<f64>, label: &dyn Fn(u8, i64) -> String) -> Self {
        let decades = range.end - range.start;
        let digits: &[u8] = if decades <= 3.0 { &[1, 2, 5] } else { &[1] };
        let step = round_step(decades / 11.0) as i64;
        let powers = ((range.start.floor() as i64).div_euclid(step)..=range.end as i64 / step).map(|n| n * step);
        let marks = powers.flat_map(|power| digits.iter().map(move |&digit| (digit, power)));
        let marks = marks.map(|(digit, power)| (power as f64 + f64::from(digit).log10(), label(digit, power)));
        Self::new(range.clone(), marks.filter(|(at, _)| range.contains(at)).collect())
    }
}

/// The least of 1, 2, 5, 10, 20... that reaches `least`.
pub(super) fn round_step(least: f64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|&step| step as f64 >= least).unwrap_or(u64::MAX)
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        if self.rounds_down {
            return RangedCoordf64::from(self.range()).map(value, (from, to));
        }
        from + (f64::from(to - from) * (value - self.range.start) / (self.range.end - self.range.start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.marks.iter().filter(|_| !hint.weight().allow_light_points()).map(|&(at, _)| at).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        self.marks.iter().find(|(at, _)| at == value).map(|(_, label)| label.clone()).unwrap_or_default()
    }
}
