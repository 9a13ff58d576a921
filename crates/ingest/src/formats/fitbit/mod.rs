//! Fitbit: account archives, Google Takeout, PMData, the Web API and the dashboard.

mod archive;
mod body;
mod dashboard;
mod google;
mod sleep_log;
mod web_api;

use fitprint_core::{Absent, Channel, Interval};

pub(super) use self::{
    archive::Archive, body::Body, dashboard::Dashboard, google::GoogleCsv, sleep_log::SleepLog,
    web_api::WebApi,
};
use crate::{Action, Clock, Findings, Stream};

/// The channel whose name starts a file's, and the rest of that name.
fn named_channel(stem: &str) -> Option<(Channel, &str)> {
    let channels = [Channel::Steps, Channel::Distance, Channel::Calories, Channel::HeartRate];
    channels.into_iter().find_map(|channel| {
        let rest = stem.strip_prefix(channel.name())?;
        // `calories_in_heart_rate_zone` is another measure.
        (!rest.contains(char::is_alphabetic) || rest.contains("copy")).then_some((channel, rest))
    })
}

/// An empty stream for an archive's intraday rows. Many minutes without steps have no row.
fn intraday(channel: Channel, clock: Clock) -> Stream {
    match channel {
        Channel::HeartRate => Stream::instants(channel, clock),
        Channel::Calories => Stream::every(Interval::MINUTE, channel, clock),
        _ => Stream::every(Interval::MINUTE, channel, clock).with_absent(Absent::Zero),
    }
}

/// Gives a stream to the export's owner. The living burn calories, so a zero is none measured.
fn add(mut stream: Stream, found: &mut Findings) {
    if stream.channel == Channel::Calories {
        let zeros = stream.retain(|_, kcal| kcal > 0.0);
        let what = "calories of zero, which Fitbit gives for times yet to come";
        found.note(Action::Skipped, what, zeros);
    }
    found.wearer().add(stream);
}

/// The channel of a sleep's level, in either family of names.
pub(super) fn stage(level: &[u8]) -> Option<Channel> {
    const LEVELS: [(&str, Channel); 7] = [
        ("light", Channel::SleepLight),
        ("deep", Channel::SleepDeep),
        ("rem", Channel::SleepRem),
        ("wake", Channel::SleepAwake),
        ("awake", Channel::SleepAwake),
        ("asleep", Channel::SleepUnstaged),
        ("restless", Channel::SleepRestless),
    ];
    LEVELS
        .iter()
        .find(|(name, _)| level.trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
        .map(|&(_, stage)| stage)
}
