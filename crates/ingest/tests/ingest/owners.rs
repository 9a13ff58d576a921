//! Whose the files are.

use fitprint_core::Channel::{Distance, Steps};
use fitprint_ingest::{Importer, Tz};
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

#[test]
fn the_parts_of_one_export_are_one_person_as_separate_paths() {
    let rows = r#"[{"dateTime": "03/01/20 07:00:00", "value": "700"}]"#;
    let part = |name| zip(&[(name, rows)], SimpleFileOptions::default());
    let folder = Folder::with(&[
        ("Fitbit/steps-2020-03-01.json", rows.into()),
        ("Fitbit/distance-2020-03-01.json", rows.into()),
        ("takeout-20200401T090000Z-001.zip", part("Takeout/Fitbit/steps.json")),
        ("takeout-20200401T090000Z-002.zip", part("Takeout/Fitbit/distance.json")),
    ]);
    let importer = Importer { time_zone: Some(Tz::UTC), ..Importer::default() };
    for (paths, id) in [
        (["Fitbit/steps-2020-03-01.json", "Fitbit/distance-2020-03-01.json"], "me"),
        (
            ["takeout-20200401T090000Z-001.zip", "takeout-20200401T090000Z-002.zip"],
            "takeout-20200401T090000Z",
        ),
    ] {
        let import = importer.read(paths.map(|path| folder.path(path))).unwrap();
        assert_eq!(import.ids(), [id]);
        assert_eq!([Steps, Distance].map(|channel| import.total(channel)), [700.0, 7.0]);
    }
}

#[test]
fn two_people_are_not_merged_because_their_exports_share_a_name() {
    let packed = |scale| zip(&[("ACTIVITY.csv", days(scale))], SimpleFileOptions::default());
    let folder = Folder::with(&[
        ("a/export.zip", packed(1)),
        ("b/export.zip", packed(2)),
        ("c/export.zip", packed(1)),
    ]);
    let read = |paths: [&str; 2]| Importer::default().read(paths.map(|path| folder.path(path)));
    let error = read(["a/export.zip", "b/export.zip"]).unwrap_err().to_string();
    assert!(error.contains("other steps at the same times"), "{error}");
    assert_eq!(read(["a/export.zip", "c/export.zip"]).unwrap().total(Steps), 55.0);
}

#[test]
fn dashboards_side_by_side_are_told_apart_by_name() {
    let file = |steps| {
        format!("Activities\nDate,Calories Burned,Steps,Distance\n2020-03-01,0,{steps},0\n")
    };
    let import = Folder::with(&[
        ("p1_fitbit_export_20200401.csv", file(5)),
        ("p1_fitbit_export_20200501.csv", file(5)),
        ("p2_fitbit_export_20200401.csv", file(9)),
    ])
    .read();
    assert_eq!((import.ids(), import.total(Steps)), (vec!["p1", "p2"], 5.0));
    assert_eq!(import.noted("calories of zero"), 3);
}

#[test]
fn a_column_of_ids_counts_beside_an_exports_own_columns() {
    for header in
        ["Date,Calories Burned,Steps,Distance,Subject", "date,runDistance,steps,distance,user"]
    {
        let text = format!("{header}\n2020-03-01,20,1000,700,a\n2020-03-01,20,2000,1400,b\n");
        assert_eq!(read_file("t.csv", text).unwrap().ids(), ["a", "b"]);
    }
}

#[test]
fn a_partitioned_table_has_its_ids_in_its_folders() {
    let day = |day| format!("date,steps\n2020-03-0{day},5\n");
    let import = Folder::with(&[
        ("person=007/part-0.csv", day(1)),
        ("person=007/part-1.csv", day(2)),
        ("person=b/part-0.csv", day(1)),
    ])
    .read();
    assert_eq!((import.ids(), import.total(Steps)), (vec!["007", "b"], 10.0));
}

#[test]
fn mi_fitness_has_a_person_for_each_account_and_none_for_its_side_tables() {
    let row = |uid, steps| {
        format!("{uid},daily_report,steps,1756598400,\"{{\"\"steps\"\":{steps}}}\",1\n")
    };
    let export = |rows: String| {
        Folder::with(&[
            (
                "1_71_MiFitness_hlth_center_aggregated_fitness_data.csv",
                format!("Uid,Tag,Key,Time,Value,UpdateTime\n{rows}"),
            ),
            (
                "1_71_MiFitness_user_member_profile.csv",
                "Uid,Name,Sex,Birth,Height,Weight\n71,x,male,1990-01-01,180,0\n".into(),
            ),
            (
                "1_71_MiFitness_user_fitness_data_records.csv",
                "uid,time,value,metric\n71,1756598400,{},steps\n".into(),
            ),
        ])
        .read()
    };
    let one = export(row(71, 5));
    let profile = one.profiles.get("me").unwrap();
    assert_eq!((profile.height_cm, profile.age), (Some(180.0.into()), Some(35.0.into())));
    assert_eq!((one.ids(), one.profiles.len()), (vec!["me"], 1));
    let two = export(row(71, 5) + &row(72, 9));
    assert_eq!((two.ids(), two.total(Steps)), (vec!["71", "72"], 5.0));
}
