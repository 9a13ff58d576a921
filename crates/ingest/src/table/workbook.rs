//! Excel workbooks, sheet by sheet.

use std::io::BufReader;

use calamine::{DataRef, Reader, Xlsx, XlsxError};
use fitprint_core::WallTime;

use super::{Body, Cell, Header, TITLE_ROWS, Visitor};
use crate::{Cause, File, Result, text::When};

enum Value {
    Text(Box<str>),
    Other(Cell<'static>),
}

/// The cells that have a value, by row and column: a dense grid is as large as its farthest cell.
struct Sheet(Vec<((u32, u32), Value)>);

pub(super) fn open(
    file: &File,
    wanted: &dyn Fn(&Header) -> bool,
) -> Result<Vec<(Header, Box<dyn Body>)>> {
    let damaged = |error: XlsxError| {
        file.error(Cause::malformed(format!("not a readable workbook ({error})")))
    };
    file.check_packed_document()?;
    let mut workbook = Xlsx::new(BufReader::new(file.seekable()?)).map_err(damaged)?;
    let (mut tables, mut rejected, mut bytes) = (Vec::new(), Vec::new(), 0);
    for name in workbook.sheet_names() {
        let mut reader = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.map_err(damaged)?,
        };
        let mut cells = Vec::new();
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let value = Value::of(cell.get_value());
            bytes +=
                size_of::<((u32, u32), Value)>() + value.cell().as_text().map_or(0, <[u8]>::len);
            file.importer()
                .limits
                .check_document(bytes as u64)
                .map_err(|cause| file.error(cause))?;
            if !value.cell().is_blank() && cell.get_position().1 < 1 << 14 {
                cells.push((cell.get_position(), value));
            }
        }
        cells.sort_by_key(|&(position, _)| position);
        let mut sheet = Sheet(cells);
        let names = |(line, cells): (u64, Vec<Cell>)| (line, super::header_of(&cells));
        let mut early: Vec<_> = sheet.rows().take(TITLE_ROWS).map(names).collect();
        match early.iter().position(|(_, header)| wanted(header)) {
            Some(at) => {
                let (line, header) = early.swap_remove(at);
                sheet.0.retain(|&((row, _), _)| u64::from(row) >= line);
                tables.push((header, Box::new(sheet) as Box<dyn Body>));
            }
            None => rejected.extend(early.into_iter().map(|(_, header)| header)),
        }
    }
    if tables.is_empty() {
        return Err(super::no_header(file, super::fullest(rejected.into_iter())));
    }
    Ok(tables)
}

impl Value {
    fn of(data: &DataRef) -> Self {
        Self::Other(match data {
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                return Self::Text(text.trim().into());
            }
            DataRef::SharedString(text) => return Self::Text(text.trim().into()),
            DataRef::Error(error) => return Self::Text(error.to_string().into()),
            DataRef::Int(number) => Cell::Integer(*number),
            DataRef::Float(number) => Cell::Number(*number),
            DataRef::Bool(value) => Cell::Integer((*value).into()),
            // calamine's own conversion knows whether the workbook counts from 1900 or 1904.
            DataRef::DateTime(time) if (1.0..3e6).contains(&time.as_f64()) => {
                match time.as_datetime() {
                    Some(time) => {
                        let seconds = (time.and_utc().timestamp_millis() + 500).div_euclid(1_000);
                        Cell::When(When::Local(WallTime::from_seconds(seconds)))
                    }
                    None => Cell::Number(time.as_f64()),
                }
            }
            DataRef::DateTime(time) => {
                When::from_number(time.as_f64()).map_or(Cell::Number(time.as_f64()), Cell::When)
            }
            DataRef::Empty => Cell::EMPTY,
        })
    }

    fn cell(&self) -> Cell<'_> {
        match self {
            Self::Text(text) => Cell::Text(text.as_bytes()),
            Self::Other(cell) => *cell,
        }
    }
}

impl Sheet {
    fn rows(&self) -> impl Iterator<Item = (u64, Vec<Cell<'_>>)> {
        self.0.chunk_by(|(a, _), (b, _)| a.0 == b.0).map(|row| {
            let mut cells = Vec::new();
            for ((_, column), value) in row {
                cells.resize(*column as usize, Cell::EMPTY);
                cells.push(value.cell());
            }
            (u64::from(row[0].0.0) + 1, cells)
        })
    }
}

impl Body for Sheet {
    fn visit(&self, _: &File, visitors: &mut [Visitor]) -> Result<()> {
        for (line, cells) in self.rows() {
            if visitors[0](line, &cells)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}
