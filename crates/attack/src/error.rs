use fitprint_core::Channel;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an attack could not be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The known days and the release measure different things.
    #[error("no channel in common: the known data has {}, and the release has {}", list(.known), list(.release))]
    NoSharedChannel {
        /// The channels of the known days.
        known: Vec<Channel>,
        /// The channels of the release.
        release: Vec<Channel>,
    },
    /// Recordings could not be put on a grid.
    #[error(transparent)]
    Resample(#[from] fitprint_resample::Error),
    /// Windows could not be described.
    #[error(transparent)]
    Features(#[from] fitprint_features::Error),
    /// There is too little data, a setting is out of range, or a learner failed.
    #[error(transparent)]
    Core(#[from] fitprint_core::Error),
}

fn list(channels: &[Channel]) -> String {
    if channels.is_empty() {
        return "no samples".to_owned();
    }
    channels.iter().map(|channel| channel.name()).collect::<Vec<_>>().join(", ")
}
