//! `clock generate`.

use clap::{Args, ValueEnum};

use crate::Error;
use crate::batch::Format;
use crate::cli::generate::Generator;
use crate::clock::Kind;
use crate::clock::generator::Workshop;
use crate::random::Rng;
use crate::size::Size;
use crate::text::push_number;

#[derive(Args)]
pub(in crate::cli) struct KindFlags {
    /// How each clock is drawn
    #[arg(long, value_enum, default_value = "uniform")]
    kind: KindName,
    /// Draw again until a clock has exactly one solution
    #[arg(long)]
    unique: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    /// Every clock is equally likely
    Uniform,
    /// Built around a random path, which favours clocks with many solutions
    Planted,
}

impl KindFlags {
    pub(super) fn kind(&self) -> Kind {
        match (self.kind, self.unique) {
            (KindName::Uniform, false) => Kind::Uniform,
            (KindName::Uniform, true) => Kind::UniqueUniform,
            (KindName::Planted, false) => Kind::Planted,
            (KindName::Planted, true) => Kind::UniquePlanted,
        }
    }
}

pub(super) struct Corpus {
    pub kind: Kind,
    pub format: Format,
}

impl Generator for Corpus {
    type Scratch = Workshop;

    fn check(&self, size: Size) -> Result<(), Error> {
        self.kind.check(size.length().ok_or_else(|| Error::new("a clock's size is one number"))?)
    }

    #[inline]
    fn write(&self, size: Size, rng: &mut Rng, workshop: &mut Workshop, out: &mut Vec<u8>) -> Result<(), Error> {
        let values = workshop.make(size.width, self.kind, rng)?.values();
        let separator = if self.format == Format::Text { b' ' } else { b',' };
        let is_array = self.format == Format::Jsonl;
        out.extend(is_array.then_some(b'['));
        for &value in values {
            if value < 10 {
                out.extend_from_slice(&[b'0' + value as u8, separator]);
            } else {
                push_number(out, value);
                out.push(separator);
            }
        }
        out.pop();
        out.extend(is_array.then_some(b']'));
        out.push(b'\n');
        Ok(())
    }
}
