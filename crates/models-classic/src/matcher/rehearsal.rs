//! The job in miniature, on the known rows alone, to learn how far to trust each expert.
//!
//! In each round a third of the people play strangers. The others give half of their rows to a
//! gallery, and everyone's other half is probed against it, singly and in runs.

use fitprint_core::{Context, Result, Table};
use rayon::prelude::*;

use super::{
    TemplateMatcher,
    calibration::Trial,
    gallery::{FEW_PEOPLE, Gallery},
    thinned,
};

/// The most people probed in a round.
const MAX_PROBED: usize = 400;

/// Probes of one size that a person gives in a round.
struct Runs {
    rows: usize,
    most: usize,
    /// How many independent trials they are worth together.
    worth: f64,
}

const RUNS: [Runs; 3] = [
    Runs { rows: 1, most: 16, worth: 3.0 },
    Runs { rows: 3, most: 3, worth: 1.0 },
    Runs { rows: 7, most: 3, worth: 1.0 },
];

pub(super) fn trials(
    settings: &TemplateMatcher,
    table: &Table,
    people: &[Vec<usize>],
    context: Context<'_>,
) -> Result<Vec<Trial>> {
    if !settings.calibrate || people.iter().all(|rows| rows.len() < 2) {
        return Ok(Vec::new());
    }
    // With three rounds, each plays a stranger once.
    let rounds = if people.len() <= FEW_PEOPLE { 3 } else { 1 };
    let play = |number| round(settings, table, people, number, context.derive(number));
    let rounds: Vec<_> = (0..rounds).into_par_iter().map(play).collect::<Result<_>>()?;
    Ok(rounds.into_iter().flatten().collect())
}

fn round(
    settings: &TemplateMatcher,
    table: &Table,
    people: &[Vec<usize>],
    number: usize,
    context: Context<'_>,
) -> Result<Vec<Trial>> {
    let (mut enrolled, mut probed) = (Vec::new(), Vec::new());
    for (place, rows) in people.iter().enumerate() {
        let (kept, held_out) = if number.is_multiple_of(2) {
            rows.split_at(rows.len().div_ceil(2))
        } else {
            let (earlier, later) = rows.split_at(rows.len() / 2);
            (later, earlier)
        };
        // A gallery needs two people.
        let is_stranger = people.len() > 2 && place % 3 == 2 - number;
        if !held_out.is_empty() {
            probed.push(((!is_stranger).then_some(enrolled.len()), held_out));
        }
        if !is_stranger {
            enrolled.push(kept.to_vec());
        }
    }

    let (mut probes, mut answers) = (Vec::new(), Vec::new());
    for &(person, held_out) in thinned(&probed, MAX_PROBED) {
        for Runs { rows, most, worth } in RUNS {
            let runs: Vec<_> = held_out.chunks_exact(rows).collect();
            let runs = thinned(&runs, most);
            answers.extend(std::iter::repeat_n(
                (person, (worth / runs.len() as f64).min(1.0)),
                runs.len(),
            ));
            probes.extend(runs.map(|run| run.to_vec()));
        }
    }
    let worth = |of_strangers: bool| -> f64 {
        answers
            .iter()
            .filter(|(person, _)| person.is_none() == of_strangers)
            .map(|(_, worth)| worth)
            .sum()
    };
    if worth(false) == 0.0 {
        return Ok(Vec::new());
    }
    let strangers = worth(true) / (worth(true) + worth(false));
    let evidence =
        Gallery::fit(settings, table, &enrolled, context)?
            .weigh(table, &probes, |evidence| evidence)?;
    let trial = |(evidence, (person, worth))| Trial::new(evidence, person, strangers, worth);
    Ok(evidence.iter().zip(answers).map(trial).collect())
}
