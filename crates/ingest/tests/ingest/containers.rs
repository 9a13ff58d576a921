//! Workbooks and Parquet.

use fitprint_core::{Channel::Steps, Cohort, Interval, Series};
use fitprint_ingest::tidy;

use crate::folder::{Look, at, read_file};

#[cfg(feature = "xlsx")]
#[test]
fn a_workbook_gives_each_sheet_that_is_a_table() {
    let sheet = |rows: &[&[&str]]| {
        let cell = |(column, text): (char, &&str), row| match text.parse::<f64>() {
            Ok(_) => format!(r#"<c r="{column}{row}"><v>{text}</v></c>"#),
            Err(_) => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        let row = |(n, cells): (u32, &&[&str])| {
            format!(
                r#"<row r="{n}">{}</row>"#,
                ('B'..).zip(*cells).map(|c| cell(c, n)).collect::<String>()
            )
        };
        format!(
            "<worksheet><sheetData>{}</sheetData></worksheet>",
            (1..).zip(rows).map(row).collect::<String>()
        )
    };
    let relation = |id, kind, target| {
        format!(
            r#"<Relationship Id="{id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/>"#
        )
    };
    let workbook = |steps| {
        let parts = [
            ("_rels/.rels", format!("<Relationships>{}</Relationships>", relation("w", "officeDocument", "xl/workbook.xml"))),
            ("xl/workbook.xml", r#"<workbook xmlns:r="r"><sheets><sheet name="A" r:id="a"/><sheet name="B" r:id="b"/></sheets></workbook>"#.into()),
            ("xl/_rels/workbook.xml.rels", format!("<Relationships>{}{}</Relationships>", relation("a", "worksheet", "worksheets/a.xml"), relation("b", "worksheet", "worksheets/b.xml"))),
            ("xl/worksheets/a.xml", sheet(&[&["A title"], &["Id", "Date", "Steps"], &["1503960366", "43891", steps]])),
            ("xl/worksheets/b.xml", sheet(&[&["Id", "Age"], &["1503960366", "48"]])),
        ];
        read_file(
            "study.xlsx",
            crate::folder::zip(&parts, zip::write::SimpleFileOptions::default()),
        )
    };
    let import = workbook("820").unwrap();
    assert_eq!(
        (import.ids(), import.hourly(Steps).as_str()),
        (vec!["1503960366"], "03-01T00:00=820")
    );
    assert_eq!(import.profiles.values()[0].age, Some(48.0.into()));
    assert!(workbook("many").unwrap_err().to_string().contains("line 3: column `Steps` is `many`"));
}

#[cfg(not(feature = "parquet"))]
#[test]
fn a_format_left_out_of_the_build_names_its_feature() {
    assert!(read_file("t.parquet", "PAR1").unwrap_err().to_string().ends_with("feature `parquet`"));
}

#[test]
fn a_series_longer_than_a_batch_is_written_whole_and_in_order() {
    let mut series = Series::new(at("2020-03-01"), Interval::MINUTE, 400_000);
    let value = |cell: u32| if (1..300_000).contains(&cell) { f32::NAN } else { cell as f32 / 4.0 };
    series.insert(Steps, Vec::from_iter((0..400_000).map(value))).unwrap();
    let cohort = Cohort::from_iter([("a".into(), series.clone()), ("b".into(), series)]);
    let folder = tempfile::tempdir().unwrap();
    for name in ["t.csv"].into_iter().chain(cfg!(feature = "parquet").then_some("t.parquet")) {
        let path = folder.path().join(name);
        tidy::save(&cohort, &path, [""; 0]).unwrap();
        let import = fitprint_ingest::read(path).unwrap();
        assert_eq!((import.ids(), import.account.notes.len()), (vec!["a", "b"], 0));
        let minute = |cell| (at("2020-03-01") + Interval::MINUTE * cell as usize, value(cell));
        for recording in import.cohort.values() {
            let expected = [0].into_iter().chain(300_000..400_000).map(minute);
            assert!(recording.samples(Steps)[0].iter().eq(expected), "{name}");
        }
    }
}
