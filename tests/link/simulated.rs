use fitprint::{
    Channel::{self, Calories, Distance, HeartRate, Steps},
    Cohort, Interval, PersonId, Recording, Samples, Seed,
    attack::{
        Error,
        link::{Link, Linkage},
    },
    ingest::Simulator,
    resample::Grid,
    windowing,
};
use rand::seq::SliceRandom;

use super::study::{Sides, Study, confident};

const HOURLY: Study =
    Study { whole_days: false, ..Study::new(Grid::hourly(), &[Steps, Distance, Calories]) };

fn cohort(people: usize, days: usize) -> Cohort<Recording> {
    Simulator { people, days, ..Simulator::default() }.run().unwrap().cohort
}

fn link(known: &Cohort<Recording>, release: &Cohort<Recording>) -> Linkage {
    Link::default().run(known, release).unwrap()
}

#[test]
fn people_are_found_and_strangers_are_not() {
    let sides = Study { strangers_from: Some(0), ..HOURLY }.sides(&cohort(24, 40));
    let linkage = link(&sides.known, &sides.release);
    let outcome = sides.score(&linkage);
    assert!(
        outcome.top1.value > 0.9 && confident(&outcome.best, PersonId::eq).1 > 0.9,
        "{outcome}"
    );

    let is_stranger = |id| sides.known.get(&sides.truth.get(id).unwrap().1).is_none();
    let unknown: Vec<f64> = linkage
        .matches
        .iter()
        .filter(|found| is_stranger(&found.person))
        .map(|found| found.unknown_probability)
        .collect();
    assert!(fitprint::core::stats::mean(&unknown) > 0.7);
}

#[test]
fn with_shuffled_labels_accuracy_is_chance() {
    let Sides { known, release, truth } = HOURLY.sides(&cohort(20, 60));
    // Every known day goes to a person drawn by lot, and keeps its weekday.
    let hourly = Grid::hourly().apply(&known).unwrap();
    let mut days: Vec<_> = hourly.values().iter().flat_map(windowing::days).collect();
    days.shuffle(&mut Seed(2).generator());
    let dealt = known.ids().iter().zip(days.chunks(days.len() / known.len())).map(|(id, days)| {
        let samples = |&channel: &Channel| {
            let moved = days.iter().enumerate().flat_map(|(week, day)| {
                let start = day.start() + Interval::DAY * (70 * week);
                let hours = day.values(channel).unwrap().iter().enumerate();
                hours
                    .filter(|(_, value)| !value.is_nan())
                    .map(move |(hour, &value)| (start + Interval::HOUR * hour, value))
            });
            Samples::every(Interval::HOUR, channel, moved).unwrap()
        };
        (id.clone(), HOURLY.channels.iter().map(samples).collect())
    });
    let sides = Sides { known: dealt.collect(), release, truth };
    let outcome = sides.score(&link(&sides.known, &sides.release));
    assert!(outcome.top1.value < 0.12 && outcome.top1.low <= outcome.top1.chance, "{outcome}");
    assert_eq!(confident(&outcome.best, PersonId::eq).0, 0);
}

#[test]
fn ids_dates_and_threads_change_nothing() {
    let Sides { known, release, .. } = HOURLY.sides(&cohort(8, 30));
    let reversed = known.ids().iter().rev().cloned().zip(known.values().iter().cloned()).collect();
    let a_year_on = release.map(|recording| {
        let moved = |samples: &Samples| {
            samples
                .iter()
                .map(|(time, value)| (time + Interval::DAY * 364, value))
                .collect::<Vec<_>>()
        };
        recording
            .iter()
            .map(|samples| {
                Samples::every(Interval::HOUR, samples.channel(), moved(samples)).unwrap()
            })
            .collect()
    });
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut other = one_thread.install(|| link(&reversed, &a_year_on));
    for candidate in other.matches.iter_mut().flat_map(|found| &mut found.candidates) {
        candidate.person =
            known.ids()[known.len() - 1 - known.position(&candidate.person).unwrap()].clone();
    }
    assert_eq!(other, link(&known, &release));
}

#[test]
fn a_shortlist_finds_people_among_hundreds() {
    let outcome = Study { released_days: 7, ..HOURLY }.run(&cohort(400, 21));
    assert!(
        outcome.top1.value > 0.9 && confident(&outcome.best, PersonId::eq).1 > 0.9,
        "{outcome}"
    );
}

#[test]
fn sides_meet_at_the_coarser_resolution_and_on_shared_channels() {
    let cohort = cohort(6, 40);
    let known = HOURLY.sides(&cohort).known;
    let daily = Study {
        grid: Grid::daily(),
        channels: &[Steps, Distance, HeartRate],
        released_days: 7,
        ..HOURLY
    }
    .sides(&cohort);
    let linkage = link(&known, &daily.release);
    assert!(
        linkage
            .channels
            .clone()
            .into_iter()
            .eq([(Steps, Interval::DAY), (Distance, Interval::DAY)])
    );
    assert!(daily.score(&linkage).top1.value > 0.7);
}

#[test]
fn one_person_or_no_shared_channel_is_an_error() {
    let only = |channel| cohort(2, 3).map(|recording| recording.only(&[channel]));
    let error = Link::default().run(&only(Steps), &only(Calories)).unwrap_err();
    assert!(matches!(error, Error::NoSharedChannel { .. }));
    assert_eq!(
        error.to_string(),
        "no channel in common: the known data has steps, and the release has calories"
    );

    let error = Link::default().run(&cohort(1, 3), &cohort(2, 3)).unwrap_err();
    assert_eq!(error.to_string(), "at least 2 known people are needed, found 1");
}
