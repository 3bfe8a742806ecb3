//! A placement drawn by spheres, with the items of its playthrough picked out.

use unicode_width::UnicodeWidthStr;

use super::engine::spheres::Spheres;
use super::model::{Id, Placement};
use super::solve::route::verdict;
use crate::Error;
use crate::picture::svg::{Anchor, Svg, escape};
use crate::picture::{Ink, Medium, Pen};
use crate::text::printable;

const MAX_LOCATIONS_IN_PICTURE: usize = 5000;

/// One location, as it is shown.
struct Card {
    name: String,
    /// The location's item, or what the location lacks.
    detail: String,
    ink: Ink,
}

/// A sphere, or the locations out of reach.
struct Band {
    label: String,
    cards: Vec<Card>,
}

/// `needed` has the locations of the playthrough.
pub(crate) fn draw(
    placement: &Placement<'_>,
    spheres: &Spheres<'_>,
    needed: &[Id],
    medium: Medium,
) -> Result<String, Error> {
    let world = placement.world;
    let mut is_needed = vec![false; world.locations.len()];
    needed.iter().for_each(|&location| is_needed[location as usize] = true);
    let name = |location| printable(world.location_names.get(location)).into_owned();
    let item = |location| placement.shown_item(location).map(|item| printable(item).into_owned());
    let open = |&at: &Id| match at == world.goal {
        true => Card { name: name(at), detail: "the goal".to_owned(), ink: Ink::Goal },
        false => {
            let ink = if is_needed[at as usize] { Ink::Path } else { Ink::Faint };
            Card { name: name(at), detail: item(at).unwrap_or_default(), ink }
        }
    };
    let lacks = spheres.lacks();
    let closed = |at| {
        let holds = item(at).map_or_else(String::new, |item| format!("{item}; "));
        Card { name: name(at), detail: format!("{holds}lacks {}", printable(&lacks.of(at))), ink: Ink::Alert }
    };
    let band = |(number, sphere): (u32, &[Id])| Band {
        label: format!("Sphere {number}"),
        cards: sphere.iter().map(open).collect(),
    };
    let mut bands: Vec<Band> = (1..).zip(spheres.iter()).map(band).collect();
    if !spheres.reaches_all() {
        bands.push(Band { label: "Out of reach".to_owned(), cards: spheres.unreachable().map(closed).collect() });
    }
    let title = format!("{}: {}", printable(world.name.as_deref().unwrap_or("World")), verdict(spheres));
    match medium {
        Medium::Terminal(pen) => Ok(in_terminal(&title, &bands, pen)),
        Medium::Svg if world.locations.len() > MAX_LOCATIONS_IN_PICTURE => Err(Error::new(format!(
            "a picture holds up to {MAX_LOCATIONS_IN_PICTURE} locations, and this world has {}: leave out ‹svg›",
            world.locations.len()
        ))),
        Medium::Svg => Ok(picture(&title, &bands)),
    }
}

fn in_terminal(title: &str, bands: &[Band], pen: Pen) -> String {
    let width = bands.iter().flat_map(|band| &band.cards).map(|card| card.name.width()).max().unwrap_or(0).min(48);
    let mut lines = vec![title.to_owned()];
    for band in bands {
        lines.push(band.label.clone());
        for (n, Card { name, detail, ink }) in band.cards.iter().enumerate() {
            let branch = pen.paint(Ink::Faint, if n + 1 == band.cards.len() { "└─" } else { "├─" });
            let mark = match ink {
                Ink::Path => '*',
                Ink::Goal => '!',
                Ink::Alert => 'x',
                _ => ' ',
            };
            let gap = " ".repeat(width.saturating_sub(name.width()) + 2);
            lines.push(format!("{branch} {}", pen.paint(*ink, format!("{mark} {name}{gap}{detail}").trim_end())));
        }
    }
    let is_marked = bands.iter().flat_map(|band| &band.cards).any(|card| card.ink == Ink::Path);
    lines.extend(is_marked.then(|| pen.paint(Ink::Faint, "* needed on the way to the goal")));
    lines.join("\n")
}

/// A text cut to `columns` of a terminal's width.
pub(crate) fn shortened(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let ends = text.char_indices().map(|(at, _)| at).take_while(|&end| text[..end].width() < columns);
    format!("{}…", &text[..ends.last().unwrap_or(0)])
}

fn picture(title: &str, bands: &[Band]) -> String {
    const LEFT: f64 = 130.0;
    const ROW: f64 = 50.0;
    const GAP: f64 = 12.0;
    let cards = || bands.iter().flat_map(|band| &band.cards);
    let letters = cards().map(|card| card.name.width().max(card.detail.width())).max().unwrap_or(0).clamp(16, 44);
    let pitch = letters as f64 * 7.2 + 30.0;
    let columns = bands.iter().map(|band| band.cards.len()).max().unwrap_or(1).clamp(3, (1400.0 / pitch) as usize);
    let band_height = |band: &Band| band.cards.len().div_ceil(columns) as f64 * ROW + GAP;
    let (width, mut top) = (LEFT + columns as f64 * pitch + GAP, 76.0);
    let mut svg = Svg::new(width, top + bands.iter().map(band_height).sum::<f64>() + GAP, title);
    svg.text((16.0, 26.0), Anchor::Start, 19.0, Ink::Plain, &shortened(title, (width / 10.5) as usize));
    let legend = [(Ink::Path, "needed"), (Ink::Faint, "reached"), (Ink::Goal, "goal"), (Ink::Alert, "out of reach")];
    for (n, (ink, meaning)) in legend.into_iter().filter(|&(ink, _)| cards().any(|card| card.ink == ink)).enumerate() {
        let x = 16.0 + n as f64 * 110.0;
        svg.markup(format_args!(r#"<rect x="{x}" y="48" width="12" height="12" rx="3" fill="{ink}"/>"#));
        svg.text((x + 18.0, 54.0), Anchor::Start, 12.0, Ink::Plain, meaning);
    }
    for (number, band) in bands.iter().enumerate() {
        let (middle, height) = (top + GAP / 2.0 + ROW / 2.0, band_height(band));
        if number % 2 == 0 {
            svg.markup(format_args!(r##"<rect y="{top}" width="{width:.0}" height="{height}" fill="#f4f5f7"/>"##));
        }
        svg.text((16.0, middle), Anchor::Start, 14.0, Ink::Plain, &band.label);
        for (n, Card { name, detail, ink }) in band.cards.iter().enumerate() {
            let (x, y) = (LEFT + (n % columns) as f64 * pitch, middle + (n / columns) as f64 * ROW);
            let (stroke, detail_ink) = if *ink == Ink::Faint { (0.7, Ink::Faint) } else { (2.0, *ink) };
            svg.markup(format_args!(
                "<g><title>{}</title>",
                escape(format!("{name}: {detail}").trim_end_matches(": "))
            ));
            svg.markup(format_args!(
                r##"<rect x="{x:.1}" y="{:.1}" width="{:.1}" height="42" rx="6" fill="#fff" stroke="{ink}" stroke-width="{stroke}"/>"##,
                y - 21.0,
                pitch - 10.0
            ));
            let name_y = if detail.is_empty() { y } else { y - 8.0 };
            svg.text((x + 10.0, name_y), Anchor::Start, 13.0, Ink::Plain, &shortened(name, letters));
            svg.text((x + 10.0, y + 9.0), Anchor::Start, 12.0, detail_ink, &shortened(detail, letters));
            svg.markup("</g>");
        }
        top += height;
    }
    svg.finish()
}
