//! The patterns that a search tries next: at first random ones, and then variations on the best so far.
//!
//! Most shifts that can be written only stir a maze, and shorten its walks. So if none are listed, the first half of
//! the tries keeps to the nine plain steps, and the second half builds on the best of those.

use ahash::AHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::Size;
use crate::maze::Pattern;
use crate::random::Rng;
use crate::sort::sort_by;

const REST: &str = ".";
const PLAIN_SHIFTS: [&str; 8] = ["rt+", "rt-", "ct+", "ct-", "r0+", "r0-", "c0+", "c0-"];
/// The most shifts to put in one step.
const MOST_SHIFTS: usize = 4;
/// The draws after which a pattern that was tried before is let through.
const MOST_DRAWS: usize = 64;

/// A pattern as the text of each step.
pub(super) type Steps = Vec<String>;

pub(super) struct Proposals {
    /// The steps to choose from. If there are none, any shifts will do.
    listed: Steps,
    /// The greatest width and height of the corpus.
    size: Size,
    length: usize,
    tries: u64,
    made: u64,
    rng: Rng,
    tried: AHashSet<u64>,
}

impl Proposals {
    pub fn new(shifts: Option<&Pattern>, size: Size, length: usize, tries: u64, seed: u64) -> Self {
        let mut listed: Steps =
            shifts.map_or(Vec::new(), |shifts| shifts.to_string().split(',').map(Into::into).collect());
        sort_by(&mut listed, Ord::cmp);
        listed.dedup();
        // A drawn corpus takes its streams from index 0 up.
        Self { listed, size, length, tries, made: 0, rng: Rng::new(seed, u64::MAX), tried: AHashSet::new() }
    }

    /// How many patterns there are, if the tries cover them all.
    pub fn all(&self) -> Option<u64> {
        (self.listed.len() as u64).checked_pow(self.length as u32).filter(|count| (1..=self.tries).contains(count))
    }

    /// The next pattern to try, given the `best` so far in order.
    pub fn next(&mut self, best: &[&Steps]) -> Steps {
        let (base, mut steps) = (self.listed.len() as u64, Steps::new());
        if self.all().is_some() {
            let digits = (0..self.length as u32).rev().map(|place| self.made / base.pow(place) % base);
            steps.extend(digits.map(|digit| self.listed[digit as usize].clone()));
        } else {
            let is_early = best.is_empty() || self.made < (self.tries / 10).min(1000);
            for draws in 0..MOST_DRAWS {
                if is_early || draws >= MOST_DRAWS / 2 {
                    steps = (0..self.length).map(|_| self.step()).collect();
                } else {
                    steps.clone_from(self.parent(best));
                    (0..=draws / 4).for_each(|_| self.vary(&mut steps, best));
                }
                if self.tried.insert(xxh3_64(steps.join(",").as_bytes())) {
                    break;
                }
            }
        }
        self.made += 1;
        steps
    }

    fn takes_any_shift(&self) -> bool {
        let plain_patterns = (PLAIN_SHIFTS.len() as u64 + 1).saturating_pow(self.length as u32);
        self.listed.is_empty() && self.made >= plain_patterns.min(self.tries / 2)
    }

    /// The better of two.
    fn parent<'a>(&mut self, best: &[&'a Steps]) -> &'a Steps {
        best[self.rng.below(best.len()).min(self.rng.below(best.len()))]
    }

    fn vary(&mut self, steps: &mut Steps, best: &[&Steps]) {
        let (at, other) = (self.rng.below(self.length), self.rng.below(self.length));
        let may_join = at != other
            && [at, other].iter().all(|&n| steps[n] != REST)
            && steps[at].split(':').chain(steps[other].split(':')).count() <= MOST_SHIFTS;
        match self.rng.below(14) {
            0 => steps.swap(at, other),
            1 => steps.rotate_left(at),
            2 => steps[at] = steps[other].clone(),
            3 => steps[at] = self.parent(best)[other].clone(),
            4..7 if self.takes_any_shift() => steps[at] = self.beside_one_of(&steps[at]),
            7..10 if self.takes_any_shift() && may_join => {
                let moved = std::mem::replace(&mut steps[at], REST.to_owned());
                steps[other] += &format!(":{moved}");
            }
            _ => steps[at] = self.step(),
        }
    }

    /// Keeps one shift of `step`, alone or beside a new one.
    fn beside_one_of(&mut self, step: &str) -> String {
        let shifts: Vec<&str> = step.split(':').collect();
        let kept = shifts[self.rng.below(shifts.len())];
        match self.rng.below(3) {
            0 if shifts.len() > 1 => kept.to_owned(),
            _ if kept == REST => self.shift(),
            1 => format!("{}:{kept}", self.shift()),
            _ => format!("{kept}:{}", self.shift()),
        }
    }

    fn step(&mut self) -> String {
        match self.listed.len() {
            0 if self.rng.below(5) == 0 => REST.to_owned(),
            0 => self.shift(),
            count => self.listed[self.rng.below(count)].clone(),
        }
    }

    /// A random shift, spelt as it prints. It may be any that acts on the largest maze as no other does.
    fn shift(&mut self) -> String {
        if !self.takes_any_shift() || self.rng.below(10) < 7 {
            return PLAIN_SHIFTS[self.rng.below(PLAIN_SHIFTS.len())].to_owned();
        }
        let (rng, Size { width, height }) = (&mut self.rng, self.size);
        let (axis, lines, tiles) = [('r', height, width), ('c', width, height)][rng.below(2)];
        let line = match rng.below(6) {
            0 => "t".to_owned(),
            1 => ["0", "(-1)"][rng.below(2)].to_owned(),
            2 => rng.below(lines).to_string(),
            _ => format!("({}t+{})", 1 + rng.below(lines.max(2) - 1), rng.below(lines)),
        };
        let stride = if rng.below(6) == 0 { 1 + rng.below(tiles.div_ceil(2)) } else { 1 };
        let shift = format!("{axis}{line}{}{stride}", ['+', '-'][rng.below(2)]);
        shift.parse::<Pattern>().expect("it is well formed").to_string()
    }
}
