//! Finds a world's files, tells its form, and reports its faults.

use std::collections::HashMap;
use std::path::Path;

use super::formats::{Loaded, MAX_FILE_MIB, manual, native, prolog};
use super::lint::{self, Lint};
use super::spelling::Spelling;
use super::{ManualOptions, World};
use crate::batch::{Runner, Severity, Source};
use crate::error::{Context, Error, Result, bail, ensure};
use crate::text::counted;

/// Facts are not streamed, as JSON Lines are.
const MAX_PROLOG_MIB: u64 = 32;
/// Any more faults or warnings are left to `lint`.
const MOST_SHOWN: usize = 5;

/// A world as it was read from its files, with all its faults.
///
/// ```
/// use puzzlemill::batch::Runner;
/// use puzzlemill::world::WorldFile;
///
/// let path = tempfile::tempdir()?.keep().join("tiny.pl");
/// std::fs::write(&path, "location(chest). location(exit). rq(exit, [[key]]). terminal_location(exit). items([key]).")?;
/// let file = WorldFile::open(&Runner::new(), &path, &Default::default())?;
/// assert!(file.lint().errors().is_empty());
/// # std::fs::remove_dir_all(path.parent().unwrap())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct WorldFile {
    /// What messages call it.
    name: String,
    warnings: Vec<Error>,
    world: Result<World, Vec<Error>>,
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').is_some_and(|(_, extension)| extension == wanted)
}

impl WorldFile {
    /// Reads a native `.toml` file, a Completionist `.pl` file or a Manual folder, to which alone `options` apply.
    /// It fails if the files cannot be read; faults in what they say are kept.
    pub fn open(runner: &Runner, path: &Path, options: &ManualOptions) -> Result<Self> {
        let loaded = if path.is_dir() { read_manual(runner, path, options)? } else { read_file(runner, path)? };
        let (mut warnings, world) = loaded.split();
        if path.is_dir() && (path.join("hooks").is_dir() || (is_named_data(path) && path.join("../hooks").is_dir())) {
            warnings.insert(0, Error::new("its Python hooks are never run, so whatever they change is left out"));
        }
        Ok(Self { name: path.display().to_string(), warnings, world })
    }

    /// A world that is already loaded, under the name that messages give it.
    pub fn loaded(name: &str, world: World) -> Self {
        Self { name: name.to_owned(), warnings: world.warnings.clone(), world: Ok(world) }
    }

    /// Everything that is wrong with it.
    pub fn lint(&self) -> Lint {
        // The logic of a world with faults would be judged on guesses.
        let mut lint =
            self.world.as_ref().map_or_else(|errors| Lint { errors: errors.clone(), ..Lint::default() }, lint::lint);
        lint.warnings.splice(..0, self.warnings.iter().cloned());
        Lint { file: self.name.clone(), ..lint }
    }

    /// The world, unless it has faults. The runner's frontend hears the first few of those, and of its warnings.
    pub fn into_world(self, runner: &Runner) -> Result<World> {
        let Self { name, warnings, world } = self;
        let rest = |all: &[Error], noun| format!("{name} has {}; `‹world_lint›` lists them", counted(all.len(), noun));
        warnings
            .iter()
            .take(MOST_SHOWN)
            .for_each(|warning| runner.say(Severity::Warning, format_args!("{name}: {warning}")));
        if warnings.len() > MOST_SHOWN {
            runner.say(Severity::Note, rest(&warnings, "warning"));
        }
        world.map_err(|faults| {
            let mut errors: Vec<_> = faults.iter().take(MOST_SHOWN).map(|fault| fault.clone().within(&name)).collect();
            errors.extend((faults.len() > MOST_SHOWN).then(|| Error::new(rest(&faults, "fault"))));
            let last = errors.pop().expect("a world that does not load has a fault");
            errors.iter().for_each(|error| runner.say(Severity::Error, error));
            last
        })
    }
}

impl World {
    /// Turns Completionist's `contains` facts into placements as JSON Lines, each on the line where its facts begin.
    pub fn prolog_placements(&self, runner: &Runner, facts: Source) -> Result<Source> {
        let (name, spelling, mut json, mut next_line) = (facts.name.clone(), Spelling::json(self), Vec::new(), 1);
        for (line, facts) in prolog::sections(&runner.read_source(facts, MAX_PROLOG_MIB)?) {
            let placement = self.parse_prolog_placement(facts).map_err(|error| error.in_text_from(line));
            json.extend((std::mem::replace(&mut next_line, line + 1)..line).map(|_| b'\n'));
            spelling.write_placement(&placement.context(&name)?, &mut json);
            ensure!(
                json.len() as u64 <= (2 * MAX_PROLOG_MIB) << 20,
                "{name} holds too many placements: use JSON Lines"
            );
        }
        Ok(Source::text(&name, json))
    }

    /// The placements of a file, as JSON Lines: those of a `.pl` file are converted.
    pub fn open_placements(&self, runner: &Runner, path: &Path) -> Result<Source> {
        let source = runner.frontend().open(path)?;
        if has_extension(path, "pl") { self.prolog_placements(runner, source) } else { Ok(source) }
    }
}

/// `folder` is the data folder, or the one that holds it.
fn read_manual(runner: &Runner, folder: &Path, options: &ManualOptions) -> Result<Loaded> {
    let data = Some(folder.join("data")).filter(|data| data.is_dir() && !folder.join(manual::FILES[0]).exists());
    let mut texts = HashMap::new();
    for file in manual::FILES {
        let path = data.as_deref().unwrap_or(folder).join(file);
        if path.try_exists().context(format_args!("cannot read {}", path.display()))? {
            texts.insert(file, runner.read_text(&path, MAX_FILE_MIB)?);
        }
    }
    Ok(manual::load(|file| texts.remove(file), options))
}

fn is_named_data(folder: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| folder.ends_with("data"))
}

fn read_file(runner: &Runner, path: &Path) -> Result<Loaded> {
    let name = path.display();
    if has_extension(path, "apworld") || has_extension(path, "zip") {
        bail!("{name} is a zip archive: unpack it, and name its folder");
    }
    let text = runner.read_text(path, MAX_FILE_MIB)?;
    if has_extension(path, "toml") {
        Ok(native::load(&text))
    } else if has_extension(path, "pl") || text.contains("terminal_location(") {
        Ok(prolog::load(&text))
    } else if text.trim_start().starts_with('{') || has_extension(path, "json") {
        bail!("{name} is no world: name a .toml file, a .pl file or a Manual folder first, or give ‹example›")
    } else {
        Ok(native::load(&text))
    }
}
