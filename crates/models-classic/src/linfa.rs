//! A bridge to [linfa](::linfa), both ways. It needs the `linfa` feature.
//!
//! ```
//! use fitprint_models_classic::{J48, linfa::AsLinfa};
//! use linfa::prelude::*;
//! use ndarray::array;
//!
//! let steps = array![[3_100.0], [3_400.0], [9_800.0], [10_500.0]];
//! let days = Dataset::new(steps, array!["rest", "rest", "run", "run"]);
//! let model = AsLinfa::new(J48::default()).fit(&days)?;
//! assert_eq!(model.predict(&array![[12_000.0]]), array!["run"]);
//! # Ok::<(), fitprint_models_classic::linfa::BridgeError>(())
//! ```

use std::marker::PhantomData;

use fitprint_core::{Context, Error, Labels, Learner, Model, Result, Seed, Table};
use linfa::{
    DatasetBase, Float, Label,
    dataset::AsSingleTargets,
    traits::{Fit, PredictInplace},
};
use ndarray::{Array1, Array2, ArrayBase, Data, Ix2};
use serde::{Deserialize, Serialize};

use crate::{predict, training};

/// Why a learner could not be fitted through linfa's traits.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BridgeError {
    /// The learner refused its settings or the data.
    #[error(transparent)]
    Learner(#[from] Error),
    /// One of linfa's own steps failed, such as scoring a fold.
    #[error(transparent)]
    Linfa(#[from] linfa::Error),
    /// The dataset weighs its rows, which our learners would ignore.
    #[error("these learners cannot weigh rows; drop the dataset's weights, or repeat rows instead")]
    Weighted,
}

/// Any [`Learner`], as linfa's [`Fit`].
#[derive(Debug, Clone, Copy)]
pub struct AsLinfa<L> {
    /// The learner and its settings.
    pub learner: L,
    /// The seed for its draws.
    pub seed: Seed,
}

impl<L: Learner> AsLinfa<L> {
    /// The learner, with the default seed.
    pub fn new(learner: L) -> Self {
        Self { learner, seed: Seed::default() }
    }
}

impl<L, D, T> Fit<ArrayBase<D, Ix2>, T, BridgeError> for AsLinfa<L>
where
    L: Learner,
    D: Data<Elem: Float>,
    T: AsSingleTargets<Elem: Label>,
{
    type Object = AsLinfaModel<L::Model, T::Elem>;

    fn fit(
        &self,
        dataset: &DatasetBase<ArrayBase<D, Ix2>, T>,
    ) -> Result<Self::Object, BridgeError> {
        if dataset.weights().is_some() {
            return Err(BridgeError::Weighted);
        }
        let (labels, classes) = Labels::encode(&dataset.targets().as_single_targets().to_vec());
        let model = self.learner.fit_with(
            &table(dataset.records()),
            &labels,
            Context::seeded(self.seed),
        )?;
        Ok(AsLinfaModel { model, classes })
    }
}

fn table(records: &ArrayBase<impl Data<Elem: Float>, Ix2>) -> Table {
    fn widen(value: impl Float) -> f64 {
        value.to_f64().unwrap_or(f64::NAN)
    }
    records.mapv(widen).into()
}

/// One of our models, answering in the labels of a linfa dataset.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AsLinfaModel<M, C> {
    /// The fitted model.
    pub model: M,
    /// The label of each of its classes, ascending.
    pub classes: Vec<C>,
}

impl<M: Model, C> AsLinfaModel<M, C> {
    /// The probability of each of the [`classes`](Self::classes) for each record.
    ///
    /// # Errors
    /// As [`Model::probabilities`].
    pub fn probabilities(
        &self,
        records: &ArrayBase<impl Data<Elem: Float>, Ix2>,
    ) -> Result<Array2<f64>> {
        self.model.probabilities(&table(records))
    }
}

/// linfa's prediction cannot return an error, so this panics where
/// [`probabilities`](AsLinfaModel::probabilities) would fail, as linfa's own models do.
impl<M: Model, C: Label, D: Data<Elem: Float>> PredictInplace<ArrayBase<D, Ix2>, Array1<C>>
    for AsLinfaModel<M, C>
{
    fn predict_inplace(&self, records: &ArrayBase<D, Ix2>, targets: &mut Array1<C>) {
        let predicted =
            self.model.predict(&table(records)).unwrap_or_else(|error| panic!("{error}"));
        *targets = predicted.into_iter().map(|class| self.classes[class].clone()).collect();
    }

    fn default_target(&self, records: &ArrayBase<D, Ix2>) -> Array1<C> {
        Array1::default(records.nrows())
    }
}

/// The parameters of any linfa classifier, such as `linfa_trees::DecisionTree::params()`, as a [`Learner`].
///
/// linfa's traits give no probabilities and take no seed, so the predicted class gets probability
/// 1, and the result is as repeatable as the classifier is.
#[derive(Debug, Clone, Copy)]
pub struct FromLinfa<P, E> {
    parameters: P,
    error: PhantomData<fn() -> E>,
}

impl<P: Fit<Array2<f64>, Array1<usize>, E>, E: std::error::Error + From<linfa::Error>>
    FromLinfa<P, E>
{
    /// Wraps the parameters.
    pub fn new(parameters: P) -> Self {
        Self { parameters, error: PhantomData }
    }
}

impl<P, E> Learner for FromLinfa<P, E>
where
    P: Fit<Array2<f64>, Array1<usize>, E> + Send + Sync,
    P::Object: PredictInplace<Array2<f64>, Array1<usize>> + Send + Sync + 'static,
    E: std::error::Error + From<linfa::Error> + Send + Sync + 'static,
{
    type Model = FromLinfaModel<P::Object>;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<Self::Model> {
        training::check_complete(table, labels)?;
        let dataset =
            DatasetBase::new(table.values().to_owned(), Array1::from(labels.as_slice().to_vec()));
        let model = self.parameters.fit(&dataset).map_err(Error::learner)?;
        Ok(FromLinfaModel { model, columns: table.columns(), classes: labels.classes() })
    }
}

/// A fitted linfa classifier, as a [`Model`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FromLinfaModel<M> {
    /// linfa's model.
    pub model: M,
    columns: usize,
    classes: usize,
}

impl<M: PredictInplace<Array2<f64>, Array1<usize>> + Send + Sync> Model for FromLinfaModel<M> {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.columns)?;
        let records = table.values().to_owned();
        let mut predicted = self.model.default_target(&records);
        self.model.predict_inplace(&records, &mut predicted);
        let predicted = Labels::new(predicted.to_vec(), self.classes)?;
        Ok(predict::by_row(table.rows(), self.classes, |row, weights| {
            weights[predicted[row]] = 1.0;
        }))
    }
}
