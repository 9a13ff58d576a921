use super::canvas::{Anchor, GRID, INK, LINE, MARGIN, MUTED, WIDTH, colour, text_width};
use super::{Axis, Chart, Drawing, Guide, Value};

const BAR: f64 = 15.0;
const GAP: f64 = 8.0;
/// Wider names stand above their bars, not beside them.
const WIDEST_NAME: f64 = 170.0;
/// Room for the value that is written after a bar.
const VALUE_WIDTH: f64 = 42.0;

/// Horizontal bars in named groups, each with its value and interval.
///
/// ```
/// use fitprint_report::chart::{Axis, Bars, Chart};
///
/// let bars = Bars::new("Who is this day?", Axis::rate("Accuracy"), ["Steps", "All channels"])
///     .set("Shuffled", [0.55, 0.99])
///     .set("Later", [0.46, 0.99]);
/// assert!(bars.to_svg().contains(">46%<"));
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Bars {
    /// The heading.
    pub title: String,
    /// The axis of values.
    pub axis: Axis,
    /// The groups' names, from the top down.
    pub groups: Vec<String>,
    /// Each colour's name, with its value in each group. NaN leaves a bar out.
    pub sets: Vec<(String, Vec<Value>)>,
    /// Levels on the axis.
    pub guides: Vec<Guide>,
}

impl Bars {
    /// Groups with no bars yet.
    pub fn new(
        title: impl Into<String>,
        axis: Axis,
        groups: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        let groups = groups.into_iter().map(Into::into).collect();
        Self { title: title.into(), axis, groups, sets: Vec::new(), guides: Vec::new() }
    }

    /// Adds a bar to each group.
    #[must_use]
    pub fn set(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item: Into<Value>>,
    ) -> Self {
        self.sets.push((name.into(), values.into_iter().map(Into::into).collect()));
        self
    }

    /// Adds a guide.
    #[must_use]
    pub fn guide(mut self, guide: Guide) -> Self {
        self.guides.push(guide);
        self
    }
}

impl Chart for Bars {
    fn draw(&self) -> Drawing {
        let mut drawing = Drawing::titled(&self.title, WIDTH);
        drawing.legend(self.sets.iter().map(|(name, _)| name.as_str()));

        let values = self.sets.iter().flat_map(|(_, values)| values).flat_map(|v| v.extent());
        let scale = self.axis.fit(values.chain(self.guides.iter().map(|g| g.value)).chain([0.0]));
        let widest = self.groups.iter().map(|name| text_width(name)).fold(0.0, f64::max);
        let (indent, headroom) = if widest > WIDEST_NAME { (0.0, LINE) } else { (widest, 0.0) };
        let span @ (left, right) = (MARGIN + indent + GAP, WIDTH - MARGIN - VALUE_WIDTH);
        let place = |value| scale.place(value, span);

        let guides = self.guides.iter().filter_map(|guide| Some((place(guide.value)?, guide)));
        let guides: Vec<_> = guides.map(|(x, guide)| (x, drawing.next_line(), guide)).collect();
        let thickness = BAR * self.sets.len() as f64;
        let pitch = headroom + thickness + GAP;
        let top = drawing.height + GAP / 2.0;
        let bottom = top + pitch * self.groups.len() as f64;

        for (x, text) in scale.ticks(span) {
            drawing.line(&[(x, top), (x, bottom)], GRID, 1.0);
            drawing.text((x, bottom + 10.0), &text, Anchor::Middle, MUTED);
        }
        for (x, y, guide) in guides {
            drawing.dashes(&[(x, y - 6.0), (x, bottom)], MUTED, 1.0);
            let fits = x + text_width(&guide.name) < right;
            let (x, anchor) = if fits { (x + 4.0, Anchor::Start) } else { (x - 4.0, Anchor::End) };
            drawing.text((x, y), &guide.name, anchor, MUTED);
        }
        for (group, name) in self.groups.iter().enumerate() {
            let first = top + pitch * group as f64 + headroom + GAP / 2.0;
            if headroom > 0.0 {
                drawing.text((left, first - LINE / 2.0), name, Anchor::Start, INK);
            } else {
                drawing.text((left - GAP, first + thickness / 2.0), name, Anchor::End, INK);
            }
            for (set, (_, values)) in self.sets.iter().enumerate() {
                let Some(bar) = values.get(group) else { continue };
                let Some(mut end) = place(bar.value) else { continue };
                let y = first + BAR * (set as f64 + 0.5);
                let base = place(0.0).unwrap_or(left);
                drawing.rectangle((base, y - 6.5), (end, y + 6.5), colour(set));
                if let Some((low, high)) = bar.interval.and_then(|(a, b)| place(a).zip(place(b))) {
                    drawing.line(&[(low, y), (high, y)], INK, 1.2);
                    end = end.max(high);
                }
                let text = self.axis.write(bar.value);
                drawing.text((end.max(base) + 4.0, y), &text, Anchor::Start, INK);
            }
        }
        let label_at = (left.midpoint(right), bottom + 10.0 + LINE);
        drawing.text(label_at, &self.axis.label, Anchor::Middle, MUTED);
        drawing.height = label_at.1 + LINE;
        drawing
    }
}
