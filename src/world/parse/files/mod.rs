//! Finding and opening the files of a world and of its placements.

mod placement_file;
mod tree;

use std::fs::File;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

pub use self::placement_file::PlacementFile;
use self::placement_file::has_extension;
use self::tree::Texts;
use super::draft::Loaded;
use super::findings::Level;
use super::limits::MAX_FILE_MIB;
use super::manual::{Manual, ManualOptions};
use super::{native, prolog};
use crate::batch::{Runner, Severity, Source};
use crate::error::{Context, Error, Result, bail};
use crate::text::counted;
use crate::world::engine::fill::Accessibility;
use crate::world::model::{Recorded, World};
use crate::world::studies::lint::{self, Lint};

/// The faults, and the warnings, that a verb other than `lint` shows.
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
    /// The name that messages give the file.
    pub(crate) name: String,
    pub(crate) loaded: Loaded,
    /// The Manual data, from which the world is loaded again under other options.
    pub(crate) manual: Option<Arc<Manual>>,
    /// Why it cannot be judged: the hooks that nothing stands in for, and then its faults.
    refusals: Vec<Error>,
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
        let mut file = File::open(path).context(format_args!("cannot read {name}"))?;
        let texts = tree::read_archive(runner, &name, &mut file)?;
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
            let texts = tree::read_archive(runner, name, &mut Cursor::new(bytes))?;
            return Ok(Self::of_manual(name.to_owned(), texts, options));
        }
        Self::of_text(runner, Source::text(name, bytes.to_vec()), options)
    }

    /// A world that is already loaded, under the name that messages give it.
    pub fn loaded(name: &str, world: World) -> Self {
        Self::new(name.to_owned(), Loaded { world, ..Loaded::default() })
    }

    fn new(name: String, loaded: Loaded) -> Self {
        Self { name, refusals: loaded.faults.clone(), loaded, manual: None }
    }

    fn of_manual(name: String, mut texts: Texts, options: &ManualOptions) -> Self {
        match Manual::parse(&mut |file| texts.data.remove(file), &texts.package, options) {
            Ok(manual) => Self::from_manual(name, Arc::new(manual), &Recorded::default()),
            Err(fault) => Self::new(name, Loaded { faults: vec![fault], ..Loaded::default() }),
        }
    }

    fn from_manual(name: String, manual: Arc<Manual>, recorded: &Recorded) -> Self {
        let loaded = manual.load(manual.seed(), None, recorded);
        Self { name, refusals: [&manual.hooks[..], &loaded.faults].concat(), loaded, manual: Some(manual) }
    }

    /// The world under the options that a file of placements records, if it has options and the file records any.
    pub(crate) fn under(&self, recorded: &Recorded) -> Option<Self> {
        let manual = self.manual.clone().filter(|_| !recorded.values.is_empty())?;
        Some(Self::from_manual(self.name.clone(), manual, recorded))
    }

    pub(crate) fn hooks(&self) -> &[Error] {
        self.manual.as_ref().map_or(&[], |manual| &manual.hooks)
    }

    fn of_text(runner: &Runner, source: Source, options: &ManualOptions) -> Result<Self> {
        let name = source.name().to_owned();
        options.refuse_for(&name)?;
        let (text, is) = (runner.read_source(source, MAX_FILE_MIB)?, |kind| has_extension(Path::new(&name), kind));
        let loaded = if is("pl") || (!is("toml") && text.contains("terminal_location(")) {
            prolog::load(&text)
        } else if is("json") || is("yaml") || (!is("toml") && text.trim_start().starts_with('{')) {
            bail!("{name} is no world: name a .toml, .pl or .apworld file or a Manual folder first, or give ‹example›")
        } else {
            native::load(&text)
        };
        Ok(Self::new(name, loaded))
    }

    /// Whether it is a Manual world, and so has options.
    pub fn is_manual(&self) -> bool {
        self.manual.is_some()
    }

    /// A Manual world under the options that its placements were made with, where the file records them. Those given
    /// by [`ManualOptions::with_option`] stay.
    #[must_use]
    pub fn with_options_of(self, placements: &PlacementFile) -> Self {
        self.under(&placements.options).unwrap_or(self)
    }

    /// The world, or else at least one reason why it cannot be judged: a fault, or a changed hook that could bear on
    /// the logic and that is neither covered by an overlay nor [ignored](ManualOptions::with_hooks_ignored).
    pub fn world(&self) -> Result<&World, &[Error]> {
        if self.refusals.is_empty() { Ok(&self.loaded.world) } else { Err(&self.refusals) }
    }

    /// The warnings about the world's files, and what Manual refuses though it loads here.
    pub fn warnings(&self) -> &[Error] {
        &self.loaded.world.warnings
    }

    /// Everything that is wrong with it.
    pub fn lint(&self) -> Lint {
        // Archipelago wants every location in reach by default, but hooks may be what brings them there.
        let (world, wants_all) = (&self.loaded.world, self.is_manual() && self.hooks().is_empty());
        let accessibility =
            if wants_all { world.accessibility.unwrap_or(Accessibility::All) } else { Accessibility::Beatable };
        // The logic of a world with faults would be judged on guesses.
        let logic = if self.loaded.faults.is_empty() { lint::lint(world, accessibility) } else { Lint::default() };
        let refusals = self.loaded.findings.messages(Level::Refusal);
        let own = self.hooks().iter().chain(self.warnings()).filter(|warning| !refusals.contains(warning));
        let warnings = own.cloned().chain(logic.warnings).collect();
        let errors = [self.loaded.faults.clone(), refusals, logic.errors].concat();
        Lint { file: self.name.clone(), errors, warnings }
    }

    /// The world, unless it has faults. The runner's frontend hears the first few of those, and of its warnings.
    pub fn into_world(self, runner: &Runner) -> Result<World> {
        self.checked(runner)?;
        Ok(self.loaded.world)
    }

    /// As [`WorldFile::into_world`], but it only lends the world.
    pub(crate) fn checked(&self, runner: &Runner) -> Result<&World> {
        self.say_warnings(runner);
        self.check(runner)?;
        let is_seeded = self.manual.as_ref().is_some_and(|manual| manual.seed().is_some());
        if let Some(drawn) = self.loaded.world.drawn_in_words().filter(|_| is_seeded) {
            runner.say(Severity::Note, format_args!("drew the options {drawn}"));
        }
        Ok(&self.loaded.world)
    }

    fn rest(&self, all: &[Error], noun: &str) -> Option<String> {
        (all.len() > MOST_SHOWN)
            .then(|| format!("{} has {}; ‹world_lint› lists them", self.name, counted(all.len(), noun)))
    }

    pub(crate) fn say_warnings(&self, runner: &Runner) {
        for warning in self.warnings().iter().take(MOST_SHOWN) {
            runner.say(Severity::Warning, format_args!("{}: {warning}", self.name));
        }
        self.rest(self.warnings(), "warning").into_iter().for_each(|rest| runner.say(Severity::Note, rest));
    }

    /// Fails with the last of the faults that are shown. The frontend hears those before it.
    pub(crate) fn check(&self, runner: &Runner) -> Result<()> {
        let faults = &self.refusals;
        let mut errors: Vec<_> = faults.iter().take(MOST_SHOWN).map(|fault| fault.clone().within(&self.name)).collect();
        errors.extend(self.rest(faults, "fault").map(Error::new));
        let last = errors.pop();
        errors.iter().for_each(|error| runner.say(Severity::Error, error));
        last.map_or(Ok(()), Err)
    }
}
