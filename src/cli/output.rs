//! Where results go. A file is written under another name, and takes its own only once it is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

pub(super) enum Output {
    /// Standard output, or a device or pipe, which cannot be replaced.
    Direct(Box<dyn Write + Send>),
    Staged {
        file: NamedTempFile,
        path: PathBuf,
    },
}

impl Output {
    pub fn standard() -> Self {
        // `Stdout` would look through every chunk for its last line ending.
        #[cfg(unix)]
        if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
            return Self::Direct(Box::new(File::from(descriptor)));
        }
        Self::Direct(Box::new(io::stdout()))
    }

    pub fn create(path: &Path) -> Result<Self> {
        if path == Path::new("-") || path == Path::new("/dev/stdout") {
            return Ok(Self::standard());
        }
        Self::open(path).with_context(|| format!("cannot write {}", path.display()))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            // Opening also refuses a folder or a read-only file, before any work is done.
            let file = File::options().write(true).open(path)?;
            if !existing.is_file() {
                return Ok(Self::Direct(Box::new(file)));
            }
        }
        // A link keeps pointing at the file, which is what gets replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let name: String = path.file_name().unwrap_or_default().to_string_lossy().chars().take(50).collect();
        let file = tempfile::Builder::new()
            .prefix(&format!("{name}."))
            .suffix(".partial")
            .make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Staged { file, path })
    }

    /// Writes a whole file in one step.
    pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
        let mut output = Self::create(path)?;
        output.write(bytes).with_context(|| format!("cannot write {}", path.display()))?;
        output.commit()
    }

    pub fn is_direct(&self) -> bool {
        matches!(self, Self::Direct(_))
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Direct(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Self::Staged { file, .. } => file.as_file_mut().write_all(bytes),
        }
    }

    pub fn commit(self) -> Result<()> {
        let Self::Staged { file, path } = self else { return Ok(()) };
        let stored = file.as_file().sync_all().and_then(|()| Ok(file.persist(&path)?));
        stored.map(drop).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Leaves the records so far under their temporary name, and returns it. An empty file is removed.
    pub fn keep_partial(self) -> Option<PathBuf> {
        let Self::Staged { file, .. } = self else { return None };
        file.as_file().metadata().ok().filter(|data| data.len() > 0)?;
        file.keep().ok().map(|(_, path)| path)
    }
}
