use std::{
    borrow::Cow,
    io::{self, Write},
};

use fitprint_core::{Band, Channel, Cohort, Interval, PersonId, Profile, Series};
use rayon::prelude::*;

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
    write(cohort, ',', out)
}

pub(super) fn write(
    cohort: &Cohort<Series>,
    separator: char,
    mut out: impl Write,
) -> io::Result<()> {
    let channels = super::channels(cohort);
    let names =
        ["person", "time", "interval_min"].into_iter().chain(channels.iter().map(|c| c.column()));
    writeln!(out, "{}", Vec::from_iter(names).join(&separator.to_string()))?;

    let people: Vec<_> = cohort.iter().collect();
    let longest = cohort.values().iter().map(Series::len).max().unwrap_or(0);
    let batch = ((1 << 18) / (longest + 1)).max(rayon::current_num_threads());
    for people in people.chunks(batch) {
        let texts: Vec<_> =
            people.par_iter().map(|(id, series)| rows(id, series, &channels, separator)).collect();
        texts.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    }
    out.flush()
}

fn rows(id: &PersonId, series: &Series, channels: &[Channel], separator: char) -> String {
    let columns: Vec<_> = channels.iter().map(|&channel| series.column(channel)).collect();
    let (id, length) = (cell(id), format!("{separator}{}", series.interval().minutes()));
    let (mut text, mut number) = (String::new(), ryu::Buffer::new());
    let (mut day, mut id_and_date) = (None, String::new());
    for at in super::measured_cells(series) {
        let time = series.time(at);
        if day.replace(time.floor(Interval::DAY)) != day {
            id_and_date = format!("{id}{separator}{}", time.date());
        }
        text.push_str(&id_and_date);
        let second = time.second_of_day();
        for (mark, part) in [('T', second / 3_600), (':', second / 60 % 60), (':', second % 60)] {
            text.extend([
                mark,
                char::from(b'0' + part as u8 / 10),
                char::from(b'0' + part as u8 % 10),
            ]);
        }
        text.push_str(&length);
        for column in &columns {
            text.push(separator);
            if let Some(value) = column.and_then(|column| column.measured(at)) {
                let spelled = number.format(value);
                text.push_str(spelled.strip_suffix(".0").unwrap_or(spelled));
            }
        }
        text.push('\n');
    }
    text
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
