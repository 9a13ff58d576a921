use fitprint::{
    Channel, Cohort, Interval, Recording, Samples,
    auth::{
        Authenticator, Error, Probe, Search, Settings, Support, Undecided, Verdict,
        evaluation::{Coverage, Evaluation},
    },
    core::stats,
    resample::Grid,
};

use super::wearers::*;

fn reason(probe: Probe) -> Undecided {
    let Verdict::CannotTell(reason) = AUTH.verify(id(0), probe).unwrap() else { panic!("decided") };
    assert_eq!(AUTH.identify(probe), Search::CannotTell(reason));
    reason
}

/// The share of some people's later days that are accepted as each of those `claimed`.
fn accepted(auth: &Authenticator, people: impl Iterator<Item = (usize, usize)>) -> f64 {
    let verdicts = |(wearer, claimed)| {
        later_days(wearer).map(move |day| auth.verify(id(claimed), &day).unwrap())
    };
    stats::mean(
        &people.flat_map(verdicts).map(|verdict| verdict.is_accepted().into()).collect::<Vec<_>>(),
    )
}

fn strangers() -> impl Iterator<Item = (usize, usize)> {
    (ENROLLED..COHORT.len()).flat_map(|wearer| (0..ENROLLED).map(move |claimed| (wearer, claimed)))
}

/// The scores of everyone's true claims on their later days, after a change to the recordings.
fn scores(change: impl Fn(Recording) -> Recording) -> Vec<f64> {
    let days = (0..ENROLLED).flat_map(|person| later_days(person).map(move |day| (person, day)));
    days.filter_map(|(person, day)| AUTH.verify(id(person), &change(day)).unwrap().score())
        .collect()
}

#[test]
fn wearers_are_accepted_and_strangers_are_not() {
    assert_eq!(AUTH.threshold().support, Support::Measured);
    assert!(accepted(&AUTH, (0..ENROLLED).map(|person| (person, person))) > 0.4);
    assert!(accepted(&AUTH, strangers()) < 0.03);
}

#[test]
fn a_laxer_rate_lets_more_strangers_in() {
    let mut lax = AUTH.clone();
    lax.configure(Settings { false_match_rate: 0.2, ..lax.settings() }).unwrap();
    assert!((0.1..0.3).contains(&accepted(&lax, strangers())));
}

#[test]
fn a_search_agrees_with_each_claim_and_may_find_nobody() {
    let day = accepted_day(2);
    let search = AUTH.identify(&day);
    assert_eq!(search.person().unwrap().as_str(), id(2));
    for candidate in search.candidates() {
        let verdict = AUTH.verify(&candidate.person, &day).unwrap();
        assert_eq!(
            (verdict.score(), verdict.is_accepted()),
            (Some(candidate.score), candidate.accepted)
        );
    }
    let nobody = later_days(ENROLLED).filter(|day| matches!(AUTH.identify(day), Search::Nobody(_)));
    assert!(nobody.count() >= 10);
}

#[test]
fn distance_calories_and_faster_sampling_leave_the_score_as_it_is() {
    let reconfigured = |day: Recording| {
        let change = |samples: Samples| match samples.channel() {
            Channel::HeartRate => {
                let readings = samples
                    .iter()
                    .flat_map(|(time, pulse)| (0..12).map(move |at| (time + 5 * at, pulse)));
                Samples::instants(Channel::HeartRate, readings).unwrap()
            }
            channel @ (Channel::Distance | Channel::Calories) => {
                let later = samples.iter().map(|(time, value)| (time + Interval::DAY, 3.0 * value));
                Samples::every(Interval::MINUTE, channel, later).unwrap()
            }
            _ => samples,
        };
        day.into_iter().map(change).collect()
    };
    assert_eq!(scores(reconfigured), scores(|day| day));
}

#[test]
fn a_pulse_every_five_minutes_scores_the_same() {
    let five_minutes = Interval::from_minutes(5).unwrap();
    let thinned = |mut day: Recording| {
        let pulse = day.samples(Channel::HeartRate)[0].clone();
        day = day.into_iter().filter(|samples| samples.channel() != Channel::HeartRate).collect();
        day.insert(
            Samples::every(
                five_minutes,
                Channel::HeartRate,
                pulse.iter().filter(|(time, _)| time.floor(five_minutes) == *time),
            )
            .unwrap(),
        );
        day
    };
    let (thinned, whole) = (stats::mean(&scores(thinned)), stats::mean(&scores(|day| day)));
    assert!((thinned - whole).abs() < 0.02, "{thinned} against {whole}");
}

#[test]
fn a_missing_channel_lowers_the_score_and_keeps_its_sign() {
    let whole = stats::mean(&scores(|day| day));
    for channel in [Channel::Steps, Channel::HeartRate] {
        let alone = stats::mean(&scores(|day| day.only(&[channel])));
        assert!(0.0 < alone && alone < whole, "{channel}: {alone} against {whole}");
    }
}

#[test]
fn each_reason_not_to_decide_is_named() {
    let day = accepted_day(0);
    let end = day.span().unwrap().end;
    let (unusable, brief) =
        (day.only(&[Channel::Calories]), day.during(&(end - Interval::HOUR..end)));
    assert_eq!(reason((&unusable).into()), Undecided::NoSamples);
    assert!(matches!(reason((&brief).into()), Undecided::TooLittleWear { worn_minutes: 55..=60 }));

    let at = |now| Probe::no_older_than(&day, Interval::HOUR, now);
    assert!(AUTH.verify(id(0), at(end + Interval::HOUR)).unwrap().is_accepted());
    assert_eq!(reason(at(end + Interval::HOUR + 1)), Undecided::TooOld { ended: end });
    assert_eq!(reason(at(end - Interval::DAY)), Undecided::InTheFuture { ended: end });

    let enrolled_until = AUTH.template(id(0)).unwrap().span().end;
    let straddling =
        COHORT.values()[0].during(&(self::day(0)..enrolled_until + Interval::HOUR * 13));
    assert_eq!(reason((&straddling).into()), Undecided::Replay { enrolled_until });
    assert!(matches!(AUTH.verify("nobody", &day), Err(Error::NotEnrolled(_))));
}

#[test]
fn a_template_without_the_probes_channel_is_never_accepted() {
    let mut auth = AUTH.clone();
    auth.enroll("steps", &days(0, EARLIER).only(&[Channel::Steps])).unwrap();
    let pulse = accepted_day(0).only(&[Channel::HeartRate]);
    assert_eq!(
        auth.verify("steps", &pulse).unwrap(),
        Verdict::CannotTell(Undecided::NothingInCommon)
    );
}

#[test]
fn too_few_people_err_toward_rejecting() {
    let (one, two) = (enrolled([0]), enrolled([0, 1]));
    assert_eq!(
        [&one, &two].map(|auth| auth.threshold().support),
        [Support::Alone, Support::TooLittleData]
    );
    assert_eq!(accepted(&one, [(0, 0)].into_iter()), 0.0);
    assert!(accepted(&two, strangers().filter(|&(_, claimed)| claimed < 2)) < 0.02);
    assert_eq!(Authenticator::default().identify(&accepted_day(0)), Search::Nobody(Vec::new()));
}

#[test]
fn the_evaluation_finds_wearers_even_by_the_hour() {
    let by_the_hour = |recording| Grid::hourly().series(recording).unwrap().to_recording().unwrap();
    let evaluation = Evaluation { lengths: vec!["3h".parse().unwrap()], ..Evaluation::default() };
    let [fine, coarse] =
        [&*COHORT, &COHORT.map(by_the_hour)].map(|cohort| evaluation.run(cohort).unwrap());
    assert_eq!((fine.people.len(), fine.coverage), (COHORT.len(), Coverage::Pulse));
    assert!(fine.lengths[0].errors.accuracy.value < fine.errors.accuracy.value);
    assert!(
        0.3 < coarse.errors.accuracy.value
            && coarse.errors.accuracy.value < fine.errors.accuracy.value
    );
    assert!([&fine, &coarse].iter().all(|found| found.strangers_accepted.unwrap().value < 0.03));
    let by_age = fine.later.iter().map(|band| band.errors.accuracy.trials);
    assert_eq!(by_age.sum::<usize>(), fine.errors.accuracy.trials);
}

#[test]
fn the_evaluation_scores_chance_when_the_trackers_change_hands() {
    let middle = day(LATER.end / 2);
    let handed_on = |person: usize| -> Recording {
        let [own, next] = [person, (person + 1) % COHORT.len()].map(|at| &COHORT.values()[at]);
        let join = |(own, next): (&Samples, &Samples)| {
            let earlier = own.iter().filter(|&(time, _)| time < middle);
            let samples = earlier.chain(next.iter().filter(|&(time, _)| time >= middle));
            Samples::every(Interval::MINUTE, own.channel(), samples).unwrap()
        };
        own.iter().zip(next.iter()).map(join).collect()
    };
    let cohort: Cohort<_> =
        (0..COHORT.len()).map(|person| (id(person).into(), handed_on(person))).collect();
    let findings =
        Evaluation { lengths: Vec::new(), ..Evaluation::default() }.run(&cohort).unwrap();
    assert!(findings.errors.accuracy.value < 0.1 && findings.errors.equal_error.rate.value > 0.35);
}
