//! Folders, zips, workbooks and Parquet.

use fitprint_core::Channel::Steps;
use zip::write::SimpleFileOptions;

use crate::folder::{Folder, Look, read_file, zip};

fn days(scale: u32) -> String {
    let row = |day| format!("2020-03-{day:02},{},0,0,0\n", day * scale);
    format!("date,steps,distance,runDistance,calories\n{}", (1..=10).map(row).collect::<String>())
}

#[test]
fn a_folder_of_people_names_each_by_folder_zip_or_file() {
    let packed =
        zip(&[("Real Name/ACTIVITY/ACTIVITY_1.csv", days(2))], SimpleFileOptions::default());
    let files = [
        ("a/ACTIVITY/ACTIVITY_1.csv", days(1).into_bytes()),
        ("a/.DS_Store", vec![0]),
        ("b.zip", packed),
        ("c.csv", b"date,steps\n2020-03-01,5\n".to_vec()),
        ("c_heart_rate.csv", b"date,bpm\n2020-03-01,60\n".to_vec()),
        ("notes.pdf", b"%PDF".to_vec()),
    ];
    let import = Folder::with(&files).read();
    assert_eq!((import.ids(), import.noted("no known format")), (vec!["a", "b", "c"], 1));
    let zipped = read_file("all.zip", zip(&files, SimpleFileOptions::default())).unwrap();
    assert_eq!(zipped, import);
}

#[test]
fn an_export_downloaded_twice_is_one_person() {
    let later = days(1) + "2020-03-11,45,0,0,0\n";
    let import =
        Folder::with(&[("march/ACTIVITY.csv", days(1)), ("april/ACTIVITY.csv", later)]).read();
    assert_eq!((import.ids(), import.total(Steps)), (vec!["me"], 100.0));
}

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
        read_file("study.xlsx", zip(&parts, SimpleFileOptions::default()))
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
