//! A part of the true days, on which defences are tried.

use std::ops::Range;

use fitprint_attack::audit::{Audit, Exposure, Release, Subject};
use fitprint_core::{Cohort, Context, PersonId, Seed, Series};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::{Defence, Result, days::Days, utility::Summary};

/// Some days to release, and others that membership is measured against.
pub(super) struct Proving<'a> {
    people: &'a [PersonId],
    days: Days,
    original: Cohort<Series>,
    held_out: Cohort<Series>,
    pub(super) summary: Summary,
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
        let [days, held_out] = [kept, held_out].map(|mut rows| {
            rows.sort_unstable();
            all.select(&rows)
        });
        let cohort = |days: &Days| -> Result<Cohort<Series>> {
            let id = |row: usize| people[days.behind[days.rows[row].id][0]].clone();
            days.by_id().map(|rows| Ok((id(rows.start), days.series(rows)?))).collect()
        };
        let (original, held_out) = (cohort(&days)?, cohort(&held_out)?);
        Ok(Self { people, summary: Summary::of(&days), days, original, held_out })
    }

    /// Draws a release and audits it. It is never published, so the context's seed may decide it.
    pub(super) fn attack(
        &self,
        defence: &Defence,
        audit: &Audit,
        context: Context<'_>,
    ) -> Result<(Release, Exposure)> {
        let mut generator = StdRng::seed_from_u64(context.seed().0);
        let release = defence.release(self.days.clone(), self.people, &mut generator)?;
        let subject = Subject {
            held_out: Some(&self.held_out),
            ..Subject::release(&self.original, &release)
        };
        let exposure = audit.exposure(subject, context.quiet())?;
        Ok((release, exposure))
    }
}
