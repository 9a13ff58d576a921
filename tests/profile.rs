//! The published figures of `profile`. `--nocapture` prints them.

use fitprint::{
    Channel, Cohort, Interval, Profile, ProfileJob, Recording,
    attack::profile::{Description, Finding, ProfileAttack, Ranking, Scores, table},
    ingest::{Import, Importer, Tz},
};

use crate::data;

const HOURLY: &str = "pmdata/hourly.csv";
const DAILY: &str = "pmdata/daily.csv";
const PARTICIPANTS: &str = "pmdata/participants.csv";

fn read(files: &[&str]) -> Import {
    Importer::default().read(files.iter().map(|file| data::path(file))).unwrap()
}

fn score(import: &Import, knows: Cohort<Profile>) -> Scores {
    let attack = ProfileAttack { knows, ..ProfileAttack::default() };
    let scores = attack.run(&import.cohort).unwrap().score(&import.profiles).unwrap();
    println!("{scores:?}");
    scores
}

fn blind(files: &[&str]) -> Scores {
    score(&read(files), Cohort::default())
}

/// The number of people behind a rate.
fn people(rate: Option<fitprint::Estimate>) -> f64 {
    rate.map(|it| (it.value * it.people as f64).round()).unwrap()
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn pmdata_gives_height_gender_and_who_is_who() {
    for (files, found) in
        [(&[HOURLY, DAILY, PARTICIPANTS][..], 12.0), (&[DAILY, PARTICIPANTS], 11.0)]
    {
        let scores = blind(files);
        assert!(scores.height_cm.answered == 16 && scores.height_cm.covered >= 14);
        assert!(scores.height_cm.mean_error.unwrap() <= 1.0);
        assert!(people(scores.gender) >= 15.0 && people(scores.singled_out_with_age) >= found);
    }
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn pmdata_hours_give_the_resting_rate_and_with_age_and_gender_the_weight() {
    let import = read(&[HOURLY, PARTICIPANTS]);
    let resting = score(&import, Cohort::default()).basal_kcal;
    assert!(resting.answered == 14 && resting.mean_relative_error.unwrap() <= 0.02);
    let weight = score(&import, import.profiles.clone()).weight_kg;
    assert!(weight.answered == 14 && weight.covered >= 13 && weight.mean_error.unwrap() <= 2.0);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn pmdatas_strides_prove_the_formula_without_calories() {
    let Import { cohort, profiles, .. } = read(&[DAILY, PARTICIPANTS]);
    let walks = cohort.map(|it| it.only(&[Channel::Steps, Channel::Distance]));
    let height = ProfileAttack::default().run(&walks).unwrap().score(&profiles).unwrap().height_cm;
    assert!(height.covered >= 14 && height.median_width.unwrap() < 5.0, "{height:?}");
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn furberg_gives_height() {
    let height = blind(&["furberg/march.zip", "furberg/april.zip"]).height_cm;
    assert!(height.people == 13 && height.covered == 13);
    assert!(height.mean_error.unwrap() <= 1.0);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn lifesnaps_gives_gender() {
    let path = data::path("lifesnaps/daily_fitbit_sema_df_unprocessed.csv");
    let gender = fitprint::profile(path).unwrap().scores.unwrap().gender.unwrap();
    println!("{gender}");
    assert!(gender.people == 69 && gender.value >= 0.85);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn hiding_pmdatas_table_stops_only_those_who_read_it() {
    let import = read(&[HOURLY, DAILY, PARTICIPANTS]);
    let anonymous = table::k_anonymous(&import.profiles, 4).unwrap();
    for hidden in [anonymous, Cohort::default()] {
        assert!(table::singled_out(&hidden, &import.profiles).unwrap().value <= 0.25);
        assert!(people(score(&import, hidden).singled_out_with_age) >= 12.0);
    }
}

/// Each of a person's first three days of steps is, in turn, all that the attacker holds of them.
/// The release is the second half of everyone's days.
#[test]
#[ignore = "needs FITPRINT_DATA"]
fn a_description_and_a_known_day_of_steps_beat_either_alone() {
    let Import { cohort, profiles, .. } = read(&[HOURLY, PARTICIPANTS]);
    let walked = |recording: &Recording| -> Vec<_> {
        let days = recording.samples(Channel::Steps).iter().flat_map(|it| it.binned(Interval::DAY));
        days.filter(|day| day.value >= 1_000.0).map(|day| day.start).collect()
    };
    let walkers =
        || cohort.iter().map(|(id, it)| (id, it, walked(it))).filter(|it| !it.2.is_empty());
    let later = walkers().map(|(id, recording, days)| {
        (
            id.clone(),
            recording.during(&(days[days.len() / 2]..days[days.len() - 1] + Interval::DAY)),
        )
    });
    let release: Cohort<_> = later.collect();
    let portraits = ProfileAttack::default().run(&release).unwrap();

    let (mut found, mut trials) = ([0; 3], 0);
    for (person, recording, days) in walkers() {
        let description = Description { age: None, ..profiles.get(person).unwrap().into() };
        for &day in &days[..3] {
            let known = recording.only(&[Channel::Steps]).during(&(day..day + Interval::DAY));
            let with_day = |it| portraits.find_with_days(it, &known, &release).unwrap();
            let rankings: [Ranking; 3] = [
                portraits.find(&description),
                with_day(&Description::default()),
                with_day(&description),
            ];
            for (found, ranking) in found.iter_mut().zip(rankings) {
                *found += usize::from(&ranking.candidates[0].person == person);
            }
            trials += 1;
        }
    }
    println!("found by description, by day and by both: {found:?} of {trials}");
    assert!(found[2] > found[0].max(found[1]));
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn other_makers_exports_give_no_body() {
    let importer = Importer { time_zone: Some(Tz::UTC), ..Importer::default() };
    for export in ["exports/mi-fit", "exports/mi-fitness", "exports/apple-health/c"] {
        let release = importer.read([data::path(export)]).unwrap();
        for it in ProfileJob::default().run(&release).unwrap().people {
            assert_ne!(it.stride, Finding::FollowsRule, "{export}");
            assert_eq!((it.height_cm, it.weight_kg), (None, None), "{export}");
        }
    }
}
