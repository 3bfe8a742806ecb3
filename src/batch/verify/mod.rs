//! Pairs each puzzle with what is claimed of it, and has the plain rules judge.

mod answer_file;
mod strict;

use std::io::Write;

use serde_json::json;

use self::answer_file::{AnswerFile, Answers};
use super::chunk::{Chunk, Record};
use super::claim::{Claim, Judgement};
use super::format::{Format, Status};
use super::input::Input;
use super::part::{Part, Tally};
use super::runner::{Ending, Output, Runner};
use super::solver::Solve;
use super::source::Source;
use super::table;
use crate::error::{Error, Result, bail};
use crate::text::printable;

/// The answers that are to be judged.
pub struct Claims {
    file: Option<Source>,
    typed: Option<String>,
    strict: bool,
}

impl Claims {
    /// Answers in the order of their puzzles: text, CSV or JSON Lines, as [`Runner::write_records`] writes them.
    pub fn records(source: Source) -> Self {
        Self { file: Some(source), typed: None, strict: false }
    }

    /// One answer, as a person would type it. It is tried on every puzzle.
    pub fn typed(text: &str) -> Self {
        Self { file: None, typed: Some(text.to_owned()), strict: false }
    }

    /// Whether to solve again what cannot be replayed: a verdict, a count, that a way is shortest. An `unknown`
    /// answer then fails too, as a missing one always does.
    #[must_use]
    pub fn with_strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }
}

/// Puzzles by what became of their answers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdicts {
    /// The answer holds.
    pub correct: u64,
    /// The correct answers that give a solution.
    pub(crate) solved: u64,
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
        self.solved += other.solved;
        self.rejected += other.rejected;
        self.unchecked += other.unchecked;
        self.missing += other.missing;
        self.invalid += other.invalid;
    }
}

impl Runner {
    /// Judges answers. It writes each rejection, and then the counts that it returns.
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
        self.verify_to(solver, input, claims, format, self.output(&mut out))
    }

    /// [`Runner::verify`], compiled once for all types of writer.
    fn verify_to<S: Solve>(
        &self,
        solver: &S,
        input: Input<'_, S::Puzzle>,
        claims: Claims,
        format: Format,
        mut out: Output<'_>,
    ) -> Result<Verdicts> {
        let (feed, supply) = input.open(solver.layout())?;
        let (reads_all, strict) =
            (feed.indices.is_none() && self.shard().is_none(), claims.strict.then_some(self.limits()));

        let mut answers = claims.file.map(|file| AnswerFile::new(file, solver.layout(), feed.indices.as_ref()));
        let mut attach = |chunk: &Chunk| {
            answers.as_mut().map_or(Ok(Answers::default()), |file| file.take_below(chunk.indices().end))
        };
        let work = |chunk: &Chunk, answers: &Answers, part: &mut Part<Verdicts>| {
            let mut cursor = 0;
            let mut visit = |record: &Record<'_>, puzzle: Result<&S::Puzzle>| {
                let claim =
                    claims.typed.as_deref().map(Claim::typed).or_else(|| answers.get(record.index, &mut cursor));
                match puzzle
                    .and_then(|puzzle| claim.map(|claim| judge(solver, puzzle, Claim { strict, ..claim })).transpose())
                {
                    Ok(Some(Judgement::Correct)) => {
                        part.tally.correct += 1;
                        part.tally.solved += u64::from(claim.is_some_and(|claim| claim.status == Status::Solved));
                    }
                    Ok(Some(Judgement::Unchecked)) => part.tally.unchecked += 1,
                    Ok(Some(Judgement::Unknown(limit))) => {
                        part.notes.limit_reached(limit);
                        part.tally.unchecked += 1;
                    }
                    Ok(Some(Judgement::Rejected(error))) => {
                        name_fault(record.index, "rejected", &self.worded(error.cause()), format, part);
                        part.tally.rejected += 1;
                        part.notes.reject();
                    }
                    Ok(None) => {
                        match strict {
                            Some(_) => name_fault(record.index, "missing", "there is no answer", format, part),
                            None => part.notes.warn(record, "missing", || {
                                Error::new("this puzzle has no answer, so it counts as missing")
                            }),
                        }
                        part.tally.missing += 1;
                        part.notes.reject();
                    }
                    Err(error) => {
                        part.notes.invalid(record, error);
                        part.tally.invalid += 1;
                    }
                }
            };
            supply
                .each(chunk, &|record| solver.read(record), &mut visit)
                .unwrap_or_else(|error| part.notes.fail(error));
        };
        let verdicts = self.run_in_full(feed, &mut attach, &work, &mut out, &mut |_| Ok(()))?;
        if let Some(file) = answers.as_mut().filter(|_| reads_all)
            && let Some(index) = file.peek()?
        {
            bail!("there is an answer with index {index}, but no such puzzle");
        }
        let Verdicts { correct, rejected, unchecked, missing, invalid, .. } = verdicts;

        let total = correct + rejected + unchecked + missing + invalid;
        self.raise(if total == 0 { Ending::Rejected } else { Ending::Decided });
        let report = json!({
            "total": total, "correct": correct, "rejected": rejected, "unchecked": unchecked, "missing": missing,
            "invalid": invalid,
        });
        out.write_table(format, &[report]).map(|()| verdicts)
    }
}

#[inline]
fn judge<S: Solve>(solver: &S, puzzle: &S::Puzzle, claim: Claim<'_>) -> Result<Judgement> {
    let is_bare_verdict = |text: &str| claim.status != Status::Solved && !text.contains(['\n', ':', '(']);
    Ok(match (solver.judge(puzzle, claim)?, claim.strict) {
        // It is judged first, since `UNKNOWN` may be a codeword.
        (Judgement::Rejected(_), None) if claim.text().is_some_and(is_bare_verdict) => Judgement::Unchecked,
        (Judgement::Rejected(_), Some(limits)) if claim.text().is_some_and(is_bare_verdict) => {
            strict::compare(solver, puzzle, claim, limits)?
        }
        (Judgement::Unchecked, Some(limits)) => strict::compare(solver, puzzle, claim, limits)?,
        (judgement, _) => judgement,
    })
}

fn name_fault(index: u64, fault: &str, cause: &str, format: Format, part: &mut Part<Verdicts>) {
    let message = format!("puzzle {index}: {fault}: {}", printable(cause));
    match format {
        Format::Text => part.bytes.extend(format!("{message}\n").bytes()),
        Format::Jsonl => table::push_json_line(&mut part.bytes, &json!({"index": index, fault: cause})),
        // The table has no place for it.
        Format::Csv => part.notes.warn_always(message),
    }
}
