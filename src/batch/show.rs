//! Drawing the puzzles of a corpus, one at a time, each with all threads at its disposal.

use std::io::Write;

use super::chunk::{Chunk, Record};
use super::frontend::Severity;
use super::input::Input;
use super::part::{Part, Tally};
use super::runner::{Output, Runner};
use super::solver::Solve;
use super::task::Task;
use crate::error::{Error, Result};
use crate::{Medium, Outcome, Pen};

#[derive(Default)]
struct Drawn {
    svg: Option<String>,
    passed_over: bool,
}

impl Tally for Drawn {
    fn absorb(&mut self, other: Self) {
        self.svg = self.svg.take().or(other.svg);
        self.passed_over |= other.passed_over;
    }
}

impl Runner {
    /// Draws each puzzle with its solution, for a terminal.
    pub fn show<S: Solve>(
        &self,
        solver: &S,
        input: Input<'_, S::Puzzle>,
        pen: Pen,
        mut out: impl Write + Send,
    ) -> Result<()> {
        self.draw(solver, input, Medium::Terminal(pen), &mut self.output(&mut out)).map(drop)
    }

    /// An SVG picture of the first puzzle with its solution. It fails if there is none, or if that is invalid.
    ///
    /// ```
    /// use puzzlemill::batch::{Input, Runner};
    ///
    /// let picture = Runner::new().svg(&puzzlemill::clock::Solver::default(), Input::text("221132"))?;
    /// assert!(picture.starts_with("<svg"));
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn svg<S: Solve>(&self, solver: &S, input: Input<'_, S::Puzzle>) -> Result<String> {
        let drawn = self.draw(solver, input, Medium::Svg, &mut Output::none())?;
        if drawn.passed_over {
            self.say(
                Severity::Warning,
                "a picture holds one puzzle, so only the first is drawn: choose another with ‹index›",
            );
        }
        drawn.svg.ok_or_else(|| Error::new("there is no puzzle to draw"))
    }

    fn draw<S: Solve>(
        &self,
        solver: &S,
        input: Input<'_, S::Puzzle>,
        medium: Medium,
        out: &mut Output<'_>,
    ) -> Result<Drawn> {
        let (feed, supply) = input.open(solver.layout())?;
        let draw = |record: &Record<'_>, puzzle: Result<&S::Puzzle>, part: &mut Part<Drawn>| {
            let mut task =
                Task { run: Some((record, &mut part.notes, self.frontend())), ..Task::new(self.limits().clone()) };
            let picture = match puzzle.and_then(|puzzle| solver.picture(puzzle, medium, &mut task)) {
                Ok(picture) => picture,
                Err(error) => return drop(part.notes.invalid(record, error)),
            };
            if let Outcome::Unknown(limit) = picture.status {
                part.notes.limit_reached(limit);
            }
            let (text, gap) = (picture.text, if record.is_first() { "" } else { "\n" });
            match medium {
                Medium::Svg => part.tally.svg = Some(text),
                Medium::Terminal(_) => part.bytes.extend(format!("{gap}{}\n", text.trim_end()).bytes()),
            }
        };
        let work = |chunk: &Chunk, part: &mut Part<Drawn>| {
            if part.is_alone {
                let drawn =
                    supply.each(chunk, &|record| solver.read(record), &mut |record, puzzle| draw(record, puzzle, part));
                return drawn.unwrap_or_else(|error| part.notes.fail(error));
            }
            let bare = chunk.stride().indices().filter(|_| !chunk.has_text()).map(|index| chunk.record(index));
            for record in chunk.records().chain(bare) {
                match medium {
                    Medium::Svg if !record.is_first() => part.tally.passed_over = true,
                    _ => part.defer(&record),
                }
            }
        };
        self.run(feed, &work, out)
    }
}
