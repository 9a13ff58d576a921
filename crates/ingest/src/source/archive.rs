//! Zips whose members can be read on several threads at once.

use std::{
    fs,
    io::{self, Read, Seek, SeekFrom},
    sync::{Arc, Mutex, PoisonError},
};

use zip::{ZipArchive, read::ZipReadOptions, result::ZipError};

use crate::Cause;

#[derive(Debug, Clone)]
pub(super) struct Member {
    archive: ZipArchive<Cursor>,
    index: usize,
    /// Its path within the zip.
    pub(super) path: String,
    /// Its size unpacked, as the zip declares it.
    pub(super) size: u64,
}

/// The files in a zip.
pub(super) fn members(file: fs::File) -> Result<Vec<Member>, Cause> {
    let archive = ZipArchive::new(Cursor { file: Arc::new(Mutex::new(file)), position: 0 })?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        let (path, size) = (entry.name()?.replace('\\', "/"), entry.size());
        if !path.ends_with('/') {
            members.push(Member { archive: archive.clone(), index, path, size });
        }
    }
    Ok(members)
}

impl Member {
    pub(super) fn open<T>(
        &self,
        password: Option<&str>,
        read: impl FnOnce(&mut (dyn Read + Send)) -> T,
    ) -> Result<T, Cause> {
        let mut archive = self.archive.clone();
        let options = ZipReadOptions::new().password(password.map(str::as_bytes));
        let inner = archive.by_index_with_options(self.index, options)?;
        Ok(read(&mut Declared { inner, left: self.size }))
    }
}

impl From<ZipError> for Cause {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Self::NeedsPassword,
            ZipError::InvalidPassword => Self::WrongPassword,
            error => Self::malformed(format!("the zip is damaged or cut short ({error})")),
        }
    }
}

/// Holds a member to its declared size, on which the limit of expansion was checked.
struct Declared<R> {
    inner: R,
    left: u64,
}

impl<R: Read> Read for Declared<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let overrun = || io::Error::other("it unpacks to more than the zip declares");
        self.left = self.left.checked_sub(count as u64).ok_or_else(overrun)?;
        Ok(count)
    }
}

/// A position of its own in a shared file.
#[derive(Debug, Clone)]
struct Cursor {
    file: Arc<Mutex<fs::File>>,
    position: u64,
}

impl Cursor {
    fn at_position<T>(&self, act: impl FnOnce(&mut fs::File) -> io::Result<T>) -> io::Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        act(&mut file)
    }
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.at_position(|file| file.read(buffer))?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.at_position(|file| file.seek(to))?;
        Ok(self.position)
    }
}
