//! Pairs each puzzle with what is claimed of it, and has the plain rules judge.

mod answer_file;

use std::io::Write;

use serde_json::json;

use self::answer_file::{Answer, AnswerFile};
use super::chunk::{Chunk, Record};
use super::claim::{Claim, Judgement};
use super::format::Format;
use super::input::Input;
use super::part::{Part, Tally};
use super::runner::{Ending, Runner};
use super::solver::Solve;
use super::source::Source;
use super::table;
use crate::error::{Error, Result, bail};
use crate::text::printable;

/// The answers that are to be judged.
pub struct Claims {
    file: Option<Source>,
    typed: Option<String>,
}

impl Claims {
    /// Records in the order of their puzzles.
    pub fn records(source: Source) -> Self {
        Self { file: Some(source), typed: None }
    }

    /// One answer, as a person would type it. It is tried on every puzzle.
    pub fn typed(text: &str) -> Self {
        Self { file: None, typed: Some(text.to_owned()) }
    }
}

/// Puzzles by what became of their answers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdicts {
    /// The answer holds.
    pub correct: u64,
    /// The answer is wrong.
    pub rejected: u64,
    /// There was nothing to replay.
    pub unchecked: u64,
    /// There was no answer.
    pub missing: u64,
    /// The puzzle could not be read.
    pub invalid: u64,
}

impl Tally for Verdicts {
    fn absorb(&mut self, other: Self) {
        self.correct += other.correct;
        self.rejected += other.rejected;
        self.unchecked += other.unchecked;
        self.missing += other.missing;
        self.invalid += other.invalid;
    }
}

impl Runner {
    /// Replays answers by the rules alone. It writes each rejection, and then the counts that it returns.
    ///
    /// ```
    /// use puzzlemill::batch::{Claims, Format, Input, Runner};
    ///
    /// let (solver, claims) = (puzzlemill::clock::Solver::default(), Claims::typed("a c d e b f"));
    /// let verdicts = Runner::new().verify(&solver, Input::text("221132"), claims, Format::Text, std::io::sink())?;
    /// assert_eq!(verdicts.correct, 1);
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn verify<S: Solve>(
        &self,
        solver: &S,
        input: Input<'_, S::Puzzle>,
        claims: Claims,
        format: Format,
        mut out: impl Write + Send,
    ) -> Result<Verdicts> {
        let ((feed, supply), mut out) = (input.open(solver.layout())?, self.output(&mut out));
        let reads_all = feed.indices.is_none();
        let mut answers = claims.file.map(AnswerFile::new);
        let mut attach =
            |chunk: &Chunk| answers.as_mut().map_or(Ok(Vec::new()), |file| file.take_below(chunk.indices().end));
        let judge = |record: &Record<'_>, puzzle: &S::Puzzle, answers: &[Answer]| {
            let answer = answers.binary_search_by_key(&record.index, |answer| answer.index).ok().map(|at| &answers[at]);
            Ok(Some(match (&claims.typed, answer) {
                (Some(typed), _) => match solver.judge(puzzle, Claim::Typed(typed))? {
                    // Judged first, since `UNKNOWN` may be a codeword.
                    Judgement::Rejected(_) if is_verdict(typed) => Judgement::Unchecked,
                    judgement => judgement,
                },
                (None, Some(Answer { solved: Some(json), .. })) => solver.judge(puzzle, Claim::Record(json))?,
                (None, Some(_)) => Judgement::Unchecked,
                (None, None) => return Ok(None),
            }))
        };
        let work = |chunk: &Chunk, answers: &Vec<Answer>, part: &mut Part<Verdicts>| {
            let visit = |record: &Record<'_>, puzzle: Result<&S::Puzzle>| match puzzle
                .and_then(|p| judge(record, p, answers))
            {
                Err(error) => {
                    part.notes.invalid(record, error);
                    part.tally.invalid += 1;
                }
                Ok(None) => {
                    part.notes
                        .warn(record, "missing", || Error::new("this puzzle has no answer, so it counts as missing"));
                    part.tally.missing += 1;
                }
                Ok(Some(Judgement::Correct)) => part.tally.correct += 1,
                Ok(Some(Judgement::Unchecked)) => part.tally.unchecked += 1,
                Ok(Some(Judgement::Rejected(error))) => reject(record.index, &self.worded(error.cause()), format, part),
            };
            supply.each(chunk, |record| solver.read(record), visit).unwrap_or_else(|error| part.notes.fail(error));
        };
        let verdicts = self.run_in_full(feed, &mut attach, &work, &mut out, &mut |_| Ok(()))?;
        if let Some(file) = answers.as_mut().filter(|_| reads_all)
            && let Some(index) = file.peek()?
        {
            bail!("there is an answer with index {index}, but no such puzzle");
        }
        let Verdicts { correct, rejected, unchecked, missing, invalid } = verdicts;
        self.raise(if rejected > 0 { Ending::Rejected } else { Ending::Decided });
        let total = correct + rejected + unchecked + missing + invalid;
        let report = json!({
            "total": total, "correct": correct, "rejected": rejected, "unchecked": unchecked, "missing": missing,
            "invalid": invalid,
        });
        out.write_table(format, &[report]).map(|()| verdicts)
    }
}

/// Whether typed text is a status with nothing to replay, and perhaps its reason, as `solve` prints it.
fn is_verdict(typed: &str) -> bool {
    let word = typed.split(':').next().unwrap_or_default().trim();
    ["unsolvable", "unknown"].iter().any(|status| word.eq_ignore_ascii_case(status))
}

fn reject(index: u64, cause: &str, format: Format, part: &mut Part<Verdicts>) {
    part.tally.rejected += 1;
    let message = format!("puzzle {index}: rejected: {}", printable(cause));
    match format {
        Format::Text => part.bytes.extend(format!("{message}\n").bytes()),
        Format::Jsonl => table::push_json_line(&mut part.bytes, &json!({"index": index, "rejected": cause})),
        // The table has no place for it.
        Format::Csv => part.notes.warn_always(message),
    }
}
