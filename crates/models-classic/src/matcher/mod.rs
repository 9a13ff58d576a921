//! The template matcher: who, among the people known, is behind a set of rows?
//!
//! Each person's rows become a template. Several experts then weigh how much likelier a probe is
//! under that template than in the population:
//!
//! - one for each [`constant`] column, whose values repeat almost exactly;
//! - a [`discriminant`] on the other columns' means, and a [`histogram`] of each;
//! - in a small cohort, a forest, which sees how columns go together.
//!
//! [`calibration`] turns their evidence into probabilities, with weights learned in a
//! [`rehearsal`] on the known rows alone.

mod calibration;
mod constant;
mod discriminant;
mod gallery;
mod histogram;
mod model;
mod pooling;
mod rehearsal;

use fitprint_core::{Context, Error, Labels, Learner, Result, Table};
use serde::{Deserialize, Serialize};

use self::gallery::Gallery;
pub use self::model::{Candidate, Posterior, Templates};
use crate::{ExtraTrees, Features};

/// Tells people apart from as little as one row each, and among thousands.
///
/// Missing values are allowed. A person's rows should be in time order, so that calibration
/// rehearses on other weeks than it fits. The numbering of the classes has no effect.
///
/// ```
/// use fitprint_core::{Labels, Learner, Table, ndarray::array};
/// use fitprint_models_classic::{ConstantColumn, TemplateMatcher};
///
/// let days = |values| Table::new(["log_stride", "steps"], values);
/// let known = days(array![[-0.292, 9_000.0], [-0.351, 4_000.0], [-0.247, 7_000.0]])?;
/// let constants = vec![ConstantColumn::new("log_stride")];
/// let matcher = TemplateMatcher { constants, ..Default::default() };
/// let templates = matcher.fit(&known, &Labels::from(vec![0, 1, 2]))?;
///
/// // Two days of the second person, and one of a stranger.
/// let later = days(array![[-0.351, 8_000.0], [-0.352, 5_000.0], [-0.430, 7_000.0]])?;
/// let found = templates.identify(&later, &[vec![0, 1], vec![2]], 1.0 / 3.0)?;
/// assert_eq!(found[0].candidates[0].class, 1);
/// assert!(found[0].unknown < 0.1 && found[1].unknown > 0.8);
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TemplateMatcher {
    /// The columns that are fixed for a person, but for outliers. Any that a table lacks are skipped.
    pub constants: Vec<ConstantColumn>,
    /// A column of 0 and 1 that shifts everyone's values alike, such as a weekend flag.
    pub occasion: Option<String>,
    /// The forest that joins in for up to 200 people. Without it, fitting takes milliseconds.
    pub forest: Option<ExtraTrees>,
    /// Whether to learn the experts' weights from the training rows. If not, or if everyone has one
    /// row, cautious fixed weights serve.
    pub calibrate: bool,
}

impl Default for TemplateMatcher {
    fn default() -> Self {
        let forest =
            ExtraTrees { trees: 128, features: Features::Count(24), ..ExtraTrees::default() };
        Self { constants: Vec::new(), occasion: None, forest: Some(forest), calibrate: true }
    }
}

/// A column that holds the logarithm of something fixed for a person, such as their stride.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ConstantColumn {
    /// The column's name.
    pub name: String,
    /// How far a value typically lies from its person's median, until the rows show otherwise.
    pub scatter: f64,
    /// How much its evidence counts, until calibration shows otherwise: 1 if it is independent of
    /// every other column, less if not.
    pub weight: f64,
}

impl ConstantColumn {
    /// A column that repeats to within 0.2%, and shares little with the others.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), scatter: 0.002, weight: 0.8 }
    }
}

impl Learner for TemplateMatcher {
    type Model = Templates;

    fn fit_with(&self, table: &Table, labels: &Labels, context: Context<'_>) -> Result<Templates> {
        labels.check_trainable(table)?;
        table.check_finite_or_missing()?;
        let in_range = |column: &ConstantColumn| {
            [column.scatter, column.weight].iter().all(|value| (0.0..f64::INFINITY).contains(value))
        };
        Error::check_setting(
            self.constants.iter().all(in_range),
            "constants",
            "of a finite scatter and weight, zero or more",
        )?;

        let (classes, people) = in_order_of_content(table, labels);
        let _progress = context.start("templates", 1);
        let (gallery, trials) = rayon::join(
            || Gallery::fit(self, table, &people, context.quiet().derive(0)),
            || rehearsal::trials(self, table, &people, context.quiet().derive(1)),
        );
        let gallery = gallery?;
        let calibration = gallery.prior().refined_by(&trials?);
        Ok(Templates {
            columns: table.columns(),
            class_count: labels.classes(),
            classes,
            gallery,
            calibration,
        })
    }
}

/// The classes that have rows, and those rows, in an order that owes nothing to their numbers.
fn in_order_of_content<'a>(table: &'a Table, labels: &Labels) -> (Vec<usize>, Vec<Vec<usize>>) {
    let mut people: Vec<_> = labels.rows_by_class().into_iter().enumerate().collect();
    people.retain(|(_, rows)| !rows.is_empty());
    // The low bits come first, so that neighbours in this order are not alike.
    let content = |&row: &usize| -> std::slice::Iter<'a, f64> { table.row(row).iter() };
    let key = |value: &f64| value.to_bits().reverse_bits();
    people.sort_by(|(_, a), (_, b)| {
        a.iter().flat_map(content).map(key).cmp(b.iter().flat_map(content).map(key))
    });
    people.into_iter().unzip()
}

/// At most `limit` of the items, evenly spread.
fn thinned<T>(items: &[T], limit: usize) -> impl ExactSizeIterator<Item = &T> + Clone {
    let count = items.len().min(limit);
    (0..count).map(move |place| &items[(2 * place + 1) * items.len() / (2 * count)])
}
