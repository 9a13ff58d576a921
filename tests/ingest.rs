//! Real exports, checked against their publishers' own totals.

use fitprint::{
    Channel, Cohort, Gender, Interval, Series,
    core::Band,
    ingest::{Error, Importer, Tz},
    resample::Grid,
};

use crate::data;

/// The cells that two columns both have.
fn pairs((a, of_a): (&Series, Channel), (b, of_b): (&Series, Channel)) -> Vec<(f64, f64)> {
    let pair = |cell| {
        let time = a.time(cell);
        let other = b.cells(&(time..time + 1)).next()?;
        Some((a.column(of_a)?.get(cell)?.into(), b.column(of_b)?.get(other)?.into()))
    };
    (0..a.len()).filter_map(pair).collect()
}

fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let mean = |of: fn(&(f64, f64)) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
    let (x, y) = (mean(|p| p.0), mean(|p| p.1));
    (mean(|p| p.0 * p.1) - x * y)
        / ((mean(|p| p.0 * p.0) - x * x) * (mean(|p| p.1 * p.1) - y * y)).sqrt()
}

fn hourly(name: &str) -> Cohort<Series> {
    Grid::hourly().apply(&data::read(name).cohort).unwrap()
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn pmdata_is_on_its_wearers_clocks() {
    let import = data::read("pmdata/pmdata.zip");
    let (ours, published) =
        (Grid::hourly().apply(&import.cohort).unwrap(), hourly("pmdata/hourly.csv"));
    let p14 = ours.get("p14").unwrap();
    assert!(correlation(&pairs((p14, Channel::Steps), (p14, Channel::Calories))) > 0.8);

    // The published table puts everyone in Oslo, also while they were away.
    let away = import.account.notes.iter().find(|note| note.what.contains("another time zone"));
    let travellers = &away.unwrap().people;
    assert!(travellers.len() <= 6, "{travellers:?}");
    for (id, series) in ours.iter().filter(|(_, series)| series.column(Channel::Distance).is_some())
    {
        let both =
            pairs((series, Channel::Distance), (published.get(id).unwrap(), Channel::Distance));
        let same =
            both.iter().filter(|(a, b)| (a - b).abs() < 0.5).count() as f64 / both.len() as f64;
        assert!(same > if travellers.contains(id) { 0.7 } else { 0.99 }, "{id}: {same}");
    }

    let table = data::read("pmdata/participants.csv").profiles;
    let stated =
        |profiles: &Cohort<fitprint::Profile>| profiles.map(|p| (p.gender, p.height_cm, p.age));
    assert_eq!(stated(&import.profiles), stated(&table));
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn furbergs_periods_overlap_and_count_once() {
    let import = data::read("furberg");
    assert_eq!((import.cohort.len(), import.profiles.len()), (35, 13));
    let repeated = import.account.notes.iter().find(|note| note.what == "repeated rows of sleep");
    assert_eq!(repeated.unwrap().count, 543);
    let steps = import.cohort.get("1503960366").unwrap().samples(Channel::Steps);
    let overlap = "2016-04-12".parse().unwrap();
    assert_eq!(steps[0].during(&(overlap..overlap + Interval::DAY)).values(), [13_162.0]);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn lifesnaps_has_samples_and_bands_in_one_table() {
    let import = data::read("lifesnaps/daily_fitbit_sema_df_unprocessed.csv");
    let days =
        import.cohort.values().iter().flat_map(|r| r.samples(Channel::Distance)).map(|s| s.len());
    assert_eq!((import.cohort.len(), days.sum::<usize>()), (71, 4_777));
    let profiles = import.profiles.values();
    assert_eq!(profiles.iter().filter_map(|profile| profile.gender).count(), 69);
    assert!(
        profiles.iter().any(|p| (p.gender, p.bmi) == (Some(Gender::Male), Some(Band::Below(19.0))))
    );
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn mi_fitness_minutes_add_up_to_the_apps_local_days() {
    let import = data::read("exports/mi-fitness");
    for channel in [Channel::Steps, Channel::Distance, Channel::Calories] {
        let [days, minutes] = import.cohort.values()[0].samples(channel) else {
            panic!("{channel}")
        };
        assert!(
            minutes.binned(Interval::DAY).map(|day| (day.start, day.value)).eq(days.iter()),
            "{channel}"
        );
    }
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn apple_records_need_a_zone_and_ignore_the_printed_offset() {
    let import = data::read("exports/apple-health/a");
    let first = import.cohort.values()[0].samples(Channel::HeartRate)[0].times()[0];
    assert_eq!(first.to_string(), "2024-01-01T00:01:36");

    let path = [data::path("exports/apple-health/c")];
    assert!(matches!(Importer::default().read(&path), Err(Error::UnknownZone { .. })));
    let in_london = Importer { time_zone: Some(Tz::Europe__London), ..Importer::default() };
    assert!(!in_london.read(&path).unwrap().cohort.values()[0].samples(Channel::Steps).is_empty());
}
