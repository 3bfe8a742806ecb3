//! The verb `generate`, and the corpora that other verbs make for themselves.

use anyhow::{Context, Result};
use clap::Args;

use super::flags::{IndexFlag, ShardFlag};
use super::run::{Extent, Run};
use crate::Error;
use crate::batch::pace::Grain;
use crate::batch::part::Part;
use crate::batch::selection::{Selection, Stride};
use crate::random::Rng;
use crate::size::{Size, Sizes};

/// One kind of puzzle with its options settled, ready to be made on any thread.
pub(super) trait Generator: Sync {
    /// Buffers to reuse from one puzzle to the next. They must not change what is made.
    type Scratch: Default;

    /// Refuses a size that cannot be made.
    fn check(&self, size: Size) -> Result<(), Error>;

    /// Appends one puzzle and its line ending, and for a board the empty line after it.
    fn write(&self, size: Size, rng: &mut Rng, scratch: &mut Self::Scratch, out: &mut Vec<u8>) -> Result<(), Error>;
}

#[derive(Args, Clone)]
pub(super) struct DrawFlags {
    /// How many to make, of each size
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// The same seed gives the same corpus [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub index: IndexFlag,
    #[command(flatten)]
    pub shard: ShardFlag,
}

/// A corpus named by its parameters: `count` puzzles of each size in turn.
pub(super) struct Corpus {
    pub sizes: Sizes,
    pub count: u64,
    pub seed: u64,
    pub extent: Extent,
}

impl Corpus {
    pub fn new(run: &Run, sizes: Sizes, flags: &DrawFlags, generator: &impl Generator) -> Result<Self> {
        for size in [sizes.nth(0), sizes.nth(sizes.count() - 1)] {
            generator.check(size).with_context(|| format!("--size {size}"))?;
        }
        let total = sizes.count().checked_mul(flags.count).context("--count times the sizes is too large")?;
        let selection = Selection { list: flags.index.index.clone(), shard: flags.shard.shard };
        let extent = Extent { total, selection, grain: Grain::ANY, noun: Some("puzzles") };
        Ok(Self { sizes, count: flags.count, seed: run.seed(flags.seed)?, extent })
    }

    /// The size and the random stream of puzzle `index`.
    #[inline]
    pub fn draw(&self, index: u64) -> (Size, Rng) {
        let nth = if self.sizes.count() == 1 { 0 } else { index / self.count };
        (self.sizes.nth(nth), Rng::new(self.seed, index))
    }

    fn write<G: Generator>(&self, generator: &G, stride: Stride, part: &mut Part<()>) {
        let mut scratch = G::Scratch::default();
        for index in stride.indices() {
            let ((size, mut rng), length) = (self.draw(index), part.bytes.len());
            if let Err(error) = generator.write(size, &mut rng, &mut scratch, &mut part.bytes) {
                part.bytes.truncate(length);
                return part.fail(format_args!("cannot make puzzle {index}: {error}"));
            }
        }
    }
}

pub(super) fn generate(run: &Run, sizes: Sizes, flags: &DrawFlags, generator: &impl Generator) -> Result<()> {
    let mut corpus = Corpus::new(run, sizes, flags, generator)?;
    // Further down a pipe there is most often a `solve`, and two bars would fight over one line.
    corpus.extent.noun = corpus.extent.noun.filter(|_| !run.writes_to_pipe());
    run.over_indices(&corpus.extent, |stride, part| corpus.write(generator, stride, part))
}

/// The corpus of seed 1.
pub(super) fn in_memory(run: &Run, size: Size, count: u64, generator: &impl Generator) -> Result<Vec<u8>> {
    let flags = DrawFlags { count, seed: Some(1), index: IndexFlag::default(), shard: ShardFlag::default() };
    let corpus = Corpus::new(run, Sizes::only(size), &flags, generator)?;
    let mut text = Vec::new();
    let work = |stride, part: &mut Part<()>| corpus.write(generator, stride, part);
    run.over_indices_with(&corpus.extent, work, |bytes| text.extend_from_slice(bytes))?;
    Ok(text)
}
