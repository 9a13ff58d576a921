//! `inspect` and `convert`, and the options for reading files.

use std::fs;

use serde_json::json;

use crate::sandbox::Sandbox;

const MINUTES: &str = "Who;When;Schritte
007;13.03.2020 07:00;10
007;13.03.2020 07:01;15
007;13.03.2020 07:01;15
007;16.03.2020 08:00;0
=1+1;13.03.2020 07:00;7
";
const COLUMNS: &str = "--column person=Who --column time=When";

#[test]
fn inspect_gives_spans_gaps_and_notes() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", MINUTES);
    let overview = sandbox.json(&format!("inspect in.csv {COLUMNS}"));
    let person = &overview["people"][0];
    assert_eq!(
        [&person["person"], &person["days"], &person["longest_gap_days"]],
        [&json!("007"), &json!(2), &json!(2)]
    );
    assert_eq!(person["channels"][0]["every"], "1m");
    let text = sandbox.run(&format!("inspect in.csv {COLUMNS}")).stdout;
    assert!(text.contains("merged: repeated samples of steps (1; 007)"), "{text}");
}

#[test]
fn a_converted_table_converts_to_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", MINUTES);
    sandbox.run(&format!("convert in.csv {COLUMNS} --every 1h --out once.csv"));
    sandbox.run("convert once.csv --every 1h --out twice.csv");
    let expected = "person,time,interval_min,steps
007,2020-03-13T07:00:00,60,25
007,2020-03-16T08:00:00,60,0
'=1+1,2020-03-13T07:00:00,60,7
";
    for name in ["once.csv", "twice.csv"] {
        assert_eq!(fs::read_to_string(sandbox.path(name)).unwrap(), expected);
    }
}

#[test]
fn convert_neither_overwrites_nor_spreads() {
    let sandbox = Sandbox::new();
    let daily = "person,date,steps\na,2020-03-01,9000\n";
    sandbox.write("in.csv", daily);
    assert!(sandbox.error("convert . --every 1d --out in.csv").contains("one of the inputs"));
    assert!(sandbox.error("convert in.csv --every 1h --out out.csv").contains("use --every 1d"));
    assert_eq!(fs::read_to_string(sandbox.path("in.csv")).unwrap(), daily);
    assert!(!sandbox.path("out.csv").exists());
}

#[test]
fn each_message_names_the_option_that_helps() {
    let sandbox = Sandbox::new();
    sandbox.write("utc.csv", "id,time,steps\na,2020-07-01T07:00:00Z,5\n");
    sandbox.write("open.csv", "id,time,steps\na,01/07/2020 09:00,5\n");
    for (file, option, value) in
        [("utc.csv", "--time-zone", "Europe/Oslo"), ("open.csv", "--date-order", "day-first")]
    {
        assert!(sandbox.error(&format!("inspect {file}")).contains(option));
        let overview = sandbox.json(&format!("inspect {file} {option} {value}"));
        assert_eq!(overview["people"][0]["first"], "2020-07-01T09:00:00");
    }
    assert!(sandbox.error("inspect utc.csv --limit samples=0").contains("--limit samples=N"));
    for misuse in ["--time-zone Mars", "--limit speed=1", "--column steps"] {
        assert_eq!(sandbox.run(&format!("inspect utc.csv {misuse}")).status, Some(2));
    }
}
