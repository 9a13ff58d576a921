//! A network as safetensors: `<layer>.kernel` and `<layer>.bias` for each layer, and everything
//! else as JSON in the metadata.

use std::{collections::HashMap, fs, path::Path};

use ndarray::{Array1, Array2};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use crate::{
    Engine, Error, Network, Result,
    network::Description,
    weights::{Layer, Weights},
};

/// The one metadata key, which also names the layout's version.
const KEY: &str = "fitprint.network.v1";

impl Network {
    /// The network as the contents of a safetensors file.
    pub fn to_safetensors(&self) -> Vec<u8> {
        self.write_with(|tensors, metadata| safetensors::serialize(tensors, metadata))
            .expect("a network's tensors are well formed")
    }

    /// Reads what [`to_safetensors`](Self::to_safetensors) gave.
    ///
    /// # Errors
    /// If the bytes are not safetensors or describe no network, or a tensor is missing, has
    /// another shape or holds anything but finite floats.
    pub fn from_safetensors(bytes: &[u8]) -> Result<Self> {
        let (_, header) = SafeTensors::read_metadata(bytes)?;
        let description = read_description(header.metadata().as_ref())
            .map_err(|reason| Error::Description { reason })?;
        let tensors = SafeTensors::deserialize(bytes)?;
        let layer = |(name, [inputs, outputs]): (String, [usize; 2])| {
            let kernel = read_tensor(&tensors, format!("{name}.kernel"), &[inputs, outputs])?;
            let bias = read_tensor(&tensors, format!("{name}.bias"), &[outputs])?;
            let kernel = Array2::from_shape_vec((inputs, outputs), kernel).expect("it was checked");
            Ok(Layer { kernel, bias: Array1::from(bias) })
        };
        let layers = description.architecture().layers().map(layer).collect::<Result<_>>()?;
        Ok(Self { description, weights: Weights { layers }, engine: Engine::default() })
    }

    /// Writes a safetensors file.
    ///
    /// # Errors
    /// [`Error::File`] if it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.write_with(|tensors, metadata| safetensors::serialize_to_file(tensors, metadata, path))
            .map_err(|cause| Error::File { path: path.into(), cause: cause.into() })
    }

    /// Reads what [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// [`Error::File`] if it cannot be read, or as [`from_safetensors`](Self::from_safetensors).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes =
            fs::read(path).map_err(|it| Error::File { path: path.into(), cause: it.into() });
        Self::from_safetensors(&bytes?)
    }

    fn write_with<T>(
        &self,
        write: impl FnOnce(Vec<(String, TensorView<'_>)>, Option<Metadata>) -> Written<T>,
    ) -> Written<T> {
        let bytes = |tensor: &[f32]| tensor.iter().flat_map(|it| it.to_le_bytes()).collect();
        let contents: Vec<Vec<u8>> = self.weights.tensors().map(bytes).collect();
        let architecture = self.description.architecture();
        let headers = architecture.layers().flat_map(|(name, shape)| {
            [(format!("{name}.kernel"), shape.to_vec()), (format!("{name}.bias"), vec![shape[1]])]
        });
        let tensors = headers
            .zip(&contents)
            .map(|((name, shape), bytes)| Ok((name, TensorView::new(Dtype::F32, shape, bytes)?)));
        let json = serde_json::to_string(&self.description).expect("a description is plain data");
        write(tensors.collect::<Written<_>>()?, Some([(KEY.into(), json)].into()))
    }
}

type Metadata = HashMap<String, String>;
type Written<T> = Result<T, safetensors::SafeTensorError>;

fn read_description(metadata: Option<&Metadata>) -> Result<Description, String> {
    let json = metadata.and_then(|it| it.get(KEY)).ok_or(format!("the metadata has no `{KEY}`"))?;
    let description: Description = serde_json::from_str(json).map_err(|it| it.to_string())?;
    let Description { encoder, units, hidden, classes, .. } = &description;
    let consistent =
        units.iter().chain(hidden).chain([classes]).all(|size| (1..1 << 28).contains(size))
            && encoder.is_consistent()
            && encoder.layout().0.is_some() == units.is_some();
    if consistent { Ok(description) } else { Err("the sizes in the metadata disagree".into()) }
}

fn read_tensor(tensors: &SafeTensors<'_>, name: String, shape: &[usize]) -> Result<Vec<f32>> {
    let tensor = tensors.tensor(&name)?;
    if tensor.shape() != shape {
        return Err(Error::Shape { name, expected: shape.into(), found: tensor.shape().into() });
    }
    let values =
        Vec::from_iter(tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes));
    let valid = tensor.dtype() == Dtype::F32 && values.iter().all(|value| value.is_finite());
    if valid { Ok(values) } else { Err(Error::Values { name }) }
}

impl From<Network> for Vec<u8> {
    fn from(network: Network) -> Self {
        network.to_safetensors()
    }
}

impl TryFrom<Vec<u8>> for Network {
    type Error = Error;

    fn try_from(bytes: Vec<u8>) -> Result<Self> {
        Self::from_safetensors(&bytes)
    }
}
