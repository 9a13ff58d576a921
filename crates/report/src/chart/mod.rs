//! Charts as plain data, drawn as SVG that needs no script, font file or network.
//!
//! A [`Plot`] has lines and points on two axes, [`Bars`] compares named things, and [`Panels`]
//! sets several charts side by side. Values that an axis cannot show, such as NaN or zero on a
//! logarithmic axis, are left out.

mod axis;
mod bars;
mod canvas;
mod layers;
mod panels;
mod plot;

pub use axis::Axis;
pub use bars::Bars;
pub use canvas::Drawing;
use fitprint_core::Estimate;
pub use layers::Layers;
pub use panels::Panels;
pub use plot::{Plot, Style, Trace};

/// Something that can be drawn.
pub trait Chart {
    /// Lays the chart out.
    fn draw(&self) -> Drawing;

    /// An `<svg>` element, for a file of its own or a page.
    fn to_svg(&self) -> String {
        self.draw().to_string()
    }
}

/// A value to draw, perhaps with an interval. It converts from a number, from an [`Estimate`], and
/// from `(value, low, high)`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Value {
    /// The value itself.
    pub value: f64,
    /// The lower and the upper end of its interval.
    pub interval: Option<(f64, f64)>,
}

impl Value {
    /// The numbers that an axis must have room for.
    fn extent(self) -> [f64; 3] {
        let (low, high) = self.interval.unwrap_or((self.value, self.value));
        [low, self.value, high]
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self { value, interval: None }
    }
}

impl From<(f64, f64, f64)> for Value {
    fn from((value, low, high): (f64, f64, f64)) -> Self {
        Self { value, interval: Some((low, high)) }
    }
}

impl From<Estimate> for Value {
    fn from(estimate: Estimate) -> Self {
        (estimate.value, estimate.low, estimate.high).into()
    }
}

/// A named level to compare with, such as chance or a limit: a dashed line across the chart.
#[derive(Debug, Clone, PartialEq)]
pub struct Guide {
    /// What the level is.
    pub name: String,
    /// Where it lies on the axis of values.
    pub value: f64,
}

impl Guide {
    /// A guide at `value`.
    pub fn new(name: impl Into<String>, value: f64) -> Self {
        Self { name: name.into(), value }
    }
}

#[cfg(test)]
mod tests {
    use quick_xml::{Reader, events::Event};

    use super::*;

    fn elements(svg: &str) -> Vec<String> {
        let mut reader = Reader::from_str(svg);
        let events = std::iter::from_fn(|| Some(reader.read_event().unwrap()));
        let name = |event| match event {
            Event::Start(tag) | Event::Empty(tag) => Some(format!("{:?}", tag.name())),
            _ => None,
        };
        events.take_while(|event| *event != Event::Eof).filter_map(name).collect()
    }

    fn every_chart(text: &str, values: [f64; 2]) -> String {
        let points = values.map(|value| (value, (value, value / 2.0, value * 2.0)));
        let plot = Plot::new(text, Axis::new(text).log(), Axis::new(text))
            .trace(Trace::line(text, points))
            .trace(Trace::points(text, points))
            .guide(Guide::new(text, values[0]));
        let bars = Bars::new(text, Axis::rate(text), [text, text]).set(text, values);
        Panels::new(text, 2).panel(&plot).panel(&bars.set(text, values)).to_svg()
    }

    #[test]
    fn labels_stay_text() {
        let hostile = every_chart("</text><script>\"&\u{1}", [0.5, 1.0]);
        assert_eq!(elements(&hostile), elements(&every_chart("plain", [0.5, 1.0])));
        assert!(!hostile.contains('\u{1}'), "XML has no way to spell a control character");
    }

    #[test]
    fn values_that_cannot_be_placed_are_left_out() {
        for values in [[f64::NAN, f64::INFINITY], [0.0, 0.0], [-1.0, 1e300], [3.0, 3.0]] {
            let svg = every_chart("odd", values);
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{values:?}");
        }
    }
}
