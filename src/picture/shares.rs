//! The chart of the solvable share by size.

use plotters::prelude::*;

use super::Ink;
use super::chart::{Area, Drawn, FONT, Panel, colour, plot};
use super::scale::Scale;
use crate::error::{Result, ensure};
use crate::sort::sort_by_key;

/// A size's share and the ends of its interval, as powers of ten. For 0 that is minus infinity.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    pub size: usize,
    pub log10: [f64; 3],
}

impl Share {
    pub fn of(size: usize, figures: [f64; 3]) -> Self {
        Self { size, log10: figures.map(f64::log10) }
    }

    fn is_zero(&self) -> bool {
        !self.log10[0].is_finite()
    }

    fn point(&self, figure: usize) -> (f64, f64) {
        (self.size as f64, self.log10[figure])
    }
}

pub(crate) fn panel(title: &str, shares: Vec<Share>) -> Result<Panel> {
    labelled_panel(title, "share (log scale)", shares)
}

/// A chart of any chance by size, whose axis has this `label`.
pub(crate) fn labelled_panel(title: &str, label: &'static str, mut shares: Vec<Share>) -> Result<Panel> {
    ensure!(!shares.is_empty(), "there is no valid puzzle to chart");
    sort_by_key(&mut shares, |share| share.size);
    Ok(Panel { title: title.to_owned(), draw: Box::new(move |area| draw(area, label, &shares)) })
}

/// The axis of the shares, which is in per cent while those labels stay short.
fn axis(shares: &[Share]) -> Scale {
    let ends = shares.iter().flat_map(|share| share.log10).filter(|figure| figure.is_finite());
    let (least, most) = (ends.clone().fold(0.0, f64::min).floor().min(-1.0), ends.fold(f64::MIN, f64::max).ceil());
    let (least, margin) = (least.min(most - 1.0), (most - least).max(1.0) / 30.0);
    Scale::logarithmic(least - margin..most + margin, &|digit, power| match power {
        _ if least >= -7.0 => {
            format!("{:.*}%", (-2 - power).max(0) as usize, f64::from(digit) * 10f64.powi(power as i32 + 2))
        }
        0 => digit.to_string(),
        _ => format!("{digit}e{power}"),
    })
}

fn draw(area: &Area<'_>, label: &str, shares: &[Share]) -> Drawn {
    let (first, last) = (shares[0].size as i64, shares[shares.len() - 1].size as i64);
    let (axis, margin) = (axis(shares), 1 + (last - first) / 40);
    let floor = axis.range.start;
    let sizes = Scale::whole((first - margin).max(0)..last + margin, 11);
    let mut plot = plot(area, (sizes, "size"), (axis, label))?;
    // Odd and even sizes are drawn apart, since they differ greatly.
    for (parity, name, ink) in [(1, "odd sizes", Ink::Path), (0, "even sizes", Ink::Alert)] {
        let series: Vec<&Share> = shares.iter().filter(|share| share.size % 2 == parity).collect();
        if series.is_empty() {
            continue;
        }
        let (line, seen) = (colour(ink).stroke_width(2), series.iter().filter(|share| !share.is_zero()));
        let interval = |share: &&Share| [(share.size as f64, share.log10[1].max(floor)), share.point(2)];
        plot.draw_series(seen.clone().map(|share| PathElement::new(interval(share), line)))?;
        plot.draw_series(seen.map(|share| Circle::new(share.point(0), 3, colour(ink).filled())))?;
        let runs = series.split(|share| share.is_zero()).filter(|run| run.len() > 1);
        let join = |run: &[&Share]| run.iter().map(|share| share.point(0)).collect::<Vec<_>>();
        plot.draw_series(runs.map(|run| PathElement::new(join(run), colour(ink))))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], line));
        let bounds = series.iter().filter(|share| share.is_zero());
        plot.draw_series(bounds.map(|share| EmptyElement::at(share.point(2)) + bound(ink)))?;
    }
    if shares.iter().any(Share::is_zero) {
        plot.draw_series(None::<Circle<_, u32>>)?
            .label("none solved: upper bound")
            .legend(|(x, y)| EmptyElement::at((x + 9, y - 3)) + bound(Ink::Faint));
    }
    plot.configure_series_labels().position(SeriesLabelPosition::LowerLeft).label_font(FONT).draw()
}

/// A triangle that hangs from an upper bound.
fn bound(ink: Ink) -> Polygon<(i32, i32)> {
    Polygon::new([(-4, 0), (4, 0), (0, 7)], colour(ink).filled())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::chart::stack;

    #[test]
    fn a_share_of_0_is_a_bound_that_breaks_the_line() {
        let (some, none) = ([0.1, 0.05, 0.2], [0.0, 0.0, 0.01]);
        let shares = (0..).zip([some, some, none, some, some, some]).map(|(n, share)| Share::of(2 * n + 2, share));
        let picture = stack(&[panel("", shares.collect()).unwrap()]).unwrap();
        let document = roxmltree::Document::parse(&picture).unwrap();
        let count = |tag: &str| document.descendants().filter(|node| node.has_tag_name(tag)).count();
        assert_eq!([count("circle"), count("polygon")], [5, 2]);
        let lines = document
            .descendants()
            .filter(|node| (node.attribute("stroke"), node.attribute("stroke-width")) == (Some("#D55E00"), Some("1")));
        let points: Vec<_> = lines.map(|line| line.attribute("points").unwrap().matches(',').count()).collect();
        assert_eq!(points, [2, 3]);
    }
}
