//! A clock's answer as text: as `solve` prints it with any labels, or as a walkthrough gives it.

use super::Answer;
use crate::batch::Status;
use crate::batch::claim::Figure;
use crate::clock::labels::Labels;
use crate::clock::{Clock, Proof, verify_proof};
use crate::error::Result;
use crate::text::is_filler;

/// The number and the position of a line such as ` 3. d  6 o'clock  shows 1, go clockwise`.
fn step(line: &str) -> Option<(usize, &str)> {
    let (number, rest) = line.trim_start().split_once(". ").filter(|_| line.contains(" shows "))?;
    Some((number.parse().ok()?, rest.split_whitespace().next()?))
}

/// Whether `line` goes on with a list of paths, or of steps.
pub(in crate::clock) fn continues(first: &str, count: usize, line: &str) -> bool {
    let is_next_step = || {
        step(first).zip(step(line)).is_some_and(|((start, _), (number, _))| start.checked_add(count) == Some(number))
    };
    first.ends_with(':') && line.starts_with(' ') || is_next_step()
}

pub(super) fn read(clock: &Clock, text: &str, status: Status) -> Result<(Answer, Labels)> {
    let (mut answer, text) = (Answer::default(), text.trim_end());
    if status != Status::Solved {
        answer.proof =
            text.split_once(": ").filter(|_| status == Status::Unsolvable).and_then(|(_, why)| proof(clock, why));
        return Ok((answer, Labels::Letters));
    }
    let is_note = |note: &str| note.contains("solution") || note.contains("luck");
    let (notes, paths): (&str, Vec<String>) = match text.split_once(":\n").filter(|(heading, _)| is_note(heading)) {
        Some((heading, paths)) => (heading, paths.lines().map(str::to_owned).collect()),
        None => {
            let (path, notes) = text.rsplit_once('(').filter(|(_, note)| is_note(note)).unwrap_or((text, ""));
            let steps: Option<Vec<_>> = path.lines().map(|line| Some(step(line)?.1)).collect();
            (notes, vec![steps.map_or_else(|| path.to_owned(), |steps| steps.join(" "))])
        }
    };
    let paths: Vec<String> = paths.iter().map(|path| spaced(path, clock.size())).collect();
    let labels = Labels::of_whole_path(paths.first().map_or("", String::as_str));
    let paths: Vec<_> = paths.iter().map(|path| labels.read(path)).collect::<Result<_>>()?;
    let words: Vec<&str> = notes.split(|c| is_filler(c) || "():".contains(c)).collect();
    let (is_list, is_uncounted) = (text.starts_with(notes) && !notes.is_empty(), notes.contains("and more"));
    answer.count = words
        .windows(2)
        .find(|pair| pair[1].starts_with("solution") && !is_uncounted)
        .and_then(|pair| pair[0].parse().ok())
        .map(Figure);
    answer.luck = words.windows(2).find(|pair| pair[0] == "luck").and_then(|pair| pair[1].parse().ok()).map(Figure);
    answer.more = Some(Figure(is_uncounted || words.contains(&"of")));
    (answer.path, answer.paths) = (Some(paths.first().cloned().unwrap_or_default()), is_list.then_some(paths));
    Ok((answer, labels))
}

/// A path with spaces between its labels. If there is nothing between them, each is one character.
fn spaced(path: &str, size: usize) -> String {
    let words: Vec<&str> =
        path.split(|c: char| !c.is_alphanumeric()).filter(|word| !matches!(*word, "" | "then")).collect();
    match words[..] {
        [run] if size <= 26 => run.chars().flat_map(|label| [label, ' ']).collect(),
        _ => words.join(" "),
    }
}

/// A sentence does not show whether numbers start at 0 or 1, but any reading that holds is a proof.
fn proof(clock: &Clock, sentence: &str) -> Option<Proof> {
    let read = |labels| Proof::from_sentence(sentence, labels).ok().flatten();
    let readings: Vec<Proof> =
        [Labels::Letters, Labels::FromZero, Labels::FromOne].into_iter().filter_map(read).collect();
    readings.iter().find(|proof| verify_proof(clock, proof).is_ok()).or(readings.first()).cloned()
}
