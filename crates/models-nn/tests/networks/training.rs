use std::sync::Mutex;

use fitprint_core::{Context, Labels, Learner, Model, Seed, Table};
use fitprint_models_nn::{Dense, EarlyStopping, Error, Length, Lstm};
use ndarray::Array2;
use rand::RngExt;

use crate::{brief_lstm, cause, days};

fn accuracy(model: &impl Model, (table, labels): &(Table, Labels)) -> f64 {
    let predicted = model.predict(table).unwrap();
    let right = predicted.iter().zip(labels.as_slice()).filter(|(a, b)| a == b).count();
    right as f64 / labels.len() as f64
}

/// Points in a square, by whether their coordinates have the same sign. No line separates them.
fn quadrants(rows: usize, seed: u64) -> (Table, Labels) {
    let mut generator = Seed(seed).generator();
    let points = Array2::from_shape_simple_fn((rows, 2), || generator.random_range(-500.0..500.0));
    let same = points.rows().into_iter().map(|point| usize::from(point[0] * point[1] > 0.0));
    (Table::from(points.clone()), Labels::from(Vec::from_iter(same)))
}

#[test]
fn the_dense_network_learns_a_boundary_that_is_not_a_line() {
    let (table, labels) = quadrants(400, 1);
    assert!(accuracy(&Dense::default().fit(&table, &labels).unwrap(), &quadrants(400, 2)) > 0.95);
}

#[test]
fn the_lstm_remembers_a_small_difference_in_the_first_steps() {
    let (table, labels) = days(300, 1);
    let network = Lstm { units: 64, ..Lstm::default() }.fit(&table, &labels).unwrap();
    assert!(accuracy(&network, &days(300, 2)) > 0.95);
    assert_eq!(network.history().len(), 24, "120 steps, at 5 batches a pass");
}

#[test]
fn one_seed_gives_the_same_bytes_at_any_thread_count() {
    let (table, labels) = days(150, 1);
    let bytes = |threads, seed: u64| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let fit = || brief_lstm().fit_with(&table, &labels, Context::seeded(seed));
        pool.install(fit).unwrap().to_safetensors()
    };
    assert_eq!(bytes(1, 7), bytes(3, 7));
    assert_ne!(bytes(1, 7), bytes(1, 8));
}

#[test]
fn early_stopping_waits_out_its_patience_and_keeps_the_best_epoch() {
    let ((table, _), (_, noise)) = (quadrants(120, 1), quadrants(120, 2));
    let mut dense = Dense::default();
    dense.training.early_stopping = Some(EarlyStopping { one_in: 3, patience: Length::Epochs(4) });
    let stopped = dense.fit(&table, &noise).unwrap();
    let gains = stopped.history().iter().map(|epoch| -f64::from(epoch.validation_loss.unwrap()));
    let best = fitprint_core::stats::arg_max(gains) + 1;
    assert_eq!(stopped.history().len(), best + 4);

    dense.training.length = Length::Epochs(best);
    let cut_short = dense.fit(&table, &noise).unwrap();
    assert_eq!(stopped.probabilities(&table).unwrap(), cut_short.probabilities(&table).unwrap());
}

#[test]
fn a_tiny_table_is_learned_and_a_class_s_only_row_is_not_held_out() {
    let table = Table::from(Array2::from_shape_fn((21, 1), |(row, _)| row.div_ceil(10) as f64));
    let labels = Labels::from(Vec::from_iter((0..21usize).map(|row| row.div_ceil(10))));
    assert_eq!(accuracy(&Dense::default().fit(&table, &labels).unwrap(), &(table, labels)), 1.0);
}

#[test]
fn each_epoch_is_reported() {
    let ((table, labels), heard) = (days(30, 1), Mutex::new(Vec::new()));
    let observer = |_: &str, done, total| heard.lock().unwrap().push((done, total));
    brief_lstm().fit_with(&table, &labels, Context::default().observed_by(&observer)).unwrap();
    assert_eq!(heard.into_inner().unwrap(), [(0, 2), (1, 2), (2, 2)]);
}

#[test]
fn divergence_is_an_error_that_names_the_epoch() {
    let ((table, labels), mut dense) = (quadrants(200, 1), Dense::default());
    dense.training.learning_rate = 1e30;
    let error = cause(dense.fit(&table, &labels).unwrap_err());
    assert!(matches!(error, Error::NonFiniteLoss { epoch: 1 }), "{error}");
}

#[test]
fn unusable_tables_and_settings_are_refused_by_name() {
    let (points, labels) = quadrants(40, 1);
    assert!(matches!(cause(brief_lstm().fit(&points, &labels).unwrap_err()), Error::NoSequence));
    let all_dropped = Lstm { dropout: 1.0, ..brief_lstm() }.fit(&points, &labels);
    assert!(all_dropped.unwrap_err().to_string().contains("`dropout`"));

    let network = Dense::default().fit(&points, &labels).unwrap();
    let swapped = Table::new(["x1", "x0"], points.values().to_owned()).unwrap();
    assert!(matches!(
        cause(network.predict(&swapped).unwrap_err()),
        Error::Column { place: 0, .. }
    ));
    let far = Table::from(ndarray::array![[0.0, 0.0], [1e300, 0.0]]);
    assert!(matches!(cause(network.predict(&far).unwrap_err()), Error::NonFiniteScore { row: 1 }));
    assert!(network.predict(&points.select(&[])).unwrap().is_empty());
}

#[cfg(feature = "tch")]
#[test]
fn one_seed_trains_the_same_network_on_either_engine() {
    use fitprint_models_nn::Engine;

    let ((table, labels), mut lstm) = (days(150, 1), brief_lstm());
    let plain = lstm.fit(&table, &labels).unwrap();
    lstm.training.engine = Engine::Torch;
    let torch = lstm.fit(&table, &labels).unwrap();
    let expected = plain.probabilities(&table).unwrap();
    for network in [torch.clone().on(Engine::Plain), torch, plain.on(Engine::Torch)] {
        let gaps = network.probabilities(&table).unwrap() - &expected;
        assert!(gaps.iter().all(|gap| gap.abs() < 1e-4));
    }
}
