use fitprint_ingest::{Cause, Importer, Limits};
use zip::write::SimpleFileOptions;

use crate::folder::{Folder, zip};

const TABLE: &str = "id,date,steps\na,2020-03-01,1\na,2020-03-02,1\n";

/// The name of the limit that refuses the files.
#[track_caller]
fn refusal(folder: &Folder, limits: Limits) -> &'static str {
    let error = folder.read_with(&Importer { limits, ..Importer::default() }).unwrap_err();
    match error.cause() {
        Some(Cause::Limit { name, .. }) => name,
        _ => panic!("{error}"),
    }
}

#[test]
fn counts_are_bounded() {
    let folder = Folder::with(&[("a.csv", TABLE), ("b.csv", TABLE)]);
    assert_eq!(refusal(&folder, Limits { samples: 3, ..Limits::default() }), "samples");
    assert_eq!(refusal(&folder, Limits { files: 1, ..Limits::default() }), "files");
    let enough = Limits { samples: 4, files: 2, ..Limits::default() };
    assert!(folder.read_with(&Importer { limits: enough, ..Importer::default() }).is_ok());
}

#[test]
fn an_endless_line_is_refused_in_each_streamed_format() {
    let endless = "1".repeat(5 << 20);
    for (name, start) in [
        ("a.csv", ""),
        ("a.csv", TABLE),
        ("steps.json", "[{\"value\": "),
        ("a.xml", "<HealthData a=\""),
    ] {
        assert_eq!(
            refusal(&Folder::with(&[(name, format!("{start}{endless}"))]), Limits::default()),
            "line"
        );
    }
}

#[test]
fn deep_nesting_is_an_error_and_not_an_overflow() {
    let deep =
        format!(r#"[{{"dateTime": "03/01/20 07:00:00", "value": {}"#, r#"{"bpm":"#.repeat(20_000));
    assert!(Folder::with(&[("heart_rate.json", deep)]).error().contains("recursion limit"));

    let wrap = |inner, _| zip(&[("inner.zip", inner)], SimpleFileOptions::default());
    let nested = (0..5).fold(zip(&[("a.csv", TABLE)], SimpleFileOptions::default()), wrap);
    assert_eq!(refusal(&Folder::with(&[("a.zip", nested)]), Limits::default()), "nesting");
}

#[test]
fn a_zip_is_held_to_the_size_that_it_declares() {
    let honest =
        zip(&[("a.csv", format!("{TABLE}{}", "\n".repeat(100_000)))], SimpleFileOptions::default());
    let declaring = |size: u32| {
        let mut bytes = honest.clone();
        let directory = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
        bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        Folder::with(&[("a.zip", bytes)])
    };
    assert_eq!(refusal(&declaring(1 << 31), Limits::default()), "expansion");
    assert!(declaring(20_000).error().contains("a.zip/a.csv"));
}

#[test]
fn a_document_is_bounded_before_it_is_loaded() {
    let folder = Folder::with(&[("sleep.json", r#"[{"dateOfSleep": "2020-03-01"}]"#)]);
    assert_eq!(refusal(&folder, Limits { document: 10, ..Limits::default() }), "document");
}
