//! One `Record`: its type, source, time and amount.

use std::sync::LazyLock;

use fitprint_core::{Channel, WallTime};
use memchr::memmem::Finder;

use super::tags::Tag;
use crate::{
    Cause, DateOrder,
    formats::tidy::Measure,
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
    fn named(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"HKQuantityTypeIdentifierStepCount" => Self::Steps,
            b"HKQuantityTypeIdentifierDistanceWalkingRunning" => Self::Distance,
            b"HKQuantityTypeIdentifierActiveEnergyBurned" => Self::ActiveEnergy,
            b"HKQuantityTypeIdentifierBasalEnergyBurned" => Self::BasalEnergy,
            b"HKQuantityTypeIdentifierHeartRate" => Self::HeartRate,
            b"HKCategoryTypeIdentifierSleepAnalysis" => Self::Sleep,
            b"HKQuantityTypeIdentifierHeight" => Self::Height,
            b"HKQuantityTypeIdentifierBodyMass" => Self::Weight,
            _ => return None,
        })
    }

    /// What turns a value in `unit` into ours.
    fn scale(self, unit: &[u8]) -> Option<f64> {
        let of = |channel, unit| Measure::in_unit(channel, str::from_utf8(unit).ok()?)?.scale;
        match (self, unit) {
            (Self::Steps | Self::Sleep, _)
            | (Self::HeartRate, b"count/min")
            | (Self::Weight, b"kg") => Some(1.0),
            (Self::HeartRate, b"count/s") => Some(60.0),
            (Self::Distance, _) => of(Channel::Distance, unit),
            (Self::Height, b"in") => Some(2.54),
            (Self::Height, _) => Some(100.0 * of(Channel::Distance, unit)?),
            // HealthKit's `Cal` is the large calorie, and its `cal` the small one.
            (Self::ActiveEnergy | Self::BasalEnergy, b"kcal" | b"Cal") => Some(1.0),
            (Self::ActiveEnergy | Self::BasalEnergy, b"cal") => Some(0.001),
            (Self::ActiveEnergy | Self::BasalEnergy, b"kJ") => of(Channel::Calories, b"kj"),
            (Self::Weight, b"lb") => Some(POUND_KG),
            (Self::Weight, b"st") => Some(14.0 * POUND_KG),
            (Self::Weight, b"g") => Some(0.001),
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

/// The attributes of a record whose type is read.
#[derive(Default)]
pub(super) struct Fields<'a> {
    source: &'a [u8],
    device: &'a [u8],
    unit: &'a [u8],
    pub(super) start: &'a [u8],
    pub(super) end: &'a [u8],
    pub(super) value: &'a [u8],
}

impl<'a> Fields<'a> {
    #[inline]
    pub(super) fn of(mut tag: Tag<'a>) -> Result<Option<(Kind, Self)>, Cause> {
        let (mut kind, mut fields) = (None, Self::default());
        while let Some((name, value)) = tag.next_attribute()? {
            match name {
                b"type" => match Kind::named(value) {
                    None => return Ok(None),
                    named => kind = named,
                },
                b"sourceName" => fields.source = value,
                b"device" => fields.device = value,
                b"unit" => fields.unit = value,
                b"startDate" => fields.start = value,
                b"endDate" => fields.end = value,
                b"value" => fields.value = value,
                _ => {}
            }
        }
        Ok(kind.map(|kind| (kind, fields)))
    }

    pub(super) fn source(&self) -> Source {
        static DEVICES: LazyLock<[Finder; 2]> =
            LazyLock::new(|| ["Watch", "iPhone"].map(Finder::new));
        let is =
            |word: &Finder| word.find(self.source).or_else(|| word.find(self.device)).is_some();
        let rank = DEVICES.iter().position(is).unwrap_or(2) as u8;
        (rank, crate::formats::device(self.source))
    }

    /// The value in our unit.
    pub(super) fn amount(&self, kind: Kind) -> Result<f64, Cause> {
        let number = Mark::Point.parse(self.value).filter(|number| (0.0..1e12).contains(number));
        let number = number
            .ok_or_else(|| Cause::bad_value("value", self.value, "a number, zero or more"))?;
        let scale = kind.scale(self.unit);
        Ok(number
            * scale.ok_or_else(|| Cause::bad_value("unit", self.unit, "a unit of its type"))?)
    }
}

/// A time in UTC, and the offset with which it is printed.
#[inline]
pub(super) fn instant(field: &str, text: &[u8]) -> Result<(WallTime, i32), Cause> {
    match When::parse(text, DateOrder::MonthFirst) {
        Some(When::Zoned(time, offset)) => Ok((time + -i64::from(offset), offset)),
        _ => Err(Cause::bad_value(field, text, "a time such as 2020-03-01 07:00:00 +0100")),
    }
}
