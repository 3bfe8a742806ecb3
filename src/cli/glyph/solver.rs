//! `glyph solve`. Where only the codeword is wanted, a chunk goes through the vector lanes first.

use clap::{Args, ValueEnum};
use num_bigint::BigUint;

use super::{LAYOUT, RulesFlag, read, unless_large, warn_of_lone_glyph};
use crate::batch::answers::{Answers, Solver, Verdict};
use crate::batch::chunk::{Chunk, Record};
use crate::batch::fields::Fields;
use crate::batch::layout::Layout;
use crate::batch::summary::SOLUTIONS;
use crate::cli::flags::ListingFlags;
use crate::glyph::study::{Findings, Query, study};
use crate::glyph::trail::lanes::{self, Batch, Word};
use crate::glyph::{Engine, GlyphSet, rules};
use crate::simd::Simd;
use crate::size::Size;
use crate::text::counted;
use crate::{Error, Limits, Outcome};

#[derive(Args)]
pub(in crate::cli) struct SolverFlags {
    /// How to search
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,
    /// The codeword's length, as the game shows it; a set that does not make it is refused
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u32).range(2..))]
    length: Option<u32>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    listing: ListingFlags,
    /// Count only sets with up to N branching points; the time grows as N to the fourth
    #[arg(long, value_name = "N", default_value_t = 1024, requires = "count_solutions")]
    max_branching: usize,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum EngineChoice {
    /// The fastest for each set
    #[default]
    Auto,
    /// An Eulerian trail, in linear time
    Trail,
    /// The bitmask DP, for up to 64 glyphs
    Dp,
}

impl SolverFlags {
    pub(super) fn solver(&self, limits: Limits) -> Codewords {
        let query = Query {
            engine: match self.engine {
                EngineChoice::Auto => Engine::Auto,
                EngineChoice::Trail => Engine::Trail,
                EngineChoice::Dp => Engine::Dp,
            },
            game_rules: self.rules.game_rules,
            count: self.listing.count_solutions.then_some(self.max_branching),
            list: self.listing.all.then_some(self.listing.limit),
            ..Query::default()
        };
        Codewords { query, length: self.length.map(|length| length as usize), limits }
    }
}

pub(super) struct Codewords {
    query: Query,
    length: Option<usize>,
    limits: Limits,
}

impl Solver for Codewords {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn columns(&self) -> Vec<&'static str> {
        let (counts, lists) = (self.query.count.is_some(), self.query.list.is_some());
        let columns = [("word", true), ("count", counts), ("words", lists), ("more", lists), ("chains", true)];
        columns.into_iter().filter_map(|(name, is_wanted)| is_wanted.then_some(name)).collect()
    }

    fn measure(&self) -> Option<&'static str> {
        self.query.count.map(|_| SOLUTIONS)
    }

    fn solve(&self, chunk: &Chunk, answers: &mut Answers<'_>) {
        if self.query.engine == Engine::Dp || self.query.count.is_some() || self.query.list.is_some() {
            return chunk.records().for_each(|record| self.solve_singly(&record, answers));
        }
        let lines = chunk.indices().count();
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
                self.solve_singly(record, answers);
                continue;
            }
            let text = |out: &mut Vec<u8>| {
                // A copy of fixed length needs no call.
                let end = out.len() + length;
                out.extend_from_slice(padded);
                out.truncate(end);
            };
            let verdict = Verdict { status: Outcome::Solved(()), size: Size::of(length), measure: None };
            answers.answer(record, verdict, text, |fields| fields.padded_word("word", padded, length));
        }
    }
}

impl Codewords {
    pub fn first_word(engine: Engine, limits: Limits) -> Self {
        Self { query: Query { engine, ..Query::default() }, length: None, limits }
    }

    #[inline]
    fn accepts(&self, word: &[u8]) -> bool {
        self.length.is_none_or(|length| length == word.len())
            && (!self.query.game_rules || str::from_utf8(word).is_ok_and(|word| rules::check_game_rules(word).is_ok()))
    }

    #[inline(never)]
    fn solve_singly(&self, record: &Record<'_>, answers: &mut Answers<'_>) {
        let set = match read(record).and_then(|set| self.check_length(set)) {
            Ok(set) => set,
            Err(error) => return answers.invalid(record, error),
        };
        let explain = answers.are_printed();
        let rivals = explain && record.is_first() && self.query.count.is_none();
        let query = Query { explain, rivals, list: self.query.list.filter(|_| explain), ..self.query };
        let search = |budget: &_| study(&set, &query, budget);
        let Some(found) = unless_large(&self.limits, answers.part.is_alone(), search, |found| found.limit) else {
            return answers.part.defer(record);
        };
        let may_be_heading = || set.width() > 2 && record.text.iter().any(u8::is_ascii_lowercase);
        if set.len() == 1 {
            warn_of_lone_glyph(record, answers);
        } else if record.is_first() && found.word.is_none() && may_be_heading() {
            let warning = "this line was read as a set of glyphs; if it is a heading, start it with #";
            answers.part.warn(record, "heading", || Error::new(warning));
        }
        answers.part.advise(record, || {
            let count = how_many(found.rivals.as_ref()?.as_ref());
            Some(format!("this set has {count} codewords, of which this is the first; --all lists them"))
        });
        let measure = found.count.as_ref().map(|count| u64::try_from(count).unwrap_or(u64::MAX));
        let verdict = Verdict { status: found.status(), size: Size::of(set.word_length()), measure };
        let lists = query.list.is_some();
        answers.answer(record, verdict, |out| write_text(&found, out), |fields| write_fields(&found, lists, fields));
    }

    fn check_length(&self, set: GlyphSet) -> Result<GlyphSet, Error> {
        let Some(length) = self.length.filter(|&length| length != set.word_length()) else { return Ok(set) };
        let (given, made) = (counted(set.len(), "glyph"), set.word_length());
        Err(Error::new(match made < length {
            true => format!(
                "too few glyphs: with {given} a word has length {made}, not {length}. While the tablet is only partly \
                 revealed, use `puzzlemill glyph guess --length {length}`"
            ),
            false => format!("too many glyphs: with {given} a word has length {made}, not {length}"),
        }))
    }
}

/// A count for a sentence. One that is not known is more than 1.
pub(super) fn how_many(count: Option<&BigUint>) -> String {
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
