//! Corpora of mazes.

use super::generate::draw_into;
use super::grid::{self, Batch};
use super::read::LAYOUT;
use super::{Kind, Maze};
use crate::batch::chunk::Chunk;
use crate::batch::generate::write_each;
use crate::batch::{Corpus, Draw, Generate, Layout};
use crate::{Error, Size};

/// Draws mazes for a [`Runner`](crate::batch::Runner), as [`generate`](super::generate) does. By default they are uniform.
#[derive(Clone, Copy, Debug, Default)]
pub struct Generator {
    kind: Kind,
}

impl Generator {
    /// Draws mazes of `kind`.
    pub fn new(kind: Kind) -> Self {
        Self { kind }
    }
}

impl Generate for Generator {
    type Puzzle = Maze;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn check(&self, size: Size) -> Result<(), Error> {
        grid::check_size(size)
    }

    fn draw(&self, mut draw: Draw) -> Result<Maze, Error> {
        let mut batch = Batch::default();
        draw_into(&mut batch, self.kind, draw.size, &mut draw.rng);
        Ok(batch.grids()[0].to_maze())
    }

    fn write_chunk(&self, corpus: &Corpus, chunk: &Chunk, out: &mut Vec<u8>) -> Result<(), Error> {
        let mut batch = Batch::default();
        write_each(corpus, chunk, out, |mut draw, out| {
            batch.clear();
            draw_into(&mut batch, self.kind, draw.size, &mut draw.rng);
            batch.grids()[0].write(out);
            out.push(b'\n');
            Ok(())
        })
    }
}
