use std::ops::{Range, RangeInclusive};

use fitprint_auth::paper::{Findings, LengthChoice, Row, WindowTable};
use fitprint_core::{Channel, Interval, stats};
use fitprint_windowing::{Window, days};

use crate::chart::{Axis, Bars, Chart, Guide, Panels, Plot, Trace};

/// Figure 3 follows this many people for this many days, as in the paper.
const PEOPLE_SHOWN: usize = 5;
const DAYS_SHOWN: f64 = 28.0;
/// The paper's rule extrapolates to mean pulses in the thousands, which would flatten all others.
const POSSIBLE_PULSE: RangeInclusive<f64> = 25.0..=220.0;

/// Every figure, as a file name and its SVG. Each title ends with `source`, such as "simulated".
///
/// Figures 2 and 3 show individuals' values, so share them only as you would the records.
pub fn figures(findings: &Findings, source: &str) -> Vec<(&'static str, String)> {
    let title = |text: &str| format!("{text} ({source})");
    let mut figures = Vec::new();
    if let Some(day) = fullest_day(findings) {
        figures.push(("one-day", one_day(&title("One day, gaps filled"), &day)));
    }
    let by_window = title(&format!("Features of {} windows", findings.length));
    figures.push(("window-features", window_features(&by_window, &findings.windows)));
    if let Some(lengths) = &findings.lengths {
        figures.push((
            "window-lengths",
            window_lengths(&title("Two ways to choose a length"), lengths),
        ));
    }
    if let Some(row) = findings.multi_class.first() {
        let title = title(&format!("Claims of identity, {}", row.classifier));
        figures.push(("error-curves", error_curves(&title, row)));
    }
    figures.push(("importance", importance(&title("What the forest leans on"), findings)));
    figures.into_iter().map(|(name, panels)| (name, panels.to_svg())).collect()
}

/// The paper's Figure 2: a day's pulse, measured and filled, its steps without zeros, and its sleep.
pub fn one_day(title: &str, day: &Window<'_>) -> Panels {
    let series = day.series();
    let hour = |cell| (series.time(cell) - day.start()) as f64 / 3_600.0;
    let points = |value: &dyn Fn(usize) -> Option<f32>| -> Vec<(f64, f64)> {
        day.cells().filter_map(|cell| Some((hour(cell), value(cell)?.into()))).collect()
    };
    let above_zero = |channel, cell| series.column(channel)?.get(cell).filter(|&value| value > 0.0);
    let plot = |title, up| {
        let hours = (0..=24).step_by(4).map(f64::from);
        Plot::new(title, Axis::new("Hour").range(0.0, 24.0).ticks(hours), up)
    };

    let mut panels = Panels::new(title, 2);
    if let Some(pulse) = series.column(Channel::HeartRate) {
        let filled = points(&|cell| pulse.get(cell).filter(|_| pulse.is_filled(cell)));
        let pulse = plot("Heart rate", Axis::new("Beats a minute"))
            .trace(Trace::line("Measured", points(&|cell| pulse.measured(cell))))
            .trace(Trace::points("Filled", filled));
        panels = panels.panel(&pulse);
    }
    let steps = plot("Steps", Axis::new(format!("Steps in {}", day.interval())))
        .trace(Trace::points("Steps", points(&|cell| above_zero(Channel::Steps, cell))));

    let stage = |cell| {
        let minutes = [Channel::SleepDeep, Channel::SleepLight, Channel::SleepAwake]
            .map(|stage| above_zero(stage, cell).map_or(0.0, f64::from));
        Some(if minutes == [0.0; 3] { 4.0 } else { 1.0 + stats::arg_max(minutes) as f32 })
    };
    let depth = Axis::new("1 deep, 2 light, 3 awake, 4 no sleep logged");
    let sleep = plot("Sleep", depth.range(0.5, 4.5).ticks([1.0, 2.0, 3.0, 4.0]))
        .trace(Trace::line("Stage", points(&stage)));
    panels.panel(&steps).panel(&sleep)
}

/// The paper's Figure 3: each feature of the first five people, over their first 28 days.
///
/// A feature that is always zero is left out, and so is an impossible pulse.
pub fn window_features(title: &str, windows: &WindowTable) -> Panels {
    let (table, starts) = (windows.features(), windows.starts());
    let people = windows.people().rows_by_class();
    let trace = |column: usize, (person, rows): (usize, &Vec<usize>)| {
        let day =
            |row: usize| (starts[row] - starts[rows[0]]) as f64 / Interval::DAY.seconds() as f64;
        let is_pulse = table.names()[column] == Channel::HeartRate.column();
        let points = rows.iter().map(|&row| (day(row), table.row(row)[column]));
        let points = points.filter(|(_, value)| !is_pulse || POSSIBLE_PULSE.contains(value));
        Trace::line(format!("Person {}", person + 1), points.take_while(|at| at.0 < DAYS_SHOWN))
    };
    let is_seen = |column: usize| (0..table.rows()).any(|row| table.row(row)[column] != 0.0);
    let columns = table.names().iter().enumerate().filter(|&(column, _)| is_seen(column));
    columns.fold(Panels::new(title, 2), |panels, (column, name)| {
        let (feature, unit) = describe(name);
        let weeks = Axis::new("Day").range(0.0, DAYS_SHOWN).ticks([0.0, 7.0, 14.0, 21.0, 28.0]);
        let shown = people.iter().enumerate().take(PEOPLE_SHOWN);
        let traces = shown.map(|person| trace(column, person)).collect();
        panels.panel(&Plot { traces, ..Plot::new(feature, weeks, Axis::new(unit)) })
    })
}

fn window_lengths(title: &str, lengths: &LengthChoice) -> Panels {
    let hours = |length: Interval| length.minutes() / 60.0;
    let across = || Axis::new("Window length, hours");
    let mut merit =
        Vec::from_iter(lengths.by_variation.iter().map(|row| (hours(row.length), row.merit)));
    let mut accuracy =
        Vec::from_iter(lengths.by_validation.iter().map(|row| (hours(row.length), row.accuracy)));
    merit.sort_by(|a, b| a.0.total_cmp(&b.0));
    accuracy.sort_by(|a, b| a.0.total_cmp(&b.0));

    let by_variation = Plot::new("By variation", across(), Axis::new("Merit m"));
    let mut by_validation = Plot::new("By validation", across(), Axis::rate("Accuracy"));
    by_validation.guides.extend(accuracy.first().map(|first| Guide::new("chance", first.1.chance)));
    Panels::new(title, 2)
        .panel(&by_variation.trace(Trace::line("m", merit)))
        .panel(&by_validation.trace(Trace::line("Accuracy", accuracy)))
}

fn error_curves(title: &str, row: &Row) -> Panels {
    let splits = [("Shuffled", &row.shuffled.roc), ("Later half", &row.later.roc)];
    let mut roc =
        Plot::new("ROC", Axis::rate("False claims accepted"), Axis::rate("True claims accepted"));
    roc.traces.extend(splits.map(|(split, roc)| Trace::line(split, roc.curve())));
    let det = det_plot(splits.map(|(split, roc)| (split, roc.det_curve())));
    Panels::new(title, 2).panel(&roc).panel(&det)
}

/// Named DET curves on logarithmic axes.
pub(super) fn det_plot(curves: impl IntoIterator<Item = (&'static str, Vec<(f64, f64)>)>) -> Plot {
    const LEAST: f64 = 0.005;
    let log = |label| Axis::rate(label).log().range(LEAST, 1.0);
    let trace = |(name, curve): (_, Vec<(f64, f64)>)| {
        // Of the corners beyond each axis, only the nearest is drawn, on that axis.
        let first = curve.iter().rposition(|&(x, _)| x <= LEAST).unwrap_or(0);
        let shown = curve[first..].split_inclusive(|&(_, y)| y <= LEAST).next().unwrap_or_default();
        Trace::line(name, shown.iter().map(|&(x, y)| (x.max(LEAST), y.max(LEAST))))
    };
    let traces = curves.into_iter().map(trace).collect();
    Plot { traces, ..Plot::new("DET", log("False claims accepted"), log("True claims rejected")) }
}

fn importance(title: &str, findings: &Findings) -> Panels {
    let importance = &findings.forest.importance;
    let features = importance.iter().map(|(name, _)| describe(name).0);
    let bars = Bars::new("Feature importance", Axis::rate("Share of information gained"), features)
        .set("Importance", importance.iter().map(|&(_, share)| share));
    Panels::new(title, 1).panel(&bars)
}

/// The first of the days on which most channels show something; if it can be, one with a morning
/// and an evening, and with a gap.
fn fullest_day(findings: &Findings) -> Option<Window<'_>> {
    let shortcomings = |day: &Window<'_>| {
        let is_idle = |&channel: &Channel| {
            day.coverage(channel) == 0.0 || day.present(channel).all(|value| value == 0.0)
        };
        let is_active = |hours: Range<usize>| {
            let [from, to] =
                [hours.start, hours.end].map(|hour| day.start() + Interval::HOUR * hour);
            Window::new(day.series(), &(from..to)).present(Channel::Steps).sum::<f64>() >= 1_000.0
        };
        let is_whole = is_active(0..12) && is_active(12..24);
        let has_a_gap = (0.8..0.97).contains(&day.coverage(Channel::HeartRate));
        (Channel::ALL.into_iter().filter(is_idle).count(), !is_whole, !has_a_gap)
    };
    findings.study.series().values().iter().flat_map(days).min_by_key(shortcomings)
}

/// A feature's name for people, and its unit.
pub(super) fn describe(column: &str) -> (&str, &str) {
    match column.parse() {
        Ok(Channel::HeartRate) => ("Heart rate", "Mean beats a minute"),
        Ok(Channel::Steps) => ("Steps", "Steps"),
        Ok(Channel::SleepLight) => ("Light sleep", "Minutes"),
        Ok(Channel::SleepDeep) => ("Deep sleep", "Minutes"),
        Ok(Channel::SleepAwake) => ("Awake during sleep", "Minutes"),
        _ => (column, ""),
    }
}
