//! The frame that every chart shares.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::Ink;
use crate::Error;

pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(crate) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// The font of labels.
pub(crate) const FONT: (&str, u32) = ("sans-serif", 15);

pub(crate) fn colour(ink: Ink) -> RGBColor {
    let [red, green, blue] = ink.rgb();
    RGBColor(red, green, blue)
}

/// An SVG chart under a title. plotters escapes markup in labels; pass names through `text::printable` too.
pub(crate) fn render(title: &str, size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Drawn) -> Result<String, Error> {
    let mut svg = String::new();
    let drawn = (|| {
        let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        root.fill(&WHITE)?;
        draw(&root.margin(12, 8, 8, 20).titled(title, (FONT.0, 20))?)?;
        root.present()
    })();
    drawn.map_err(|cause| Error::new(format!("cannot draw the chart: {cause}")))?;
    Ok(svg)
}
