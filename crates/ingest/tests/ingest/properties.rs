//! What holds for any input. The cases are seeded.

use fitprint_core::{Channel, Cohort, Interval, PersonId, Series, WallTime, chrono::NaiveDateTime};
use fitprint_ingest::{Importer, Tz, parse_stages, tidy};
use proptest::{
    collection::{btree_map, vec},
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::folder::{Folder, Look, at, read_file};

/// A sound file of each format that has a parser here.
const SEEDS: [(&str, &str); 9] = [
    ("t.csv", include_str!("../seeds/table/wide.csv")),
    ("t.csv", include_str!("../seeds/table/stages.csv")),
    ("t.csv", include_str!("../seeds/table/dashboard.csv")),
    ("t.csv", include_str!("../seeds/table/mi_fit.csv")),
    ("t.csv", include_str!("../seeds/table/mi_fitness.csv")),
    ("steps.json", include_str!("../seeds/fitbit_json/archive.json")),
    ("t.json", include_str!("../seeds/fitbit_json/sleep.json")),
    ("t.json", include_str!("../seeds/fitbit_json/web_api.json")),
    ("t.xml", include_str!("../seeds/apple_xml/export.xml")),
];

fn in_oslo() -> Importer {
    Importer { time_zone: Some(Tz::Europe__Oslo), ..Importer::default() }
}

#[test]
fn the_seeds_are_sound() {
    for seed in SEEDS {
        assert_eq!(Folder::with(&[seed]).read_in(Tz::Europe__Oslo).cohort.len(), 1, "{seed:?}");
    }
}

fn cohorts() -> impl Strategy<Value = Cohort<Series>> {
    let id = "[=+@'\",;a0é-]([=+@'\",;\t\n a0é-]{0,3}[a0\"])?";
    let value = prop_oneof![Just(f32::NAN), Just(0.0), 0.0..1e6_f32, 0.0..1e-6_f32];
    let series = (select(vec![30, 60, 3_600, 86_400]), vec(value, 1..6)).prop_map(
        |(seconds, mut values)| {
            values[0] = 0.5;
            let mut series = Series::new(
                at("2020-02-28"),
                Interval::from_seconds(seconds).unwrap(),
                values.len(),
            );
            series
                .insert(Channel::Steps, values.iter().map(|v| v.floor()).collect::<Vec<_>>())
                .unwrap();
            series.insert(Channel::Distance, values).unwrap();
            series
        },
    );
    btree_map(id.prop_map(PersonId::from), series, 1..4).prop_map(Cohort::from_iter)
}

/// Distinct minutes of a day in July, each with some steps.
fn walks() -> impl Strategy<Value = Vec<(WallTime, u16)>> {
    let timed = |(minute, steps)| (at("2020-07-13") + Interval::MINUTE * minute, steps);
    btree_map(0..1_440_usize, 1..128_u16, 2..30)
        .prop_map(move |walk| walk.into_iter().map(timed).collect())
}

/// The walk, on Oslo's clock, as each format writes it.
fn spellings(walk: &[(WallTime, u16)]) -> Vec<(&'static str, String)> {
    let rows = |row: &dyn Fn(WallTime, WallTime, u16) -> String| -> Vec<String> {
        walk.iter().map(|&(wall, steps)| row(wall, wall + -7_200, steps)).collect()
    };
    let lines = |header: &str, rows: Vec<String>| format!("{header}\n{}\n", rows.join("\n"));
    let spaced = |time: WallTime| time.to_string().replace('T', " ");
    let apple = rows(&|_, utc, n| {
        let (start, end) = (spaced(utc), spaced(utc + 60));
        format!(
            r#"<Record type="HKQuantityTypeIdentifierStepCount" startDate="{start} +0000" endDate="{end} +0000" value="{n}"/>"#
        )
    });
    let json = rows(&|_, utc, n| format!(r#"{{"dateTime": "{utc}", "value": "{n}"}}"#));
    let mi_fitness = rows(&|_, utc, n| format!(r#"steps,{},"{{""steps"":{n}}}",1"#, utc.seconds()));
    vec![
        ("t.csv", lines("time,steps", rows(&|wall, _, n| format!("{wall},{n}")))),
        ("t.csv", lines("ActivityMinute,Steps", rows(&|wall, _, n| format!("{wall},{n}")))),
        ("steps.json", format!("[{}]", json.join(","))),
        (
            "steps_2020-07-01.csv",
            lines("timestamp,steps", rows(&|_, utc, n| format!("{utc}Z,{n}"))),
        ),
        (
            "ACTIVITY_MINUTE.csv",
            lines(
                "date,time,steps",
                rows(&|wall, _, n| format!("{},{n}", wall.to_string().replace('T', ","))),
            ),
        ),
        ("t.csv", lines("Key,Time,Value,UpdateTime", mi_fitness)),
        ("t.xml", lines("<HealthData>", apple) + "</HealthData>"),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_written_table_reads_back(cohort in cohorts()) {
        let expected = cohort.map(|series| series.to_recording().unwrap());
        let folder = Folder::with(&[("other", "")]);
        for name in ["t.csv", "t.tsv"].into_iter().chain(cfg!(feature = "parquet").then_some("t.parquet")) {
            tidy::save(&cohort, folder.path(name), [""; 0]).unwrap();
            prop_assert_eq!(&fitprint_ingest::read(folder.path(name)).unwrap().cohort, &expected);
        }
    }

    #[test]
    fn every_format_gives_the_walk_in_any_order_however_often_repeated(
        (walk, shuffled) in walks().prop_flat_map(|walk| (Just(walk.clone()), Just([&walk[..], &walk].concat()).prop_shuffle())),
    ) {
        for file in spellings(&shuffled) {
            let import = Folder::with(std::slice::from_ref(&file)).read_in(Tz::Europe__Oslo);
            let expected = walk.iter().map(|&(time, steps)| (time, f32::from(steps)));
            prop_assert!(import.finest(Channel::Steps).iter().eq(expected), "{:?}", file);
        }
    }

    #[test]
    fn dates_agree_with_chrono(seconds in 1_000_000_000..3_000_000_000_i64) {
        let time = WallTime::from_seconds(seconds);
        for format in ["%Y-%m-%dT%H:%M:%S%.3f", "%d.%m.%Y %H:%M:%S", "%-m/%-d/%y %-I:%M:%S %p", "%d %B %Y %H:%M:%S"] {
            let spell = |time: WallTime| NaiveDateTime::from(time).format(format).to_string();
            let text = format!("id,time,hr\na,{},60\nb,{},60\n", spell(time), spell(at("2020-01-31T07:00:00")));
            let import = read_file("t.csv", text).unwrap();
            prop_assert_eq!(import.finest(Channel::HeartRate).times(), [time]);
        }
    }

    #[test]
    fn stage_strings_parse_to_their_runs(runs in vec((0..4_usize, 0..200_u32), 0..12)) {
        let stages = [Channel::SleepLight, Channel::SleepDeep, Channel::SleepAwake, Channel::SleepRem];
        let text: String = runs.iter().map(|&(at, minutes)| format!("{minutes}{}", &"LDAR"[at..=at])).collect();
        let expected: Vec<_> = runs.iter().map(|&(at, minutes)| (stages[at], minutes)).collect();
        prop_assert_eq!(parse_stages(&text).unwrap(), expected);
    }

    #[test]
    fn damage_gives_samples_or_a_message_that_names_the_file(edits in vec((any::<Index>(), "[0-9,\"<>{}:. \n-]{0,3}|9{12}|é"), 1..4)) {
        for (name, text) in SEEDS {
            let mut bytes = text.as_bytes().to_vec();
            for (place, with) in &edits {
                let at = place.index(bytes.len());
                bytes.splice(at..=at, with.bytes());
            }
            let folder = Folder::with(&[(name, bytes)]);
match in_oslo().read([folder.path(name)]) {
                Ok(import) => prop_assert!(!import.account.read.is_empty()),
                Err(error) => prop_assert!(error.to_string().contains(name) || error.cause().is_none(), "{}", error),
            }
        }
    }
}
