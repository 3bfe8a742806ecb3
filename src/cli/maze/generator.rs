//! `maze generate`.

use crate::Error;
use crate::cli::generate::Generator;
use crate::maze::Kind;
use crate::maze::generate::draw_into;
use crate::maze::grid::{self, Batch};
use crate::random::Rng;
use crate::size::Size;

impl Generator for Kind {
    type Scratch = Batch;

    fn check(&self, size: Size) -> Result<(), Error> {
        grid::check_size(size)
    }

    fn write(&self, size: Size, rng: &mut Rng, batch: &mut Batch, out: &mut Vec<u8>) -> Result<(), Error> {
        batch.clear();
        draw_into(batch, *self, size, rng);
        batch.grids()[0].write(out);
        out.push(b'\n');
        Ok(())
    }
}
