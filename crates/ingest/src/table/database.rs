//! SQLite databases, table by table.

use std::{io, sync::Arc};

use rusqlite::{Connection, OpenFlags, types::ValueRef};

use super::{Body, Cell, Header, Visitor};
use crate::{Cause, Error, File, Result};

/// A temporary copy: SQLite wants a path, and may write a journal beside it.
pub(crate) struct Database(tempfile::TempDir);

impl Database {
    pub(crate) fn of(file: &File) -> Result<Self> {
        let database = Self(tempfile::tempdir().map_err(|error| file.error(error))?);
        let copy = |bytes: &mut dyn io::Read| {
            io::copy(bytes, &mut std::fs::File::create(database.path())?)
        };
        file.with_bytes(|bytes| copy(bytes).map_err(|error| file.error(error)))?;
        Ok(database)
    }

    fn path(&self) -> std::path::PathBuf {
        self.0.path().join("database")
    }

    /// A connection, and the names of the tables.
    pub(crate) fn connect(&self) -> rusqlite::Result<(Connection, Vec<String>)> {
        let connection =
            Connection::open_with_flags(self.path(), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let mut query =
            connection.prepare("SELECT name FROM sqlite_master WHERE type = 'table'")?;
        let tables = query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        drop(query);
        Ok((connection, tables))
    }

    pub(crate) fn damaged(file: &File, error: &rusqlite::Error) -> Error {
        file.error(Cause::malformed(format!("the database is damaged ({error})")))
    }
}

/// The rows of one table.
struct Query {
    database: Arc<Database>,
    sql: String,
}

pub(super) fn open(
    file: &File,
    wanted: &dyn Fn(&Header) -> bool,
) -> Result<Vec<(Header, Box<dyn Body>)>> {
    let damaged = |error| Database::damaged(file, &error);
    let database = Arc::new(Database::of(file)?);
    let (connection, names) = database.connect().map_err(damaged)?;
    let (mut tables, mut rejected) = (Vec::new(), Vec::new());
    for name in names {
        let sql = format!("SELECT * FROM \"{}\"", name.replace('"', "\"\""));
        let header = Header::new(connection.prepare(&sql).map_err(damaged)?.column_names());
        if wanted(&header) {
            tables.push((header, Box::new(Query { database: database.clone(), sql }) as _));
        } else {
            rejected.push(header);
        }
    }
    if tables.is_empty() {
        return Err(super::no_header(file, super::fullest(rejected.into_iter())));
    }
    Ok(tables)
}

impl Body for Query {
    fn visit(&self, file: &File, visitors: &mut [Visitor]) -> Result<()> {
        let damaged = |error| Database::damaged(file, &error);
        let (connection, _) = self.database.connect().map_err(damaged)?;
        let mut query = connection.prepare(&self.sql).map_err(damaged)?;
        let width = query.column_count();
        let (mut rows, mut line) = (query.query([]).map_err(damaged)?, 0);
        while let Some(row) = rows.next().map_err(damaged)? {
            let cell = |at| match row.get_ref(at) {
                Ok(ValueRef::Integer(number)) => Cell::Integer(number),
                Ok(ValueRef::Real(number)) => Cell::Number(number),
                Ok(ValueRef::Text(text) | ValueRef::Blob(text)) => Cell::Text(text.trim_ascii()),
                Ok(ValueRef::Null) | Err(_) => Cell::EMPTY,
            };
            line += 1;
            if visitors[0](line, &Vec::from_iter((0..width).map(cell)))?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn escapes_formulas(&self) -> bool {
        false
    }
}
