//! The options that the verbs of several puzzles share, with the work that they ask for.

use std::path::PathBuf;
use std::time::Duration;

use super::setting::{Bytes, choices, options};
use super::{Call, Puzzles};
use crate::batch::{
    Claims, Columns, Corpus, Format, Generate, IndexList, Input, Records, Shard, Solve, Source, Status, Summary,
};
use crate::error::{Context, Error, Result, bail, ensure};
use crate::{Limit, Sizes};

/// The heading of the settings with which a verb makes its own puzzles.
pub(crate) const GENERATING: &str = "Generating puzzles in place of reading them";
/// The settings that print no records.
pub(crate) const NO_RECORDS: &[&str] = &["summary", "only"];

choices!(Format, "FORMAT" {
    "text" => Format::Text, "For people";
    "jsonl" => Format::Jsonl, "One JSON object a line";
    "csv" => Format::Csv, "A header, then one row a line";
});

choices!(Status, "STATUS" {
    "solved" => Status::Solved, "";
    "unsolvable" => Status::Unsolvable, "";
    "unknown" => Status::Unknown, "";
    "invalid" => Status::Invalid, "";
});

/// The columns that hold values, as text.
#[derive(Clone, Copy)]
pub(crate) struct RowNumbers(&'static str);

choices!(RowNumbers, "ANSWER" {
    "yes" => RowNumbers("2-"), "";
    "no" => RowNumbers("1-"), "";
});

options! {
    pub(crate) struct RunOptions {
        /// Worker threads; bench takes a list [default: all cores]
        pub threads: Vec<usize> = short('j').within(1, 4096),
        /// Give up on one puzzle after this long: seconds, or 250ms, 5m, 2h
        pub timeout: Option<Duration>,
        /// Give up on a search that needs more memory: MiB, or 512K, 64M, 8G
        pub max_memory: Option<Bytes>,
    }

    pub(crate) struct FormatOption {
        /// How to write the results
        pub format: Format = short('f').default("text"),
    }

    pub(crate) struct IndexOption {
        /// Keep just these puzzles, counted from 0, as in 7,20-29
        pub index: Option<IndexList>,
    }

    #[expect(dead_code, reason = "a call gives its runner the shard")]
    pub(crate) struct ShardOption {
        /// Do part K (from 0) of N; `puzzlemill merge` joins the parts
        shard: Option<Shard>,
    }

    pub(crate) struct SeedOption {
        /// The same seed gives the same result [default: chosen at random, and reported]
        pub seed: Option<u64>,
    }

    pub(crate) struct InputOptions {
        /// Files of puzzles; standard input if there are none, or for `-`
        pub files: Vec<PathBuf> = positional(),
        /// Take the built-in puzzle
        pub example: bool = conflicts(&["files"]),
        /// The columns of a table that hold the puzzle: 2-7, 2-, clock or u,v,w [default: as its header shows]
        columns: Option<Columns> = conflicts(&["example", "size"]),
        /// Whether each row starts with its number: short for the columns 2- or 1-
        row_numbers: Option<RowNumbers> = conflicts(&["example", "size", "columns"]),
        pub index: IndexOption,
    }

    /// Which puzzles to make, but for their size.
    pub(crate) struct CountOptions {
        /// How many to make, of each size
        pub count: u64 = short('n').default("1"),
        pub seed: SeedOption,
    }

    /// The corpus of `generate`, for a verb that otherwise reads its puzzles.
    pub(crate) struct GeneratedOptions {
        /// Take what generate writes for this size: 13, 30x17, each of 5..9 or 10..100:10, or a list
        pub size: Option<Sizes> = conflicts(&["files", "example"]).heading(GENERATING),
        pub counted: CountOptions = requires(&["size"]).heading(GENERATING),
    }

    pub(crate) struct GenerateOptions {
        pub counted: CountOptions,
        pub index: IndexOption,
        _shard: ShardOption,
    }

    /// The options of puzzles whose solutions can be counted and listed.
    pub(crate) struct ListingOptions {
        /// Count every solution
        pub count_solutions: bool,
        /// List every solution, up to the limit
        all: bool = conflicts(NO_RECORDS),
        /// The most solutions to list for one puzzle; a longer list is cut, and marked `more`
        limit: u64 = default("100000").least(1).requires(&["all"]),
    }

    /// The options of `solve`, and of any other verb that gives one record a puzzle.
    pub(crate) struct RecordOptions {
        pub format: FormatOption,
        /// Print one report in place of the records
        summary: bool,
        /// Chart the summary as an SVG picture
        svg: Option<PathBuf> = written().requires(&["summary"]),
        /// Print the puzzles with this status in place of the records, as a corpus
        only: Option<Status> = conflicts(&["summary", "echo"]),
        /// Add each puzzle, with its file and line, to its record
        echo: bool = conflicts(&["summary"]),
        _shard: ShardOption,
    }

    pub(crate) struct VerifyOptions {
        /// What `solve` or another solver wrote for these puzzles: text, CSV or JSON Lines
        pub answers: Option<PathBuf> = conflicts(&["answer"]),
        /// One answer, as a person would type it
        answer: Option<String>,
        /// Solve again what cannot be replayed, and fail unless every puzzle has an answer that is right in full
        pub strict: bool,
        format: FormatOption,
    }

    pub(crate) struct ShowOptions {
        /// Write a self-contained picture of the first puzzle instead
        svg: Option<PathBuf> = written(),
    }
}

impl InputOptions {
    /// The files, the `example`, or else the host's puzzles.
    pub fn open<'a, S: Solve>(
        &self,
        call: &Call<'_>,
        solver: &S,
        example: &'static str,
    ) -> Result<Input<'a, S::Puzzle>> {
        let input = match self.puzzles(call, example)? {
            Ok(sources) => Input::sources(sources),
            Err(texts) => parsed(call, solver, &texts)?,
        };
        Ok(input.with_indices(self.index.index.clone()))
    }

    /// The sources, or else a list of texts.
    fn puzzles(&self, call: &Call<'_>, example: &'static str) -> Result<Result<Vec<Source>, Vec<String>>> {
        let columns = self.row_numbers.map(|columns| columns.0.parse()).transpose()?.or(self.columns.clone());
        let mut sources =
            self.files.iter().map(|file| call.runner.frontend().open(file)).collect::<Result<Vec<_>>>()?;
        sources.extend(self.example.then(|| Source::text("the example", example)));
        if sources.is_empty() {
            match call.host.puzzles()? {
                Some(Puzzles::Text(source)) => sources.push(source),
                Some(Puzzles::List(texts)) if columns.is_none() => return Ok(Err(texts)),
                Some(Puzzles::List(_)) => bail!("‹columns› is for files"),
                None => bail!("no input: name a file, pipe puzzles in, or try ‹example›"),
            }
        }
        ensure!(columns.is_none() || sources[0].is_file, "‹columns› is for files");
        Ok(Ok(sources.into_iter().map(|source| Source { columns: columns.clone(), ..source }).collect()))
    }

    /// As [`InputOptions::open`], unless a size is given.
    pub fn open_or_generate<'a, S: Solve>(
        &self,
        call: &Call<'_>,
        (solver, example): (&S, &'static str),
        generated: &GeneratedOptions,
        generator: &'a dyn Generate<Puzzle = S::Puzzle>,
    ) -> Result<Input<'a, S::Puzzle>> {
        let Some(sizes) = generated.size.clone() else { return self.open(call, solver, example) };
        let corpus = generated.counted.corpus(call, sizes)?.with_indices(self.index.index.clone());
        // The corpus is named as if it had been piped in, so that the output is the same.
        Ok(Input::drawn(generator, corpus).with_name("standard input"))
    }
}

/// The puzzles of a host's list. An error names its row, unless there is just one.
pub(crate) fn parsed<'a, S: Solve>(call: &Call<'_>, solver: &S, texts: &[String]) -> Result<Input<'a, S::Puzzle>> {
    let parse = |(row, text): (usize, &String)| match solver.parse(text) {
        _ if call.runner.limits().is_cancelled() => Err(Error::from(Limit::CANCELLED)),
        parsed if texts.len() == 1 => parsed,
        parsed => parsed.context(format_args!("row {row}")),
    };
    texts.iter().enumerate().map(parse).collect::<Result<_>>().map(Input::owned)
}

impl CountOptions {
    pub fn corpus(&self, call: &Call<'_>, sizes: Sizes) -> Result<Corpus> {
        Ok(Corpus::new(sizes, self.count, call.seed(self.seed.seed)?))
    }
}

impl GenerateOptions {
    pub fn corpus(&self, call: &Call<'_>, sizes: Sizes) -> Result<Corpus> {
        Ok(self.counted.corpus(call, sizes)?.with_indices(self.index.index.clone()))
    }

    /// Writes the corpus. If its puzzles `are_parts`, as sets of one glyph are, text would read back as one puzzle,
    /// so CSV takes its place.
    pub fn write<P: std::fmt::Display>(
        &self,
        call: &Call<'_>,
        generator: &dyn Generate<Puzzle = P>,
        (sizes, are_parts): (Sizes, bool),
        format: Format,
    ) -> Result<()> {
        let is_ambiguous = format == Format::Text && are_parts && sizes.count().saturating_mul(self.counted.count) > 1;
        let format = if is_ambiguous { Format::Csv } else { format };
        call.runner.generate_records(generator, &self.corpus(call, sizes)?, format, call.out())
    }
}

impl ListingOptions {
    /// The most solutions to list, if they are listed.
    pub fn list(&self) -> Option<u64> {
        self.all.then_some(self.limit)
    }
}

impl RecordOptions {
    pub fn write<S: Solve>(&self, call: &Call<'_>, solver: &S, input: Input<'_, S::Puzzle>) -> Result<()> {
        let (runner, format) = (&call.runner, self.format.format);
        match (self.only, self.summary) {
            (Some(status), _) => runner.write_only(solver, input, status, call.out()),
            (None, true) => match call.interruptible().summarise_so_far(solver, input)? {
                summary if summary.is_partial => call.end_with_partial(&summary, format),
                summary => call.report(&summary, format, self.svg.as_deref(), Summary::chart),
            },
            (None, false) => {
                runner.write_records(solver, input, Records::from(format).with_echo(self.echo), call.out())
            }
        }
    }
}

impl VerifyOptions {
    pub fn verify<S: Solve>(&self, call: &Call<'_>, solver: &S, input: Input<'_, S::Puzzle>) -> Result<()> {
        let claims = match (&self.answers, &self.answer) {
            (Some(path), _) => Claims::records(call.runner.frontend().open(path)?),
            (None, Some(text)) => Claims::typed(text),
            (None, None) => bail!("‹answers› or ‹answer› is required"),
        };
        call.runner.verify(solver, input, claims.with_strict(self.strict), self.format.format, call.out()).map(drop)
    }
}

impl ShowOptions {
    pub fn show<S: Solve>(&self, call: &Call<'_>, solver: &S, input: Input<'_, S::Puzzle>) -> Result<()> {
        match &self.svg {
            Some(path) => call.host.save(path, call.runner.svg(solver, input)?.as_bytes()),
            None => call.runner.show(solver, input, call.host.pen(), call.out()),
        }
    }
}
