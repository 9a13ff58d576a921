use crate::Channel;

impl Channel {
    /// The stages of a tracker that tells only three apart, as in Khan et al. (2020).
    pub const THREE_STAGES: [Self; 3] = [Self::SleepLight, Self::SleepDeep, Self::SleepAwake];

    /// Which of the [`THREE_STAGES`](Self::THREE_STAGES) a sleep channel counts as.
    ///
    /// Sleep that is not known to be deep is light: REM, and Fitbit's classic "asleep". Its
    /// classic "restless" is awake.
    pub const fn of_three_stages(self) -> Option<Self> {
        match self {
            Self::SleepLight | Self::SleepRem | Self::SleepUnstaged => Some(Self::SleepLight),
            Self::SleepDeep => Some(Self::SleepDeep),
            Self::SleepAwake | Self::SleepRestless => Some(Self::SleepAwake),
            Self::Steps | Self::Distance | Self::Calories | Self::HeartRate => None,
        }
    }
}
