use std::{
    borrow::Cow,
    io::{self, Write},
};

use fitprint_core::{Band, Channel, Cohort, Interval, PersonId, Profile, Series};
use rayon::prelude::*;

use super::Run;

/// The cells whose text stays in a core's cache.
const BATCH: usize = 1 << 13;

fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
///
/// ```
/// use fitprint_ingest::tidy::{escape, unescape};
///
/// assert_eq!((escape("=1+1"), escape("p01")), ("'=1+1".into(), "p01".into()));
/// assert_eq!(unescape(&escape("'=1+1")), "'=1+1");
/// ```
pub fn escape(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`escape`].
pub fn unescape(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

/// An id as a cell. It is quoted if it holds any separator, as a spreadsheet may split at another.
pub(super) fn cell(id: &PersonId) -> String {
    let text = escape(id.as_str());
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        return format!("\"{}\"", text.replace('"', "\"\""));
    }
    text.into()
}

/// Writes the tidy table as CSV.
///
/// # Errors
/// Those of `out`.
pub fn write_csv(cohort: &Cohort<Series>, out: impl Write) -> io::Result<()> {
    write(cohort, b',', out)
}

pub(super) fn write(cohort: &Cohort<Series>, separator: u8, mut out: impl Write) -> io::Result<()> {
    let channels = super::channels(cohort);
    let names =
        ["person", "time", "interval_min"].into_iter().chain(channels.iter().map(|c| c.column()));
    writeln!(out, "{}", Vec::from_iter(names).join(&char::from(separator).to_string()))?;

    let mut texts = vec![Vec::new(); 8 * rayon::current_num_threads()];
    for batches in super::batches(cohort, BATCH).chunks(texts.len()) {
        texts.par_iter_mut().zip(batches).for_each(|(text, batch)| {
            text.clear();
            batch.iter().for_each(|run| rows(run, &channels, separator, text));
        });
        texts[..batches.len()].iter().try_for_each(|text| out.write_all(text))?;
    }
    out.flush()
}

fn rows(run: &Run, channels: &[Channel], separator: u8, text: &mut Vec<u8>) {
    let Run { id, series, .. } = run;
    let columns: Vec<_> = channels.iter().map(|&channel| series.column(channel)).collect();
    let (id, length, between) = (cell(id), series.interval().minutes(), char::from(separator));
    // What starts each row of a day, and the place in it of the time.
    let (mut day, mut start, mut place) = (None, Vec::new(), 0);
    for at in run.measured() {
        let time = series.time(at);
        if day.replace(time.floor(Interval::DAY)) != day {
            let date = format!("{id}{between}{}T", time.date());
            (place, start) = (date.len(), format!("{date}00:00:00{between}{length}").into_bytes());
        }
        let second = time.second_of_day();
        let clock = text.len() + place;
        text.extend_from_slice(&start);
        for (digits, part) in
            text[clock..].chunks_mut(3).zip([second / 3_600, second / 60 % 60, second % 60])
        {
            (digits[0], digits[1]) = (b'0' + part as u8 / 10, b'0' + part as u8 % 10);
        }
        for column in &columns {
            text.push(separator);
            column.and_then(|column| column.measured(at)).into_iter().for_each(|v| number(v, text));
        }
        text.push(b'\n');
    }
}

/// The shortest spelling that reads back as `value`.
#[inline]
fn number(value: f32, text: &mut Vec<u8>) {
    match value as u16 {
        whole if f32::from(whole) == value => {
            text.extend(itoa::Buffer::new().format(whole).bytes());
        }
        _ => {
            let mut buffer = ryu::Buffer::new();
            let spelled = buffer.format(value);
            text.extend_from_slice(spelled.strip_suffix(".0").unwrap_or(spelled).as_bytes());
        }
    }
}

/// Writes a table of profiles as CSV, with bands such as `<19`, `>=30` and `20-29`.
///
/// # Errors
/// Those of `out`.
pub fn write_profiles(profiles: &Cohort<Profile>, mut out: impl Write) -> io::Result<()> {
    let spell = |band| match band {
        None => String::new(),
        Some(Band::Exact(value)) => value.to_string(),
        Some(Band::Below(high)) => format!("<{high}"),
        Some(Band::AtLeast(low)) => format!(">={low}"),
        Some(Band::Between(low, high)) => format!("{low}-{high}"),
    };
    writeln!(out, "person,gender,height_cm,weight_kg,bmi,age")?;
    for (id, profile) in profiles {
        let gender = profile.gender.map_or(String::new(), |gender| gender.to_string());
        let numbers = [profile.height_cm, profile.weight_kg, profile.bmi, profile.age].map(spell);
        writeln!(out, "{},{gender},{}", cell(id), numbers.join(","))?;
    }
    out.flush()
}
