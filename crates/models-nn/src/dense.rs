use fitprint_core::{Context, Error, Labels, Learner, Result, Table};

use crate::{EarlyStopping, Encoding, Length, Network, Training, trainer::Plan};

/// Fully connected layers with ReLUs, then a softmax.
///
/// The default is the network with which Kazlouski et al. infer a physical attribute from a day's
/// totals: 120 and 60 hidden units, with early stopping.
///
/// ```
/// use fitprint_core::{Labels, Learner, Model, Table, ndarray::{Array2, array}};
/// use fitprint_models_nn::Dense;
///
/// let calories = Table::from(Array2::from_shape_fn((200, 1), |(day, _)| 1_500.0 + 10.0 * day as f64));
/// let labels = Labels::from([[0; 100], [1; 100]].concat());
/// let network = Dense::default().fit(&calories, &labels)?;
/// assert_eq!(network.predict(&Table::from(array![[1_800.0], [3_100.0]]))?, [0, 1]);
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Dense {
    /// The width of each hidden layer.
    pub hidden: Vec<usize>,
    /// How columns become inputs.
    pub encoding: Encoding,
    /// How the weights are found.
    pub training: Training,
}

impl Default for Dense {
    fn default() -> Self {
        // With more patience it learns its training people by heart, and does worse on strangers.
        let patience = Length::AtLeast { epochs: 2, steps: 100 };
        let early_stopping = Some(EarlyStopping { one_in: 10, patience });
        let training = Training { early_stopping, ..Training::published(Length::Epochs(300)) };
        Self { hidden: vec![120, 60], encoding: Encoding::Standard, training }
    }
}

impl Learner for Dense {
    type Model = Network;

    fn fit_with(&self, table: &Table, labels: &Labels, context: Context<'_>) -> Result<Network> {
        let Self { ref hidden, encoding, training } = *self;
        Error::check_setting(!hidden.contains(&0), "hidden", "widths of 1 or more")?;
        Plan { units: None, dropout: 0.0, hidden, encoding, training }.fit(table, labels, context)
    }
}
