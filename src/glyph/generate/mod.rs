//! Random sets. A glyph is a number here, its characters being the digits. These draws never change.

mod pairs;

use ahash::{AHashMap, AHashSet};

use self::pairs::{ALPHABET, below, nth_unused};
use super::model::{GlyphSet, MAX_GLYPHS};
use super::parse::LAYOUT;
use crate::batch::{Draw, Draws, Generate, Layout};
use crate::error::{Error, ensure};
use crate::simd::Simd;
use crate::{Rng, Size};

const GAME_MAX_LENGTH: usize = 30;

/// How a set is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The glyphs of a random word in which no glyph comes twice.
    #[default]
    Planted,
    /// Every set of its size is equally likely. Few have a codeword.
    Uniform,
    /// The glyphs of a word that today's game can make, which is then the only codeword.
    Game,
}

/// Set `index` of what `puzzlemill glyph generate --size SIZE --seed SEED` prints: `size - 1` pairs of letters.
///
/// # Errors
///
/// If `size` is not from 2 to 677, or to 30 for [`Kind::Game`].
///
/// ```
/// use puzzlemill::glyph::{self, Engine, Kind};
///
/// let set = glyph::generate(12, Kind::Planted, 7, 0)?;
/// let word = glyph::solve(&set, Engine::Auto, &Default::default()).solved().unwrap();
/// assert_eq!(word.len(), 12);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn generate(size: usize, kind: Kind, seed: u64, index: u64) -> Result<GlyphSet, Error> {
    let generator = Generator::new(kind);
    generator.check(Size::of(size))?;
    Ok(generator.set(size, &mut Rng::new(seed, index)))
}

/// Draws sets for a [`Runner`](crate::batch::Runner), as [`generate`](crate::glyph::generate()) does. A size is the codeword's
/// length, from the glyphs' own up to that of a word with every glyph, or with 1,048,576 of them.
///
/// ```
/// use puzzlemill::batch::{Corpus, Input, Runner};
/// use puzzlemill::glyph::{Generator, Kind, Solver};
///
/// let triples = Generator::new(Kind::Planted).with_glyph_length(3).with_letters(4);
/// let summary = Runner::new().summarise(&Solver::default(), Input::drawn(&triples, Corpus::new(20, 100, 1)))?;
/// assert_eq!(summary.overall().solved, 100);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Generator {
    kind: Kind,
    /// The characters in a glyph, from 2 to 12 so that a glyph fits 64 bits.
    width: usize,
    /// How many of A to Z and then 0 to 9 to use.
    letters: usize,
}

impl Generator {
    /// Draws pairs of the letters A to Z.
    pub fn new(kind: Kind) -> Self {
        Self { kind, width: 2, letters: 26 }
    }

    /// Draws glyphs of this many characters, from 2 to 12.
    #[must_use]
    pub fn with_glyph_length(self, glyph_length: usize) -> Self {
        Self { width: glyph_length, ..self }
    }

    /// Uses this many of A to Z and then 0 to 9.
    #[must_use]
    pub fn with_letters(self, letters: usize) -> Self {
        Self { letters, ..self }
    }
}

impl Generate for Generator {
    type Puzzle = GlyphSet;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn check(&self, size: Size) -> Result<(), Error> {
        let Self { kind, width, letters } = *self;
        ensure!(
            (2..=12).contains(&width) && (1..=36).contains(&letters),
            "‹glyph_length› is from 2 to 12, and ‹letters› from 1 to 36"
        );
        ensure!(kind != Kind::Game || (width, letters) == (2, 26), "the game's glyphs are pairs of 26 letters");
        let size = size.length().ok_or_else(|| Error::new("give one number, the codeword's length"))?;
        let fits_game = kind != Kind::Game || (width..=GAME_MAX_LENGTH).contains(&size);
        ensure!(fits_game, "under the game's rules, give a length from 2 to {GAME_MAX_LENGTH}");
        let longest = self.possible_glyphs().min(MAX_GLYPHS as u64) as usize + width - 1;
        ensure!(
            (width..=longest).contains(&size),
            "with {letters} letters and a glyph length of {width}, give {width} to {longest}"
        );
        Ok(())
    }

    fn draw(&self, mut draw: Draw) -> Result<GlyphSet, Error> {
        Ok(self.set(draw.size.width, &mut draw.rng))
    }

    fn write_batch(&self, draws: Draws<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        let mut scratch = Scratch::default();
        Simd::current().run(
            #[inline(always)]
            || {
                for (size, run) in draws.runs(u64::MAX) {
                    let (start, bytes) = (out.len(), self.line_bytes(size.width));
                    out.resize(start + bytes * run.stride.count() as usize, b' ');
                    for (index, line) in run.stride.indices().zip(out[start..].chunks_exact_mut(bytes)) {
                        self.fill(line, draws.are_shown, &mut Rng::new(run.corpus.seed, index), &mut scratch);
                        line[bytes - 1] = b'\n';
                    }
                }
            },
        );
        Ok(())
    }
}

/// The working memory of one generator.
#[derive(Default)]
struct Scratch {
    glyphs: Vec<u64>,
    /// The characters that have followed each overlap.
    followers: AHashMap<u64, u64>,
    drawn: AHashSet<u64>,
    drawn_pairs: Option<Box<pairs::Drawn>>,
}

impl Generator {
    fn possible_glyphs(&self) -> u64 {
        (self.letters as u64).pow(self.width as u32)
    }

    /// The bytes of a set's line, in which one byte follows each glyph.
    fn line_bytes(&self, size: usize) -> usize {
        (size + 1 - self.width) * (self.width + 1)
    }

    /// The line of a set whose size has been checked, without its end.
    pub(super) fn line(&self, size: usize, rng: &mut Rng) -> Vec<u8> {
        let mut line = vec![b' '; self.line_bytes(size)];
        self.fill(&mut line, true, rng, &mut Scratch::default());
        line.pop();
        line
    }

    fn set(&self, size: usize, rng: &mut Rng) -> GlyphSet {
        let mut letters = self.line(size, rng);
        letters.retain(|&letter| letter != b' ');
        GlyphSet::from_letters(&letters, self.width).expect("no glyph is drawn twice")
    }

    /// Writes glyphs between the separators of `line`. Unless their order `is_shown`, they need not be shuffled.
    #[inline(always)]
    fn fill(&self, line: &mut [u8], is_shown: bool, rng: &mut Rng, scratch: &mut Scratch) {
        if self.width > 2 {
            return self.fill_any(line, rng, scratch);
        }
        let (pairs, letters) = (line.as_chunks_mut().0, self.letters);
        match self.kind {
            Kind::Planted => pairs::plant(pairs, letters, rng),
            Kind::Uniform => pairs::sample(
                pairs,
                letters,
                rng,
                scratch.drawn_pairs.get_or_insert_with(|| pairs::Drawn::new(letters)),
            ),
            Kind::Game => while !pairs::try_game_word(pairs, rng) {},
        }
        if is_shown {
            pairs::shuffle(pairs, rng);
        }
    }

    /// The same, for glyphs of any length.
    fn fill_any(&self, line: &mut [u8], rng: &mut Rng, scratch: &mut Scratch) {
        let count = line.len() / (self.width + 1);
        scratch.glyphs.clear();
        if self.kind == Kind::Uniform {
            self.sample(count, rng, scratch)
        } else {
            self.plant(count, rng, scratch)
        }
        rng.shuffle(&mut scratch.glyphs);
        for (spelling, &(mut glyph)) in line.chunks_exact_mut(self.width + 1).zip(&scratch.glyphs) {
            for letter in spelling[..self.width].iter_mut().rev() {
                *letter = ALPHABET[(glyph % self.letters as u64) as usize];
                glyph /= self.letters as u64;
            }
        }
    }

    /// A random walk along unused glyphs. It can be stuck only where it began, which makes it a ring; a ring may be
    /// opened anywhere, so the walk goes on from the earliest place with a glyph to spare.
    fn plant(&self, count: usize, rng: &mut Rng, Scratch { glyphs, followers, .. }: &mut Scratch) {
        let (base, overlaps) = (self.letters as u64, self.possible_glyphs() / self.letters as u64);
        let mut overlap = (1..self.width).fold(0, |overlap, _| overlap * base + rng.below(self.letters) as u64);
        let mut spent = 0;
        followers.clear();
        while glyphs.len() < count {
            let used = followers.entry(overlap).or_default();
            let fresh = self.letters - used.count_ones() as usize;
            if fresh == 0 {
                overlap = glyphs[spent] % overlaps;
                spent += 1;
                continue;
            }
            let letter = nth_unused(*used, rng.below(fresh)) as u64;
            *used |= 1 << letter;
            glyphs.push(overlap * base + letter);
            overlap = (overlap * base + letter) % overlaps;
        }
    }

    /// Floyd's sampling without replacement.
    fn sample(&self, count: usize, rng: &mut Rng, Scratch { glyphs, drawn, .. }: &mut Scratch) {
        drawn.clear();
        for highest in self.possible_glyphs() - count as u64..self.possible_glyphs() {
            let pick = below(highest + 1, rng);
            let glyph = if drawn.contains(&pick) { highest } else { pick };
            drawn.insert(glyph);
            glyphs.push(glyph);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_drawn_as_longer_glyphs_are() {
        for index in 0..600 {
            let mut rng = Rng::new(1, index);
            let (kind, letters) = ([Kind::Planted, Kind::Uniform][rng.below(2)], 1 + rng.below(36));
            let (generator, size) =
                (Generator::new(kind).with_letters(letters), 2 + rng.below(100.min(letters * letters)));
            let (pairs, mut line) = (generator.line(size, &mut rng.clone()), vec![b' '; generator.line_bytes(size)]);
            generator.fill_any(&mut line, &mut rng, &mut Scratch::default());
            assert_eq!(pairs, line.trim_ascii_end());
        }
    }
}
