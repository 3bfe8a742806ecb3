//! Corpora of sets.

use super::generate::{Recipe, Scratch};
use super::set::LAYOUT;
use super::{GlyphSet, Kind};
use crate::Size;
use crate::batch::chunk::Chunk;
use crate::batch::generate::write_each;
use crate::batch::{Corpus, Draw, Format, Generate, Layout};
use crate::error::{Error, ensure};

/// Draws sets for a [`Runner`](crate::batch::Runner), as [`generate`](super::generate) does. A size is the codeword's length.
#[derive(Clone, Copy)]
pub struct Generator {
    recipe: Recipe,
    format: Format,
}

impl Generator {
    /// Draws pairs of the letters A to Z.
    pub fn new(kind: Kind) -> Self {
        Self { recipe: Recipe { kind, width: 2, letters: 26 }, format: Format::Text }
    }

    /// Draws glyphs of this many characters, from 2 to 12.
    #[must_use]
    pub fn with_glyph_length(self, glyph_length: usize) -> Self {
        Self { recipe: Recipe { width: glyph_length, ..self.recipe }, ..self }
    }

    /// Uses this many of A to Z and then 0 to 9.
    #[must_use]
    pub fn with_letters(self, letters: usize) -> Self {
        Self { recipe: Recipe { letters, ..self.recipe }, ..self }
    }

    /// Writes glyphs between spaces, between commas, or as a JSON array.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }
}

impl Generate for Generator {
    type Puzzle = GlyphSet;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn check(&self, size: Size) -> Result<(), Error> {
        let Recipe { kind, width, letters } = self.recipe;
        ensure!(
            (2..=12).contains(&width) && (1..=36).contains(&letters),
            "‹glyph_length› is from 2 to 12, and ‹letters› from 1 to 36"
        );
        ensure!(kind != Kind::Game || (width, letters) == (2, 26), "the game's glyphs are pairs of 26 letters");
        self.recipe.check(size.length().ok_or_else(|| Error::new("give one number, the codeword's length"))?)
    }

    fn draw(&self, mut draw: Draw) -> Result<GlyphSet, Error> {
        let mut scratch = Scratch::default();
        let letters = self.recipe.draw(draw.size.width, &mut draw.rng, &mut scratch);
        Ok(GlyphSet::from_letters(letters, self.recipe.width).expect("no glyph is drawn twice"))
    }

    fn write_chunk(&self, corpus: &Corpus, chunk: &Chunk, out: &mut Vec<u8>) -> Result<(), Error> {
        let [open, between, close] = match self.format {
            Format::Text => ["", " ", "\n"],
            Format::Csv => ["", ",", "\n"],
            Format::Jsonl => ["[\"", "\",\"", "\"]\n"],
        };
        let mut scratch = Scratch::default();
        write_each(corpus, chunk, out, |mut draw, out| {
            let letters = self.recipe.draw(draw.size.width, &mut draw.rng, &mut scratch);
            for (number, glyph) in letters.chunks(self.recipe.width).enumerate() {
                out.extend((if number == 0 { open } else { between }).bytes().chain(glyph.iter().copied()));
            }
            out.extend(close.bytes());
            Ok(())
        })
    }
}
