//! Collects a table's rows by person, on several threads.

use std::collections::BTreeMap;

use fitprint_core::{Channel, Interval, PersonId, Profile, WallTime};
use foldhash::HashMap;

use super::{
    columns::Measure,
    layout::{Layout, Values},
    places::Places,
    streams,
};
use crate::{
    Action, Findings, Result,
    account::Tally,
    facts::Facts,
    table::{Row, Table, key},
};

/// What sets a run of one person's rows apart from their others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    pub(super) length: Option<Interval>,
    /// Whether the times are in UTC.
    pub(super) is_utc: bool,
    /// In a long table, the channel and whether its unit is stated.
    pub(super) channel: Option<(Channel, bool)>,
}

/// Rows of one kind: for each time, a value for each of the layout's channels, NaN if missing.
#[derive(Debug, Default)]
pub(super) struct Rows {
    pub(super) times: Vec<WallTime>,
    pub(super) values: Vec<f32>,
}

/// Each person's rows, in the parts in which the threads collected them.
pub(super) type People = BTreeMap<Option<PersonId>, BTreeMap<Kind, Vec<Rows>>>;

#[derive(Debug)]
struct Person {
    id: Option<PersonId>,
    rows: Vec<(Kind, Rows)>,
    facts: Option<Box<Facts>>,
}

/// What one thread has seen.
#[derive(Default)]
struct Collector {
    people: Vec<Person>,
    places: Places,
    measures: HashMap<Vec<u8>, Option<Measure>>,
    values: Vec<f32>,
    has_offsets: bool,
    uncounted: u64,
    tally: Tally,
}

impl Layout {
    /// Adds the table's samples and profiles to `found`.
    pub(crate) fn read(&self, table: &Table, found: &mut Findings) -> Result<()> {
        let collectors =
            table.fold(Collector::default, |collector, row| collector.take(self, table, row))?;
        let has_offsets = collectors.iter().any(|collector| collector.has_offsets);
        let mut people = People::new();
        for collector in collectors {
            found.tally.absorb(collector.tally);
            for Person { id, rows, facts, .. } in collector.people {
                if let Some(facts) = facts {
                    found.owner(id.clone()).facts.absorb(*facts);
                }
                let kinds = people.entry(id).or_default();
                for (kind, rows) in rows {
                    // Among local times with their offsets, +00:00 is London's winter.
                    let kind = Kind { is_utc: kind.is_utc && !has_offsets, ..kind };
                    kinds.entry(kind).or_default().push(rows);
                }
            }
        }
        streams::finish(self, table, people, found)
    }
}

impl Collector {
    #[inline]
    fn take(&mut self, layout: &Layout, table: &Table, row: &Row) -> Result<()> {
        row.check_width()?;
        if !layout.body.is_empty() {
            self.take_profile(layout, row)?;
        }
        let Some((time, values)) = &layout.samples else { return Ok(()) };
        let channel = self.read_values(values, row)?;
        if self.values.iter().all(|value| value.is_nan()) {
            let is_short = usize::from(row.is_short());
            self.tally.add(Action::Skipped, "rows that stop before any value", is_short);
            return Ok(());
        }
        if row.is_short() {
            self.tally.add(Action::Assumed, "empty cells at the end of rows that stop short", 1);
        }

        let (mut time, offset) = time.read(row)?;
        let is_utc = match offset {
            None => false,
            Some(offset) if offset == 0 || table.file.importer().time_zone.is_some() => {
                time = time + -i64::from(offset);
                true
            }
            Some(_) => {
                self.has_offsets = true;
                false
            }
        };
        let length = match layout.interval {
            Some(column) => length(row, column)?,
            None => layout.length,
        };
        let kind = Kind { length, is_utc, channel };
        let place = self.place(layout, row)?;
        let kinds = &mut self.people[place].rows;
        let at = kinds.iter().position(|(held, _)| *held == kind).unwrap_or_else(|| {
            kinds.push((kind, Rows::default()));
            kinds.len() - 1
        });
        if at > 100 {
            return Err(
                row.bad(layout.interval.unwrap_or(0), "one of a few lengths that rows share")
            );
        }
        let rows = &mut kinds[at].1;
        match values {
            Values::Minutes { .. } => rows.times.extend((0..60).map(|minute| time + minute * 60)),
            _ => rows.times.push(time),
        }
        self.values.iter().for_each(|&value| rows.values.push(value));

        // The table counts one for each row.
        self.uncounted += self.values.len() as u64 - 1;
        if self.uncounted > 1 << 14 {
            table.file.count_samples(std::mem::take(&mut self.uncounted))?;
        }
        Ok(())
    }

    /// Fills `self.values`. For a long table, returns the row's channel.
    #[inline]
    fn read_values(&mut self, values: &Values, row: &Row) -> Result<Option<(Channel, bool)>> {
        self.values.clear();
        match *values {
            Values::Wide(ref measures) => {
                for &(column, measure) in measures {
                    self.values.push(value(row, column, measure)?);
                }
            }
            Values::Minutes { ref columns, measure } => {
                for &column in columns {
                    self.values.push(value(row, column, measure)?);
                }
            }
            Values::Long { channel, value: column, unit } => {
                if let Some(measure) = self.measure(row, channel, unit)? {
                    self.values.push(value(row, column, measure)?);
                    return Ok(Some((measure.channel, measure.scale.is_some())));
                }
                self.tally.add(Action::Skipped, "rows of other measures than the channels", 1);
            }
        }
        Ok(None)
    }

    fn measure(
        &mut self,
        row: &Row,
        channel: usize,
        unit: Option<usize>,
    ) -> Result<Option<Measure>> {
        let name = row.bytes(channel);
        let named = self.measures.get(&*name).copied().unwrap_or_else(|| {
            let measure = Measure::named(&key(&row.text(channel)));
            if self.measures.len() < 1_000 {
                self.measures.insert(name.to_vec(), measure);
            }
            measure
        });
        let Some((named, unit)) = named.zip(unit.filter(|&unit| !row.is_missing(unit))) else {
            return Ok(named);
        };
        let stated = Measure::in_unit(named.channel, &key(&row.text(unit)));
        stated.map(Some).ok_or_else(|| row.bad(unit, "a unit of the row's channel"))
    }

    fn take_profile(&mut self, layout: &Layout, row: &Row) -> Result<()> {
        let mut profile = Profile::default();
        for &(column, attribute) in &layout.body {
            attribute.read(row, column, &mut profile, &mut self.tally)?;
        }
        if profile != Profile::default() {
            // Beside samples, the row's time shows whether it is a person's.
            match &layout.samples {
                Some((time, _)) if time.read(row).is_ok() => {}
                _ => row.check_not_total()?,
            }
            let place = self.place(layout, row)?;
            self.people[place].facts.get_or_insert_default().add(profile);
        }
        Ok(())
    }

    /// The place of the row's person among `self.people`.
    #[inline]
    fn place(&mut self, layout: &Layout, row: &Row) -> Result<usize> {
        let spelling = layout.person.map(|column| row.bytes(column)).unwrap_or_default();
        if let Some(place) = self.places.get(&spelling) {
            return Ok(place);
        }
        let id = layout.person.map(|column| row.id(column)).transpose()?;
        // A person takes about as much memory as this many samples.
        self.uncounted += 40;
        self.places.insert(&spelling, self.people.len());
        self.people.push(Person { id, rows: Vec::new(), facts: None });
        Ok(self.people.len() - 1)
    }
}

/// A sample in its channel's unit, or NaN.
#[inline(always)]
fn value(row: &Row, column: usize, Measure { channel, scale }: Measure) -> Result<f32> {
    let value = row.sample(column, channel)?;
    Ok(value.map_or(f32::NAN, |value| (value * scale.unwrap_or(1.0)) as f32))
}

#[inline(always)]
fn length(row: &Row, column: usize) -> Result<Option<Interval>> {
    let Some(minutes) = row.number(column)? else { return Ok(None) };
    let length =
        Interval::from_seconds((minutes * 60.0 + 0.5) as u32).filter(|_| minutes <= 527_040.0);
    length.map(Some).ok_or_else(|| row.bad(column, "a length in minutes, above zero"))
}
