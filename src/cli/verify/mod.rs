//! The verb `verify`: pairs each puzzle with what is claimed of it, and has the plain rules judge.

mod answer_file;

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde::de::DeserializeOwned;
use serde_json::json;

use self::answer_file::{Answer, AnswerFile};
use super::flags::FormatFlag;
use super::input::Input;
use super::run::{Exit, Run};
use crate::Error;
use crate::batch::chunk::{Chunk, Record};
use crate::batch::part::{Note, Part, Tally};
use crate::batch::{Format, table};
use crate::text::printable;

#[derive(Args, Clone)]
pub(super) struct VerifyFlags {
    /// The JSON Lines that `solve` wrote for these puzzles
    #[arg(long, value_name = "FILE", required_unless_present = "answer", conflicts_with = "answer")]
    pub answers: Option<PathBuf>,
    /// One answer, as a person would type it
    #[arg(long, value_name = "TEXT")]
    pub answer: Option<String>,
    #[command(flatten)]
    pub format: FormatFlag,
}

/// What is said to solve a puzzle.
#[derive(Clone, Copy)]
pub(super) enum Claim<'a> {
    Typed(&'a str),
    /// The JSON of a record whose status is `solved`; see [`read_claim`].
    Record(&'a str),
}

/// The fields of a [`Claim::Record`] that a puzzle replays. If they are malformed, the answer is wrong.
pub(super) fn read_claim<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|cause| Error::new(format!("the record is malformed: {cause}")))
}

pub(super) enum Judgement {
    Correct,
    Rejected(Error),
    /// There was nothing to replay.
    Unchecked,
}

impl From<Result<(), Error>> for Judgement {
    fn from(replay: Result<(), Error>) -> Self {
        replay.map_or_else(Self::Rejected, |()| Self::Correct)
    }
}

#[derive(Default)]
struct Verdicts {
    correct: u64,
    rejected: u64,
    unchecked: u64,
    missing: u64,
    invalid: u64,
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

/// `parse` reads a puzzle, and `judge` replays a claim about it.
pub(super) fn verify<P>(
    run: &Run,
    flags: &VerifyFlags,
    input: Input,
    parse: impl Fn(&Record<'_>) -> Result<P, Error> + Sync,
    judge: impl Fn(&P, Claim<'_>) -> Judgement + Sync,
) -> Result<()> {
    let format = flags.format.format;
    let reads_all = input.selection.is_everything();
    let mut answers = flags.answers.as_ref().map(|path| AnswerFile::open(run, path)).transpose()?;
    let attach = |chunk: &Chunk| answers.as_mut().map_or(Ok(Vec::new()), |file| file.take_below(chunk.indices().end));
    let work = |chunk: &Chunk, claims: &Vec<Answer>, part: &mut Part<Verdicts>| {
        for record in chunk.records() {
            let answer = claims.binary_search_by_key(&record.index, |answer| answer.index).ok().map(|at| &claims[at]);
            let judgement = match (parse(&record), &flags.answer, answer) {
                (Err(error), ..) => {
                    part.invalid(&record, error);
                    part.tally.invalid += 1;
                    continue;
                }
                (Ok(puzzle), Some(typed), _) => match judge(&puzzle, Claim::Typed(typed)) {
                    // Judged first, since `UNKNOWN` may be a codeword.
                    Judgement::Rejected(_) if is_verdict(typed) => Judgement::Unchecked,
                    judgement => judgement,
                },
                (Ok(puzzle), None, Some(Answer { solved: Some(json), .. })) => judge(&puzzle, Claim::Record(json)),
                (Ok(_), None, Some(_)) => Judgement::Unchecked,
                (Ok(_), None, None) => {
                    part.warn(&record, "missing", || Error::new("this puzzle has no answer, so it counts as missing"));
                    part.tally.missing += 1;
                    continue;
                }
            };
            match judgement {
                Judgement::Correct => part.tally.correct += 1,
                Judgement::Unchecked => part.tally.unchecked += 1,
                Judgement::Rejected(error) => reject(record.index, error.cause(), format, part),
            }
        }
    };
    let verdicts = run.over_records_with(run.pool(), input, attach, work, |bytes| run.write(bytes))?;
    if let Some(file) = answers.as_mut().filter(|_| reads_all)
        && let Some(index) = file.peek()?
    {
        bail!("there is an answer with index {index}, but no such puzzle");
    }
    let Verdicts { correct, rejected, unchecked, missing, invalid } = verdicts;
    run.raise(if rejected > 0 { Exit::Rejected } else { Exit::Decided });
    let total = correct + rejected + unchecked + missing + invalid;
    let report = json!({
        "total": total, "correct": correct, "rejected": rejected, "unchecked": unchecked, "missing": missing,
        "invalid": invalid,
    });
    run.write_table(format, &[report]);
    Ok(())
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
        Format::Csv => part.notes.push(Note::Warning { kind: "", message }),
    }
}
