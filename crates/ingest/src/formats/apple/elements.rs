//! Reads the elements in one block of the export.

use std::collections::{BTreeMap, BTreeSet};

use chrono_tz::Tz;
use fitprint_core::{Channel, Interval, Profile, WallTime};
use quick_xml::events::{BytesStart, Event};

use crate::{
    Action, Cause, Clock, DateOrder, File, Result, Stream, Wearer,
    account::Tally,
    facts,
    formats::tidy::Measure,
    sleep::Stage,
    source::Block,
    text::{Mark, When},
    units::POUND_KG,
};

/// The types of record that are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Steps,
    Distance,
    ActiveEnergy,
    BasalEnergy,
    HeartRate,
    Sleep,
    Height,
    Weight,
}

impl Kind {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "HKQuantityTypeIdentifierStepCount" => Self::Steps,
            "HKQuantityTypeIdentifierDistanceWalkingRunning" => Self::Distance,
            "HKQuantityTypeIdentifierActiveEnergyBurned" => Self::ActiveEnergy,
            "HKQuantityTypeIdentifierBasalEnergyBurned" => Self::BasalEnergy,
            "HKQuantityTypeIdentifierHeartRate" => Self::HeartRate,
            "HKCategoryTypeIdentifierSleepAnalysis" => Self::Sleep,
            "HKQuantityTypeIdentifierHeight" => Self::Height,
            "HKQuantityTypeIdentifierBodyMass" => Self::Weight,
            _ => return None,
        })
    }

    /// What turns a value in `unit` into ours.
    fn scale(self, unit: &str) -> Option<f64> {
        let of = |channel, unit| Measure::in_unit(channel, unit)?.scale;
        match (self, unit) {
            (Self::Steps | Self::Sleep, _)
            | (Self::HeartRate, "count/min")
            | (Self::Weight, "kg") => Some(1.0),
            (Self::HeartRate, "count/s") => Some(60.0),
            (Self::Distance, _) => of(Channel::Distance, unit),
            (Self::Height, "in") => Some(2.54),
            (Self::Height, _) => Some(100.0 * of(Channel::Distance, unit)?),
            // HealthKit's `Cal` is the large calorie, and its `cal` the small one.
            (Self::ActiveEnergy | Self::BasalEnergy, "kcal" | "Cal") => Some(1.0),
            (Self::ActiveEnergy | Self::BasalEnergy, "cal") => Some(0.001),
            (Self::ActiveEnergy | Self::BasalEnergy, "kJ") => of(Channel::Calories, "kj"),
            (Self::Weight, "lb") => Some(POUND_KG),
            (Self::Weight, "st") => Some(14.0 * POUND_KG),
            (Self::Weight, "g") => Some(0.001),
            _ => None,
        }
    }
}

/// A watch (0), a phone (1) or an app (2), as the Health app ranks them; and which one.
pub(super) type Source = (u8, u64);

/// An amount over a stretch of UTC.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Record {
    pub(super) start: WallTime,
    pub(super) end: WallTime,
    pub(super) source: Source,
    pub(super) amount: f32,
}

/// What one thread has seen.
pub(super) struct Part {
    pub(super) amounts: BTreeMap<Kind, Vec<Record>>,
    pub(super) pulse: Vec<Stream>,
    pub(super) stages: BTreeMap<Source, Vec<Stage>>,
    /// The zones that records name, by the hour.
    pub(super) zones: BTreeMap<(WallTime, &'static str), Tz>,
    /// The offsets printed, by the day.
    pub(super) offsets: BTreeSet<(WallTime, i32)>,
    pub(super) wearer: Wearer,
    pub(super) tally: Tally,
    pub(super) saw_end: bool,
}

/// The values of the attributes with these names, unescaped nowhere as none needs it.
fn attributes<'a, const N: usize>(
    element: &'a BytesStart,
    names: [&str; N],
) -> Result<[&'a str; N], Cause> {
    let mut values = [""; N];
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(Cause::malformed)?;
        let wanted = names.iter().position(|&name| name == attribute.key.0);
        if let (Some(at), std::borrow::Cow::Borrowed(value)) = (wanted, attribute.value) {
            values[at] = value;
        }
    }
    Ok(values)
}

fn instant(field: &str, text: &str) -> Result<(WallTime, i32), Cause> {
    match When::parse(text.as_bytes(), DateOrder::MonthFirst) {
        Some(When::Zoned(time, offset)) => Ok((time + -i64::from(offset), offset)),
        _ => Err(Cause::bad_value(field, text, "a time such as 2020-03-01 07:00:00 +0100")),
    }
}

impl Part {
    pub(super) fn new() -> Self {
        Self {
            amounts: BTreeMap::new(),
            pulse: vec![Stream::instants(Channel::HeartRate, Clock::Utc)],
            stages: BTreeMap::new(),
            zones: BTreeMap::new(),
            offsets: BTreeSet::new(),
            wearer: Wearer::default(),
            tally: Tally::default(),
            saw_end: false,
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        other
            .amounts
            .into_iter()
            .for_each(|(kind, more)| self.amounts.entry(kind).or_default().extend(more));
        other
            .stages
            .into_iter()
            .for_each(|(source, more)| self.stages.entry(source).or_default().extend(more));
        self.pulse.extend(other.pulse);
        self.zones.extend(other.zones);
        self.offsets.extend(other.offsets);
        self.wearer.absorb(other.wearer);
        self.tally.absorb(other.tally);
    }

    pub(super) fn read(&mut self, file: &File, block: &Block) -> Result<()> {
        // The document type is passed over: iOS 16 writes a broken one.
        let root = block.is_first.then(|| memchr::memmem::find(&block.bytes, b"<HealthData"));
        let from = root.map_or(0, |root| root.unwrap_or(block.bytes.len()));
        let fail = |at: usize, cause| file.error_at(block.line_at(from + at), cause);
        let text = str::from_utf8(&block.bytes[from..]);
        let text =
            text.map_err(|error| fail(error.valid_up_to(), Cause::malformed("not text in UTF-8")))?;
        let mut reader = quick_xml::Reader::from_str(text);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends) = (false, true);
        (config.allow_dangling_amp, config.trim_text_start) = (true, true);

        let (mut parent, mut kept, mut others) = (None, 0, 0);
        loop {
            let event = reader.read_event();
            let position = reader.buffer_position() as usize;
            let cut_short = |error| Cause::Malformed(format!("{error}; the file may be cut short"));
            let element = match event.map_err(|error| fail(position, cut_short(error)))? {
                Event::Start(element) | Event::Empty(element) => element,
                Event::End(end) if end.name().0 == "HealthData" => {
                    self.saw_end = true;
                    continue;
                }
                Event::Eof => break,
                _ => continue,
            };
            let start = position.saturating_sub(element.len());
            let outcome = match element.name().0 {
                "Record" => self
                    .record(&element)
                    .map(|is_kept| *if is_kept { &mut kept } else { &mut others } += 1),
                "MetadataEntry" => self.metadata(&element, parent.as_ref()),
                "Me" => self.me(&element),
                _ => Ok(()),
            };
            outcome.map_err(|cause| fail(start, cause))?;
            if matches!(element.name().0, "Record" | "Workout" | "Correlation") {
                parent = Some(element);
            }
        }
        self.tally.add(Action::Skipped, "records of other measures than the channels", others);
        file.count_samples(kept as u64)
    }

    /// Whether the record is of a type that is read.
    fn record(&mut self, element: &BytesStart) -> Result<bool, Cause> {
        let name = element.try_get_attribute("type").map_err(Cause::malformed)?;
        let Some(kind) = name.and_then(|name| Kind::named(&name.value)) else { return Ok(false) };
        let [source, device, unit, start, end, value] =
            attributes(element, ["sourceName", "device", "unit", "startDate", "endDate", "value"])?;
        let (start, offset) = instant("startDate", start)?;
        let day = (start.floor(Interval::DAY), offset);
        if self.offsets.last() != Some(&day) {
            self.offsets.insert(day);
        }
        let source = || {
            let is = |word| source.contains(word) || device.contains(word);
            let rank = if is("Watch") { 0 } else { 2 - u8::from(is("iPhone")) };
            (rank, crate::formats::device(source.as_bytes()))
        };
        if kind == Kind::Sleep {
            let channel = match value.trim_start_matches("HKCategoryValueSleepAnalysis") {
                "AsleepCore" => Channel::SleepLight,
                "AsleepDeep" => Channel::SleepDeep,
                "AsleepREM" => Channel::SleepRem,
                "Asleep" | "AsleepUnspecified" => Channel::SleepUnstaged,
                "Awake" => Channel::SleepAwake,
                _ => return Ok(false),
            };
            let stage = Stage { start, end: instant("endDate", end)?.0, channel };
            self.stages.entry(source()).or_default().push(stage);
            return Ok(true);
        }

        let number =
            Mark::Point.parse(value.as_bytes()).filter(|number| (0.0..1e12).contains(number));
        let number =
            number.ok_or_else(|| Cause::bad_value("value", value, "a number, zero or more"))?;
        let amount = number
            * kind
                .scale(unit)
                .ok_or_else(|| Cause::bad_value("unit", unit, "a unit of its type"))?;
        match kind {
            Kind::HeartRate => self.pulse[0].push(start, amount as f32),
            Kind::Height => self.wearer.describe(facts::measured(Some(amount), None)),
            Kind::Weight => self.wearer.describe(facts::measured(None, Some(amount))),
            _ => {
                let end = instant("endDate", end)?.0.max(start);
                let record = Record { start, end, source: source(), amount: amount as f32 };
                self.amounts.entry(kind).or_default().push(record);
            }
        }
        Ok(true)
    }

    fn metadata(&mut self, element: &BytesStart, parent: Option<&BytesStart>) -> Result<(), Cause> {
        let Some(parent) = parent.filter(|_| element.contains("HKTimeZone")) else { return Ok(()) };
        if let Ok(zone) = attributes(element, ["value"])?[0].parse::<Tz>() {
            let (start, _) = instant("startDate", attributes(parent, ["startDate"])?[0])?;
            self.zones.insert((start.floor(Interval::HOUR), zone.name()), zone);
        }
        Ok(())
    }

    fn me(&mut self, element: &BytesStart) -> Result<(), Cause> {
        let names = [
            "HKCharacteristicTypeIdentifierDateOfBirth",
            "HKCharacteristicTypeIdentifierBiologicalSex",
        ];
        let [born, sex] = attributes(element, names)?;
        let gender = sex.trim_start_matches("HKBiologicalSex").parse().ok();
        self.wearer.describe(Profile { gender, ..Profile::default() });
        self.wearer.facts.born = born.parse().ok();
        Ok(())
    }
}
