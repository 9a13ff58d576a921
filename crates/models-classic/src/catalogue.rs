//! The classifiers of Khan et al. (2020), Table 2, by name.

use std::{fmt, str::FromStr};

use fitprint_core::{Context, Error, Labels, Learner, Model, Result, Table};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

/// Defines [`Classifier`] and [`Fitted`] from one list of learners and their names.
macro_rules! catalogue {
    ($($learner:ident $name:literal,)*) => {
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
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Classifier {
            $(
                #[doc = concat!("`", $name, "`: [`", stringify!($learner), "`](crate::", stringify!($learner), ").")]
                #[serde(rename = $name)]
                $learner,
            )*
        }

        /// The model of any [`Classifier`], so that one type can be stored and loaded for all.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub enum Fitted {
            $(
                #[doc = concat!("The model of `", $name, "`.")]
                #[serde(rename = $name)]
                $learner(<crate::$learner as Learner>::Model),
            )*
        }

        impl Classifier {
            /// All twenty, in the order of the paper's table.
            pub const ALL: &[Self] = &[$(Self::$learner),*];

            /// Its name, such as `random-forest`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$learner => $name,)*
                }
            }
        }

        impl Learner for Classifier {
            type Model = Fitted;

            fn fit_with(&self, table: &Table, labels: &Labels, context: Context<'_>) -> Result<Fitted> {
                match self {
                    $(Self::$learner => {
                        let learner: crate::$learner = Default::default();
                        learner.fit_with(table, labels, context).map(Fitted::$learner)
                    })*
                }
            }
        }

        impl Model for Fitted {
            fn probabilities(&self, table: &Table) -> Result<Array2<f64>> {
                match self {
                    $(Self::$learner(model) => model.probabilities(table),)*
                }
            }
        }
    };
}

catalogue! {
    RandomForest "random-forest",
    ViaRegression "via-regression",
    Lmt "lmt",
    J48 "j48",
    RepTree "rep-tree",
    LogitBoost "logit-boost",
    Part "part",
    IterativeOptimizer "iterative-optimizer",
    RandomTree "random-tree",
    DecisionTable "decision-table",
    Mlp "mlp",
    JRip "jrip",
    SimpleLogistic "simple-logistic",
    Logistic "logistic",
    LinearSvm "linear-svm",
    IBk "ibk",
    KStar "kstar",
    BayesNet "bayes-net",
    Smo "smo",
    NaiveBayes "naive-bayes",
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
