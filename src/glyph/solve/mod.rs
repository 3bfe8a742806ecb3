//! Sets in bulk. Unless codewords are listed, a chunk goes through the vector lanes first.

mod bulk;

use self::bulk::LONG_LIST_BYTES;
use super::engine::{Engine, Query, study};
use super::model::GlyphSet;
use super::model::answer::{Answer, codewords, how_many};
use super::parse::LAYOUT;
use super::picture::{Scene, check_drawable};
use super::{judge, parse};
use crate::batch::recycle::Buffer;
use crate::batch::summary::SOLUTIONS;
use crate::batch::work::Puzzles;
use crate::batch::{Batch, Claim, Draws, Fields, Judgement, Layout, Picture, Solve, Task, Verdict};
use crate::text::counted;
use crate::{Error, Medium, Outcome, Size};

/// A set that needs more is handed back, to run alone.
pub(super) const SHARED_MEMORY: u64 = 2 << 20;

/// Solves sets for a [`Runner`](crate::batch::Runner). By default it finds the first codeword.
///
/// ```
/// use puzzlemill::batch::{Input, Runner};
///
/// let mut words = Vec::new();
/// Runner::new().solve(&puzzlemill::glyph::Solver::default(), Input::text("DS LA JZ SL AJ"), |_, answer| {
///     words.extend(answer.unwrap().word().map(str::to_owned));
/// })?;
/// assert_eq!(words, ["DSLAJZ"]);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    query: Query,
    length: Option<usize>,
}

impl Solve for Solver {
    type Puzzle = GlyphSet;
    type Answer = Answer;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn parse(&self, text: &str) -> Result<GlyphSet, Error> {
        parse::parse(text)
    }

    fn solve(&self, set: &GlyphSet, task: &mut Task<'_>) -> Result<Answer, Error> {
        self.check_length(set)?;
        let explain = task.wants_answer();
        let others = explain && task.is_first() && self.query.count.is_none();
        let query = Query { explain, others, list: self.query.list.filter(|_| explain), ..self.query };
        let found = study(set, &query, &task.limits().start());
        let may_be_heading = || set.width() > 2 && task.text().iter().any(u8::is_ascii_lowercase);
        if set.len() == 1 {
            warn_of_lone_glyph(task);
        } else if task.is_first() && found.status() == Outcome::Unsolvable && may_be_heading() {
            task.warn("heading", || {
                Error::new("this line was read as a set of glyphs; if it is a heading, start it with #")
            });
        }
        task.advise(|| {
            let count = how_many(found.several.as_ref().filter(|_| found.limit.is_none())?.as_ref());
            Some(format!("this set has {count} codewords, of which this is the first; ‹all› lists them"))
        });
        Ok(found)
    }

    fn verdict(&self, set: &GlyphSet, answer: &Answer) -> Verdict {
        Verdict::new(answer.status(), Size::of(set.word_length()), None).with_count(answer.count())
    }

    fn write_text(&self, _: &GlyphSet, found: &Answer, out: &mut Vec<u8>) {
        let mut write = |parts: &[&[u8]]| parts.iter().for_each(|part| out.extend_from_slice(part));
        let Some(word) = found.word.as_ref().filter(|_| found.limit.is_none()) else {
            return match (found.limit, &found.reason) {
                (None, Some(reason)) => {
                    write(&[b"unsolvable: ", reason.as_bytes(), b"; chains: ", found.chains.joined()])
                }
                _ => write(&[found.status().word().as_bytes()]),
            };
        };
        write(&[if found.words.joined().is_empty() { word.as_bytes() } else { found.words.joined() }]);
        if found.more {
            write(&[b" ..."]);
        }
        if let Some(count) = &found.count {
            write(&[b" (", codewords(count).as_bytes(), b")"]);
        }
    }

    fn columns(&self) -> Vec<&'static str> {
        let (counts, lists) = (self.query.count.is_some(), self.query.list.is_some());
        let columns = [("word", true), ("count", counts), ("words", lists), ("more", lists), ("chains", true)];
        columns.into_iter().filter_map(|(name, is_wanted)| is_wanted.then_some(name)).collect()
    }

    fn write_fields(&self, _: &GlyphSet, found: &Answer, fields: &mut Fields<'_>) {
        if let Some(word) = &found.word {
            fields.word("word", word.as_bytes());
        }
        if let Some(count) = &found.count {
            fields.word("count", count.to_string().as_bytes());
        }
        if self.query.list.is_some() && found.limit.is_none() {
            fields.raw("words", |out| found.words.push_json(out));
            if found.more {
                fields.value("more", &true);
            }
        }
        if let (None, Some(reason)) = (found.limit, &found.reason) {
            fields.raw("chains", |out| found.chains.push_json(out));
            fields.text("reason", reason);
        }
    }

    fn measure(&self) -> Option<&'static str> {
        self.query.count.map(|_| SOLUTIONS)
    }

    fn judge(&self, set: &GlyphSet, claim: Claim<'_>) -> Result<Judgement, Error> {
        Ok(judge::judge(set, claim, self.query.game_rules))
    }

    fn picture(&self, set: &GlyphSet, medium: Medium, task: &mut Task<'_>) -> Result<Picture, Error> {
        check_drawable(set)?;
        let query = Query { game_rules: self.query.game_rules, explain: true, others: true, ..Query::default() };
        let found = study(set, &query, &task.limits().start());
        let caption = match (found.limit, &found.reason, &found.several) {
            (Some(limit), ..) => format!("Unknown: {}", task.worded(limit)),
            (None, Some(reason), _) => format!("No codeword: {reason}. The certain chains:"),
            (None, None, Some(count)) => format!("The first of {} codewords:", how_many(count.as_ref())),
            (None, None, None) => "The only codeword:".to_owned(),
        };
        let words = if found.word.is_some() { found.word.as_slice() } else { found.chains.as_slice() };
        let scene = Scene { caption: &caption, words, is_solved: found.word.is_some(), glyph_width: set.width() };
        Ok(Picture::new(scene.draw(medium), found.status()))
    }

    fn shared_memory(&self) -> u64 {
        if self.query.list.is_some() { 2 * LONG_LIST_BYTES as u64 } else { SHARED_MEMORY }
    }

    fn solve_batch(&self, batch: Batch<'_, '_, GlyphSet, Answer>) -> Result<(), Error> {
        let Puzzles::Generated(generator, draws) = batch.puzzles else {
            return batch.by_form(&mut |chunk, answers| self.solve_text(chunk, answers), &mut |sets, answers| {
                self.solve_values(sets, answers)
            });
        };
        // The lanes read sets as they are written, so text is the quickest way to them.
        let mut text = Buffer::output();
        let written = generator.write_batch(Draws { are_shown: !batch.answers.are_only_counted(), ..draws }, &mut text);
        self.solve_text(&draws.chunk.with_text(text), batch.answers);
        written
    }
}

impl Solver {
    /// Searches with `engine`.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { query: Query { engine, ..self.query }, ..self }
    }

    /// Whether to accept only what today's game can make.
    #[must_use]
    pub fn with_game_rules(self, game_rules: bool) -> Self {
        Self { query: Query { game_rules, ..self.query }, ..self }
    }

    /// Counts the codewords, if a number is given: the most branching points to allow, for which 1,024 suits.
    #[must_use]
    pub fn with_count(self, count: Option<usize>) -> Self {
        Self { query: Query { count, ..self.query }, ..self }
    }

    /// Lists up to this many codewords, if a number is given.
    #[must_use]
    pub fn with_list(self, list: Option<u64>) -> Self {
        Self { query: Query { list: list.map(|most| most.max(1)), ..self.query }, ..self }
    }

    /// The codeword's length, if it is known. A set that does not make it is invalid.
    #[must_use]
    pub fn with_length(self, length: Option<usize>) -> Self {
        Self { length, ..self }
    }

    fn check_length(&self, set: &GlyphSet) -> Result<(), Error> {
        let Some(length) = self.length.filter(|&length| length != set.word_length()) else { return Ok(()) };
        let (given, made) = (counted(set.len(), "glyph"), set.word_length());
        Err(Error::new(match made < length {
            true => format!(
                "too few glyphs: with {given} a word has length {made}, not {length}. While the tablet is only partly \
                 revealed, use ‹glyph_guess› ‹length› {length}"
            ),
            false => format!("too many glyphs: with {given} a word has length {made}, not {length}"),
        }))
    }
}

/// A title, or a set written one glyph a line, reads as valid sets of one glyph.
pub(super) fn warn_of_lone_glyph(task: &mut Task<'_>) {
    let warning = "this line was read as a set of just one glyph: put a whole set on one line, and # before a title";
    task.warn("lone glyph", || Error::new(warning));
}
