//! Simulated people, the first of whom are enrolled.

use std::{ops::Range, sync::LazyLock};

use fitprint::{Cohort, Interval, Recording, WallTime, auth::Authenticator, ingest::Simulator};

/// The people who are enrolled. Four more are strangers.
pub(super) const ENROLLED: usize = 8;
pub(super) const EARLIER: Range<usize> = 0..21;
pub(super) const LATER: Range<usize> = 21..35;

pub(super) static COHORT: LazyLock<Cohort<Recording>> =
    LazyLock::new(|| simulate(ENROLLED + 4, LATER.end));
pub(super) static AUTH: LazyLock<Authenticator> = LazyLock::new(|| enrolled(0..ENROLLED));

pub(super) fn simulate(people: usize, days: usize) -> Cohort<Recording> {
    Simulator { people, days, every: Interval::MINUTE, ..Simulator::default() }
        .run()
        .unwrap()
        .cohort
}

pub(super) fn day(number: usize) -> WallTime {
    WallTime::from(Simulator::default().start) + Interval::DAY * number
}

pub(super) fn id(person: usize) -> &'static str {
    COHORT.ids()[person].as_str()
}

pub(super) fn days(person: usize, days: Range<usize>) -> Recording {
    COHORT.values()[person].during(&(day(days.start)..day(days.end)))
}

/// Each of a person's later days by itself.
pub(super) fn later_days(person: usize) -> impl Iterator<Item = Recording> {
    LATER.map(move |number| days(person, number..number + 1)).filter(|day| !day.is_empty())
}

pub(super) fn enrolled(people: impl IntoIterator<Item = usize>) -> Authenticator {
    let mut auth = Authenticator::default();
    people.into_iter().for_each(|person| auth.enroll(id(person), &days(person, EARLIER)).unwrap());
    auth
}

/// A later day on which a person is accepted.
pub(super) fn accepted_day(person: usize) -> Recording {
    later_days(person).find(|day| AUTH.verify(id(person), day).unwrap().is_accepted()).unwrap()
}
