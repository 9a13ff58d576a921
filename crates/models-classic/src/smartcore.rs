//! [smartcore](::smartcore)'s classifiers as learners. It needs the `smartcore` feature.
//!
//! ```
//! use fitprint_core::{Labels, Learner, Model, Table, ndarray::array};
//! use fitprint_models_classic::smartcore::FromSmartcore;
//! use smartcore::neighbors::knn_classifier::KNNClassifierParameters;
//!
//! let table = Table::from(array![[1.0], [2.0], [3.0], [9.0]]);
//! let learner = FromSmartcore::neighbours(KNNClassifierParameters::default().with_k(2));
//! let model = learner.fit(&table, &Labels::from(vec![0, 0, 1, 1]))?;
//! assert_eq!(model.probabilities(&Table::from(array![[2.4]]))?, array![[0.5, 0.5]]);
//! # Ok::<(), fitprint_core::Error>(())
//! ```

use fitprint_core::{Context, Error, Labels, Learner, Model, Result, Table};
use ndarray::Array2;
use smartcore::{
    api::{Predictor, SupervisedEstimator},
    ensemble::random_forest_classifier::{
        RandomForestClassifier, RandomForestClassifierParameters,
    },
    error::Failed,
    linalg::basic::matrix::DenseMatrix,
    metrics::distance::Distance,
    neighbors::knn_classifier::{KNNClassifier, KNNClassifierParameters},
};

use crate::{predict, training};

/// The records that a wrapped classifier must take.
pub type Records = DenseMatrix<f64>;

/// The labels that a wrapped classifier must take.
pub type Targets = Vec<u32>;

/// A model's probabilities for each record, if it has graded ones.
type Graded<M> = Option<fn(&M, &Records) -> Result<Vec<Vec<f64>>, Failed>>;

/// The parameters `P` of a smartcore classifier `M`, as a [`Learner`]. Any seed is among the parameters.
#[derive(Debug)]
pub struct FromSmartcore<M, P> {
    parameters: P,
    graded: Graded<M>,
}

impl<M: SupervisedEstimator<Records, Targets, P>, P> FromSmartcore<M, P> {
    /// Any classifier. The class that it predicts gets probability 1.
    pub fn new(parameters: P) -> Self {
        Self { parameters, graded: None }
    }
}

impl
    FromSmartcore<
        RandomForestClassifier<f64, u32, Records, Targets>,
        RandomForestClassifierParameters,
    >
{
    /// smartcore's random forest. The class that it predicts gets probability 1.
    pub fn forest(parameters: RandomForestClassifierParameters) -> Self {
        Self::new(parameters)
    }
}

impl<D: Distance<Vec<f64>>>
    FromSmartcore<KNNClassifier<f64, u32, Records, Targets, D>, KNNClassifierParameters<f64, D>>
{
    /// smartcore's nearest neighbours, on unscaled columns, with their shares of the vote.
    pub fn neighbours(parameters: KNNClassifierParameters<f64, D>) -> Self {
        Self { parameters, graded: Some(KNNClassifier::predict_proba) }
    }
}

impl<M, P> Learner for FromSmartcore<M, P>
where
    M: SupervisedEstimator<Records, Targets, P> + Send + Sync + 'static,
    P: Clone + Send + Sync,
{
    type Model = FromSmartcoreModel<M>;

    fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<Self::Model> {
        training::check_complete(table, labels)?;
        let (occurring, trained) = Labels::encode(labels.as_slice());
        let targets = occurring.as_slice().iter().map(|&class| class as u32).collect();
        let model =
            M::fit(&records(table)?, &targets, self.parameters.clone()).map_err(Error::learner)?;
        Ok(FromSmartcoreModel {
            model,
            graded: self.graded,
            columns: table.columns(),
            classes: labels.classes(),
            trained,
        })
    }
}

fn records(table: &Table) -> Result<Records> {
    let values = table.values().iter().copied().collect();
    DenseMatrix::new(table.rows(), table.columns(), values, false).map_err(Error::learner)
}

/// A fitted smartcore classifier, as a [`Model`].
#[derive(Debug)]
pub struct FromSmartcoreModel<M> {
    /// smartcore's model. It numbers only the classes that had training rows.
    pub model: M,
    graded: Graded<M>,
    columns: usize,
    classes: usize,
    trained: Vec<usize>,
}

impl<M: Predictor<Records, Targets> + Send + Sync> Model for FromSmartcoreModel<M> {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        predict::check_complete(table, self.columns)?;
        if table.rows() == 0 {
            return Ok(Array2::zeros((0, self.classes)));
        }
        let records = records(table)?;
        if let Some(graded) = self.graded {
            let shares = graded(&self.model, &records).map_err(Error::learner)?;
            return Ok(predict::by_row(table.rows(), self.classes, |row, weights| {
                self.trained
                    .iter()
                    .zip(&shares[row])
                    .for_each(|(&class, &share)| weights[class] = share);
            }));
        }
        let predicted = self.model.predict(&records).map_err(Error::learner)?;
        let predicted = Labels::new(
            predicted.into_iter().map(|class| class as usize).collect(),
            self.trained.len(),
        )?;
        Ok(predict::by_row(table.rows(), self.classes, |row, weights| {
            weights[self.trained[predicted[row]]] = 1.0;
        }))
    }
}
