//! What each model answers across all possible days: the paper's Figure 3.

use fitprint_core::{Error, Model, Table};
use fitprint_features::{DailyTotals, Featuriser};
use ndarray::{Array2, Array3};

use super::{Attacker, Question};
use crate::Result;

/// Made-up days: a square grid of steps and distance, in a layer for each number of calories.
#[derive(Debug, Clone, PartialEq)]
pub struct DecisionGrid {
    /// Each layer's kilocalories.
    pub calories: Vec<f64>,
    /// The steps at the grid's far edge. It starts at none.
    pub steps: f64,
    /// The metres at its far edge.
    pub distance_m: f64,
    /// The number of cells along each side.
    pub cells: usize,
}

/// A layer every 250 kilocalories, as in the paper.
impl Default for DecisionGrid {
    fn default() -> Self {
        let calories = (6..14).map(|layer| 250.0 * f64::from(layer)).collect();
        Self { calories, steps: 20_000.0, distance_m: 16_000.0, cells: 50 }
    }
}

/// One question's answer in the middle of each cell of a grid.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct DecisionRegions {
    /// The question.
    pub question: Question,
    /// The grid.
    pub grid: DecisionGrid,
    /// By layer, then distance, then steps.
    pub answers: Array3<bool>,
}

impl<M: Model> Attacker<M> {
    /// Each question's decision regions.
    ///
    /// # Errors
    /// If the grid is empty, or a model fails on it.
    pub fn decision_regions(&self, grid: &DecisionGrid) -> Result<Vec<DecisionRegions>> {
        let shape @ (layers, cells, _) = (grid.calories.len(), grid.cells, grid.cells);
        Error::check_enough("cells in the grid", 1, layers * cells)?;
        let middle = |cell: usize| ((cell % cells) as f64 + 0.5) / cells as f64;
        let day = |at: usize| {
            [
                grid.steps * middle(at),
                grid.distance_m * middle(at / cells),
                grid.calories[at / cells / cells],
            ]
        };
        let days = Array2::from(Vec::from_iter((0..layers * cells * cells).map(day)));
        let table = Table::new(DailyTotals.names(), days)?;
        let regions = |(question, model): (Question, &M)| {
            let classes = model.predict(&table)?;
            let yes = |(layer, row, column)| classes[(layer * cells + row) * cells + column] == 1;
            Ok(DecisionRegions {
                question,
                grid: grid.clone(),
                answers: Array3::from_shape_fn(shape, yes),
            })
        };
        self.models().map(regions).collect()
    }
}
