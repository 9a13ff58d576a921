use std::fmt;

use unicode_width::UnicodeWidthStr;

/// A rate from 0 to 1 as `93.5%`, or `-` if it is NaN.
pub fn percent(rate: f64) -> String {
    if rate.is_nan() { "-".into() } else { format!("{:.1}%", 100.0 * rate) }
}

/// Breaks text between words, into lines of at most `columns` where the words allow.
pub(crate) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < columns => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// A table for a terminal, printed by `Display` with a line break after each row.
///
/// Columns of numbers are aligned right. Control characters are shown escaped, so that an id
/// cannot move the cursor or start a row of its own.
///
/// ```
/// let mut table = fitprint_report::TextTable::new(["Person", "Days"]);
/// table.push(["p01", "152"]);
/// assert_eq!(table.to_string(), "Person  Days\n------  ----\np01      152\n");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextTable {
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
}

impl TextTable {
    /// A table with the given headings and no rows.
    pub fn new(header: impl IntoIterator<Item: fmt::Display>) -> Self {
        Self { header: header.into_iter().map(printable).collect(), rows: Vec::new() }
    }

    /// Adds a row. It is cut or padded to the number of headings.
    pub fn push(&mut self, cells: impl IntoIterator<Item: fmt::Display>) {
        let mut row: Vec<String> = cells.into_iter().map(printable).collect();
        row.resize(self.header.len(), String::new());
        self.rows.push(row);
    }

    /// This table with more rows.
    #[must_use]
    pub fn rows(mut self, rows: impl IntoIterator<Item: IntoIterator<Item: fmt::Display>>) -> Self {
        rows.into_iter().for_each(|row| self.push(row));
        self
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn column(&self, at: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row[at].as_str())
    }
}

fn printable(cell: impl fmt::Display) -> String {
    let mut text = String::new();
    for c in cell.to_string().chars() {
        if c.is_control() { text.extend(c.escape_default()) } else { text.push(c) }
    }
    text
}

/// Whether a cell starts like a number, or stands for a missing one.
fn is_numeric(cell: &str) -> bool {
    cell.trim_start_matches(['-', '+', '<', '>']).chars().next().is_none_or(|c| c.is_ascii_digit())
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = |(at, heading): (usize, &String)| {
            let width = self.column(at).map(str::width).fold(heading.width(), usize::max);
            (width, self.column(at).all(is_numeric))
        };
        let columns: Vec<(usize, bool)> = self.header.iter().enumerate().map(layout).collect();
        let rule: Vec<String> = columns.iter().map(|&(width, _)| "-".repeat(width)).collect();
        for row in [&self.header, &rule].into_iter().chain(&self.rows) {
            let aligned = |(cell, &(width, numeric)): (&String, _)| {
                let padding = " ".repeat(width - cell.width());
                if numeric { padding + cell } else { format!("{cell}{padding}") }
            };
            let cells: Vec<String> = row.iter().zip(&columns).map(aligned).collect();
            writeln!(f, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_whatever_the_cells_hold() {
        let table = TextTable::new(["Id", "Risk"]).rows([["山田", "100.0%"], ["a\nb", "-"]]);
        assert_eq!(table.to_string(), "Id      Risk\n----  ------\n山田  100.0%\na\\nb       -\n");
    }
}
