//! A part of the true days, on which defences are tried.

use std::ops::Range;

use fitprint_attack::audit::{Audit, Exposure, Membership, Subject};
use fitprint_core::{Cohort, Context, Estimate, PersonId, Seed, Series};
use fitprint_eval::{Attempt, Verification};
use rand::{
    SeedableRng,
    rngs::StdRng,
    seq::{IteratorRandom, SliceRandom},
};

use crate::{Defence, Result, Utility, days::Days, transform::imprint};

/// A sample has about this many days at most, but four weeks of each person who has them.
const SAMPLE_DAYS: usize = 6_000;
const LEAST_DAYS_EACH: usize = 28;

/// At most so many of the people, drawn at random, each with the middle stretch of their days.
pub(super) fn sample(all: &Days, people: usize, seed: Seed) -> Days {
    let mut ids = all.by_id().sample(&mut seed.generator(), people.min(all.behind.len()));
    ids.sort_unstable_by_key(|rows| rows.start);
    let each = (SAMPLE_DAYS / ids.len()).max(LEAST_DAYS_EACH);
    let middle =
        |rows: Range<usize>| rows.clone().skip(rows.len().saturating_sub(each) / 2).take(each);
    all.select(&Vec::from_iter(ids.into_iter().flat_map(middle)))
}

/// Some days to release, and others that membership is measured against.
pub(super) struct Proving<'a> {
    people: &'a [PersonId],
    days: Days,
    absent: Days,
    original: Cohort<Series>,
    held_out: Cohort<Series>,
}

/// One half of each person's days.
#[derive(Debug, Clone, Copy)]
pub(super) enum Half {
    Earlier,
    Later,
}

impl Half {
    fn of(self, rows: Range<usize>) -> Vec<usize> {
        let middle = rows.start + rows.len().div_ceil(2);
        match self {
            Self::Earlier => (rows.start..middle).collect(),
            Self::Later => (middle..rows.end).collect(),
        }
    }
}

impl<'a> Proving<'a> {
    /// A half of the days, of which a random quarter of each person's is held out.
    pub(super) fn without_days(
        all: &Days,
        people: &'a [PersonId],
        half: Half,
        seed: Seed,
    ) -> Result<Self> {
        let (mut kept, mut held_out, mut generator) = (Vec::new(), Vec::new(), seed.generator());
        for rows in all.by_id() {
            let mut own = half.of(rows);
            own.shuffle(&mut generator);
            held_out.extend(own.split_off(own.len() - (own.len() + 2) / 4));
            kept.extend(own);
        }
        Self::new(all, people, kept, held_out)
    }

    /// The later half of the days, with a random third of the people held out.
    pub(super) fn without_people(all: &Days, people: &'a [PersonId], seed: Seed) -> Result<Self> {
        let mut everyone: Vec<Vec<usize>> = all.by_id().map(|rows| Half::Later.of(rows)).collect();
        everyone.shuffle(&mut seed.generator());
        let (held_out, kept) = everyone.split_at(everyone.len() / 3);
        Self::new(all, people, kept.concat(), held_out.concat())
    }

    fn new(
        all: &Days,
        people: &'a [PersonId],
        kept: Vec<usize>,
        held_out: Vec<usize>,
    ) -> Result<Self> {
        let [days, absent] = [kept, held_out].map(|mut rows| {
            rows.sort_unstable();
            all.select(&rows)
        });
        let cohort = |days: &Days| -> Result<Cohort<Series>> {
            let id = |row: usize| people[days.behind[days.rows[row].id][0]].clone();
            days.by_id().map(|rows| Ok((id(rows.start), days.series(rows)?))).collect()
        };
        let (original, held_out) = (cohort(&days)?, cohort(&absent)?);
        Ok(Self { people, days, absent, original, held_out })
    }

    /// Draws a release, audits it, and scores its utility. It is never published, so the context's
    /// seed may decide it.
    pub(super) fn attack(
        &self,
        defence: &Defence,
        audit: &Audit,
        context: Context<'_>,
    ) -> Result<(Exposure, f64)> {
        let mut generator = StdRng::seed_from_u64(context.seed().0);
        let release = defence.release(self.days.clone(), self.people, &mut generator)?;
        let subject = Subject {
            held_out: Some(&self.held_out),
            ..Subject::release(&self.original, &release)
        };
        let mut exposure = audit.exposure(subject, context.quiet())?;
        let released = Days::of(&release.cohort)?;
        if defence.is_synthetic() {
            exposure.membership.raise(Membership { day: self.by_imprint(&released), person: None });
        }
        Ok((exposure, Utility::between(&self.days, &released).score))
    }

    /// The AUC of the attacker who tests days against the release's model.
    fn by_imprint(&self, released: &Days) -> Option<Estimate> {
        let shown = |days: &Days| {
            days.worn().keep_channels(|days, at| released.place(days.channels[at]).is_some())
        };
        let [members, others] = [&self.days, &self.absent].map(shown);
        let [inside, outside] = imprint(&released.worn(), [&members, &others])?;
        let inside = members.rows.iter().zip(inside);
        let outside = others.rows.iter().zip(outside);
        let attempts = inside
            .map(|(day, score)| Attempt::genuine(day.id, score.into()))
            .chain(outside.map(|(day, score)| Attempt::impostor(day.id, day.id, score.into())));
        Verification::new(attempts).ok().map(|attempts| attempts.auc())
    }
}
