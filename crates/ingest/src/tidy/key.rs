//! A release's private key: a row for each real person behind each released id.

use std::{io, path::Path, sync::atomic::AtomicU64};

use fitprint_core::PersonId;

use super::text::cell;
use crate::{Cause, File, Importer, Result, source::walk, table::Table};

const COLUMNS: [&str; 2] = ["person", "pseudonym"];

/// Reads the pairs of a person and a pseudonym. A row with no person is a synthetic id's.
///
/// # Errors
/// If the path is not one table with those two columns, or a person has no pseudonym.
pub fn read_key(path: impl AsRef<Path>) -> Result<Vec<(PersonId, PersonId)>> {
    let (path, importer, samples) = (path.as_ref(), Importer::default(), AtomicU64::new(0));
    let not_a_key = || {
        Cause::malformed("a key is one table with the columns `person` and `pseudonym`")
            .in_file(path, None)
    };
    let [entry] = walk(path, &importer)?.try_into().map_err(|_| not_a_key())?;
    let file = File::new(&entry, &importer, &samples)?;
    let table =
        Table::open(&file, |header| header.has_all(&COLUMNS)).map_err(|error| {
            match error.cause() {
                Some(Cause::NoUsableColumn { .. } | Cause::UnknownFormat) => not_a_key(),
                _ => error,
            }
        })?;
    let (person, pseudonym) = (table.column(COLUMNS[0])?, table.column(COLUMNS[1])?);
    let mut pairs = Vec::new();
    table.for_each(|row| {
        row.check_width()?;
        let is_header = row.text(person).eq_ignore_ascii_case(COLUMNS[0])
            && row.text(pseudonym).eq_ignore_ascii_case(COLUMNS[1]);
        if !is_header && !row.text(person).is_empty() {
            pairs.push((row.id(person)?, row.id(pseudonym)?));
        }
        Ok(())
    })?;
    Ok(pairs)
}

/// Writes pairs of a person and a pseudonym as CSV.
///
/// # Errors
/// Those of `out`.
pub fn write_key<'a>(
    pairs: impl IntoIterator<Item = (&'a PersonId, &'a PersonId)>,
    mut out: impl io::Write,
) -> io::Result<()> {
    writeln!(out, "{}", COLUMNS.join(","))?;
    pairs
        .into_iter()
        .try_for_each(|(person, pseudonym)| writeln!(out, "{},{}", cell(person), cell(pseudonym)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_ids_read_back_and_a_synthetic_row_is_passed_over() {
        let pairs: Vec<(PersonId, PersonId)> =
            ["=1+1", "007", "a,\"b\""].map(|id| (id.into(), "x".into())).into();
        let mut text = Vec::new();
        write_key(pairs.iter().map(|(person, pseudonym)| (person, pseudonym)), &mut text).unwrap();
        assert!(text.starts_with(b"person,pseudonym\n'=1+1,x\n"));

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key.csv");
        std::fs::write(&path, [&text[..], b",y\n"].concat()).unwrap();
        assert_eq!(read_key(&path).unwrap(), pairs);
    }
}
