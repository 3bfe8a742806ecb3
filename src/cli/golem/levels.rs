//! Brings levels in, and decides where each is searched: one to a core, or alone on the whole pool.

use std::sync::Arc;

use clap::Args;

use crate::batch::answers::Answers;
use crate::batch::chunk::{Chunk, Record};
use crate::batch::layout::{Layout, Shape};
use crate::batch::pace::Grain;
use crate::cli::console::Console;
use crate::cli::input::Intake;
use crate::cli::run::Run;
use crate::golem::engine::{Effort, Engine, Watch, Workspace};
use crate::golem::notation::{Spot, parse_spots};
use crate::golem::{self, Level, Move, parse};
use crate::search::bfs::{OUTGROWN, Scope, Storage};
use crate::{Error, Limit, Limits};

pub(super) const LAYOUT: Layout = Layout {
    shape: Shape::Blocks,
    comment: Some(parse::COMMENT),
    is_puzzle: parse::is_row,
    is_header: parse::is_heading,
    grain: Grain { least: 1, most: 1024 },
};
pub(super) const INTAKE: Intake<'_> = Intake { layout: LAYOUT, example: golem::EXAMPLE, may_be_typed: false };

/// What a level may take while others are being searched beside it.
const SHARING: Scope = Scope::Core { pairs: 1 << 21, bytes: 32 << 20 };

/// Aliases, so that clap takes each list as one value.
type Moves = Vec<Move>;
type Spots = Vec<Spot>;

/// For a player who is partway through a level.
#[derive(Args, Clone, Default)]
pub(in crate::cli) struct StartFlags {
    /// Start with the pieces on these squares, as `show` labels them: P=c4,S=c6,O=c2
    #[arg(long, value_name = "SQUARES", value_parser = parse_spots)]
    at: Option<Spots>,
    /// Start from where these moves lead: LDUU, or 'left down up up'
    #[arg(long, value_name = "MOVES", value_parser = golem::parse_moves)]
    after: Option<Moves>,
}

impl StartFlags {
    pub(super) fn read(&self, record: &Record<'_>) -> Result<Level, Error> {
        let blame = |flag: &str, error: Error| Error::new(format!("{flag}: {error}"));
        let mut level = parse::read(record.text)?;
        if let Some(spots) = &self.at {
            level = level.with_pieces_at(spots).map_err(|error| blame("--at", error))?;
        }
        if let Some(moves) = &self.after {
            level = level.after(moves).map_err(|error| blame("--after", error))?;
        }
        Ok(level)
    }

    fn are_given(&self) -> bool {
        self.at.is_some() || self.after.is_some()
    }
}

pub(super) struct Searcher {
    pub start: StartFlags,
    pub limits: Limits,
    pub storage: Storage,
    pub console: Arc<Console>,
}

impl Searcher {
    pub fn new(run: &Run, start: StartFlags) -> Self {
        Self { start, limits: run.limits, storage: Storage::Auto, console: run.console.clone() }
    }

    /// Calls `search` on each level of `chunk`, and `answer` with its result unless the level is handed back.
    pub fn each_level<T>(
        &self,
        chunk: &Chunk,
        answers: &mut Answers<'_>,
        search: impl Fn(&mut dyn Engine, Watch<'_>) -> Result<T, Limit>,
        answer: impl Fn(&Record<'_>, &Level, Result<T, Limit>, &mut Answers<'_>),
    ) {
        /// A search of fewer positions is over before its progress could be read.
        const LEAST_WATCHED: u64 = 1 << 22;
        // With one thread a level has the machine to itself already.
        let scope = if answers.part.is_alone() || rayon::current_num_threads() == 1 { Scope::Pool } else { SHARING };
        let watch: Watch<'_> = &|progress| {
            if scope == Scope::Pool && progress.states >= LEAST_WATCHED {
                self.console.detail(|| progress.to_string());
            }
        };
        let mut workspace = Workspace::default();
        for record in chunk.records() {
            match self.start.read(&record) {
                Err(error) => answers.invalid(&record, error),
                Ok(level) => {
                    let effort = Effort { scope, storage: self.storage, ..Effort::on_pool(&self.limits) };
                    match search(workspace.load(&level, effort), watch) {
                        Err(OUTGROWN) => answers.part.defer(&record),
                        result => answer(&record, &level, result, answers),
                    }
                }
            }
        }
    }

    /// Says what may lie behind a level that cannot be won.
    pub fn explain_loss(&self, record: &Record<'_>, answers: &mut Answers<'_>) {
        if parse::looks_spaced_out(record.text) {
            let cause = "a space is a gap, so no two squares of a row touch: write them with nothing between";
            answers.part.warn(record, "spaced", || Error::new(cause));
        }
        let advice = "this position can no longer be won: start the level again";
        answers.part.advise(record, || self.start.are_given().then(|| advice.to_owned()));
    }
}
