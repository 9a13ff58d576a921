//! `audit` and `protect`.

use std::fs;

use fitprint::{
    Channel, Cohort,
    ingest::{Simulator, tidy},
    resample::Grid,
};

use crate::sandbox::Sandbox;

const HOSTILE: [&str; 2] = ["<script>alert(1)</script>", "=1+1"];

/// A sandbox with `study.csv`, in which two people have ids that look like code.
fn study(people: usize) -> Sandbox {
    let cohort = Simulator { people, days: 28, ..Simulator::default() }.run().unwrap().cohort;
    let cohort = cohort.map(|it| it.only(&[Channel::Steps, Channel::Distance, Channel::Calories]));
    let ids = HOSTILE.into_iter().map(String::from).chain((0..).map(|n| format!("wearer{n}")));
    let renamed: Cohort<_> = ids.map(Into::into).zip(cohort.values().iter().cloned()).collect();
    let (sandbox, mut table) = (Sandbox::new(), Vec::new());
    tidy::write_csv(&Grid::hourly().apply(&renamed).unwrap(), &mut table).unwrap();
    sandbox.write("study.csv", table);
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap()
}

fn names_someone(text: &str) -> bool {
    ["alert(1)", "1+1", "wearer0", "study.csv", "\"seed\""].iter().any(|id| text.contains(id))
}

#[test]
fn with_no_path_it_audits_simulated_people_and_says_so() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("audit --out out");
    assert_eq!(run.status, Some(0), "{run:?}");
    assert!(run.stdout.starts_with("Over the risk limit"), "{run:?}");
    assert!(
        [run.stdout, text(&sandbox, "out/report.html")]
            .iter()
            .all(|it| it.contains("simulated people"))
    );
}

#[test]
fn ids_reach_only_the_private_folder_and_stay_text() {
    let sandbox = study(8);
    let printed = sandbox.json("audit study.csv --out out --seed 918273");
    let [html, json, private] = ["report.html", "report.json", "private/people.csv"]
        .map(|name| text(&sandbox, &format!("out/{name}")));
    assert_eq!(printed, serde_json::from_str::<serde_json::Value>(&json).unwrap());
    assert!(!names_someone(&html) && !names_someone(&json) && !html.contains("918273"));
    assert!(html.contains(printed["input"]["sha256"].as_str().unwrap()));
    assert!(private.contains("\n'=1+1,1.0000,") && private.lines().count() == 9, "{private}");
}

#[test]
fn the_limit_is_a_gate_that_too_little_data_does_not_pass() {
    let status = |people, limit| {
        study(people).run(&format!("audit study.csv --out out --max-risk {limit}")).status
    };
    assert_eq!(
        [status(8, "0.2"), status(8, "1"), status(2, "1"), status(2, "20")],
        [3, 0, 3, 2].map(Some)
    );
}

#[test]
fn a_protected_release_passes_the_audit_and_repeats_under_a_seed() {
    let sandbox = study(12);
    let protect = "protect study.csv --key key.csv --try none --try synthesise --seed 918273";
    let report = sandbox.json(&format!("{protect} --out release.csv --report report.html"));
    assert_eq!(
        (&report["chosen"]["defence"], &report["tried"][0]["status"]),
        (&"synthesise".into(), &"too_risky".into())
    );
    assert_eq!(text(&sandbox, "key.csv"), "person,pseudonym\n");

    let release = text(&sandbox, "release.csv");
    assert!(release.lines().skip(1).all(|row| row.starts_with("synthetic-")));
    let shared = report.to_string() + &text(&sandbox, "report.html");
    assert!(!names_someone(&shared) && !shared.contains("918273") && !names_someone(&release));

    let audit = sandbox
        .json("audit release.csv --original study.csv --key key.csv --out out --max-risk 0.2");
    assert_eq!(audit["verdict"], "under_limit");
    assert!(!text(&sandbox, "out/report.html").contains("anonym"));
    sandbox.json(&format!("{protect} --out again.csv"));
    assert!(text(&sandbox, "again.csv") == release);
}

#[test]
fn a_key_with_awkward_ids_reads_back() {
    let sandbox = study(8);
    sandbox.json("protect study.csv --out release.csv --key key.csv --try none --max-risk 1 --max-membership 1");
    assert!(text(&sandbox, "key.csv").contains("\n'=1+1,id-"));
    let audit = sandbox.json("audit release.csv --original study.csv --key key.csv --out out");
    assert_eq!(
        (&audit["verdict"], &audit["scope"]["synthetic_ids"]),
        (&"over_limit".into(), &0.into())
    );
}

#[test]
fn if_nothing_meets_the_limits_nothing_is_written() {
    let sandbox = study(3);
    let run = sandbox.run("protect study.csv --out release.csv --key key.csv");
    assert!(run.status == Some(3) && run.stdout.starts_with("No release"), "{run:?}");
    assert!(!sandbox.path("release.csv").exists() && !sandbox.path("key.csv").exists());
}

#[test]
fn no_output_overwrites_an_input_or_another_output() {
    let sandbox = study(3);
    let before = text(&sandbox, "study.csv");
    for outputs in [
        "--out ./study.csv --key k.csv",
        "--out r.csv --key study.csv",
        "--out r.csv --key ./r.csv",
        "--out r.csv --key no/k.csv",
    ] {
        sandbox.error(&format!("protect study.csv {outputs}"));
    }
    fs::create_dir_all(sandbox.path("private")).unwrap();
    sandbox.write("private/people.csv", &before);
    sandbox.error("audit private/people.csv --out .");
    assert!(
        text(&sandbox, "study.csv") == before && text(&sandbox, "private/people.csv") == before
    );
    assert!(!sandbox.path("r.csv").exists() && !sandbox.path("report.html").exists());
}
