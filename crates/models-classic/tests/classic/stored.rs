//! Models that a release stored must open in every later one. Never make the file again.

use fitprint_core::{Model, Table};
use fitprint_models_classic::{Classifier, Fitted};
use ndarray::{Array2, array};

#[test]
fn models_of_the_first_release_still_give_their_answers() {
    let rows = Table::from(array![[1.0, 0.1], [-0.4, 0.9], [-0.6, -0.7]]);
    let lines = include_str!("models-0.1.jsonl").lines();
    assert_eq!(lines.clone().count(), 20);
    for line in lines {
        let (name, model, then): (Classifier, Fitted, Array2<f64>) =
            serde_json::from_str(line).unwrap();
        let change = (model.probabilities(&rows).unwrap() - then).abs().sum();
        assert!(change < 1e-6, "{name}: {change}");
    }
}
