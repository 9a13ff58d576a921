//! Everyone's templates, and the evidence that the experts find in them.

use fitprint_core::{Context, Labels, Learner, Model, Result, Table};
use ndarray::{Array2, ArrayView2, s};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    TemplateMatcher,
    calibration::{Calibration, Evidence},
    constant::{self, Constant},
    discriminant::{self, Discriminant},
    histogram::Histograms,
    pooling::pooled,
    thinned,
};
use crate::Forest;

/// Among more than these few people, a rough first pass picks some to look at closely.
pub(super) const FEW_PEOPLE: usize = 80;
const SHORTLIST: usize = 64;
/// A forest grows with rows times people, and gains little past these.
const FOREST_PEOPLE: usize = 200;
const FOREST_ROWS_EACH: usize = 120;
/// Enough rows to learn what all people share.
const SAMPLE_ROWS: usize = 8_192;
/// The weights of the discriminant, the histograms and the forest, before any calibration.
const PRIOR_WEIGHTS: [f64; 3] = [0.25, 0.2, 0.6];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Gallery {
    people: usize,
    /// The share of the rows that are not their person's first.
    repetition: f64,
    constants: Vec<Constant>,
    /// The columns that are neither constant nor the occasion.
    behaviour_columns: Vec<usize>,
    behaviour: Option<(Discriminant, Histograms)>,
    forest: Option<Forest>,
}

/// The part of a table that shows behaviour.
pub(super) struct Behaviour<'a> {
    pub(super) columns: &'a [usize],
    pub(super) occasion: Option<usize>,
    /// Each person's rows that have a value in some of those columns.
    pub(super) people: Vec<Vec<usize>>,
    /// An even sample of those rows, each after its person.
    pub(super) sample: Vec<(usize, usize)>,
}

impl Gallery {
    /// Fits templates to each person's rows. There are two people or more.
    pub(super) fn fit(
        settings: &TemplateMatcher,
        table: &Table,
        people: &[Vec<usize>],
        context: Context<'_>,
    ) -> Result<Self> {
        let constants: Vec<_> = settings
            .constants
            .iter()
            .filter_map(|column| Constant::fit(column, table, people))
            .collect();
        let occasion =
            table.names().iter().position(|name| Some(name) == settings.occasion.as_ref());
        let is_constant = |column| constants.iter().any(|constant| constant.column == column);
        let columns: Vec<_> = (0..table.columns())
            .filter(|&column| !is_constant(column) && Some(column) != occasion)
            .collect();

        let showing: Vec<_> =
            people.iter().map(|rows| rows_with_values(table, rows, &columns)).collect();
        let all: Vec<_> = showing
            .iter()
            .enumerate()
            .flat_map(|(person, rows)| rows.iter().map(move |&row| (person, row)))
            .collect();
        let sample = thinned(&all, SAMPLE_ROWS).copied().collect();
        let shown = Behaviour { columns: &columns, occasion, people: showing, sample };
        let behaviour = if all.is_empty() {
            None
        } else {
            Some((Discriminant::fit(table, &shown)?, Histograms::fit(table, &shown)))
        };

        let repetition =
            1.0 - people.len() as f64 / people.iter().map(Vec::len).sum::<usize>() as f64;
        let forest = settings
            .forest
            .filter(|_| people.len() <= FOREST_PEOPLE && repetition > 0.0)
            .map(|forest| {
                let own = people.iter().enumerate().map(|(person, rows)| {
                    thinned(rows, FOREST_ROWS_EACH).map(move |&row| (row, person))
                });
                let (rows, labels): (Vec<_>, Vec<_>) = own.flatten().unzip();
                forest.fit_with(&table.select(&rows), &Labels::from(labels), context)
            });
        Ok(Self {
            people: people.len(),
            repetition,
            constants,
            behaviour_columns: columns,
            behaviour,
            forest: forest.transpose()?,
        })
    }

    /// The weights to start from. Behaviour counts for little until people's rows show how it varies.
    pub(super) fn prior(&self) -> Calibration {
        let behaviour = PRIOR_WEIGHTS.map(|weight| weight * self.repetition.max(0.25));
        Calibration::new(
            behaviour.into_iter().chain(self.constants.iter().map(|constant| constant.weight)),
        )
    }

    /// What `conclude` makes of the evidence on each probe, which is a list of rows.
    pub(super) fn weigh<T: Send>(
        &self,
        table: &Table,
        probes: &[Vec<usize>],
        conclude: impl Fn(Evidence) -> T + Sync,
    ) -> Result<Vec<T>> {
        let weigh_batch = |probes: &[Vec<usize>]| -> Result<Vec<T>> {
            let votes = self
                .forest
                .as_ref()
                .map(|forest| forest.probabilities(&table.select(&probes.concat())))
                .transpose()?;
            let mut end = 0;
            let weigh_one = |rows: &Vec<usize>| {
                end += rows.len();
                conclude(self.evidence(
                    table,
                    rows,
                    votes.as_ref().map(|votes| votes.slice(s![end - rows.len()..end, ..])),
                ))
            };
            Ok(probes.iter().map(weigh_one).collect())
        };
        let batch = probes.len().div_ceil(8).clamp(1, 128);
        let batches: Vec<_> = probes.par_chunks(batch).map(weigh_batch).collect::<Result<_>>()?;
        Ok(batches.into_iter().flatten().collect())
    }

    fn evidence(
        &self,
        table: &Table,
        rows: &[usize],
        votes: Option<ArrayView2<'_, f64>>,
    ) -> Evidence {
        let constants: Vec<_> =
            self.constants.iter().map(|constant| constant.probe(table, rows)).collect();
        let showing = rows_with_values(table, rows, &self.behaviour_columns);
        let behaviour = self.behaviour.as_ref().filter(|_| !showing.is_empty());
        let probes = behaviour
            .map(|(means, shapes)| (means.probe(table, &showing), shapes.probe(table, &showing)));

        let people = self.shortlist(&constants, probes.as_ref().map(|(mean, _)| mean));
        let mut scores = Array2::zeros((people.len(), PRIOR_WEIGHTS.len() + constants.len()));
        for (mut scores, &person) in scores.rows_mut().into_iter().zip(&people) {
            if let Some(((means, shapes), (mean, shape))) = behaviour.zip(probes.as_ref()) {
                scores[0] = means.evidence(mean, person);
                scores[1] = shapes.evidence(shape, person);
            }
            if let Some(votes) = votes {
                // A share of the votes against an even share; no vote at all is not a veto.
                let ratios = votes
                    .column(person)
                    .into_iter()
                    .map(|share| (share * self.people as f64 + 0.3).ln());
                scores[2] = pooled(ratios.sum(), rows.len());
            }
            for (place, (constant, probe)) in self.constants.iter().zip(&constants).enumerate() {
                scores[PRIOR_WEIGHTS.len() + place] = constant.evidence(probe, person);
            }
        }
        Evidence { people, scores, known: self.people, rows: rows.len() }
    }

    fn shortlist(
        &self,
        constants: &[constant::Probe],
        mean: Option<&discriminant::Probe>,
    ) -> Vec<usize> {
        if self.people <= FEW_PEOPLE {
            return (0..self.people).collect();
        }
        let mut scores = vec![0.0; self.people];
        self.constants
            .iter()
            .zip(constants)
            .for_each(|(constant, probe)| constant.add_rough(probe, &mut scores));
        if let Some(((means, _), mean)) = self.behaviour.as_ref().zip(mean) {
            // It stands in for the histograms too.
            means.add_rough(
                mean,
                (PRIOR_WEIGHTS[0] + PRIOR_WEIGHTS[1]) * self.repetition.max(0.25),
                &mut scores,
            );
        }
        greatest(&scores, SHORTLIST)
    }
}

fn rows_with_values(table: &Table, rows: &[usize], columns: &[usize]) -> Vec<usize> {
    rows.iter()
        .copied()
        .filter(|&row| columns.iter().any(|&column| !table.row(row)[column].is_nan()))
        .collect()
}

/// The places of the `count` greatest scores, in no order. Most scores cost one comparison.
fn greatest(scores: &[f32], count: usize) -> Vec<usize> {
    let (mut kept, mut bar) = (Vec::with_capacity(2 * count), f32::NEG_INFINITY);
    let cull = |kept: &mut Vec<usize>| {
        kept.select_nth_unstable_by(count - 1, |&a, &b| scores[b].total_cmp(&scores[a]));
        kept.truncate(count);
        scores[kept[count - 1]]
    };
    for (place, &score) in scores.iter().enumerate() {
        if score > bar || kept.len() < count {
            kept.push(place);
            if kept.len() == 2 * count {
                bar = cull(&mut kept);
            }
        }
    }
    cull(&mut kept);
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greatest_scores_survive_every_cull() {
        let scores: Vec<f32> = (0..101).map(|place| (place * 37 % 101) as f32).collect();
        let mut found: Vec<_> =
            greatest(&scores, 4).into_iter().map(|place| scores[place] as u32).collect();
        found.sort_unstable();
        assert_eq!(found, [97, 98, 99, 100]);
    }
}
