use super::canvas::{Anchor, GRID, LINE, MARGIN, MUTED, Place, WIDTH, colour, text_width};
use super::{Axis, Chart, Drawing, Guide, Value};

const HEIGHT: f64 = 200.0;
/// A line with more points than this is drawn without dots.
const MOST_DOTS: usize = 16;

/// How a [`Trace`] is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Joined in order, with intervals as a band.
    Line,
    /// The same, dashed.
    Dashed,
    /// Not joined, with intervals as whiskers.
    Points,
}

/// One named set of points of a [`Plot`].
#[derive(Debug, Clone, PartialEq)]
pub struct Trace {
    /// Its name in the legend.
    pub name: String,
    /// Each point's x and y.
    pub points: Vec<(f64, Value)>,
    /// How it is drawn.
    pub style: Style,
}

impl Trace {
    /// A line through the points.
    pub fn line<Y: Into<Value>>(
        name: impl Into<String>,
        points: impl IntoIterator<Item = (f64, Y)>,
    ) -> Self {
        let points = points.into_iter().map(|(x, y)| (x, y.into())).collect();
        Self { name: name.into(), points, style: Style::Line }
    }

    /// The points alone.
    pub fn points<Y: Into<Value>>(
        name: impl Into<String>,
        points: impl IntoIterator<Item = (f64, Y)>,
    ) -> Self {
        Self { style: Style::Points, ..Self::line(name, points) }
    }

    /// Makes the line dashed.
    #[must_use]
    pub fn dashed(self) -> Self {
        Self { style: Style::Dashed, ..self }
    }

    fn draw(
        &self,
        drawing: &mut Drawing,
        colour: &'static str,
        place: impl Fn(f64, f64) -> Option<Place>,
    ) {
        let places: Vec<Place> = self.points.iter().filter_map(|p| place(p.0, p.1.value)).collect();
        let ends = self.points.iter().filter_map(|&(x, y)| {
            let (low, high) = y.interval?;
            place(x, low).zip(place(x, high))
        });
        if self.style == Style::Points {
            ends.for_each(|(low, high)| drawing.line(&[low, high], colour, 1.0));
        } else {
            let (mut outline, upper): (Vec<Place>, Vec<Place>) = ends.unzip();
            outline.extend(upper.into_iter().rev());
            drawing.band(&outline, colour);
        }
        match self.style {
            Style::Line => drawing.line(&places, colour, 2.0),
            Style::Dashed => drawing.dashes(&places, colour, 2.0),
            Style::Points => {}
        }
        if self.style == Style::Points || places.len() <= MOST_DOTS {
            places.into_iter().for_each(|at| drawing.dot(at, colour));
        }
    }
}

/// Lines and points on two axes.
#[derive(Debug, Clone, PartialEq)]
pub struct Plot {
    /// The heading.
    pub title: String,
    /// The axis across.
    pub x: Axis,
    /// The axis up.
    pub y: Axis,
    /// What is drawn, each in a colour of its own.
    pub traces: Vec<Trace>,
    /// Levels on the axis up.
    pub guides: Vec<Guide>,
}

impl Plot {
    /// An empty plot.
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), x, y, traces: Vec::new(), guides: Vec::new() }
    }

    /// Adds a trace.
    #[must_use]
    pub fn trace(mut self, trace: Trace) -> Self {
        self.traces.push(trace);
        self
    }

    /// Adds a guide.
    #[must_use]
    pub fn guide(mut self, guide: Guide) -> Self {
        self.guides.push(guide);
        self
    }
}

impl Chart for Plot {
    fn draw(&self) -> Drawing {
        let mut drawing = Drawing::titled(&self.title, WIDTH);
        drawing.legend(self.traces.iter().map(|trace| trace.name.as_str()));
        let label_at = (MARGIN, drawing.next_line() + 2.0);
        drawing.text(label_at, &self.y.label, Anchor::Start, MUTED);

        let points = || self.traces.iter().flat_map(|trace| &trace.points);
        let levels = self.guides.iter().map(|guide| guide.value);
        let x = self.x.fit(points().map(|point| point.0));
        let y = self.y.fit(points().flat_map(|point| point.1.extent()).chain(levels));
        let top = drawing.height + MARGIN;
        let up @ (bottom, _) = (top + HEIGHT, top);
        let widest = y.ticks(up).map(|(_, text)| text_width(&text)).fold(0.0, f64::max);
        let across @ (left, right) = (MARGIN + widest.min(80.0) + 8.0, WIDTH - 2.0 * MARGIN);

        for (at, text) in y.ticks(up) {
            drawing.line(&[(left, at), (right, at)], GRID, 1.0);
            drawing.text((left - 8.0, at), &text, Anchor::End, MUTED);
        }
        drawing.line(&[(left, bottom), (right, bottom)], MUTED, 1.0);
        for (at, text) in x.ticks(across) {
            drawing.line(&[(at, bottom), (at, bottom + 4.0)], MUTED, 1.0);
            drawing.text((at, bottom + 14.0), &text, Anchor::Middle, MUTED);
        }
        let label_at = (left.midpoint(right), bottom + 14.0 + LINE);
        drawing.text(label_at, &self.x.label, Anchor::Middle, MUTED);
        drawing.height = label_at.1 + LINE;

        for (index, guide) in self.guides.iter().enumerate() {
            let Some(at) = y.place(guide.value, up) else { continue };
            drawing.dashes(&[(left, at), (right, at)], MUTED, 1.0);
            // Sides alternate, so that the names of two close guides stay apart.
            let (side, anchor) = [(right, Anchor::End), (left + 4.0, Anchor::Start)][index % 2];
            drawing.text((side, at - 8.0), &guide.name, anchor, MUTED);
        }
        for (index, trace) in self.traces.iter().enumerate() {
            trace.draw(&mut drawing, colour(index), |a, b| x.place(a, across).zip(y.place(b, up)));
        }
        drawing
    }
}
