//! What one job works with: a runner that talks to the page, and the library's reader for the text of a field.

use std::io::Cursor;
use std::sync::{Arc, Mutex};

use puzzlemill::batch::{Fields, Frontend, Input, Layout, Progress, Runner, Severity, Solve, Source, Task, Verdict};
use puzzlemill::{Error, Limits, Outcome, Size};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::reply::{Fault, InField, Reply, worded};

/// A phone ends a page that takes much more.
const MAX_MEMORY: u64 = 512 << 20;
/// What the library's messages call a field.
const SOURCE: &str = "the field";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, total: f64);
}

#[derive(Default)]
struct Page {
    warnings: Mutex<Vec<String>>,
}

impl Frontend for Page {
    /// Errors come back as values, and advice is about the command.
    fn say(&self, severity: Severity, message: &str) {
        if severity == Severity::Warning {
            let message = message.strip_prefix(&format!("{SOURCE}: ")).unwrap_or(message);
            self.warnings.lock().expect("there is one thread").push(worded(message));
        }
    }

    fn progress(&self, progress: Progress) {
        // Reading a field has no total, and is too quick to report.
        if let Some(total) = progress.total {
            report_progress(progress.done as f64, total as f64);
        }
    }
}

pub struct Session {
    pub runner: Runner,
    page: Arc<Page>,
}

impl Session {
    pub fn new() -> Self {
        let page = Arc::new(Page::default());
        let limits = Limits::default().with_max_memory(MAX_MEMORY);
        Self { runner: Runner::new().with_limits(limits).with_frontend(page.clone()), page }
    }

    pub fn limits(&self) -> &Limits {
        self.runner.limits()
    }

    pub fn warnings(self) -> Vec<String> {
        std::mem::take(&mut self.page.warnings.lock().expect("there is one thread"))
    }

    /// Solves a puzzle, and drops its warnings.
    pub fn solve<S: Solve>(&self, solver: &S, puzzle: &S::Puzzle) -> Result<S::Answer, Error> {
        solver.solve(puzzle, &mut Task::new(*self.limits()))
    }

    /// Solves the one puzzle of a text, and keeps its warnings.
    pub fn solve_text<S: Solve>(&self, solver: &S, field: &'static str, text: String) -> Reply<S::Answer> {
        let (mut first, mut count) = (None, 0);
        // A lone line is meant as the puzzle, so it gets a fault where a file's first line might pass for a title.
        let is_lone_line = !text.trim().contains('\n');
        let source = if is_lone_line { Source::text(SOURCE, text) } else { Source::reader(SOURCE, Cursor::new(text)) };
        let input = Input::sources([source]);
        let keep = |_, answer: Result<S::Answer, Error>| {
            count += 1;
            if first.as_ref().is_none_or(|first: &Result<_, _>| first.is_ok() && answer.is_err()) {
                first = Some(answer);
            }
        };
        self.runner.solve(solver, input, keep).in_field(field)?;
        match first.transpose().in_field(field)? {
            None => Err(Fault::new(field, "there is no puzzle here")),
            Some(_) if count > 1 => Err(Fault::new(field, format!("this reads as {count} puzzles: keep just one"))),
            Some(answer) => Ok(answer),
        }
    }

    /// Reads the one puzzle of a text as the command reads a file, so that titles, comments and tables do no harm.
    pub fn read<S: Solve<Puzzle: Clone + Send>>(
        &self,
        solver: &S,
        field: &'static str,
        text: String,
    ) -> Reply<S::Puzzle> {
        self.solve_text(&Reading(solver), field, text)
    }
}

/// A solver whose answer to a puzzle is that puzzle.
struct Reading<'a, S>(&'a S);

impl<S: Solve<Puzzle: Clone + Send>> Solve for Reading<'_, S> {
    type Puzzle = S::Puzzle;
    type Answer = S::Puzzle;

    fn layout(&self) -> Layout {
        self.0.layout()
    }

    fn parse(&self, text: &str) -> Result<S::Puzzle, Error> {
        self.0.parse(text)
    }

    fn solve(&self, puzzle: &S::Puzzle, _: &mut Task<'_>) -> Result<S::Puzzle, Error> {
        Ok(puzzle.clone())
    }

    fn verdict(&self, _: &S::Puzzle, _: &S::Puzzle) -> Verdict {
        Verdict::new(Outcome::Solved(()), Size::of(1), None)
    }

    fn write_text(&self, _: &S::Puzzle, _: &S::Puzzle, _: &mut Vec<u8>) {}

    fn columns(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn write_fields(&self, _: &S::Puzzle, _: &S::Puzzle, _: &mut Fields<'_>) {}
}
