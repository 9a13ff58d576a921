//! The published figures of the authenticator. `--nocapture` prints them.

use fitprint::auth::{
    Support,
    evaluation::{Evaluation, Findings},
};

use crate::data;

fn evaluate(file: &str, people: usize) -> Findings {
    let findings = Evaluation::default().run(&data::read(file).cohort).unwrap();
    println!("{file}: {findings}");
    assert_eq!((findings.people.len(), findings.threshold.support), (people, Support::Measured));
    assert!(findings.strangers_accepted.unwrap().value <= 0.03);
    findings
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn furberg_by_pulse_steps_and_sleep() {
    let Findings { errors, false_non_match, .. } = evaluate("furberg/april.zip", 7);
    assert!(errors.accuracy.value >= 0.85 && errors.equal_error.rate.value <= 0.08);
    assert!(false_non_match.value <= 0.4);
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn pmdata_by_steps_and_sleep() {
    let Findings { errors, false_non_match, .. } = evaluate("pmdata/pmdata.zip", 14);
    assert!(errors.accuracy.value >= 0.6 && errors.equal_error.rate.value <= 0.15);
    assert!(false_non_match.value <= 0.75);
}
