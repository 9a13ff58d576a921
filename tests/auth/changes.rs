//! Adding, removing and refreshing people.

use fitprint::{
    Channel, Cohort, Interval, Recording, Samples,
    auth::{
        Authenticator, Error, Refresh, Settings, Template, Undecided, Verdict,
        batch::{Action, Enroll},
    },
};

use super::wearers::*;

fn scores(auth: &Authenticator, probe: &Recording) -> Vec<f64> {
    auth.identify(probe).candidates().iter().map(|candidate| candidate.score).collect()
}

#[test]
fn removal_leaves_everything_as_if_they_had_never_come() {
    let (mut auth, probe) = (enrolled(0..ENROLLED + 1), accepted_day(0));
    assert_ne!(auth.threshold(), AUTH.threshold());
    assert!(auth.remove(id(ENROLLED)).is_some());
    assert_eq!(
        (auth.threshold(), auth.identify(&probe)),
        (AUTH.threshold(), AUTH.identify(&probe))
    );
}

#[test]
fn past_the_panels_size_neither_ids_nor_the_order_of_changes_count() {
    let cohort = simulate(60, 4);
    let template = |recording: &Recording| {
        Template::new(&recording.during(&(day(0)..day(3))), &Settings::default())
    };
    let templates: Vec<Template> =
        cohort.values().iter().map(|recording| template(recording).unwrap()).collect();
    let probe = &cohort.values()[0];

    let (mut stepwise, mut renamed) = (Authenticator::default(), Authenticator::default());
    for (at, template) in templates.iter().enumerate() {
        if at >= 50 {
            assert_eq!(scores(&stepwise, probe).len(), at);
        }
        stepwise.insert(at.to_string(), template.clone()).unwrap();
        renamed.insert((99 - at).to_string(), template.clone()).unwrap();
    }
    assert_eq!(
        (scores(&stepwise, probe), stepwise.threshold()),
        (scores(&renamed, probe), renamed.threshold())
    );
    for candidate in stepwise.identify(probe).candidates() {
        assert_eq!(
            stepwise.verify(&candidate.person, probe).unwrap().score(),
            Some(candidate.score)
        );
    }
    assert!(stepwise.search_threshold().score > stepwise.threshold().score);

    // Each of them leaves after a search, whether or not they sit on the panel.
    for at in (0..60).step_by(5) {
        stepwise.remove(at.to_string());
        let mut afresh = Authenticator::default();
        for (person, template) in stepwise.templates() {
            afresh.insert(person.clone(), template.clone()).unwrap();
        }
        assert_eq!(stepwise.identify(probe), afresh.identify(probe));
    }
}

#[test]
fn a_refresh_learns_from_the_owner_and_then_calls_it_a_replay() {
    let (mut auth, day) = (AUTH.clone(), accepted_day(0));
    assert!(auth.refresh(id(0), &day).unwrap().learned > 0);
    assert_ne!(auth.template(id(0)), AUTH.template(id(0)));
    assert!(matches!(
        auth.verify(id(0), &day).unwrap(),
        Verdict::CannotTell(Undecided::Replay { .. })
    ));
    assert_eq!(auth.refresh(id(0), &day).unwrap(), Refresh::default());
}

#[test]
fn a_thief_cannot_refresh_a_template() {
    for thief in ENROLLED..COHORT.len() {
        let mut auth = AUTH.clone();
        let refresh = auth.refresh(id(0), &days(thief, LATER)).unwrap();
        assert!(refresh.windows > 15 && refresh.learned == 0, "{refresh:?}");
        assert_eq!(auth.template(id(0)), AUTH.template(id(0)));
    }
}

#[test]
fn refreshing_follows_a_drift() {
    let fitter = |days: Recording| -> Recording {
        let lower = |samples: Samples| match samples.channel() {
            Channel::HeartRate => Samples::instants(
                Channel::HeartRate,
                samples.iter().map(|(time, pulse)| (time, pulse - 3.0)),
            )
            .unwrap(),
            _ => samples,
        };
        days.into_iter().map(lower).collect()
    };
    let mut refreshed = AUTH.clone();
    refreshed.refresh(id(0), &fitter(days(0, LATER.start..LATER.end - 4))).unwrap();
    let total = |auth: &Authenticator| -> f64 {
        let last_days = (LATER.end - 4..LATER.end).map(|day| fitter(days(0, day..day + 1)));
        last_days.filter_map(|day| auth.verify(id(0), &day).unwrap().score()).sum()
    };
    assert!(total(&refreshed) > total(&AUTH));
}

#[test]
fn only_recent_history_is_enrolled_and_the_rest_is_a_replay_too() {
    let week = Settings { history: "7d".parse().unwrap(), ..Settings::default() };
    let mut auth = AUTH.clone();
    auth.configure(week).unwrap();
    auth.enroll(id(0), &days(0, EARLIER)).unwrap();
    let span = auth.template(id(0)).unwrap().span();
    assert!(span.end - span.start <= Interval::DAY * 7 && span.end > day(EARLIER.end - 1));

    let replay = Undecided::Replay { enrolled_until: span.end };
    assert_eq!(auth.verify(id(0), &days(0, 0..3)).unwrap(), Verdict::CannotTell(replay));
}

#[test]
fn a_batch_skips_people_without_wear_but_not_everyone() {
    let unworn = || ("idle".into(), days(0, EARLIER).only(&[Channel::Calories]));
    let mut auth = Authenticator::default();
    let alone = Enroll::default().run(&mut auth, &Cohort::from_iter([unworn()]));
    assert!(matches!(alone, Err(Error::NothingToEnrol(Undecided::NoSamples))));

    let cohort = Cohort::from_iter([unworn(), ("worn".into(), days(0, EARLIER))]);
    let enrolment = Enroll::default().run(&mut auth, &cohort).unwrap();
    assert_eq!(
        (enrolment.people[0].action, enrolment.enrolled),
        (Action::Skipped { reason: Undecided::NoSamples }, 1)
    );
}

#[test]
fn settings_out_of_range_and_other_windows_are_refused() {
    let default = Settings::default();
    for settings in [
        Settings { window: "90m".parse().unwrap(), ..default },
        Settings { history: Interval::HOUR, ..default },
        Settings { false_match_rate: 1.0, ..default },
        Settings { false_identification_rate: f64::NAN, ..default },
    ] {
        assert!(Authenticator::new(settings).is_err(), "{settings:?}");
    }
    let daily = Settings { window: Interval::DAY, ..default };
    assert!(matches!(AUTH.clone().configure(daily), Err(Error::OtherWindow { .. })));
    let template = AUTH.template(id(0)).unwrap().clone();
    assert!(matches!(
        Authenticator::new(daily).unwrap().insert("a", template),
        Err(Error::OtherWindow { .. })
    ));
}
