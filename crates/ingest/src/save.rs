use std::{
    fs,
    io::{self, BufWriter, Write},
    path::Path,
};

use crate::{Cause, Result};

/// Writes a file whole or not at all, and never over one of the `inputs`.
///
/// The bytes go to a temporary file beside `path`, which takes its name once they are all on
/// disk. On Unix only its owner can read it.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let (input, output) = (folder.path().join("in.csv"), folder.path().join("out.csv"));
/// # std::fs::write(&input, "")?;
/// fitprint_ingest::save(&output, [&input], |file| writeln!(file, "person,time"))?;
/// assert!(fitprint_ingest::save(&input, [&input], |_| Ok(())).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As [`check_output`], and if `write` or the disk fails. An older file is then left as it was.
pub fn save(
    path: impl AsRef<Path>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
    write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> Result<()> {
    let path = path.as_ref();
    check_output(path, inputs)?;
    replace(path, write).map_err(|error| Cause::Io(error).in_file(path, None))
}

/// Checks that writing `path` would destroy none of the `inputs`, before any work is spent.
///
/// # Errors
/// If it is an input under any name, or an existing file in an input folder.
pub fn check_output(
    path: impl AsRef<Path>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    let path = path.as_ref();
    let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else {
        return Ok(());
    };
    let is_output = |file: walkdir::DirEntry| {
        file.file_type().is_file() && same_file::is_same_file(file.path(), &real).unwrap_or(false)
    };
    let files = |input| walkdir::WalkDir::new(input).follow_links(true).into_iter().flatten();
    if inputs.into_iter().flat_map(files).any(is_output) {
        return Err(Cause::OverwritesInput.in_file(path, None));
    }
    Ok(())
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> io::Result<()> {
    let write_to = |file: &fs::File| {
        let mut buffer = BufWriter::new(file);
        write(&mut buffer)?;
        buffer.flush()
    };
    // A device or a pipe cannot be replaced, and has no half to leave behind.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return write_to(&fs::OpenOptions::new().write(true).open(path)?);
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    if !folder.is_dir() {
        return Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"));
    }
    let draft = tempfile::NamedTempFile::new_in(folder)?;
    write_to(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        fs::write(&path, "old").unwrap();
        let failing = |file: &mut (dyn Write + Send)| {
            file.write_all(&[b'x'; 20_000])?;
            Err(io::Error::other("disk full"))
        };
        assert!(save(&path, [""; 0], failing).unwrap_err().to_string().ends_with("disk full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn an_input_is_known_under_any_name() {
        let (folder, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (input, link) = (folder.path().join("in.csv"), other.path().join("link.csv"));
        fs::write(&input, "").unwrap();
        fs::hard_link(&input, &link).unwrap();
        assert!(check_output(&link, [&input]).is_err());
        assert!(check_output(&input, [folder.path()]).is_err());
        assert!(check_output(folder.path().join("new.csv"), [folder.path()]).is_ok());
    }
}
