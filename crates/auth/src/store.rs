use std::{
    ffi::OsStr,
    fs::{self, File, OpenOptions},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{Authenticator, Error, Result, format};

/// An [`Authenticator`] in a file that, on Unix, only its owner can read.
///
/// The file is replaced whole or not at all, so readers need no lock. Writers take turns, by an
/// empty file `.NAME.lock` that stays beside it.
///
/// ```
/// use fitprint_auth::{Settings, Store};
///
/// # let folder = tempfile::tempdir()?;
/// let store = Store::at(folder.path().join("wearers.store"));
/// store.update(|auth| auth.configure(Settings { false_match_rate: 0.001, ..auth.settings() }))?;
/// assert_eq!(store.load()?.settings().false_match_rate, 0.001);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Store {
    path: PathBuf,
}

impl Store {
    /// The store in a file, which need not exist yet.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Reads the settings and everyone's templates.
    ///
    /// # Errors
    /// [`Error::Store`] if the file is missing, not a store, damaged or of a newer format.
    pub fn load(&self) -> Result<Authenticator> {
        self.named(|| format::decode(&fs::read(&self.path)?))
    }

    /// Loads the store, or starts one, lets `change` act on it, and saves it. Other writers wait.
    ///
    /// # Errors
    /// As [`load`](Self::load), if `change` fails, and if the file cannot be replaced. It is then
    /// left as it was.
    pub fn update<T>(&self, change: impl FnOnce(&mut Authenticator) -> Result<T>) -> Result<T> {
        // Every link to the store must lead to the same lock, and stay a link.
        let file = self.named(|| {
            Ok(self.path.canonicalize().or_else(|_| std::path::absolute(&self.path))?)
        })?;
        let _turn = self.named(|| Ok(lock(&file)?))?;
        let exists = self.named(|| Ok(file.try_exists()?))?;
        let mut authenticator = if exists { self.load()? } else { Authenticator::default() };
        let outcome = change(&mut authenticator)?;
        self.named(|| Ok(replace(&file, &format::encode(&authenticator))?))?;
        Ok(outcome)
    }

    fn named<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|cause| Error::Store { path: self.path.clone(), cause: Box::new(cause) })
    }
}

/// Waits for the other writers. The system ends the turn when the file closes, even on a kill.
fn lock(file: &Path) -> io::Result<File> {
    let lock = private().create(true).open(beside(file, ".lock"))?;
    lock.lock()?;
    Ok(lock)
}

fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    // The draft's name is fixed, so that what a killed writer left cannot outlive a removal.
    let draft = beside(file, ".draft");
    if draft.try_exists()? {
        fs::remove_file(&draft)?;
    }
    let mut output = private().create_new(true).open(&draft)?;
    let written = output.write_all(bytes).and_then(|()| output.sync_all());
    if let Err(error) = written.and_then(|()| fs::rename(&draft, file)) {
        return fs::remove_file(&draft).and(Err(error));
    }
    match file.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

fn beside(file: &Path, ending: &str) -> PathBuf {
    let name = [".".as_ref(), file.file_name().unwrap_or_default(), ending.as_ref()];
    file.with_file_name(name.join(OsStr::new("")))
}

fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
