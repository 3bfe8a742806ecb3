//! Finds a world's files, tells its form, and reports its faults.

mod tree;

use std::fs::File;
use std::io::Cursor;
use std::path::Path;

use self::tree::Texts;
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

fn is_archive(path: &Path) -> bool {
    has_extension(path, "apworld") || has_extension(path, "zip")
}

impl WorldFile {
    /// Reads a native `.toml` file, a Completionist `.pl` file or a Manual world, to which alone `options` apply. That
    /// is an `.apworld`, or any folder with just one world in it or below it.
    ///
    /// It fails if the files cannot be read; faults in what they say are kept.
    pub fn open(runner: &Runner, path: &Path, options: &ManualOptions) -> Result<Self> {
        let name = path.display().to_string();
        if path.is_dir() {
            return Ok(Self::of_manual(name, tree::read_folder(runner, path)?, options));
        }
        let source = runner.frontend().open(path)?;
        if !is_archive(path) {
            return Self::of_text(runner, source, options);
        }
        let file = File::open(path).context(format_args!("cannot read {name}"))?;
        let texts = tree::read_archive(runner, &name, file)?;
        Ok(Self::of_manual(name, texts, options))
    }

    /// As [`WorldFile::open`], from the bytes of a `.toml`, `.pl` or `.apworld` file called `name`. No file is opened.
    ///
    /// ```
    /// use puzzlemill::world::WorldFile;
    ///
    /// let facts = b"location(chest). location(exit). rq(exit, [[key]]). terminal_location(exit). items([key]).";
    /// let file = WorldFile::from_bytes("tiny.pl", facts, &Default::default())?;
    /// assert_eq!(file.world().unwrap().goal(), "exit");
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn from_bytes(name: &str, bytes: &[u8], options: &ManualOptions) -> Result<Self> {
        let runner = &Runner::new();
        if is_archive(Path::new(name)) || bytes.starts_with(b"PK\x03\x04") {
            return Ok(Self::of_manual(
                name.to_owned(),
                tree::read_archive(runner, name, Cursor::new(bytes))?,
                options,
            ));
        }
        Self::of_text(runner, Source::text(name, bytes.to_vec()), options)
    }

    fn of_manual(name: String, mut texts: Texts, options: &ManualOptions) -> Self {
        let mut file = Self::new(name, manual::load(|file| texts.data.remove(file), options));
        if !texts.hooks.is_empty() {
            file.warnings.insert(0, Error::new("its Python hooks are never run, so whatever they change is left out"));
        }
        file
    }

    fn of_text(runner: &Runner, source: Source, options: &ManualOptions) -> Result<Self> {
        let name = source.name().to_owned();
        options.refuse_for(&name)?;
        let (text, is) = (runner.read_source(source, MAX_FILE_MIB)?, |kind| has_extension(Path::new(&name), kind));
        let loaded = if is("pl") || (!is("toml") && text.contains("terminal_location(")) {
            prolog::load(&text)
        } else if is("json") || (!is("toml") && text.trim_start().starts_with('{')) {
            bail!("{name} is no world: name a .toml, .pl or .apworld file or a Manual folder first, or give ‹example›")
        } else {
            native::load(&text)
        };
        Ok(Self::new(name, loaded))
    }

    fn new(name: String, loaded: Loaded) -> Self {
        let (warnings, world) = loaded.split();
        Self { name, warnings, world }
    }

    /// The world, or else the faults that keep it from loading, of which there is at least one.
    pub fn world(&self) -> Result<&World, &[Error]> {
        self.world.as_ref().map_err(Vec::as_slice)
    }

    /// What is doubtful in its files. [`WorldFile::lint`] looks at its logic too.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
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
