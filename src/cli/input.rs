//! Decides what the input is: files, standard input, a typed puzzle or the built-in one.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use super::flags::IndexFlag;
use super::run::Run;
use crate::batch::layout::Layout;
use crate::batch::reader::Source;
use crate::batch::selection::Selection;

/// How one kind of puzzle is brought in.
pub(super) struct Intake<'a> {
    pub layout: Layout,
    pub example: &'a str,
    /// Whether a puzzle may be typed in place of file names.
    pub may_be_typed: bool,
}

#[derive(Args, Clone, Default)]
pub(super) struct InputFlags {
    /// Files of puzzles; standard input if there are none, or for `-`
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Take the built-in puzzle
    #[arg(long, conflicts_with = "files")]
    pub example: bool,
    #[command(flatten)]
    pub index: IndexFlag,
}

/// Puzzles that are ready to be read.
pub(super) struct Input {
    pub sources: Vec<Source>,
    pub layout: Layout,
    pub selection: Selection,
    /// The length of all the sources, if it is known.
    pub stored_bytes: Option<u64>,
    pub shows_progress: bool,
}

impl InputFlags {
    pub fn open(&self, run: &Run, intake: &Intake<'_>) -> Result<Input> {
        let mut input = if self.example {
            Input::in_memory("the example", intake.example.to_owned(), intake.layout)
        } else if intake.may_be_typed && is_typed(&self.files) {
            let words: Vec<_> = self.files.iter().map(|word| word.to_string_lossy()).collect();
            Input::in_memory("the arguments", words.join(" "), intake.layout)
        } else {
            Input::from_files(run, &self.files, intake.layout)?
        };
        input.selection.list = self.index.index.clone();
        Ok(input)
    }
}

/// Whether arguments are a puzzle: they do not all name files, and none looks like a file's name.
fn is_typed(words: &[PathBuf]) -> bool {
    let looks_like_file = |word: &PathBuf| {
        let text = word.to_string_lossy();
        text == "-" || (text.contains(['.', '/', '\\', '_']) && !text.contains('#'))
    };
    !words.iter().all(|word| word.exists()) && !words.iter().any(looks_like_file)
}

impl Input {
    pub fn in_memory(name: &str, text: impl AsRef<[u8]> + Send + 'static, layout: Layout) -> Self {
        let sources = vec![Source::in_memory(name, text)];
        Self { sources, layout, selection: Selection::default(), stored_bytes: None, shows_progress: true }
    }

    /// With no files this is standard input, unless that is a terminal.
    pub fn from_files(run: &Run, files: &[PathBuf], layout: Layout) -> Result<Self> {
        let at_keyboard = std::io::stdin().is_terminal();
        if files.is_empty() && at_keyboard {
            bail!("no input: name a file, pipe puzzles in, or try --example\n\n{}", run.usage());
        }
        let standard = [PathBuf::from("-")];
        let files = if files.is_empty() { &standard } else { files };
        let opened: Vec<_> = files.iter().map(|file| run.source(file)).collect::<Result<_>>()?;
        Ok(Self {
            stored_bytes: opened.iter().map(|&(_, length)| length).sum(),
            sources: opened.into_iter().map(|(source, _)| source).collect(),
            layout,
            selection: Selection::default(),
            shows_progress: !(at_keyboard && files.iter().any(|file| file == Path::new("-"))),
        })
    }
}
