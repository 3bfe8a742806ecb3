//! The frame that every chart shares.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::Ink;
use super::scale::Scale;
use crate::Error;

pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(crate) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// The font of labels.
pub(crate) const FONT: (&str, u32) = ("sans-serif", 15);

pub(crate) fn colour(ink: Ink) -> RGBColor {
    let [red, green, blue] = ink.rgb();
    RGBColor(red, green, blue)
}

/// The plot of a [`Panel`], with its axes drawn and captioned.
pub(super) fn plot<'a, 'b>(
    area: &'a Area<'b>,
    (across, across_name): (Scale, &str),
    (up, up_name): (Scale, &str),
) -> Drawn<ChartContext<'a, SVGBackend<'b>, Cartesian2d<Scale, Scale>>> {
    let mut plot = ChartBuilder::on(area)
        .margin_top(8)
        .x_label_area_size(44)
        .y_label_area_size(100)
        .build_cartesian_2d(across, up)?;
    plot.configure_mesh().disable_x_mesh().x_desc(across_name).y_desc(up_name).label_style(FONT).draw()?;
    Ok(plot)
}

/// One chart of a picture that may hold several.
pub(crate) struct Panel {
    pub title: String,
    pub draw: Box<dyn Fn(&Area<'_>) -> Drawn>,
}

/// An SVG picture of `panels`, one above another. There is at least one.
pub(crate) fn stack(panels: &[Panel]) -> Result<String, Error> {
    stack_of_height(panels, if panels.len() == 1 { 460 } else { 360 })
}

/// As [`stack`], where each panel has this `height`.
pub(crate) fn stack_of_height(panels: &[Panel], height: u32) -> Result<String, Error> {
    on_white((760, height * panels.len() as u32), |root| {
        let areas = root.split_evenly((panels.len(), 1));
        panels.iter().zip(areas).try_for_each(|(panel, area)| titled(&area, &panel.title, &panel.draw))
    })
}

/// An SVG chart under a title. plotters escapes markup in labels; pass names through `text::printable` too.
pub(crate) fn render(title: &str, size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Drawn) -> Result<String, Error> {
    on_white(size, |root| titled(root, title, draw))
}

fn titled(area: &Area<'_>, title: &str, draw: impl FnOnce(&Area<'_>) -> Drawn) -> Drawn {
    draw(&area.margin(12, 8, 8, 20).titled(title, (FONT.0, 20))?)
}

fn on_white(size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Drawn) -> Result<String, Error> {
    let mut svg = String::new();
    let drawn = (|| {
        let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        root.fill(&WHITE)?;
        draw(&root)?;
        root.present()
    })();
    drawn.map_err(|cause| Error::new(format!("cannot draw the chart: {cause}")))?;
    Ok(svg)
}
