//! Tables of samples, wide or long, and tables of profiles.

mod body;
mod columns;
mod layout;
mod places;
mod rows;
mod spacing;
mod stages;
mod streams;

pub(super) use self::{
    columns::Measure,
    layout::{Layout, Values},
};
use crate::{
    Cause, Error, File, Findings, Reader, Result,
    table::{Header, Table, key},
};

/// Any table whose columns have the usual names, or were given them.
pub(crate) struct Tidy;

impl Tidy {
    /// Checks that each column is assigned to one of our names.
    pub(crate) fn check_columns(columns: &[(String, String)]) -> Result<()> {
        match columns.iter().find(|(ours, _)| !columns::is_known(ours)) {
            Some((ours, _)) => Err(Error::UnknownColumn { ours: ours.clone() }),
            None => Ok(()),
        }
    }

    /// Whether a column of this name holds ids.
    pub(crate) fn names_people(name: &str) -> bool {
        columns::PERSON.contains(&key(name).as_str())
    }

    /// The column of ids, under a usual name or one that it was given.
    pub(crate) fn person_column(header: &Header, file: &File) -> Option<usize> {
        columns::Names::new(header, &file.importer().columns).find(columns::PERSON)
    }

    /// Whether the file is a usable table with a column of ids.
    pub(crate) fn has_ids(file: &File) -> bool {
        let layout = |header: &Header| Layout::of(header, &file.importer().columns);
        Table::open(file, |header| layout(header).is_some_and(|l| l.person.is_some())).is_ok()
    }
}

impl Reader for Tidy {
    fn name(&self) -> &str {
        "table"
    }

    fn recognises(&self, file: &File) -> bool {
        Table::is_in(file)
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        let layout = |header: &Header| Layout::of(header, &file.importer().columns);
        for table in Table::all(file, |header| layout(header).is_some())? {
            let Some(layout) = layout(&table.header) else { continue };
            if let Some(name) = layout.repeated_column(&table.header) {
                let cause = format!("two columns are called `{name}`; remove or rename one");
                return Err(file.error(Cause::Malformed(cause)));
            }
            layout.note_unused(&table.header, found);
            layout.read(&table, found)?;
            if let Some(columns) = layout.stages {
                stages::read(&table, layout.person, columns, found)?;
            }
        }
        Ok(())
    }

    fn one_file_a_person(&self) -> bool {
        true
    }
}
