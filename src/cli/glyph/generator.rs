//! `glyph generate`.

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::RulesFlag;
use crate::Error;
use crate::batch::Format;
use crate::cli::flags::FormatFlag;
use crate::cli::generate::Generator;
use crate::glyph::Kind;
use crate::glyph::generate::{Recipe, Scratch};
use crate::random::Rng;
use crate::size::Size;

#[derive(Args)]
pub(in crate::cli) struct GeneratorFlags {
    /// How to draw a set
    #[arg(long, value_enum, default_value_t)]
    kind: KindChoice,
    /// Characters in a glyph
    #[arg(long, value_name = "K", default_value_t = 2, conflicts_with = "game_rules")]
    #[arg(value_parser = clap::value_parser!(u8).range(2..=12))]
    glyph_length: u8,
    /// Use the first N of A to Z and then 0 to 9
    #[arg(long, value_name = "N", default_value_t = 26, conflicts_with = "game_rules")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=36))]
    letters: u8,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    format: FormatFlag,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum KindChoice {
    /// The glyphs of a random word, shuffled
    #[default]
    Planted,
    /// Any distinct glyphs; few such sets have a codeword
    Uniform,
}

pub(super) struct Sets {
    recipe: Recipe,
    format: Format,
}

impl GeneratorFlags {
    pub(super) fn settle(&self) -> Result<Sets> {
        let kind = match (self.kind, self.rules.game_rules) {
            (KindChoice::Planted, false) => Kind::Planted,
            (KindChoice::Planted, true) => Kind::Game,
            (KindChoice::Uniform, false) => Kind::Uniform,
            (KindChoice::Uniform, true) => bail!("--game-rules plants a codeword, so it cannot go with --kind uniform"),
        };
        let recipe = Recipe { kind, width: self.glyph_length.into(), letters: self.letters.into() };
        Ok(Sets { recipe, format: self.format.format })
    }
}

pub(super) fn planted(width: usize) -> Sets {
    Sets { recipe: Recipe { kind: Kind::Planted, width, letters: 26 }, format: Format::Text }
}

impl Generator for Sets {
    type Scratch = Scratch;

    fn check(&self, size: Size) -> Result<(), Error> {
        self.recipe.check(size.length().ok_or_else(|| Error::new("give one number, the codeword's length"))?)
    }

    fn write(&self, size: Size, rng: &mut Rng, scratch: &mut Scratch, out: &mut Vec<u8>) -> Result<(), Error> {
        let [open, between, close] = match self.format {
            Format::Text => ["", " ", "\n"],
            Format::Csv => ["", ",", "\n"],
            Format::Jsonl => ["[\"", "\",\"", "\"]\n"],
        };
        for (number, glyph) in self.recipe.draw(size.width, rng, scratch).chunks(self.recipe.width).enumerate() {
            out.extend((if number == 0 { open } else { between }).bytes().chain(glyph.iter().copied()));
        }
        out.extend(close.bytes());
        Ok(())
    }
}
