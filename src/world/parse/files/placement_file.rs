//! Tells the form of a file of placements, and turns it into JSON Lines.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use crate::batch::{Runner, Severity, Source};
use crate::error::{Context, Result, ensure};
use crate::text::{self, counted, is_space};
use crate::world::model::{JsonNames, Recorded, World};
use crate::world::parse::{json, prolog, spoiler};

/// Facts and spoiler logs are not streamed, as JSON Lines are.
const MAX_MIB: u64 = 32;
/// The most bytes of a line that are read to tell the file's form.
const MAX_FIRST_LINE: u64 = 4 << 20;

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').is_some_and(|(_, extension)| extension == wanted)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Empty,
    JsonLines,
    Prolog,
    Spoiler,
}

/// Placements as JSON Lines, as Completionist's facts or in a spoiler log, of which just the start has been read.
///
/// ```
/// use puzzlemill::batch::{Input, Runner, Source};
/// use puzzlemill::world::{self, PlacementFile, Solver};
///
/// let (isle, runner) = (world::example(), Runner::new());
/// let file = PlacementFile::new(Source::text("mine", "contains('Doorstep', 'Raft')."))?;
/// let input = Input::sources([file.into_source(&runner, &isle)?]);
/// assert_eq!(runner.summarise(&Solver::new(&isle), input)?.overall().unsolvable, 1);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub struct PlacementFile {
    source: Source,
    form: Form,
    /// The options that its first placement was made with, if it says.
    pub(crate) options: Recorded,
}

impl PlacementFile {
    /// Waits for the first line of `source` that is not blank. It fails on CSV, or a log of several players.
    pub fn new(source: Source) -> Result<Self> {
        let (name, mut head) = (source.name().to_owned(), Vec::new());
        let cannot_read = format!("cannot read {name}");
        let mut stream =
            BufReader::new((source.open)().and_then(text::stream::unwrap).context(&cannot_read)?).take(MAX_FIRST_LINE);
        let is_blank = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_start_matches(is_space).is_empty();
        let mut start = 0;
        while stream.read_until(b'\n', &mut head).context(&cannot_read)? > 0 && is_blank(&head[start..]) {
            start = head.len();
        }
        let line = String::from_utf8_lossy(&head[start..]).trim_matches(is_space).to_owned();
        let letters: String = line.chars().filter(|c| c.is_alphabetic()).take(32).collect();
        ensure!(
            !letters.eq_ignore_ascii_case("indexlocationitem"),
            "{name} is the table that `generate` writes for a spreadsheet, which lacks the options that a placement was \
 made with: generate the same seed with ‹format› jsonl, and give that"
        );
        let is_prolog = ["%", "/*", ":-", "?-", "contains(", "start("].iter().any(|opening| line.starts_with(opening));
        let (form, options) = if spoiler::is_spoiler(&line) {
            stream.set_limit(MAX_MIB << 20);
            stream.read_to_end(&mut head).context(&cannot_read)?;
            let log = Source::text(&name, head[start..].to_vec()).read_whole(MAX_MIB)?;
            (Form::Spoiler, spoiler::recorded_options(&String::from_utf8_lossy(&log)).context(&name)?)
        } else if is_prolog || has_extension(Path::new(&name), "pl") {
            (Form::Prolog, Recorded::default())
        } else {
            (if head.is_empty() { Form::Empty } else { Form::JsonLines }, json::options_of_line(&line))
        };
        let whole = Cursor::new(head).chain(stream.into_inner());
        Ok(Self { source: Source { open: Box::new(|| Ok(Box::new(whole))), ..source }, form, options })
    }

    /// Opens a file through the runner's frontend, and looks at its start.
    pub fn open(runner: &Runner, path: &Path) -> Result<Self> {
        let mut file = Self::new(runner.frontend().open(path)?)?;
        // A file is opened again when its turn comes, so that any number of them can wait.
        if path != Path::new("-") && path.is_file() {
            file.source = runner.frontend().open(path)?;
        }
        Ok(file)
    }

    /// Whether there is nothing in it at all.
    pub fn is_empty(&self) -> bool {
        self.form == Form::Empty
    }

    /// The file's placements as JSON Lines. It fails if facts or a log cannot be read as placements of `world`.
    pub fn into_source(self, runner: &Runner, world: &World) -> Result<Source> {
        match self.form {
            Form::Empty | Form::JsonLines => Ok(self.source),
            Form::Prolog => json_lines_of_facts(runner, world, self.source),
            Form::Spoiler => {
                let name = self.source.name().to_owned();
                let placement = world.parse_spoiler(&runner.read_source(self.source, MAX_MIB)?).context(&name)?;
                let empty: Vec<_> =
                    world.location_ids().filter(|&at| at != world.goal && placement.item_at(at).is_none()).collect();
                if let Some(&first) = empty.first() {
                    let (count, first) = (counted(empty.len(), "location"), world.location_names.quoted(first));
                    let warning = format!("{name} gives no item to {count} of the world, such as {first}");
                    runner.say(Severity::Warning, warning);
                }
                // The line records the options that the logic needs, so that it is solved under its own.
                let mut line = Vec::new();
                JsonNames::recording(world, |option| option.is_needed).write_placement(&placement, &mut line);
                Ok(Source::text(&name, line))
            }
        }
    }
}

/// Turns Completionist's `contains` facts into placements as JSON Lines, each on the line where its facts begin.
fn json_lines_of_facts(runner: &Runner, world: &World, facts: Source) -> Result<Source> {
    let (name, names, mut json, mut next_line) = (facts.name.clone(), JsonNames::of(world), Vec::new(), 1);
    for (line, facts) in prolog::sections(&runner.read_source(facts, MAX_MIB)?) {
        let placement = world.parse_prolog_placement(facts).map_err(|error| error.in_text_from(line));
        json.extend((std::mem::replace(&mut next_line, line + 1)..line).map(|_| b'\n'));
        names.write_placement(&placement.context(&name)?, &mut json);
        ensure!(json.len() as u64 <= (2 * MAX_MIB) << 20, "{name} holds too many placements: use JSON Lines");
    }
    Ok(Source::text(&name, json))
}
