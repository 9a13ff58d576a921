//! A report as plain data, which prints as one HTML file or as text.

pub(crate) mod exposure;

use std::fmt::{self, Write};

use askama::Template;

use crate::{TextTable, chart::Drawing, text::wrap};

/// The width that paragraphs are wrapped to in a terminal.
const COLUMNS: usize = 96;

/// The colour of a verdict. None is green, as no result means that data is safe.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Tone {
    Bad,
    Doubtful,
    Fair,
}

impl Tone {
    fn class(self) -> &'static str {
        match self {
            Self::Bad => "bad",
            Self::Doubtful => "doubtful",
            Self::Fair => "fair",
        }
    }
}

/// A number that stands out under the verdict.
#[derive(Debug)]
pub(crate) struct Figure {
    pub(crate) name: &'static str,
    pub(crate) value: String,
    pub(crate) note: String,
}

#[derive(Debug)]
pub(crate) enum Block {
    Text(String),
    /// Items that each have a few leading words, and then sentences.
    List(Vec<(String, String)>),
    Charts(Vec<Drawing>),
    Table(TextTable),
}

impl Block {
    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub(crate) fn list(items: impl IntoIterator<Item = (impl ToString, impl ToString)>) -> Self {
        Self::List(
            items.into_iter().map(|(lead, text)| (lead.to_string(), text.to_string())).collect(),
        )
    }
}

/// `Display` writes the HTML.
#[derive(Debug, Template)]
#[template(path = "page.html")]
pub(crate) struct Page {
    pub(crate) title: &'static str,
    pub(crate) tone: Tone,
    pub(crate) headline: String,
    pub(crate) summary: Vec<String>,
    pub(crate) figures: Vec<Figure>,
    pub(crate) sections: Vec<(&'static str, Vec<Block>)>,
}

impl Page {
    /// The verdict, the figures and the given tables, for a terminal.
    pub(crate) fn write_brief(
        &self,
        tables: &[TextTable],
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        writeln!(f, "{}", self.headline)?;
        for paragraph in &self.summary {
            writeln!(f, "\n{}", wrap(paragraph, COLUMNS).join("\n"))?;
        }
        if !self.figures.is_empty() {
            f.write_char('\n')?;
        }
        for Figure { name, value, note } in &self.figures {
            writeln!(f, "{name:<26}{value:>7}  {note}")?;
        }
        tables.iter().filter(|table| !table.is_empty()).try_for_each(|table| write!(f, "\n{table}"))
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn listed(items: impl IntoIterator<Item: fmt::Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The text with its first letter in upper case.
pub(crate) fn capitalised(text: impl fmt::Display) -> String {
    let mut text = text.to_string();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

/// A channel's name as words.
pub(crate) fn words(channel: fitprint_core::Channel) -> String {
    channel.name().replace('_', " ")
}
