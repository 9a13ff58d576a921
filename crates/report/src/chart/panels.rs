use super::{Chart, Drawing, canvas::WIDTH};

/// Small multiples: several charts in one picture, row by row.
///
/// Each keeps its own axes, so fix their [`range`](super::Axis::range) where they should agree.
#[derive(Debug, Clone)]
pub struct Panels {
    title: String,
    columns: usize,
    panels: Vec<Drawing>,
}

impl Panels {
    /// An empty picture with `columns` charts to a row.
    pub fn new(title: impl Into<String>, columns: usize) -> Self {
        Self { title: title.into(), columns: columns.max(1), panels: Vec::new() }
    }

    /// Adds a chart.
    #[must_use]
    pub fn panel(mut self, chart: &impl Chart) -> Self {
        self.panels.push(chart.draw());
        self
    }
}

impl Chart for Panels {
    fn draw(&self) -> Drawing {
        let pitch = self.panels.iter().map(|panel| panel.width).fold(WIDTH, f64::max);
        let columns = self.columns.min(self.panels.len()).max(1);
        let mut drawing = Drawing::titled(&self.title, pitch * columns as f64);
        for row in self.panels.chunks(columns) {
            for (column, panel) in row.iter().enumerate() {
                drawing.insert((pitch * column as f64, drawing.height), panel);
            }
            drawing.height += row.iter().map(|panel| panel.height).fold(0.0, f64::max);
        }
        drawing
    }
}
