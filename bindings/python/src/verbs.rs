//! The verbs that every puzzle has.

use std::io::{self, Write};

use puzzlemill::Error;
use puzzlemill::batch::{Claims, Format, Generate, Input, Report, Runner, Solve, Source};

use crate::request::Request;

pub type Done = Result<(), Error>;

/// Output that fails, rather than aborts, when there is no memory for it.
#[derive(Default)]
pub struct Output(pub Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Call<'a> {
    pub runner: &'a Runner,
    pub request: &'a Request,
    puzzles: Option<&'a [String]>,
    pub out: Output,
    pub chart: Option<String>,
}

impl<'a> Call<'a> {
    pub fn new(runner: &'a Runner, request: &'a Request, puzzles: Option<&'a [String]>) -> Self {
        Self { runner, request, puzzles, out: Output::default(), chart: None }
    }

    pub fn has_input(&self) -> bool {
        self.puzzles.is_some() || self.request.text.is_some() || self.request.path.is_some()
    }

    /// Lends `work` the input: a list, a text, a file, or else what `generator` draws.
    pub fn with_input<S: Solve>(
        &mut self,
        solver: &S,
        generator: Option<&dyn Generate<Puzzle = S::Puzzle>>,
        work: impl FnOnce(&mut Self, Input<'_, S::Puzzle>) -> Done,
    ) -> Done {
        let (request, budget) = (self.request, self.runner.limits().start());
        let parse = |(row, text): (usize, &String)| {
            budget
                .check_time()
                .or_else(|limit| if limit == puzzlemill::Limit::CANCELLED { Err(limit) } else { Ok(()) })?;
            solver
                .parse(text)
                .map_err(|error| if request.is_single { error } else { Error::new(format!("row {row}: {error}")) })
        };
        let parsed =
            self.puzzles.map(|texts| texts.iter().enumerate().map(parse).collect::<Result<Vec<_>, _>>()).transpose()?;
        let input = match (&parsed, &request.text, &request.path, generator) {
            (Some(puzzles), ..) => Input::slice(puzzles),
            (_, Some(text), ..) => Input::sources([Source::reader("the text", io::Cursor::new(text.clone()))]),
            (_, _, Some(path), _) => Input::sources([Source::file(path)?]),
            (.., Some(generator)) => Input::drawn(generator, request.corpus()?),
            (.., None) => return Err(Error::new("there are no puzzles")),
        };
        work(self, input.with_indices(request.indices()?))
    }

    pub fn shared_verb<S: Solve>(&mut self, solver: &S, generator: &impl Generate<Puzzle = S::Puzzle>) -> Done {
        match &*self.request.verb {
            "generate" => self.runner.generate(generator, &self.request.corpus()?, &mut self.out),
            _ => self.with_input(solver, Some(generator), |call, input| call.answer(solver, input)),
        }
    }

    pub fn answer<S: Solve>(&mut self, solver: &S, input: Input<'_, S::Puzzle>) -> Done {
        let Self { runner, request, .. } = *self;
        match &*request.verb {
            "summary" => runner.summarise(solver, input).and_then(|summary| self.report(&summary, summary.chart())),
            "show" => runner.svg(solver, input).map(|svg| self.chart = Some(svg)),
            "verify" => {
                let claims = match (&request.answers_path, &request.answers) {
                    (Some(path), _) => Claims::records(Source::file(path)?),
                    (_, Some(records)) => Claims::records(Source::text("the answers", records.clone())),
                    _ => Claims::typed(request.answer.as_deref().unwrap_or_default()),
                };
                runner.verify(solver, input, claims.with_strict(request.strict), Format::Jsonl, &mut self.out).map(drop)
            }
            _ => runner.write_records(solver, input, Format::Jsonl, &mut self.out),
        }
    }

    /// A report with nothing to chart is still a report.
    pub fn report(&mut self, report: &impl Report, chart: Result<String, Error>) -> Done {
        self.chart = chart.ok();
        self.runner.write_report(report, Format::Jsonl, &mut self.out)
    }

    pub fn record(&mut self, record: &serde_json::Value) -> Done {
        self.out.0.extend(format!("{record}\n").bytes());
        Ok(())
    }
}
