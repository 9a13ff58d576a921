//! The shapes that every chart is made of. Only the template turns them into markup.

use askama::Template;
use unicode_width::UnicodeWidthStr;

use crate::text::wrap;

/// About how wide a letter of a title is.
const HEADING_LETTER: f64 = 7.8;
pub(super) const WIDTH: f64 = 480.0;
pub(super) const MARGIN: f64 = 12.0;
/// The height of a line of text.
pub(super) const LINE: f64 = 18.0;
pub(super) const INK: &str = "#1f2933";
pub(super) const MUTED: &str = "#5b6673";
pub(super) const GRID: &str = "#e2e6ea";

/// The colour of the series with the given index. Okabe and Ito's palette, which readers with
/// any common colour blindness can tell apart.
pub(super) fn colour(index: usize) -> &'static str {
    const PALETTE: [&str; 8] =
        ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"];
    PALETTE[index % PALETTE.len()]
}

/// About how wide `text` is. The reader's font is unknown, so this errs on the wide side.
pub(super) fn text_width(text: &str) -> f64 {
    6.8 * text.width() as f64
}

pub(super) type Place = (f64, f64);

/// The part of a text that lies at its place.
#[derive(Debug, Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Debug, Clone)]
enum Mark {
    Stroke {
        points: String,
        colour: &'static str,
        width: f64,
        dashed: bool,
    },
    Fill {
        points: String,
        colour: &'static str,
        opacity: f64,
    },
    Dot {
        x: f64,
        y: f64,
        colour: &'static str,
    },
    Text {
        x: f64,
        y: f64,
        text: String,
        anchor: &'static str,
        colour: &'static str,
    },
    Heading {
        y: f64,
        text: String,
    },
    /// Marks up to the matching `Close` are moved by this much.
    Open {
        x: f64,
        y: f64,
    },
    Close,
}

/// A chart that has been laid out. `Display` writes it as SVG.
#[derive(Debug, Clone, Template)]
#[template(path = "drawing.svg", escape = "html", whitespace = "suppress")]
pub struct Drawing {
    title: String,
    pub(super) width: f64,
    /// Grows as things are added below.
    pub(super) height: f64,
    marks: Vec<Mark>,
}

impl Drawing {
    /// A drawing that holds only its title, on as many lines as that takes.
    pub(super) fn titled(title: &str, width: f64) -> Self {
        let mut drawing = Self { title: clean(title), width, height: MARGIN, marks: Vec::new() };
        for line in wrap(title, ((width - 2.0 * MARGIN) / HEADING_LETTER) as usize) {
            let y = drawing.next_line();
            drawing.marks.push(Mark::Heading { y, text: clean(&line) });
        }
        drawing
    }

    /// Makes room for a line of text, and returns the height of its middle.
    pub(super) fn next_line(&mut self) -> f64 {
        self.height += LINE;
        self.height - LINE / 2.0
    }

    /// Names each colour, unless there is only one.
    pub(super) fn legend<'a>(&mut self, names: impl ExactSizeIterator<Item = &'a str>) {
        if names.len() < 2 {
            return;
        }
        let (mut x, mut y) = (MARGIN, self.next_line() + 2.0);
        for (index, name) in names.enumerate() {
            if x > MARGIN && x + 14.0 + text_width(name) > self.width {
                (x, y) = (MARGIN, self.next_line() + 2.0);
            }
            self.rectangle((x, y - 5.0), (x + 10.0, y + 5.0), colour(index));
            self.text((x + 14.0, y), name, Anchor::Start, INK);
            x += 24.0 + text_width(name);
        }
        self.height += 4.0;
    }

    pub(super) fn line(&mut self, places: &[Place], colour: &'static str, width: f64) {
        self.marks.push(Mark::Stroke { points: points(places), colour, width, dashed: false });
    }

    pub(super) fn dashes(&mut self, places: &[Place], colour: &'static str, width: f64) {
        self.marks.push(Mark::Stroke { points: points(places), colour, width, dashed: true });
    }

    pub(super) fn band(&mut self, outline: &[Place], colour: &'static str) {
        self.marks.push(Mark::Fill { points: points(outline), colour, opacity: 0.15 });
    }

    pub(super) fn rectangle(&mut self, from: Place, to: Place, colour: &'static str) {
        let points = points(&[from, (to.0, from.1), to, (from.0, to.1)]);
        self.marks.push(Mark::Fill { points, colour, opacity: 1.0 });
    }

    pub(super) fn dot(&mut self, (x, y): Place, colour: &'static str) {
        self.marks.push(Mark::Dot { x, y, colour });
    }

    /// Writes `text` with its middle at the height `y`.
    pub(super) fn text(&mut self, (x, y): Place, text: &str, anchor: Anchor, colour: &'static str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        self.marks.push(Mark::Text { x, y, text: clean(text), anchor, colour });
    }

    /// Copies another drawing in, with its top left corner at the given place.
    pub(super) fn insert(&mut self, (x, y): Place, other: &Self) {
        self.marks.push(Mark::Open { x, y });
        self.marks.extend_from_slice(&other.marks);
        self.marks.push(Mark::Close);
    }
}

fn points(places: &[Place]) -> String {
    places.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

/// XML cannot hold control characters, even escaped.
fn clean(text: &str) -> String {
    text.replace(char::is_control, " ")
}
