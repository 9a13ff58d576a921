use fitprint_core::{Learner, Model, Sequence, Table};
use fitprint_models_nn::{Dense, Error, Lstm, Network};
use ndarray::array;
use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use crate::{brief_lstm, days};

fn fitted(learner: impl Learner<Model = Network>) -> Network {
    let (table, labels) = days(30, 1);
    learner.fit(&table, &labels).unwrap()
}

/// A stored LSTM whose tensors were changed.
fn load_changed<'a>(
    bytes: &'a [u8],
    change: impl FnOnce(&mut Vec<(String, TensorView<'a>)>),
) -> Error {
    let mut tensors = SafeTensors::deserialize(bytes).unwrap().tensors();
    change(&mut tensors);
    let metadata = SafeTensors::read_metadata(bytes).unwrap().1.metadata().clone();
    Network::from_safetensors(&safetensors::serialize(tensors, metadata).unwrap()).unwrap_err()
}

#[test]
fn a_network_comes_back_whole_from_a_file_and_from_serde() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("network.safetensors");
    for network in [fitted(brief_lstm()), fitted(Dense::default())] {
        network.save(&path).unwrap();
        assert_eq!(Network::load(&path).unwrap(), network);
        let json = serde_json::to_string(&network).unwrap();
        assert_eq!(serde_json::from_str::<Network>(&json).unwrap(), network);
    }
    let absent = Network::load(folder.path().join("absent")).unwrap_err();
    assert!(absent.to_string().contains("absent"), "{absent}");
}

/// What a release stored must open in every later one. Never make the file again.
#[test]
fn a_network_of_the_first_release_still_gives_its_answers() {
    let network = Network::from_safetensors(include_bytes!("lstm-v1.safetensors")).unwrap();
    let row = Table::from(array![[1.0, 0.1]]).with_sequence(Sequence { steps: 2, channels: 1 });
    let change = network.probabilities(&row.unwrap()).unwrap() - array![0.34485, 0.36800, 0.28715];
    assert!(change.abs().sum() < 1e-4, "{change}");
}

#[test]
fn weights_of_another_shape_are_named() {
    let bytes = fitted(brief_lstm()).to_safetensors();
    let wider = fitted(Lstm { units: 21, ..brief_lstm() }).to_safetensors();
    let error =
        load_changed(&bytes, |all| *all = SafeTensors::deserialize(&wider).unwrap().tensors());
    assert_eq!(
        error.to_string(),
        "the tensor `lstm.kernel` has the shape [36, 84], but the network needs [35, 80]"
    );
}

#[test]
fn damaged_or_foreign_files_are_refused() {
    let bytes = fitted(brief_lstm()).to_safetensors();
    let missing = load_changed(&bytes, |all| all.retain(|(name, _)| name != "dense0.bias"));
    assert!(missing.to_string().contains("dense0.bias"), "{missing}");

    let nan = f32::NAN.to_le_bytes().repeat(3);
    let not_finite = load_changed(&bytes, |all| {
        all.retain(|(name, _)| name != "dense0.bias");
        all.push(("dense0.bias".into(), TensorView::new(Dtype::F32, vec![3], &nan).unwrap()));
    });
    assert!(matches!(not_finite, Error::Values { name } if name == "dense0.bias"));

    let bare = safetensors::serialize(SafeTensors::deserialize(&bytes).unwrap().tensors(), None);
    assert!(matches!(Network::from_safetensors(&bare.unwrap()), Err(Error::Description { .. })));
    let cut = Network::from_safetensors(&bytes[..bytes.len() - 1]);
    assert!(matches!(cut, Err(Error::Safetensors(_))));
}
