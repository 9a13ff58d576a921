//! `enroll` and `verify`.

use std::fs;

use fitprint::{
    Interval, WallTime,
    ingest::{Simulator, tidy},
    resample::Grid,
};
use serde_json::Value;

use crate::sandbox::Sandbox;

/// Six simulated people with twelve days in `earlier.csv`, and four more in `later.csv`.
fn enrolled() -> Sandbox {
    let simulator =
        Simulator { people: 6, days: 16, every: Interval::MINUTE, ..Simulator::default() };
    let minutes = Grid::minutely().apply(&simulator.run().unwrap().cohort).unwrap();
    let day = |number| WallTime::from(simulator.start) + Interval::DAY * number;
    let sandbox = Sandbox::new();
    for (name, days) in [("earlier.csv", day(0)..day(12)), ("later.csv", day(12)..day(16))] {
        let mut table = Vec::new();
        tidy::write_csv(&minutes.map(|series| series.during(&days)), &mut table).unwrap();
        sandbox.write(name, table);
    }
    assert_eq!(sandbox.json("enroll earlier.csv --store s")["enrolled"], 6);
    sandbox
}

fn results(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    sandbox.json(&format!("verify --store s {arguments}"))["results"].as_array().unwrap().clone()
}

#[test]
fn later_windows_are_scored_and_others_are_undecided() {
    let sandbox = enrolled();
    let searches = results(&sandbox, "later.csv");
    let found = searches.iter().filter(|search| search["scores"][0]["person"] == search["person"]);
    assert!(found.count() >= 5 && searches[0]["scores"].as_array().unwrap().len() == 6);

    let best = results(&sandbox, "later.csv --top 1");
    assert_eq!(best[0]["scores"].as_array().unwrap()[..], [searches[0]["scores"][0].clone()]);

    let person = searches.iter().find_map(|search| search["identified"].as_str()).unwrap();
    for claim in results(&sandbox, &format!("later.csv --claim {person}")) {
        let [score] = &claim["scores"].as_array().unwrap()[..] else { panic!("{claim}") };
        assert_eq!(score["accepted"], claim["person"] == person);
        assert_eq!(claim["identified"].is_null(), claim["person"] != person);
    }

    for (arguments, reason) in
        [("earlier.csv", "a replay"), ("later.csv --max-age 1d --now 2020-02-01", "too old")]
    {
        for result in results(&sandbox, arguments) {
            assert!(result["undecided"].as_str().unwrap().starts_with(reason), "{result}");
            assert!(
                result["identified"].is_null() && result["scores"].as_array().unwrap().is_empty()
            );
        }
    }
    assert!(
        sandbox.error("verify later.csv --store s --claim p99").contains("`p99` is not enrolled")
    );
}

#[test]
fn people_are_refreshed_and_removed() {
    let sandbox = enrolled();
    let store = || fs::read(sandbox.path("s")).unwrap();
    let before = store();
    assert!(sandbox.run("enroll earlier.csv --store s").stdout.contains("unchanged"));
    assert!(sandbox.error("enroll --store s --remove p01 --remove p99").contains("`p99`"));
    assert!(sandbox.error("enroll later.csv --store s --window 7h").contains("14h"));
    assert!(store() == before);

    assert!(sandbox.run("enroll later.csv --store s").stdout.contains("refreshed from"));
    let run = sandbox.run("enroll --store s --remove p02 --remove p03 --remove p04");
    assert!(run.stderr.starts_with("3 enrolled in all; too little data"), "{run:?}");
    assert!(!store().array_windows().any(|bytes| bytes == b"\x03p02"));
}

#[test]
fn bad_input_is_named_and_destroys_nothing() {
    let sandbox = Sandbox::new();
    let daily = "person,date,steps\na,2020-03-01,9000\na,2020-03-02,7000\n";
    sandbox.write("daily.csv", daily);
    assert!(sandbox.error("enroll daily.csv --store s").contains("by the hour or finer"));
    assert!(sandbox.error("verify daily.csv --store s").starts_with("error: s: "));
    assert!(sandbox.error("enroll daily.csv --store daily.csv").contains("this is not one"));
    assert_eq!(fs::read_to_string(sandbox.path("daily.csv")).unwrap(), daily);
}
