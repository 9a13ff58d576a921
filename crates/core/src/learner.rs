use ndarray::Array2;

use crate::{Context, Labels, Result, Table, stats};

/// The settings of a classification algorithm. Its `Default` is the published setting.
///
/// Whatever a learner learns, scaling included, it learns in `fit`, so that cross-validation
/// keeps it inside the training fold.
///
/// ```
/// use fitprint_core::ndarray::{Array2, array};
/// use fitprint_core::{Context, Labels, Learner, Model, Result, Table};
///
/// /// Always answers with the classes' shares of the training rows.
/// struct Prior;
/// struct Shares(Vec<f64>);
///
/// impl Learner for Prior {
///     type Model = Shares;
///
///     fn fit_with(&self, table: &Table, labels: &Labels, _: Context<'_>) -> Result<Shares> {
///         labels.check_trainable(table)?;
///         Ok(Shares(labels.counts().iter().map(|&n| n as f64 / labels.len() as f64).collect()))
///     }
/// }
///
/// impl Model for Shares {
///     fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
///         Ok(Array2::from_shape_fn((table.rows(), self.0.len()), |(_, class)| self.0[class]))
///     }
/// }
///
/// let table = Table::from(array![[0.0], [1.0], [2.0]]);
/// let model = Prior.fit(&table, &Labels::from(vec![0, 1, 1]))?;
/// assert_eq!(model.predict(&table)?, [1, 1, 1]);
/// # Ok::<(), fitprint_core::Error>(())
/// ```
pub trait Learner: Send + Sync {
    /// What fitting gives.
    type Model: Model + 'static;

    /// Fits a model, with the context's seed and reporting to its observer.
    ///
    /// # Errors
    /// If the settings are out of range, or the learner cannot use the table or the labels.
    fn fit_with(&self, table: &Table, labels: &Labels, context: Context<'_>)
    -> Result<Self::Model>;

    /// Fits a model with the default seed.
    ///
    /// # Errors
    /// As [`fit_with`](Self::fit_with).
    fn fit(&self, table: &Table, labels: &Labels) -> Result<Self::Model> {
        self.fit_with(table, labels, Context::default())
    }
}

/// A fitted classifier. It never changes, and those of the fitprint crates are serialisable.
pub trait Model: Send + Sync {
    /// The probability of each class (column) for each row. Each row sums to 1.
    ///
    /// # Errors
    /// If the table has other columns than in training, or a value that the model cannot use.
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>>;

    /// The likeliest class for each row; of equally likely ones, the first.
    ///
    /// # Errors
    /// As [`probabilities`](Self::probabilities).
    fn predict(&self, table: &Table) -> Result<Vec<usize>> {
        let probabilities = self.probabilities(table)?;
        Ok(probabilities
            .rows()
            .into_iter()
            .map(|row| stats::arg_max(row.iter().copied()))
            .collect())
    }
}

/// The object-safe twin of [`Learner`], so that different learners can stand in one list.
///
/// Every learner is one, and a `Box<dyn AnyLearner>` is a learner again.
pub trait AnyLearner: Send + Sync {
    /// Fits a model and boxes it.
    ///
    /// # Errors
    /// As [`Learner::fit_with`].
    fn fit_boxed(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<Box<dyn Model>>;
}

impl<L: Learner> AnyLearner for L {
    fn fit_boxed(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<Box<dyn Model>> {
        Ok(Box::new(self.fit_with(table, labels, context)?))
    }
}

impl Learner for Box<dyn AnyLearner> {
    type Model = Box<dyn Model>;

    fn fit_with(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<Self::Model> {
        (**self).fit_boxed(table, labels, context)
    }
}

impl<L: Learner> Learner for &L {
    type Model = L::Model;

    fn fit_with(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<Self::Model> {
        (**self).fit_with(table, labels, context)
    }
}

impl Model for Box<dyn Model> {
    fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
        (**self).probabilities(table)
    }

    fn predict(&self, table: &Table) -> Result<Vec<usize>> {
        (**self).predict(table)
    }
}
