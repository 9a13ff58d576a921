use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// Six simulated people in `days.csv`, and their profiles in `truth.csv`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("simulate --people 6 --days 14 --out days.csv --profiles truth.csv");
    sandbox
}

fn width(measure: &Value) -> f64 {
    measure["high"].as_f64().unwrap() - measure["low"].as_f64().unwrap()
}

#[test]
fn a_table_of_profiles_scores_the_answers_and_changes_none() {
    let sandbox = sandbox();
    let (alone, scored) =
        (sandbox.json("profile days.csv"), sandbox.json("profile days.csv truth.csv"));
    assert_eq!((&alone["people"], &alone["scores"]), (&scored["people"], &Value::Null));
    assert!(scored["scores"]["height_cm"]["median_error"].as_f64().unwrap() < 0.5);

    let text = sandbox.run("profile days.csv truth.csv").stdout;
    assert!(text.starts_with("Person ") && text.contains("Gender right: "), "{text}");
}

#[test]
fn known_ages_and_genders_narrow_the_weight() {
    let sandbox = sandbox();
    let [blind, told] = ["", "--knows truth.csv"]
        .map(|knows| sandbox.json(&format!("profile days.csv truth.csv {knows}")));
    assert!(2.0 * width(&told["people"][0]["weight_kg"]) < width(&blind["people"][0]["weight_kg"]));
    assert!(blind["scores"]["gender"].is_object() && told["scores"]["gender"].is_null());
}

#[test]
fn the_target_comes_first_by_description_or_by_known_days() {
    let sandbox = sandbox();
    let truth = fitprint::ingest::read(sandbox.path("truth.csv")).unwrap().profiles;
    let described = fitprint::attack::profile::Description::from(truth.get("p04").unwrap());
    let find = format!("--find {}", described.to_string().replace(' ', ""));
    for options in [&find, "--known-days days.csv --target p04"] {
        let json = sandbox.json(&format!("profile days.csv {options}"));
        assert_eq!(
            [&json["people"][0]["person"], &json["ranking"]["candidates"][0]["person"]],
            ["p04"; 2]
        );
    }
    let text = sandbox.run(&format!("profile days.csv {find}")).stdout;
    assert!(text.starts_with(&format!("Target: {described}\n")), "{text}");
}

#[test]
fn steps_alone_give_null() {
    let sandbox = Sandbox::new();
    sandbox.write("steps.csv", "person,date,steps\na,2020-03-01,9000\na,2020-03-02,7000\n");
    let person = &sandbox.json("profile steps.csv")["people"][0];
    for key in ["height_cm", "basal_kcal", "weight_kg", "male_probability"] {
        assert_eq!(person.get(key), Some(&Value::Null));
    }
    assert!(sandbox.run("profile steps.csv").stdout.contains("stride: not recorded"));
}

#[test]
fn bad_input_says_what_is_wrong() {
    let sandbox = sandbox();
    assert!(sandbox.error("profile truth.csv").contains("cannot profile truth.csv"));
    assert!(sandbox.error("profile days.csv --known-days days.csv").contains("--target"));
    let others = fs::read_to_string(sandbox.path("truth.csv")).unwrap().replace("p0", "q0");
    sandbox.write("others.csv", others);
    assert!(sandbox.error("profile days.csv --knows others.csv").contains("others.csv has no age"));

    let run = sandbox.run("profile days.csv --find male,blond");
    assert!(run.status == Some(2) && run.stderr.contains("`blond` is not"), "{run:?}");
}
