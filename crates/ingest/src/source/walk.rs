//! Lists the files under a path, looking into folders and zips.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::{Entry, archive, spool};
use crate::{Cause, Importer, Result};

/// The files under `root`, in the order of their names.
pub(crate) fn walk(root: &Path, importer: &Importer) -> Result<Vec<Entry>> {
    let mut walk = Walk { importer, entries: Vec::new(), packed: 0, unpacked: 0 };
    let tree = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let wanted = |item: &walkdir::DirEntry| {
        item.depth() == 0 || !is_clutter(&item.file_name().to_string_lossy())
    };
    for item in tree.filter_entry(wanted) {
        let item = match item {
            // What a link to an enclosing folder leads to is listed already.
            Err(error) if error.loop_ancestor().is_some() => continue,
            item => item.map_err(|error| unreadable(error, root))?,
        };
        if item.file_type().is_file() {
            let size = item.metadata().map_err(|error| unreadable(error, root))?.len();
            let below = item.path().strip_prefix(root).unwrap_or(item.path());
            let mut folders: Vec<_> = below.iter().map(|p| p.to_string_lossy().into()).collect();
            folders.pop();
            let (name, is_root) = (item.file_name().to_string_lossy().into(), item.depth() == 0);
            (walk.packed, walk.unpacked) = (size, 0);
            let entry = Entry { path: item.into_path(), folders, name, size, member: None };
            walk.add(entry, is_root, 0)?;
        } else if item.depth() == 0 && !item.file_type().is_dir() {
            return Err(
                Cause::malformed("not a file or a folder; save it first").in_file(root, None)
            );
        }
    }
    Ok(walk.entries)
}

fn unreadable(error: walkdir::Error, root: &Path) -> crate::Error {
    let path = error.path().unwrap_or(root).to_owned();
    Cause::Io(error.into_io_error().unwrap_or(io::ErrorKind::Other.into())).in_file(path, None)
}

/// Hidden files, and what macOS and Office leave beside the real ones.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX"
}

struct Walk<'a> {
    importer: &'a Importer,
    entries: Vec<Entry>,
    /// The size of the outermost zip being listed, and of all that it holds.
    packed: u64,
    unpacked: u64,
}

impl Walk<'_> {
    fn add(&mut self, entry: Entry, is_root: bool, depth: u64) -> Result<()> {
        let limits = &self.importer.limits;
        let fail = |cause: Cause| cause.in_file(&entry.path, None);
        let path = Path::new(&entry.name);
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            limits.check_files(self.entries.len() + 1).map_err(fail)?;
            self.entries.push(entry);
            return Ok(());
        }

        limits.check_nesting(depth).map_err(fail)?;
        let file = match &entry.member {
            Some(member) => member.open(self.importer.password.as_deref(), |bytes| spool(bytes)),
            None => Ok(fs::File::open(&entry.path)),
        };
        let members = file.and_then(|file| archive::members(file?)).map_err(fail)?;
        self.unpacked = members.iter().fold(self.unpacked, |sum, m| sum.saturating_add(m.size));
        limits.check_expansion(self.packed, self.unpacked).map_err(fail)?;

        let stem = path.file_stem().filter(|_| !is_root).map(|stem| stem.to_string_lossy().into());
        for member in members {
            let parts = member.path.split('/').filter(|part| !matches!(*part, "" | "." | ".."));
            let mut inner: Vec<String> = parts.map(str::to_owned).collect();
            let path = entry.path.join(PathBuf::from_iter(&inner));
            if inner.iter().any(|part| is_clutter(part)) {
                continue;
            }
            let Some(name) = inner.pop() else { continue };
            let folders = entry.folders.iter().chain(&stem).cloned().chain(inner).collect();
            let entry = Entry { path, folders, name, size: member.size, member: Some(member) };
            self.add(entry, false, depth + 1)?;
        }
        Ok(())
    }
}
