//! What Python asks for. Each option has the name of its flag, and Python has checked which of them a verb takes.

use std::collections::BTreeMap;
use std::path::PathBuf;

use puzzlemill::batch::{Corpus, IndexList};
use puzzlemill::{Error, Sizes};
use pyo3::PyResult;
use pyo3::exceptions::PyValueError;
use serde::Deserialize;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Puzzle {
    #[default]
    Clock,
    Maze,
    Golem,
    Glyph,
    World,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub puzzle: Puzzle,
    pub verb: String,

    pub threads: Option<std::num::NonZeroU16>,
    pub timeout: Option<f64>,
    pub max_memory: Option<f64>,

    /// The input, unless it is a list or drawn.
    pub text: Option<String>,
    pub path: Option<PathBuf>,
    /// Whether the list is of just one puzzle, which then has no row.
    pub is_single: bool,
    pub index: Option<String>,

    pub size: Option<String>,
    pub count: Option<u64>,
    pub seed: u64,
    pub kind: Option<String>,
    pub unique: bool,
    pub distinct: bool,
    pub solutions: Option<(u64, u64)>,
    pub golems: Option<String>,
    pub min_moves: usize,
    pub glyph_length: Option<usize>,
    pub letters: Option<usize>,
    pub fill: Option<String>,
    pub accessibility: Option<String>,
    pub max_attempts: Option<u64>,
    pub random_options: bool,

    pub engine: Option<String>,
    pub count_solutions: bool,
    pub all: bool,
    pub limit: Option<std::num::NonZeroU64>,
    pub explain: bool,
    pub grade: bool,
    pub after: Option<String>,
    pub at: Option<String>,
    pub pattern: Option<String>,
    pub wait: bool,
    pub from_: Option<(usize, usize)>,
    pub to: Option<(usize, usize)>,
    pub max_steps: Option<u64>,
    pub moves: bool,
    pub dead: bool,
    pub hardest: bool,
    pub game_rules: bool,
    pub length: Option<usize>,
    pub max_branching: Option<usize>,
    pub absent: String,
    pub playthrough: bool,

    pub answer: Option<String>,
    pub answers: Option<String>,
    pub answers_path: Option<PathBuf>,
    pub strict: bool,

    pub patterns: Vec<String>,
    pub baseline: Option<String>,
    pub by_size: bool,
    pub top: Option<usize>,
    pub tries: Option<u64>,
    pub min_share: Option<f64>,
    pub shifts: Option<String>,

    pub option: BTreeMap<String, String>,
    pub define: BTreeMap<String, String>,
    pub player: Option<PathBuf>,
    pub overlay: Option<PathBuf>,
}

/// `error`, as one in the keyword `name`.
pub fn of_keyword(name: &str) -> impl Fn(Error) -> Error {
    move |error| Error::new(format!("{name}: {error}"))
}

/// What `given` names among `choices`, or else the first of them.
pub fn choose<T: Copy>(keyword: &str, given: Option<&str>, choices: &[(&str, T)]) -> Result<T, Error> {
    let found = choices.iter().find(|(name, _)| given.is_none_or(|given| given == *name));
    let names = || choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    found.map(|&(_, value)| value).ok_or_else(|| Error::new(format!("{keyword}: choose from {}", names())))
}

impl Request {
    pub fn parse(json: &str) -> PyResult<Self> {
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
            let message = error.to_string();
            PyValueError::new_err(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned())
        })
    }

    pub fn sizes(&self) -> Result<Sizes, Error> {
        self.size.as_deref().unwrap_or("1").parse().map_err(of_keyword("size"))
    }

    pub fn indices(&self) -> Result<Option<IndexList>, Error> {
        self.index.as_deref().map(str::parse).transpose().map_err(of_keyword("index"))
    }

    pub fn corpus(&self) -> Result<Corpus, Error> {
        Ok(Corpus::new(self.sizes()?, self.count.unwrap_or(1), self.seed).with_indices(self.indices()?))
    }

    /// The most solutions to list, if they are listed.
    pub fn list(&self) -> Option<u64> {
        self.all.then(|| self.limit.map_or(100_000, u64::from))
    }
}
