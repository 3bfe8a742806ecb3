//! Draws a codeword, or the chains of a set that has none, with each glyph under the letters that it covers.

use crate::error::{Error, ensure};
use crate::picture::svg::{Anchor, Svg};
use crate::picture::{Ink, Medium, Pen};

const MAX_DRAWN_LETTERS: usize = 4096;
/// A longer word is drawn in several bands.
const BAND_GLYPHS: usize = 30;
const CELL: f64 = 36.0;
const BRICK: f64 = 30.0;
const MARGIN: f64 = 24.0;

pub(crate) struct Scene<'a> {
    pub caption: &'a str,
    /// The codeword, or else the chains.
    pub words: &'a [String],
    pub is_solved: bool,
    pub glyph_width: usize,
}

/// A stretch of a word.
struct Band<'a> {
    letters: &'a str,
    opens: bool,
    closes: bool,
}

/// Refuses a set that is too large to draw.
pub(crate) fn check_drawable(set: &super::model::GlyphSet) -> Result<(), Error> {
    let fits = set.letters().len() <= MAX_DRAWN_LETTERS;
    ensure!(fits, "too large to draw: the limit is {MAX_DRAWN_LETTERS} letters in all the glyphs together");
    Ok(())
}

impl Scene<'_> {
    pub fn draw(&self, medium: Medium) -> String {
        match medium {
            Medium::Terminal(pen) => self.terminal(pen),
            Medium::Svg => self.svg(),
        }
    }

    fn bands(&self) -> impl Iterator<Item = Band<'_>> {
        let overlap = self.glyph_width - 1;
        self.words.iter().flat_map(move |word| {
            (0..word.len() - overlap).step_by(BAND_GLYPHS).map(move |start| {
                let end = word.len().min(start + BAND_GLYPHS + overlap);
                Band { letters: &word[start..end], opens: start == 0, closes: end == word.len() }
            })
        })
    }

    /// Each glyph of a band, with its place.
    fn glyphs<'a>(&self, band: &Band<'a>) -> impl Iterator<Item = (usize, &'a str)> {
        let (letters, width) = (band.letters, self.glyph_width);
        (0..=letters.len() - width).map(move |place| (place, &letters[place..place + width]))
    }

    fn ink(&self, band: &Band<'_>, place: usize) -> Ink {
        let (is_first, is_last) = (band.opens && place == 0, band.closes && place + 1 == band.letters.len());
        match (self.is_solved, is_first, is_last) {
            (_, false, false) => Ink::Path,
            (false, ..) => Ink::Alert,
            (true, true, _) => Ink::Start,
            (true, false, true) => Ink::Goal,
        }
    }

    fn terminal(&self, pen: Pen) -> String {
        let mut out = format!("{}\n", self.caption);
        for band in self.bands() {
            let letters = band.letters.char_indices().map(|(place, letter)| pen.paint(self.ink(&band, place), letter));
            let onward = if band.closes { "" } else { " ..." };
            out += &format!("\n{}{onward}\n", letters.collect::<Vec<_>>().join(" "));
            out += &format!("{}\n", pen.paint(Ink::Faint, "─".repeat(2 * band.letters.len() - 1)));
            for (place, glyph) in self.glyphs(&band) {
                let linked: Vec<String> = glyph.chars().map(String::from).collect();
                out += &format!("{}{}\n", "  ".repeat(place), linked.join(&pen.paint(Ink::Faint, '─')));
            }
        }
        out
    }

    /// The glyphs lie like bricks, in as many courses as a glyph has letters.
    fn svg(&self) -> String {
        let height_of = |band: &Band<'_>| CELL + 10.0 + BRICK * self.glyphs(band).take(self.glyph_width).count() as f64;
        let longest = self.bands().map(|band| band.letters.len() + usize::from(!band.closes)).max().unwrap_or(0);
        let width = (CELL * longest as f64).max(9.0 * self.caption.len() as f64) + 2.0 * MARGIN;
        let mut top = 2.0 * MARGIN + 4.0;
        let height = top + self.bands().map(|band| height_of(&band) + MARGIN).sum::<f64>();
        let mut svg = Svg::new(width, height, self.caption);
        svg.text((MARGIN, MARGIN + 2.0), Anchor::Start, 15.0, Ink::Plain, self.caption);
        let left = |place: usize| MARGIN + CELL * place as f64;
        for band in self.bands() {
            let middle = |place| (left(place) + CELL / 2.0, top + CELL / 2.0);
            for place in 0..band.letters.len() {
                let ink = self.ink(&band, place);
                tile(&mut svg, (left(place), top), (CELL, CELL), ink, 0.18);
                svg.text(middle(place), Anchor::Middle, 21.0, Ink::Plain, &band.letters[place..=place]);
            }
            if !band.closes {
                svg.text(middle(band.letters.len()), Anchor::Middle, 21.0, Ink::Faint, "…");
            }
            for (place, glyph) in self.glyphs(&band) {
                let y = top + CELL + 10.0 + BRICK * (place % self.glyph_width) as f64;
                tile(&mut svg, (left(place), y), (CELL * glyph.len() as f64, BRICK), Ink::Faint, 0.1);
                for n in 0..glyph.len() {
                    svg.text((middle(place + n).0, y + BRICK / 2.0), Anchor::Middle, 16.0, Ink::Plain, &glyph[n..=n]);
                }
            }
            top += height_of(&band) + MARGIN;
        }
        svg.finish()
    }
}

fn tile(svg: &mut Svg, (x, y): (f64, f64), (width, height): (f64, f64), ink: Ink, opacity: f64) {
    let (x, y, width, height) = (x + 2.0, y + 2.0, width - 4.0, height - 4.0);
    svg.markup(format_args!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{ink}" fill-opacity="{opacity}" stroke="{ink}" stroke-width="1.5"/>"#
    ));
}
