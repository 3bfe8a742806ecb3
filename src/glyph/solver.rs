//! Sets in bulk. Where only the codeword is wanted, a chunk goes through the vector lanes first.

use num_bigint::BigUint;

use super::draw::{Scene, check_drawable};
use super::set::{self, LAYOUT};
use super::study::{Findings, Query, study};
use super::trail::lanes::{self, Batch, Word};
use super::{Engine, GlyphSet, judge, rules};
use crate::batch::answers::Answers;
use crate::batch::chunk::{Chunk, Record};
use crate::batch::solver::read_and_answer;
use crate::batch::summary::SOLUTIONS;
use crate::batch::{Claim, Fields, Judgement, Layout, Picture, Solve, Task, Verdict};
use crate::simd::Simd;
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

/// What a [`Solver`] found of one set.
#[derive(Debug, PartialEq)]
pub struct Answer(Findings);

impl Answer {
    /// How the search ended.
    pub fn status(&self) -> Outcome<()> {
        self.0.status()
    }

    /// The first codeword in character order.
    pub fn word(&self) -> Option<&str> {
        self.0.word.as_deref()
    }

    /// The number of codewords, if they were counted.
    pub fn count(&self) -> Option<&BigUint> {
        self.0.count.as_ref()
    }

    /// The codewords that were listed, in order.
    pub fn words(&self) -> &[String] {
        &self.0.words
    }

    /// Whether that list was cut short.
    pub fn has_more(&self) -> bool {
        self.0.more
    }

    /// With no codeword: strings that hold each glyph once, joined wherever that is certain.
    pub fn chains(&self) -> &[String] {
        &self.0.chains
    }

    /// Why there is no codeword.
    pub fn reason(&self) -> Option<&str> {
        self.0.reason.as_deref()
    }
}

impl Solve for Solver {
    type Puzzle = GlyphSet;
    type Answer = Answer;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn parse(&self, text: &str) -> Result<GlyphSet, Error> {
        set::parse(text)
    }

    fn solve(&self, set: &GlyphSet, task: &mut Task<'_>) -> Result<Answer, Error> {
        self.check_length(set)?;
        let explain = task.wants_answer();
        let rivals = explain && task.is_first() && self.query.count.is_none();
        let query = Query { explain, rivals, list: self.query.list.filter(|_| explain), ..self.query };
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
            let count = how_many(found.rivals.as_ref().filter(|_| found.limit.is_none())?.as_ref());
            Some(format!("this set has {count} codewords, of which this is the first; ‹all› lists them"))
        });
        Ok(Answer(found))
    }

    fn verdict(&self, set: &GlyphSet, answer: &Answer) -> Verdict {
        Verdict::new(answer.status(), Size::of(set.word_length()), None).with_count(answer.count())
    }

    fn write_text(&self, _: &GlyphSet, answer: &Answer, out: &mut Vec<u8>) {
        write_text(&answer.0, out);
    }

    fn columns(&self) -> Vec<&'static str> {
        let (counts, lists) = (self.query.count.is_some(), self.query.list.is_some());
        let columns = [("word", true), ("count", counts), ("words", lists), ("more", lists), ("chains", true)];
        columns.into_iter().filter_map(|(name, is_wanted)| is_wanted.then_some(name)).collect()
    }

    fn write_fields(&self, _: &GlyphSet, answer: &Answer, fields: &mut Fields<'_>) {
        write_fields(&answer.0, self.query.list.is_some(), fields);
    }

    fn measure(&self) -> Option<&'static str> {
        self.query.count.map(|_| SOLUTIONS)
    }

    fn judge(&self, set: &GlyphSet, claim: Claim<'_>) -> Result<Judgement, Error> {
        Ok(judge::judge(set, claim, self.query.game_rules))
    }

    fn picture(&self, set: &GlyphSet, medium: Medium, task: &mut Task<'_>) -> Result<Picture, Error> {
        check_drawable(set)?;
        let query = Query { game_rules: self.query.game_rules, explain: true, rivals: true, ..Query::default() };
        let found = study(set, &query, &task.limits().start());
        let caption = match (found.limit, &found.reason, &found.rivals) {
            (Some(limit), ..) => format!("Unknown: {limit}"),
            (None, Some(reason), _) => format!("No codeword: {reason}. The certain chains:"),
            (None, None, Some(count)) => format!("The first of {} codewords:", how_many(count.as_ref())),
            (None, None, None) => "The only codeword:".to_owned(),
        };
        let words = if found.word.is_some() { found.word.as_slice() } else { &found.chains };
        let scene = Scene { caption: &caption, words, is_solved: found.word.is_some(), glyph_width: set.width() };
        Ok(Picture::new(scene.draw(medium), found.status()))
    }

    fn shared_memory(&self) -> u64 {
        SHARED_MEMORY
    }

    fn read(&self, record: &Record<'_>) -> Result<GlyphSet, Error> {
        set::read(record.text)
    }

    fn solve_text(&self, chunk: &Chunk, answers: &mut Answers<'_, Answer>) {
        if self.query.engine == Engine::Dp || self.query.count.is_some() || self.query.list.is_some() {
            return chunk.records().for_each(|record| read_and_answer(self, &record, answers));
        }
        let lines = chunk.len();
        let (mut batch, mut records) = (Batch::new(Simd::current(), lines), Vec::with_capacity(lines));
        for record in chunk.records() {
            batch.push(record.padded(), record.text.len());
            records.push(record);
        }
        let mut words = batch.finish();
        // The first puzzle may be the only one, which earns it a closer look.
        if records.first().is_some_and(Record::is_first) {
            words[0] = Word::default();
        }
        for (record, padded) in records.iter().zip(&words) {
            let length = lanes::word_length(record.text.len());
            if padded[0] == 0 || length == 2 || !self.accepts(&padded[..length]) {
                read_and_answer(self, record, answers);
                continue;
            }
            let text = |out: &mut Vec<u8>| {
                // A copy of fixed length needs no call.
                let end = out.len() + length;
                out.extend_from_slice(padded);
                out.truncate(end);
            };
            let verdict = Verdict::new(Outcome::Solved(()), Size::of(length), None);
            answers.answer(record, verdict, text, |fields| fields.padded_word("word", padded, length));
            let word = || Some(String::from_utf8_lossy(&padded[..length]).into_owned());
            answers.keep(record, || Answer(Findings { word: word(), ..Findings::default() }));
        }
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

    #[inline]
    fn accepts(&self, word: &[u8]) -> bool {
        self.length.is_none_or(|length| length == word.len())
            && (!self.query.game_rules || str::from_utf8(word).is_ok_and(|word| rules::check_game_rules(word).is_ok()))
    }

    fn check_length(&self, set: &GlyphSet) -> Result<(), Error> {
        let Some(length) = self.length.filter(|&length| length != set.word_length()) else { return Ok(()) };
        let (given, made) = (counted(set.len(), "glyph"), set.word_length());
        Err(Error::new(match made < length {
            true => format!(
                "too few glyphs: with {given} a word has length {made}, not {length}. While the tablet is only partly \
                 revealed, use `‹glyph_guess› ‹length› {length}`"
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

/// A count for a sentence. One that is not known is more than 1.
fn how_many(count: Option<&BigUint>) -> String {
    match count.map(BigUint::to_string) {
        None => "several".to_owned(),
        Some(digits) if digits.len() > 20 => format!("over {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
        Some(digits) => digits,
    }
}

/// `1 codeword`, `2 codewords`.
pub(super) fn codewords(count: &BigUint) -> String {
    format!("{count} codeword{}", if count.bits() == 1 { "" } else { "s" })
}

fn write_text(found: &Findings, out: &mut Vec<u8>) {
    let mut write = |parts: &[&str]| parts.iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
    let Some(word) = found.word.as_ref().filter(|_| found.limit.is_none()) else {
        return match (found.limit, &found.reason) {
            (None, Some(reason)) => write(&["unsolvable: ", reason, "; chains: ", &found.chains.join(" ")]),
            _ => write(&[found.status().word()]),
        };
    };
    write(&[word]);
    found.words.iter().skip(1).for_each(|word| write(&[" ", word]));
    if found.more {
        write(&[" ..."]);
    }
    if let Some(count) = &found.count {
        write(&[" (", &codewords(count), ")"]);
    }
}

fn write_fields(found: &Findings, lists: bool, fields: &mut Fields<'_>) {
    if let Some(word) = &found.word {
        fields.word("word", word.as_bytes());
    }
    if let Some(count) = &found.count {
        fields.word("count", count.to_string().as_bytes());
    }
    if lists && found.limit.is_none() {
        fields.value("words", &found.words);
        if found.more {
            fields.value("more", &true);
        }
    }
    if let (None, Some(reason)) = (found.limit, &found.reason) {
        fields.value("chains", &found.chains);
        fields.text("reason", reason);
    }
}
