/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a network could not be trained, applied or loaded.
///
/// `fit` and `predict` return it inside [`fitprint_core::Error::Learner`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The LSTM was given a table without a sequence layout.
    #[error("the LSTM reads sequences, but the table has none; see `Table::with_sequence`")]
    NoSequence,
    /// A column is not the one that stood in its place in training.
    #[error("the network was trained with `{expected}` as column {place}, but found `{found}`")]
    Column {
        /// The column's place, from 0.
        place: usize,
        /// Its name in training.
        expected: String,
        /// Its name now.
        found: String,
    },
    /// Training diverged.
    #[error("the loss or its gradient is not finite in epoch {epoch}; lower the learning rate")]
    NonFiniteLoss {
        /// The epoch, from 1.
        epoch: usize,
    },
    /// A row makes the network overflow.
    #[error("row {row} is too far outside the training range to be scored")]
    NonFiniteScore {
        /// The row, from 0.
        row: usize,
    },
    /// A stored tensor does not fit the network that is described beside it.
    #[error("the tensor `{name}` has the shape {found:?}, but the network needs {expected:?}")]
    Shape {
        /// The tensor's name.
        name: String,
        /// The shape that it should have.
        expected: Vec<usize>,
        /// The shape that it has.
        found: Vec<usize>,
    },
    /// A stored tensor is of another type than `F32`, or holds NaN or an infinity.
    #[error("the tensor `{name}` must hold finite 32-bit floats")]
    Values {
        /// The tensor's name.
        name: String,
    },
    /// The safetensors metadata does not describe a network.
    #[error("these tensors are not a fitprint network: {reason}")]
    Description {
        /// What is wrong with it.
        reason: String,
    },
    /// The bytes are not safetensors, or lack a tensor.
    #[error("cannot read the safetensors: {0}")]
    Safetensors(#[from] safetensors::SafeTensorError),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: std::path::PathBuf,
        /// What went wrong.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// libtorch failed, as when a GPU is out of memory.
    #[cfg(feature = "tch")]
    #[error("libtorch: {0}")]
    Torch(#[from] tch::TchError),
}

impl From<Error> for fitprint_core::Error {
    fn from(error: Error) -> Self {
        Self::learner(error)
    }
}
