use fitprint_core::ndarray::Array2;

use super::canvas::{Anchor, INK, LINE, MARGIN, MUTED, Place, WIDTH, colour};
use super::{Axis, Chart, Drawing};

const COLUMNS: usize = 4;
const GAP: f64 = 10.0;
/// Room for the numbers on the axis up.
const INDENT: f64 = 24.0;
const SIDE: f64 = (WIDTH - 2.0 * MARGIN - INDENT) / COLUMNS as f64 - GAP;

/// Slices through a space whose every point has a class, as small maps on shared axes.
#[derive(Debug, Clone, PartialEq)]
pub struct Layers {
    /// The heading.
    pub title: String,
    /// The axis across. Each map covers its range.
    pub x: Axis,
    /// The axis up.
    pub y: Axis,
    /// Each class's name.
    pub classes: Vec<String>,
    /// Each map's name, and the class of its cells: rows upwards, columns rightwards.
    pub layers: Vec<(String, Array2<usize>)>,
    /// A line that is dashed across every map, in the axes' units.
    pub outline: Vec<(f64, f64)>,
}

impl Chart for Layers {
    fn draw(&self) -> Drawing {
        let mut drawing = Drawing::titled(&self.title, WIDTH);
        drawing.legend(self.classes.iter().map(String::as_str));
        let label_at = (MARGIN, drawing.next_line() + 2.0);
        drawing.text(label_at, &self.y.label, Anchor::Start, MUTED);

        let (x, y) = (self.x.fit([]), self.y.fit([]));
        for row in self.layers.chunks(COLUMNS) {
            let (names_at, top) = (drawing.next_line(), drawing.height);
            let up @ (bottom, _) = (top + SIDE, top);
            for (at, text) in y.ticks(up) {
                drawing.text((MARGIN + INDENT - 4.0, at), &text, Anchor::End, MUTED);
            }
            for (column, (name, cells)) in row.iter().enumerate() {
                let left = MARGIN + INDENT + column as f64 * (SIDE + GAP);
                let across = (left, left + SIDE);
                drawing.text((left + SIDE / 2.0, names_at), name, Anchor::Middle, INK);
                paint(&mut drawing, cells, (left, bottom));
                let place = |&(a, b): &Place| x.place(a, across).zip(y.place(b, up));
                drawing.dashes(
                    &Vec::from_iter(self.outline.iter().filter_map(place)),
                    "#ffffff",
                    1.2,
                );
                for (at, text) in x.ticks(across) {
                    drawing.text((at, bottom + 10.0), &text, Anchor::Middle, MUTED);
                }
            }
            drawing.height = bottom + LINE + 4.0;
        }
        let label_at = (WIDTH / 2.0, drawing.next_line());
        drawing.text(label_at, &self.x.label, Anchor::Middle, MUTED);
        drawing.height += MARGIN;
        drawing
    }
}

/// Paints a map from its bottom left corner: the first class all over, then runs of the others.
fn paint(drawing: &mut Drawing, cells: &Array2<usize>, (left, bottom): Place) {
    drawing.rectangle((left, bottom), (left + SIDE, bottom - SIDE), colour(0));
    let (height, width) = (SIDE / cells.nrows() as f64, SIDE / cells.ncols() as f64);
    let rows = Vec::from_iter(cells.rows().into_iter().map(|row| row.to_vec()));
    let mut y = bottom;
    for alike in rows.chunk_by(PartialEq::eq) {
        let (mut x, top) = (left, y - height * alike.len() as f64);
        for run in alike[0].chunk_by(PartialEq::eq) {
            let right = x + width * run.len() as f64;
            if run[0] > 0 {
                // Without an overlap, the smoothing of edges leaves a seam between rows.
                drawing.rectangle((x, (y + 1.0).min(bottom)), (right, top), colour(run[0]));
            }
            x = right;
        }
        y = top;
    }
}

#[cfg(test)]
mod tests {
    use fitprint_core::ndarray::array;

    use super::*;

    #[test]
    fn equal_neighbours_become_one_shape_and_the_first_row_is_lowest() {
        let mut drawing = Drawing::titled("", WIDTH);
        paint(
            &mut drawing,
            &array![[0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
            (0.0, SIDE),
        );
        let svg = drawing.to_string();
        assert_eq!(svg.matches(colour(1)).count(), 1);
        assert!(svg.contains("24.5,98.0 73.5,98.0 73.5,49.0 24.5,49.0"), "{svg}");
    }
}
