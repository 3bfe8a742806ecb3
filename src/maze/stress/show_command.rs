//! The command that ends a report's text.

use serde::{Deserialize, Serialize};

use crate::text::printable;

/// The words of a shell command that shows one maze of a corpus. The report adds the index and the pattern.
///
/// ```
/// use puzzlemill::batch::{Format, Input, Runner};
/// use puzzlemill::maze::{EXAMPLE, Pattern, Rules, ShowCommand, Stress};
///
/// let stress = Stress::new(Rules::default(), [Pattern::default()])?;
/// let stress = stress.with_show_command(ShowCommand::new("view mazes.txt", " --large"));
/// let (runner, mut text) = (Runner::new(), Vec::new());
/// stress.run(&runner, Input::text(EXAMPLE))?.write_to(&runner, Format::Text, &mut text)?;
/// assert!(text.ends_with("view mazes.txt ‹index› 0 ‹pattern› 'rt+,ct+' --large\n".as_bytes()));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ShowCommand {
    // Shards store these: the words before the index, between it and the pattern, and after the pattern.
    before: String,
    after: String,
    flags: String,
    needs_input: bool,
}

impl ShowCommand {
    /// `show` takes the index and the pattern, and then `options`, each of which starts with a space.
    pub fn new(show: &str, options: &str) -> Self {
        Self { before: show.to_owned(), flags: options.to_owned(), ..Self::default() }
    }

    /// Gives the index to `generate` instead, and pipes its maze in.
    #[must_use]
    pub fn with_source(self, generate: &str) -> Self {
        Self { before: generate.to_owned(), after: format!(" | {}", self.before), ..self }
    }

    /// Whether the corpus came through a pipe, and must be given again.
    #[must_use]
    pub fn with_piped_input(self, needs_input: bool) -> Self {
        Self { needs_input, ..self }
    }

    /// Two lines, or none if no command was given.
    pub(super) fn text(&self, index: u64, pattern: &str) -> String {
        let [before, after, flags] = [&self.before, &self.after, &self.flags].map(|words| printable(words));
        let how = if self.needs_input { "To see it, give the same input to" } else { "To see it" };
        match shlex::try_quote(pattern) {
            Ok(pattern) if !before.is_empty() => {
                format!("{how}:\n  {before} ‹index› {index}{after} ‹pattern› {pattern}{flags}\n")
            }
            _ => String::new(),
        }
    }
}
