//! Partly revealed tablets in bulk.

mod guess;

use std::fmt;

use self::guess::{Absent, Count, Listing, MAX_LENGTH, Query, Tablet};
use super::model::GlyphSet;
use super::model::answer::codewords;
use super::parse;
use super::parse::LAYOUT;
use super::solve::{SHARED_MEMORY, warn_of_lone_glyph};
use crate::batch::summary::SOLUTIONS;
use crate::batch::{Fields, Layout, Solve, Task, Verdict};
use crate::error::{Error, ensure};
use crate::{BigUint, Limit, Outcome, Size, table, text};

const REPEATS_NOTE: &str = "counting words in which an unrevealed pair repeats";

/// Counts and lists the codewords that fit a partly revealed tablet.
///
/// ```
/// use puzzlemill::batch::{Solve, Task};
/// use puzzlemill::glyph::Guesser;
///
/// let guesser = Guesser::new(6)?.with_absent("Z*")?;
/// let guess = guesser.solve(&guesser.parse("DS SL AJ JZ")?, &mut Task::new(Default::default()))?;
/// assert_eq!(guess.words(), ["DSLAJZ"]);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone)]
pub struct Guesser {
    length: usize,
    absent: Absent,
    query: Query,
}

/// The glyphs of a tablet that are known to be present. With none it is written `[]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Present(Option<GlyphSet>);

impl From<GlyphSet> for Present {
    fn from(set: GlyphSet) -> Self {
        Self(Some(set))
    }
}

impl fmt::Display for Present {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(set) => set.fmt(f),
            None => f.write_str("[]"),
        }
    }
}

/// What a [`Guesser`] found of one tablet.
#[derive(Debug, PartialEq)]
pub struct Guess(Result<(Count, Listing), Limit>);

impl Guess {
    /// Solved if any codeword fits.
    pub fn status(&self) -> Outcome<()> {
        Outcome::of(self.count().map(|(least, _)| (least.bits() > 0).then_some(())))
    }

    /// The least and the most codewords that fit, which are equal unless they are too many to count singly.
    pub fn count(&self) -> Result<(BigUint, BigUint), Limit> {
        match &self.0 {
            Ok((Count::Exactly(count), _)) => Ok((count.clone(), count.clone())),
            Ok((Count::Between(least, most), _)) => Ok(((*least).into(), most.clone())),
            Err(limit) => Err(*limit),
        }
    }

    /// All the codewords in order, if they are few enough to list.
    pub fn words(&self) -> &[String] {
        if let Ok((_, Listing::Words(words))) = &self.0 { words } else { &[] }
    }

    /// Some templates with `?` for the open letters, if the codewords are too many to list.
    pub fn templates(&self) -> &[String] {
        if let Ok((_, Listing::Templates { templates, .. })) = &self.0 { templates } else { &[] }
    }
}

impl Solve for Guesser {
    type Puzzle = Present;
    type Answer = Guess;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn parse(&self, line: &str) -> Result<Present, Error> {
        table::fields(line).next().map(|_| parse::parse(line)).transpose().map(Present)
    }

    fn solve(&self, present: &Present, task: &mut Task<'_>) -> Result<Guess, Error> {
        let tablet = Tablet::new(self.length, present.0.as_ref(), &self.absent)?;
        if tablet.present() == 1 && !task.is_first() {
            warn_of_lone_glyph(task);
        }
        Ok(Guess(guess::guess(&tablet, &self.query, &task.limits().start())))
    }

    fn verdict(&self, _: &Present, guess: &Guess) -> Verdict {
        let exactly = |(least, most): (BigUint, BigUint)| {
            u64::try_from(&least).ok().filter(|_| least == most).unwrap_or(u64::MAX)
        };
        Verdict::new(guess.status(), Size::of(self.length), guess.count().ok().map(exactly))
    }

    fn write_text(&self, _: &Present, guess: &Guess, out: &mut Vec<u8>) {
        out.extend(guess.0.as_ref().map_or("unknown".to_owned(), |(count, listing)| self.text(count, listing)).bytes());
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["count", "at_least", "at_most", "pairs_may_repeat", "words", "templates", "more"]
    }

    fn write_fields(&self, _: &Present, guess: &Guess, fields: &mut Fields<'_>) {
        let Ok((count, listing)) = &guess.0 else { return };
        match count {
            Count::Exactly(count) => fields.word("count", count.to_string().as_bytes()),
            Count::Between(least, most) => {
                fields.word("at_least", least.to_string().as_bytes());
                fields.word("at_most", most.to_string().as_bytes());
            }
        }
        fields.value("pairs_may_repeat", &!self.query.game_rules);
        match listing {
            Listing::Words(words) => fields.value("words", words),
            Listing::Templates { templates, more } => {
                fields.value("templates", templates);
                if *more {
                    fields.value("more", &true);
                }
            }
        }
    }

    fn measure(&self) -> Option<&'static str> {
        Some(SOLUTIONS)
    }

    fn shared_memory(&self) -> u64 {
        SHARED_MEMORY
    }
}

impl Guesser {
    /// A guesser of codewords of `length` letters. It fails unless that is from 2 to 30.
    pub fn new(length: usize) -> Result<Self, Error> {
        ensure!((2..=MAX_LENGTH).contains(&length), "‹length› is from 2 to {MAX_LENGTH}");
        Ok(Self {
            length,
            absent: Absent::default(),
            query: Query { game_rules: false, limit: 50, max_steps: 200_000_000 },
        })
    }

    /// Adds pairs that are marked absent: `AB`, the rest of a row `A*` or a column `*A`, or all the rest `**`.
    pub fn with_absent(mut self, pairs: &str) -> Result<Self, Error> {
        self.absent.add(pairs).map(|()| self)
    }

    /// Whether to accept only what today's game can make.
    #[must_use]
    pub fn with_game_rules(self, game_rules: bool) -> Self {
        Self { query: Query { game_rules, ..self.query }, ..self }
    }

    /// Lists up to this many codewords, or else templates; by default 50.
    #[must_use]
    pub fn with_limit(self, limit: u64) -> Self {
        Self { query: Query { limit, ..self.query }, ..self }
    }

    /// Gives up on the search under the game's rules after so many steps; by default 200 million.
    #[must_use]
    pub fn with_max_steps(self, max_steps: u64) -> Self {
        Self { query: Query { max_steps, ..self.query }, ..self }
    }

    fn text(&self, count: &Count, listing: &Listing) -> String {
        let rules = if self.query.game_rules { "under the game's rules" } else { REPEATS_NOTE };
        let count = match count {
            Count::Exactly(count) if count.bits() == 0 => return format!("unsolvable: no codeword fits, {rules}"),
            Count::Exactly(count) => codewords(count),
            Count::Between(least, most) => format!("from {least} to {most} codewords"),
        };
        let (lines, kind) = match listing {
            Listing::Words(words) => (words, String::new()),
            Listing::Templates { templates, more } => {
                let bound = if *more { "more than " } else { "" };
                (templates, format!(", in {bound}{}", text::counted(templates.len(), "template")))
            }
        };
        let cut = if matches!(listing, Listing::Templates { more: true, .. }) { "\n  ..." } else { "" };
        format!("{count}{kind}, {rules}:\n  {}{cut}", lines.join("\n  "))
    }
}
