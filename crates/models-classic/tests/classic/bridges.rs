//! Our learners through linfa's traits, and linfa's and smartcore's through ours.

#[cfg(feature = "linfa")]
mod with_linfa {
    use fitprint_core::{Error, Learner, Model};
    use fitprint_models_classic::{
        Classifier,
        linfa::{AsLinfa, BridgeError, FromLinfa},
    };
    use linfa::prelude::{Dataset, Fit, Predict, ToConfusionMatrix};
    use ndarray::Array1;

    use crate::tables::{accuracy, blobs};

    #[test]
    fn every_classifier_answers_alike_through_linfa() {
        let (table, labels) = blobs(90, 3, 3, 1);
        let names = |classes: &[usize]| {
            classes.iter().map(|&class| ["a", "b", "c"][class]).collect::<Array1<_>>()
        };
        let dataset = Dataset::new(table.values().to_owned(), names(labels.as_slice()));
        for &classifier in Classifier::ALL {
            let directly =
                Learner::fit(&classifier, &table, &labels).unwrap().predict(&table).unwrap();
            let model = AsLinfa::new(classifier).fit(&dataset).unwrap();
            assert_eq!(model.predict(&dataset), names(&directly), "{classifier}");
        }
        let weighted = dataset.with_weights(Array1::ones(90));
        assert!(matches!(AsLinfa::new(Classifier::J48).fit(&weighted), Err(BridgeError::Weighted)));
    }

    #[test]
    fn linfa_cross_validates_our_learners_in_single_precision() {
        let (table, labels) = blobs(150, 3, 3, 1);
        let mut dataset = Dataset::new(
            table.values().mapv(|value| value as f32),
            Array1::from(labels.as_slice().to_vec()),
        );
        let learners = [Classifier::Logistic, Classifier::RandomForest].map(AsLinfa::new);
        let accuracies =
            dataset.cross_validate_single(5, &learners, |predicted: &Array1<usize>, truth| {
                Ok(predicted.confusion_matrix(truth)?.accuracy())
            });
        assert!(accuracies.unwrap().iter().all(|&accuracy| accuracy > 0.8));
    }

    #[test]
    fn linfa_s_cart_is_a_learner() {
        let ((table, labels), (new, truth)) = (blobs(300, 3, 3, 1), blobs(300, 3, 3, 2));
        let model =
            FromLinfa::new(linfa_trees::DecisionTree::params()).fit(&table, &labels).unwrap();
        assert!(accuracy(&model.probabilities(&new).unwrap(), &truth) > 0.8);
        assert!(matches!(model.predict(&blobs(3, 2, 3, 1).0), Err(Error::Length { .. })));

        let invalid =
            FromLinfa::new(linfa_trees::DecisionTree::params().min_impurity_decrease(-1.0));
        assert!(matches!(invalid.fit(&table, &labels), Err(Error::Learner(_))));
    }
}

#[cfg(feature = "smartcore")]
mod with_smartcore {
    use fitprint_core::{AnyLearner, Error, Labels, Learner, Model, Table};
    use fitprint_models_classic::smartcore::FromSmartcore;
    use ndarray::array;

    use crate::tables::{accuracy, blobs};

    #[test]
    fn its_forest_and_neighbours_learn_even_if_a_class_is_absent() {
        let skipping_one = |(table, labels): (Table, Labels)| {
            (
                table,
                Labels::from(labels.as_slice().iter().map(|class| class + 1).collect::<Vec<_>>()),
            )
        };
        let [(table, labels), (new, truth)] =
            [1, 2].map(|seed| skipping_one(blobs(200, 3, 3, seed)));
        let learners: [Box<dyn AnyLearner>; 2] = [
            Box::new(FromSmartcore::forest(Default::default())),
            Box::new(FromSmartcore::neighbours(Default::default())),
        ];
        for learner in learners {
            let model = learner.fit(&table, &labels).unwrap();
            assert!(accuracy(&model.probabilities(&new).unwrap(), &truth) > 0.8);
            assert_eq!(model.probabilities(&new.select(&[])).unwrap().dim(), (0, 4));
            let gappy = Table::from(array![[0.0, f64::NAN, 0.0]]);
            assert!(matches!(model.predict(&gappy), Err(Error::NotFinite { .. })));
        }
    }
}
