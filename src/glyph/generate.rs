//! Random sets. A glyph is a number here, its characters being the digits. These draws never change.

use ahash::{AHashMap, AHashSet};

use super::set::{GlyphSet, MAX_GLYPHS};
use crate::Error;
use crate::random::Rng;

const ALPHABET: &[u8; 36] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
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
    let (recipe, mut scratch) = (Recipe { kind, width: 2, letters: 26 }, Scratch::default());
    recipe.check(size)?;
    let letters = recipe.draw(size, &mut Rng::new(seed, index), &mut scratch);
    Ok(GlyphSet::from_letters(letters, recipe.width).expect("no glyph is drawn twice"))
}

#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    pub kind: Kind,
    /// From 2 to 12, so that a glyph fits 64 bits.
    pub width: usize,
    /// How many of A to Z and then 0 to 9 to use.
    pub letters: usize,
}

#[derive(Default)]
pub(crate) struct Scratch {
    glyphs: Vec<u64>,
    /// By overlap, the characters that have followed it.
    followers: AHashMap<u64, u64>,
    drawn: AHashSet<u64>,
    letters: Vec<u8>,
}

impl Recipe {
    fn possible_glyphs(&self) -> u64 {
        (self.letters as u64).pow(self.width as u32)
    }

    pub fn check(&self, size: usize) -> Result<(), Error> {
        let Self { kind, width, letters } = *self;
        let longest = self.possible_glyphs().min(MAX_GLYPHS as u64) as usize + width - 1;
        if kind == Kind::Game && !(width..=GAME_MAX_LENGTH).contains(&size) {
            return Err(Error::new(format!("under the game's rules, give a length from 2 to {GAME_MAX_LENGTH}")));
        }
        if !(width..=longest).contains(&size) {
            let cause = format!("with {letters} letters and a glyph length of {width}, give {width} to {longest}");
            return Err(Error::new(cause));
        }
        Ok(())
    }

    /// The glyphs of a set whose size has been checked, shuffled, end to end.
    pub fn draw<'a>(&self, size: usize, rng: &mut Rng, scratch: &'a mut Scratch) -> &'a [u8] {
        let count = size + 1 - self.width;
        scratch.glyphs.clear();
        match self.kind {
            Kind::Planted => self.plant(count, rng, scratch),
            Kind::Uniform => self.sample(count, rng, scratch),
            Kind::Game => while !try_game_word(count, rng, &mut scratch.glyphs) {},
        }
        rng.shuffle(&mut scratch.glyphs);
        scratch.letters.resize(count * self.width, 0);
        for (spelling, &(mut glyph)) in scratch.letters.chunks_exact_mut(self.width).zip(&scratch.glyphs) {
            for letter in spelling.iter_mut().rev() {
                *letter = ALPHABET[(glyph % self.letters as u64) as usize];
                glyph /= self.letters as u64;
            }
        }
        &scratch.letters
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
            let fresh = !*used & ((1 << base) - 1);
            if fresh == 0 {
                overlap = glyphs[spent] % overlaps;
                spent += 1;
                continue;
            }
            let letter = nth_bit(fresh, rng.below(fresh.count_ones() as usize));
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

/// [`Rng::below`] for a bound that need not fit a `usize`.
fn below(bound: u64, rng: &mut Rng) -> u64 {
    loop {
        let value = rng.bits() & (bound.next_power_of_two() - 1);
        if value < bound {
            return value;
        }
    }
}

fn nth_bit(bits: u64, n: usize) -> u64 {
    (0..n).fold(bits, |bits, _| bits & (bits - 1)).trailing_zeros().into()
}

/// Draws from two tiles of each letter. A letter's second tile retires every letter that it encloses.
fn try_game_word(count: usize, rng: &mut Rng, glyphs: &mut Vec<u64>) -> bool {
    let both_tiles = |letter: u64| 0b11 << (2 * letter);
    let (mut tiles, mut word) = ((1u64 << 52) - 1, [0; GAME_MAX_LENGTH]);
    for place in 0..=count {
        if tiles == 0 {
            return false;
        }
        let tile = nth_bit(tiles, rng.below(tiles.count_ones() as usize));
        tiles &= !(1 << tile);
        word[place] = tile / 2;
        if let Some(first) = word[..place].iter().position(|&letter| letter == tile / 2) {
            word[first..place].iter().for_each(|&enclosed| tiles &= !both_tiles(enclosed));
        }
    }
    glyphs.clear();
    glyphs.extend(word[..=count].windows(2).map(|pair| pair[0] * 26 + pair[1]));
    word[0] != word[count]
}
