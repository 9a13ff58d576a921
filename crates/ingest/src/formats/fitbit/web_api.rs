//! Saved responses of the Web API: daily series, with or without their intraday rows.

use fitprint_core::{Channel, Interval, WallTime};
use serde::Deserialize;

use crate::{
    Action, Cause, Clock, File, Findings, Reader, Result, Stream,
    formats::{
        NO_CHANNEL,
        json::{self, Amount, Stamp},
    },
    stream::Quirk,
    text::When,
    units::Units,
};

pub(crate) struct WebApi;

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", default)]
struct Response {
    #[serde(alias = "activities-tracker-steps", alias = "activities-log-steps")]
    activities_steps: Vec<Day>,
    #[serde(alias = "activities-log-steps-intraday")]
    activities_steps_intraday: Option<Intraday>,
    #[serde(alias = "activities-tracker-distance", alias = "activities-log-distance")]
    activities_distance: Vec<Day>,
    #[serde(alias = "activities-log-distance-intraday")]
    activities_distance_intraday: Option<Intraday>,
    #[serde(alias = "activities-tracker-calories", alias = "activities-log-calories")]
    activities_calories: Vec<Day>,
    #[serde(alias = "activities-log-calories-intraday")]
    activities_calories_intraday: Option<Intraday>,
    activities_heart: Vec<Day>,
    activities_heart_intraday: Option<Intraday>,
}

#[derive(Deserialize)]
struct Day {
    #[serde(rename = "dateTime")]
    date: Stamp,
    #[serde(default)]
    value: Amount,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Intraday {
    dataset: Vec<Point>,
    dataset_interval: Option<u32>,
    dataset_type: Option<String>,
}

#[derive(Deserialize)]
struct Point {
    time: Stamp,
    value: Amount,
}

impl Reader for WebApi {
    fn name(&self) -> &str {
        "Fitbit Web API"
    }

    fn recognises(&self, file: &File) -> bool {
        json::opens_with(file, b'{') && file.mentions("\"activities-")
    }

    fn read(&self, file: &File, found: &mut Findings) -> Result<()> {
        let all: Response = json::parse(file, &file.contents()?, 1)?;
        for (channel, days, intraday) in [
            (Channel::Steps, all.activities_steps, all.activities_steps_intraday),
            (Channel::Distance, all.activities_distance, all.activities_distance_intraday),
            (Channel::Calories, all.activities_calories, all.activities_calories_intraday),
            (Channel::HeartRate, all.activities_heart, all.activities_heart_intraday),
        ] {
            let mut totals = Stream::every(Interval::DAY, channel, Clock::Wall);
            // The summary of heart rates is of zones, or of the hours asked for.
            for day in days.iter().filter(|_| channel != Channel::HeartRate) {
                day.date
                    .0
                    .written()
                    .zip(day.value.0)
                    .into_iter()
                    .for_each(|(day, n)| totals.push(day, n));
            }
            add(totals, found);

            let Some(intraday) = intraday else { continue };
            match days.first().and_then(|day| day.date.0.written()).or_else(|| date_in(file.name()))
            {
                Some(day) => {
                    add(intraday.stream(channel, day).map_err(|cause| file.error(cause))?, found);
                    found.note(
                        Action::Assumed,
                        "the Web API's times are local, as they are unless UTC is asked for",
                        1,
                    );
                }
                None => found.note(
                    Action::Skipped,
                    "intraday rows with no date in the response or its name",
                    intraday.dataset.len(),
                ),
            }
        }
        if found.records() == 0 && found.tally.skipped().is_none() {
            found.note(Action::Skipped, NO_CHANNEL, 1);
        }
        Ok(())
    }
}

fn add(stream: Stream, found: &mut Findings) {
    let quirk = (stream.channel == Channel::Distance).then_some(Quirk::NoUnit(Units::Fitbit));
    super::add(Stream { quirk, ..stream }, found);
}

/// The first `2020-03-01` in a file's name.
fn date_in(name: &str) -> Option<WallTime> {
    let is_date =
        |text: &&str| text.starts_with("20") && text.ends_with(|c: char| c.is_ascii_digit());
    (0..name.len())
        .filter_map(|at| name.get(at..at + 10))
        .filter(is_date)
        .find_map(|text| text.parse().ok())
}

impl Intraday {
    fn stream(&self, channel: Channel, mut day: WallTime) -> Result<Stream, Cause> {
        let length = Interval::from_minutes(self.dataset_interval.unwrap_or(1).min(1_440));
        let mut stream = match length.filter(|_| self.dataset_type.as_deref() != Some("second")) {
            Some(length) => Stream::every(length, channel, Clock::Wall),
            None => Stream::instants(channel, Clock::Wall),
        };
        let mut previous = 0;
        for Point { time, value } in &self.dataset {
            let When::TimeOfDay(seconds) = time.0 else {
                return Err(Cause::malformed(
                    "an intraday `time` is not a time of day such as 07:00:00",
                ));
            };
            // A request may run over midnight. Autumn's repeated hour goes back by less.
            if std::mem::replace(&mut previous, seconds) > seconds + 2 * Interval::HOUR.seconds() {
                day = day + Interval::DAY;
            }
            value.0.into_iter().for_each(|value| stream.push(day + seconds, value));
        }
        Ok(stream)
    }
}
