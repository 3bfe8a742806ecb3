//! Solves a chunk. Small sets of letter pairs go through the vector lanes, and their answers need no allocation.

use super::Solver;
use crate::batch::answers::Answers;
use crate::batch::chunk::{Chunk, Record};
use crate::batch::work::{answer, read_and_answer};
use crate::batch::{Fields, Verdict};
use crate::glyph::engine::repeats::game_allows;
use crate::glyph::engine::trail::count::count_from_word;
use crate::glyph::engine::trail::lanes::{Batch, Line, MAX_GLYPHS, Word};
use crate::glyph::parse::spacing::{Spacing, is_separator};
use crate::glyph::{Answer, Engine, GlyphSet};
use crate::simd::Simd;
use crate::text::push_number;
use crate::{Outcome, Size};

/// Lists vary in length by thousands of times, so the last chunks say little of the next one's output. A chunk that
/// has this much hands back the rest of its sets.
const FULL_CHUNK_BYTES: usize = 400 << 10;
/// A set with a longer list is handed back too.
pub(super) const LONG_LIST_BYTES: usize = 200 << 10;

/// Text that may be a set of letter pairs, at three bytes a glyph. The lanes check that it is.
#[derive(Clone, Copy)]
struct Pairs<'a> {
    line: &'a Line,
    glyphs: usize,
}

/// A copy in the form of [`Pairs`], for a set that was not written that way.
struct OwnedPairs {
    line: Line,
    glyphs: u8,
}

/// Copies a set into the form of [`Pairs`], if its glyphs are pairs and few enough.
#[inline(always)]
fn spread(source: &[u8], spacing: Spacing) -> Option<OwnedPairs> {
    (spacing.width == 2 && spacing.glyphs <= MAX_GLYPHS).then(|| {
        let mut line = [b' '; _];
        spacing.copy(source, &mut line, 3);
        OwnedPairs { line, glyphs: spacing.glyphs as u8 }
    })
}

impl OwnedPairs {
    fn pairs(&self) -> Pairs<'_> {
        Pairs { line: &self.line, glyphs: self.glyphs.into() }
    }
}

impl<'a> Pairs<'a> {
    /// The first `length` bytes of `padded`, if they begin as such a set does.
    #[inline]
    fn in_place(padded: &'a [u8], length: usize) -> Option<Self> {
        let (line, glyphs): (&Line, _) = (padded.first_chunk()?, length / 3 + 1);
        let fits = length % 3 == 2 && glyphs <= MAX_GLYPHS && is_separator(line[2]) && line[3] >= b'A';
        fits.then_some(Self { line, glyphs })
    }
}

impl Solver {
    pub(super) fn solve_text(&self, chunk: &Chunk, answers: &mut Answers<'_, Answer>) {
        let plainly = |record: &Record<'_>, answers: &mut Answers<'_, Answer>| {
            if !self.hands_back(record, answers) {
                read_and_answer(self, record, answers);
            }
        };
        if !self.suits_lanes() {
            return chunk.records().for_each(|record| plainly(&record, answers));
        }
        let (mut records, mut sets, mut copies) =
            (Vec::with_capacity(chunk.len()), Vec::with_capacity(chunk.len()), Vec::new());
        for record in chunk.records() {
            let set = Pairs::in_place(record.padded(), record.text.len());
            if set.is_none()
                && let Some(copy) = Spacing::of(record.text).and_then(|spacing| spread(record.text, spacing))
            {
                copies.push((sets.len(), copy));
            }
            records.push(record);
            sets.push(set);
        }
        copies.iter().for_each(|(number, copy)| sets[*number] = Some(copy.pairs()));
        self.solve_in_lanes(&records, &sets, answers, &|number, answers| plainly(&records[number], answers));
    }

    pub(super) fn solve_values(&self, puzzles: &[(Record<'_>, &GlyphSet)], answers: &mut Answers<'_, Answer>) {
        let plainly = |(record, set): &(Record<'_>, &GlyphSet), answers: &mut Answers<'_, Answer>| {
            if !self.hands_back(record, answers) {
                answer(self, record, set, answers);
            }
        };
        if !self.suits_lanes() {
            return puzzles.iter().for_each(|puzzle| plainly(puzzle, answers));
        }
        let copy = |set: &GlyphSet| spread(set.letters(), Spacing::packed(set.letters(), set.width()));
        let (records, copies): (Vec<_>, Vec<_>) = puzzles.iter().map(|&(record, set)| (record, copy(set))).unzip();
        let sets: Vec<_> = copies.iter().map(|copy| Some(copy.as_ref()?.pairs())).collect();
        self.solve_in_lanes(&records, &sets, answers, &|number, answers| plainly(&puzzles[number], answers));
    }

    /// Whether the lanes can give what is asked.
    fn suits_lanes(&self) -> bool {
        self.query.engine != Engine::Dp && self.query.list.is_none()
    }

    fn hands_back(&self, record: &Record<'_>, answers: &mut Answers<'_, Answer>) -> bool {
        if self.query.list.is_none() {
            return false;
        }
        // Buffers that grew by doubling would leave as much again behind them in the heap. That of a long list is
        // made too large to be recycled, or in time every chunk's would have grown to such a length.
        if answers.part.bytes.is_empty() {
            let bytes = if answers.part.is_alone { 4 << 20 } else { FULL_CHUNK_BYTES + LONG_LIST_BYTES };
            answers.part.bytes.reserve_exact(bytes + (16 << 10));
        }
        let is_full = !answers.part.is_alone && answers.part.weight() > FULL_CHUNK_BYTES;
        if is_full {
            answers.part.defer(record);
        }
        is_full
    }

    /// Answers each of `records` in order. `plainly` is given the numbers of those that need more than the lanes give.
    fn solve_in_lanes(
        &self,
        records: &[Record<'_>],
        sets: &[Option<Pairs<'_>>],
        answers: &mut Answers<'_, Answer>,
        plainly: &dyn Fn(usize, &mut Answers<'_, Answer>),
    ) {
        let mut batch = Batch::new(Simd::current(), sets.len());
        for (number, set) in sets.iter().enumerate() {
            set.iter().for_each(|set| batch.push(number, set.line, set.glyphs));
        }
        // The first puzzle may be the only one, which earns it a closer look.
        let skipped = records.first().is_some_and(Record::is_first).then_some(0);
        for (number, ((record, set), word)) in records.iter().zip(sets).zip(&batch.finish()).enumerate() {
            let is_usual = |set: &Pairs<'_>| {
                set.glyphs > 1 && Some(number) != skipped && self.length.is_none_or(|length| length == set.glyphs + 1)
            };
            if set.filter(is_usual).and_then(|set| self.answer_from_lane(record, set, word, answers)).is_none() {
                plainly(number, answers);
            }
        }
    }

    #[inline(always)]
    fn answer_from_lane(
        &self,
        record: &Record<'_>,
        set: Pairs<'_>,
        padded: &Word,
        answers: &mut Answers<'_, Answer>,
    ) -> Option<()> {
        let length = set.glyphs + 1;
        let (word, size) = (&padded[..length], Size::of(length));
        if padded[0] == 0 || self.query.game_rules && !game_allows(word) {
            let verdict = Verdict::new(Outcome::Unsolvable, size, self.query.count.map(|_| 0));
            let is_valid = padded[0] != 0 || padded[1] == 1;
            return (!answers.are_wanted() && is_valid).then(|| answers.answer(record, verdict, |_| {}, |_| {}));
        }
        let count = match self.query.count {
            Some(_) if self.query.game_rules => Some(1),
            Some(max_branching) => Some(count_from_word(word, max_branching)?),
            None => None,
        };
        let text = |out: &mut Vec<u8>| {
            // A copy of fixed length needs no call.
            let end = out.len() + length;
            out.extend_from_slice(padded);
            out.truncate(end);
            if let Some(count) = count {
                out.extend_from_slice(b" (");
                push_number(out, count);
                out.extend_from_slice(if count == 1 { b" codeword)" } else { b" codewords)" });
            }
        };
        let fields = |fields: &mut Fields<'_>| {
            fields.padded_word("word", padded, length);
            count.iter().for_each(|&count| fields.word("count", itoa::Buffer::new().format(count).as_bytes()));
        };
        answers.answer(record, Verdict::new(Outcome::Solved(()), size, count), text, fields);
        answers.keep(record, || {
            let word = Some(String::from_utf8_lossy(word).into_owned());
            Answer { word, count: count.map(Into::into), ..Answer::empty() }
        });
        Some(())
    }
}
