use fitprint_core::{Channel, Cohort, Series};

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
    /// Nobody has a channel that the attack needs.
    #[error("the {data} data has no {channel}")]
    MissingChannel {
        /// Which of the attack's inputs lacks it.
        data: &'static str,
        /// The channel.
        channel: Channel,
    },
    /// The routine attack found no channel to use by default.
    #[error(
        "most people have no calories, heart rate, distance or steps by the hour; choose other channels, or use `link` for daily totals"
    )]
    NoHourlyChannel,
    /// One answer to a question has nobody to be learned from.
    #[error("no training person is known to be {class}; add such people, or drop the question")]
    NoTrainingPeople {
        /// The answer, such as `female`.
        class: String,
    },
    /// A question's answers cannot be scored.
    #[error("no test person's {question} is known; add their profiles, or drop the question")]
    NoTestPeople {
        /// The question.
        question: crate::attribute::Question,
    },
    /// A release's key names an id that its data does not have.
    #[error("the key names `{id}`, which the {lacking} lacks; is it the key of another release?")]
    WrongKey {
        /// The first such id.
        id: fitprint_core::PersonId,
        /// `original` or `release`.
        lacking: &'static str,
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

impl Error {
    /// Checks that somebody has each of the channels.
    pub(crate) fn check_channels(
        data: &'static str,
        cohort: &Cohort<Series>,
        channels: &[Channel],
    ) -> Result<()> {
        let nobody_has =
            |&&channel: &&Channel| cohort.values().iter().all(|it| it.column(channel).is_none());
        channels
            .iter()
            .find(nobody_has)
            .map_or(Ok(()), |&channel| Err(Self::MissingChannel { data, channel }))
    }
}

fn list(channels: &[Channel]) -> String {
    if channels.is_empty() {
        return "no samples".to_owned();
    }
    channels.iter().map(|channel| channel.name()).collect::<Vec<_>>().join(", ")
}
