//! Corpora of clocks.

pub(super) mod table;

use super::generator::Scratch;
use super::{Clock, Kind, read};
use crate::batch::chunk::Chunk;
use crate::batch::generate::write_each;
use crate::batch::{Corpus, Draw, Format, Generate, Layout};
use crate::text::push_number;
use crate::{Error, Size};

/// Draws clocks for a [`Runner`](crate::batch::Runner), as [`generate`](super::generate) does. By default they are uniform.
#[derive(Clone, Copy, Debug, Default)]
pub struct Generator {
    kind: Kind,
    format: Format,
}

impl Generator {
    /// Draws clocks of `kind`.
    pub fn new(kind: Kind) -> Self {
        Self { kind, format: Format::Text }
    }

    /// Writes values between spaces, between commas, or as a JSON array.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    #[inline]
    pub(super) fn write(&self, values: &[u32], out: &mut Vec<u8>) {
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
    }
}

impl Generate for Generator {
    type Puzzle = Clock;

    fn layout(&self) -> Layout {
        read::LAYOUT
    }

    fn check(&self, size: Size) -> Result<(), Error> {
        self.kind.check(size.length().ok_or_else(|| Error::new("a clock's size is one number"))?)
    }

    fn draw(&self, mut draw: Draw) -> Result<Clock, Error> {
        Scratch::default().make(draw.size.width, self.kind, &mut draw.rng).cloned()
    }

    fn write_chunk(&self, corpus: &Corpus, chunk: &Chunk, out: &mut Vec<u8>) -> Result<(), Error> {
        let mut scratch = Scratch::default();
        write_each(corpus, chunk, out, |mut draw, out| {
            scratch.make(draw.size.width, self.kind, &mut draw.rng).map(|clock| self.write(clock.values(), out))
        })
    }
}
