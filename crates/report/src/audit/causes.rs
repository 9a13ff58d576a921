//! The sections on why people can be found, and on their bodies.

use std::collections::BTreeMap;

use fitprint_attack::audit::{Attributes, Leaks};
use fitprint_attack::profile::Accuracy;
use fitprint_core::{Estimate, Interval};

use crate::TextTable;
use crate::chart::{Axis, Bars, Chart, Drawing, Guide, Plot, Trace};
use crate::page::{Block, capitalised, exposure::with_interval, words};

const RISK: &str = "Risk for a single day";

pub(super) fn leaks(leaks: &Leaks) -> Vec<Block> {
    let sizes = leaks.by_cohort_size.iter().map(|(&size, &risk)| (size as f64, risk));
    let by_size =
        Plot::new("By the size of the cohort", Axis::new("People").log(), Axis::rate(RISK))
            .trace(Trace::line("Risk", sizes.clone()))
            .trace(Trace::line("Chance", sizes.map(|(size, risk)| (size, risk.chance))).dashed());
    let charts = [
        bars("By kind of evidence", &leaks.by_source, capitalised),
        bars("By channel alone", &leaks.by_channel, |channel| match channel.is_sleep() {
            true => "Sleep".into(),
            false => capitalised(words(channel)),
        }),
        bars("By resolution", &leaks.by_resolution, |interval| match interval {
            Interval::DAY => "Daily totals".into(),
            _ => format!("Every {interval}"),
        }),
        (leaks.by_cohort_size.len() > 1).then(|| by_size.draw()),
    ];
    let charts: Vec<Drawing> = charts.into_iter().flatten().collect();
    let text = "A tracker computes distance from its wearer's height, and resting calories from \
        their weight, height, age and gender. These two constants mark every day, whatever the \
        wearer does. Here a quicker form of the attacker who knows all earlier days sees only part \
        of the data.";
    if charts.is_empty() { Vec::new() } else { vec![Block::text(text), Block::Charts(charts)] }
}

fn bars<K: Copy>(
    title: &str,
    risks: &BTreeMap<K, Estimate>,
    name: impl Fn(K) -> String,
) -> Option<Drawing> {
    let chance = Guide::new("chance", risks.values().next()?.chance);
    let bars = Bars::new(title, Axis::rate(RISK), risks.keys().copied().map(name));
    Some(bars.set("Risk", risks.values().copied()).guide(chance).draw())
}

pub(super) fn bodies(attributes: &Attributes) -> Vec<Block> {
    let Attributes { ids, heights_read, weights_read, scores, mean_height_error } = *attributes;
    let read = format!(
        "With no knowledge of anyone, a height can be read off {heights_read} of {ids} ids, and a \
         weight off {weights_read}."
    );
    let Some(scores) = scores else {
        return vec![Block::text(
            read + " Give five or more profiles to learn how right those are.",
        )];
    };
    let error = |error: Option<f64>, unit: &str| {
        error.map_or("-".into(), |error| format!("{error:.1} {unit}"))
    };
    let row = |(name, accuracy, unit): (&str, Accuracy, &str)| {
        let answered = format!("{} of {}", accuracy.answered, accuracy.people);
        [
            name.into(),
            answered,
            error(accuracy.mean_error, unit),
            error(accuracy.guessing_error, unit),
        ]
    };
    let quantities = [
        ("Height", scores.height_cm, "cm"),
        ("Weight", scores.weight_kg, "kg"),
        ("Resting calories", scores.basal_kcal, "kcal"),
    ];
    let table = TextTable::new(["Quantity", "Answered", "Mean error", "Error of a guess"])
        .rows(quantities.map(row));
    let baseline = mean_height_error.map(|error| {
        format!(" Answering this cohort's mean height for everyone would be off by {error:.1} cm.")
    });
    let gender = scores.gender.map(|rate| format!(" Gender is right for {}.", with_interval(rate)));
    let text = [Some(read), gender, baseline].into_iter().flatten().collect::<String>();
    vec![Block::Text(text), Block::Table(table)]
}
