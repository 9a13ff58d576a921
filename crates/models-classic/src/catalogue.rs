//! The classifiers of Khan et al. (2020), Table 2, by name.

use std::{fmt, str::FromStr};

use fitprint_core::{AnyLearner, Context, Error, Labels, Learner, Model, Result, Table};

/// One of the classifiers that Khan et al. compare, with WEKA's default settings.
///
/// ```
/// use fitprint_core::{Labels, Learner, Model, Table, ndarray::array};
/// use fitprint_models_classic::Classifier;
///
/// let table = Table::from(array![[1.0], [2.0], [3.0], [7.0], [8.0], [9.0]]);
/// let labels = Labels::from(vec![0, 0, 0, 1, 1, 1]);
/// for classifier in Classifier::ALL {
///     println!("{classifier}: {:?}", classifier.fit(&table, &labels)?.predict(&table)?);
/// }
/// assert_eq!("random-forest".parse::<Classifier>()?, Classifier::RandomForest);
/// # Ok::<(), fitprint_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Classifier {
    /// [`RandomForest`](crate::RandomForest).
    RandomForest,
    /// [`RandomTree`](crate::RandomTree).
    RandomTree,
}

impl Classifier {
    /// All of them, in the order of the paper's table.
    pub const ALL: &[Self] = &[Self::RandomForest, Self::RandomTree];

    /// Its name, such as `random-forest`.
    pub fn name(self) -> &'static str {
        match self {
            Self::RandomForest => "random-forest",
            Self::RandomTree => "random-tree",
        }
    }
}

impl Learner for Classifier {
    type Model = Box<dyn Model>;

    fn fit_with(
        &self,
        table: &Table,
        labels: &Labels,
        context: Context<'_>,
    ) -> Result<Self::Model> {
        match self {
            Self::RandomForest => crate::RandomForest::default().fit_boxed(table, labels, context),
            Self::RandomTree => crate::RandomTree::default().fit_boxed(table, labels, context),
        }
    }
}

impl fmt::Display for Classifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Classifier {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|classifier| classifier.name() == text);
        let expected = "a classifier's name, such as `random-forest`";
        found.copied().ok_or_else(|| Error::Parse { text: text.to_owned(), expected })
    }
}
