//! Finds the one Manual world in a folder or a zip archive, and reads its data and its hooks.

use std::fs;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use ahash::AHashMap;
use zip::ZipArchive;

use crate::batch::{Runner, Source};
use crate::error::{Context, Result, bail, ensure};
use crate::sort::sort_by;
use crate::text::{self, quoted};
use crate::world::model::names::listed;
use crate::world::parse::limits::MAX_FILE_MIB;
use crate::world::parse::manual::{FILES, Package};

const MANIFEST: &str = "archipelago.json";

/// The files and folders that are looked at in the search for a world.
const MAX_ENTRIES: usize = 100_000;

/// The Python files of `hooks` together. Manual's own come to 20 KiB.
const MAX_HOOKS_MIB: u64 = 4;

/// The text of a Manual world.
#[derive(Default)]
pub(super) struct Texts {
    pub data: AHashMap<String, String>,
    pub package: Package,
    hook_bytes: u64,
}

impl Texts {
    fn add(&mut self, runner: &Runner, file: &str, name: &str, bytes: Vec<u8>) -> Result<()> {
        // Manual can read neither a byte-order mark nor another encoding than UTF-8, so the mark stands for both.
        let is_plain = str::from_utf8(&bytes).is_ok_and(|text| !text.starts_with('\u{FEFF}'));
        let text = is_plain.then(|| runner.read_source(Source::text(name, bytes), MAX_FILE_MIB)).transpose()?;
        self.data.insert(file.to_owned(), text.unwrap_or_else(|| '\u{FEFF}'.into()));
        Ok(())
    }

    fn add_manifest(&mut self, reader: Option<impl Read>) {
        let bytes =
            reader.and_then(|mut reader| stored(MANIFEST, &mut reader).ok()).filter(|bytes| bytes.len() < 1 << 20);
        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default();
        self.package.manifest = serde_json::from_str(&text).unwrap_or_default();
    }

    /// Adds a file of hooks, or its name alone if it cannot be read. Hooks are only compared, never shown.
    fn add_hook(&mut self, file: &str, reader: Option<impl Read>) -> Result<()> {
        let (mut bytes, most) = (Vec::new(), MAX_HOOKS_MIB << 20);
        let is_read = reader.is_some_and(|reader| reader.take(most + 1).read_to_end(&mut bytes).is_ok());
        self.hook_bytes += bytes.len() as u64;
        ensure!(self.hook_bytes <= most, "the world's hooks are over the limit of {MAX_HOOKS_MIB} MiB in all");
        let text = Source::text(file, bytes).read_whole(MAX_HOOKS_MIB).ok().filter(|_| is_read);
        self.package.hooks.push((file.to_owned(), text.map(|text| String::from_utf8_lossy(&text).into_owned())));
        Ok(())
    }
}

/// A file as it is stored, if it is within the limit.
fn stored(name: &str, reader: &mut dyn Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // UTF-16 takes two bytes for each that the limit counts.
    reader.take((2 * MAX_FILE_MIB) << 20).read_to_end(&mut bytes).context(format_args!("cannot read {name}"))?;
    ensure!((bytes.len() as u64) < (2 * MAX_FILE_MIB) << 20, "{name} is over the limit of {MAX_FILE_MIB} MiB");
    Ok(bytes)
}

/// What a system or a tool leaves beside a user's files.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// Picks the world among the folders that hold a `game.json`: the only one, or else the only one named `data`.
fn only_world(name: &str, mut found: Vec<String>) -> Result<String> {
    let is_data = |folder: &String| Path::new(folder).ends_with("data");
    if found.iter().any(is_data) {
        found.retain(is_data);
    }
    sort_by(&mut found, Ord::cmp);
    match &found[..] {
        [] => bail!("{name}: there is no game.json in it or below it, which every Manual world has"),
        [only] => Ok(only.clone()),
        all => bail!(
            "{name} holds {} Manual worlds: name one ({})",
            all.len(),
            listed(&mut all.iter().map(|at| quoted(at)), 2)
        ),
    }
}

fn data_folder(root: &Path) -> Result<PathBuf> {
    if let Some(near) = [root.to_owned(), root.join("data")].into_iter().find(|at| at.join(FILES[0]).exists()) {
        return Ok(near);
    }
    let (name, mut waiting, mut found, mut seen) = (root.display(), vec![PathBuf::new()], Vec::new(), 0);
    while let Some(folder) = waiting.pop() {
        let path = root.join(&folder);
        for entry in fs::read_dir(&path).context(format_args!("cannot read {}", path.display()))?.flatten() {
            seen += 1;
            ensure!(seen <= MAX_ENTRIES, "{name} holds over {MAX_ENTRIES} files: name the world's own folder");
            // Links to folders are not followed, so there are no loops.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !is_hidden(&entry.file_name().to_string_lossy()) {
                waiting.push(folder.join(entry.file_name()));
            } else if entry.file_name() == FILES[0] {
                found.push(folder.display().to_string());
            }
        }
    }
    Ok(root.join(only_world(&name.to_string(), found)?))
}

pub(super) fn read_folder(runner: &Runner, root: &Path) -> Result<Texts> {
    let (data, mut texts) = (data_folder(root)?, Texts::default());
    for file in FILES {
        let path = data.join(file);
        if path.try_exists().context(format_args!("cannot read {}", path.display()))? {
            let source = runner.frontend().open(&path)?;
            let mut reader = (source.open)().context(format_args!("cannot read {}", source.name))?;
            texts.add(runner, file, &source.name, stored(&source.name, &mut reader)?)?;
        }
    }
    let is_named_data = data.canonicalize().is_ok_and(|folder| folder.ends_with("data"));
    let top = if is_named_data { data.join("..") } else { data };
    texts.add_manifest(top.join(MANIFEST).is_file().then(|| fs::File::open(top.join(MANIFEST)).ok()).flatten());
    let hooks = fs::read_dir(top.join("hooks"));
    let mut hooks: Vec<_> = hooks.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    hooks.retain(|path| path.extension().is_some_and(|extension| extension == "py") && path.is_file());
    sort_by(&mut hooks, Ord::cmp);
    for path in &hooks {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !is_hidden(&name) {
            texts.add_hook(&name, runner.frontend().open(path).ok().and_then(|source| (source.open)().ok()))?;
        }
    }
    Ok(texts)
}

/// An archive in a file or in memory. One type stands for both, so that the reader of zip is compiled once.
pub(super) trait Archive: Read + Seek {}

impl<T: Read + Seek> Archive for T {}

pub(super) fn read_archive(runner: &Runner, name: &str, bytes: &mut dyn Archive) -> Result<Texts> {
    let mut archive = ZipArchive::new(bytes).context(format_args!("cannot read {name} as a zip archive"))?;
    ensure!(archive.len() <= MAX_ENTRIES, "{name} is over the limit of {MAX_ENTRIES} files");
    // Some Windows tools write backslashes.
    let path_of =
        |at| Some((archive.name_for_index(at)?.ok()?.replace('\\', "/").trim_start_matches("./").to_owned(), at));
    let mut members: Vec<(String, usize)> = (0..archive.len()).filter_map(path_of).collect();
    members.retain(|(path, _)| !path.split('/').any(is_hidden));
    sort_by(&mut members, Ord::cmp);
    let folders = members.iter().filter_map(|(path, _)| path.strip_suffix(FILES[0]));
    let data = only_world(name, folders.filter(|at| at.is_empty() || at.ends_with('/')).map(str::to_owned).collect())?;

    let mut texts = Texts::default();
    for file in FILES {
        if let Some((path, at)) = members.iter().rfind(|(path, _)| path.strip_prefix(&data) == Some(file)) {
            let name = format!("{name}: {}", text::printable(path));
            let bytes = stored(&name, &mut archive.by_index(*at).context(format_args!("cannot read {name}"))?)?;
            texts.add(runner, file, &name, bytes)?;
        }
    }
    let manifest =
        members.iter().filter(|(path, _)| path.ends_with(MANIFEST)).min_by_key(|(path, at)| (path != MANIFEST, *at));
    texts.add_manifest(manifest.and_then(|member| archive.by_index(member.1).ok()));
    let file = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
    texts.package.apworld = file.strip_suffix(".apworld").map(|stem| (stem.to_owned(), data.clone()));
    let hooks = format!("{}hooks/", data.strip_suffix("data/").unwrap_or(&data));
    for member in &members {
        let file = member.0.strip_prefix(&hooks).filter(|file| file.ends_with(".py") && !file.contains('/'));
        if let Some(file) = file {
            texts.add_hook(file, archive.by_index(member.1).ok())?;
        }
    }
    Ok(texts)
}
