use fitprint_core::{Channel::*, Interval};
use fitprint_ingest::Tz;
use rusqlite::Connection;

use crate::folder::{Folder, Look};

/// 2020-03-01 00:00 UTC.
const START: i64 = 1_583_020_800;

fn database(statements: &str) -> Folder {
    let folder = Folder::with(&[("database/Gadgetbridge", "")]);
    let columns = "TIMESTAMP, DEVICE_ID, STEPS, RAW_KIND, HEART_RATE";
    let schema = format!(
        "CREATE TABLE DEVICE (_id, IDENTIFIER, TYPE, TYPE_NAME);
         INSERT INTO DEVICE VALUES (1, '00:00:00:00:00:01', 0, 'MIBAND4'), (2, '', 0, 'MIBAND');
         CREATE TABLE MI_BAND_ACTIVITY_SAMPLE ({columns});
         CREATE TABLE HUAMI_EXTENDED_ACTIVITY_SAMPLE ({columns}, DEEP_SLEEP, REM_SLEEP);
         CREATE TABLE XIAOMI_SLEEP_STAGE_SAMPLE (TIMESTAMP, DEVICE_ID, STAGE);
         CREATE TABLE XIAOMI_SLEEP_TIME_SAMPLE (TIMESTAMP, DEVICE_ID, WAKEUP_TIME);"
    );
    let connection = Connection::open(folder.path("database/Gadgetbridge")).unwrap();
    connection.execute_batch(&(schema + statements)).unwrap();
    folder
}

/// Inserts a row a minute.
fn minutes(table: &str, rows: &[&str]) -> String {
    let insert = |(minute, row): (i64, _)| {
        format!("INSERT INTO {table} VALUES ({}, {row});", START + 60 * minute)
    };
    (0..).zip(rows).map(insert).collect()
}

#[test]
fn codes_are_masked_and_carried_forward_by_device() {
    let rows = [
        "1,0,121,255",
        "1,0,112,0",
        "1,0,123,58",
        "2,0,5,-1",
        "1,0,122,255",
        "1,9,1,90",
        "1,0,80,255",
        "1,0,115,255",
    ];
    let folder = database(&minutes("MI_BAND_ACTIVITY_SAMPLE", &rows));
    assert!(folder.error().contains("--time-zone"));
    let import = folder.read_in(Tz::Europe__Oslo);
    assert_eq!(import.by(Interval::MINUTE, SleepLight), "03-01T01:00=1 03-01T01:01=1");
    assert_eq!(import.by(Interval::MINUTE, SleepDeep), "03-01T01:02=1 03-01T01:04=1");
    assert_eq!(import.finest(HeartRate).values(), [58.0, 90.0]);
    assert_eq!((import.finest(Steps).len(), import.total(Steps)), (7, 9.0));

    let first_band =
        database(&minutes("MI_BAND_ACTIVITY_SAMPLE", &["2,0,4,0", "2,0,5,0", "2,0,0,0"]));
    assert_eq!(
        [SleepDeep, SleepLight].map(|stage| first_band.read_in(Tz::UTC).total(stage)),
        [1.0, 1.0]
    );
}

#[test]
fn newer_bands_have_thresholds_or_a_table_of_stages() {
    let rows = [
        "1,0,120,60,171,184",
        "1,0,120,60,171,183",
        "1,0,120,60,170,0",
        "1,0,120,60,0,0",
        "1,5,64,99,200,200",
    ];
    let import = database(&minutes("HUAMI_EXTENDED_ACTIVITY_SAMPLE", &rows)).read_in(Tz::UTC);
    assert_eq!([SleepRem, SleepDeep, SleepLight].map(|stage| import.total(stage)), [1.0, 1.0, 2.0]);

    let ms = |minute: i64| (START + 60 * minute) * 1_000;
    let import = database(&format!(
        "INSERT INTO XIAOMI_SLEEP_TIME_SAMPLE VALUES ({0}, 1, {3});
         INSERT INTO XIAOMI_SLEEP_STAGE_SAMPLE VALUES ({0}, 1, 3), ({1}, 1, 1), ({2}, 1, 4);",
        ms(0),
        ms(20),
        ms(25),
        ms(55),
    ))
    .read_in(Tz::UTC);
    assert_eq!([SleepLight, SleepRem].map(|stage| import.total(stage)), [20.0, 30.0]);
}

#[test]
fn master_for_mi_band_is_one_persons_tidy_tables() {
    let folder = Folder::with(&[("db.sqlite", "")]);
    let statements = format!(
        "CREATE TABLE heartrate (time, hr);
         CREATE TABLE steps (time, intensity, steps, category);
         CREATE TABLE sleep (id, start_time, end_time, awake, deep, light, stages, deleted, manually);
         INSERT INTO sleep VALUES (1, {START}, 0, 0, 28, 10, '10L28D', 0, 0), (2, {0}, 0, 0, 0, 5, '5L', 0, 0),
             (3, {0} + 9000, 0, 0, 0, 7, '7L', 1, 0);
         {1}{2}",
        START + 86_400,
        minutes("heartrate", &["60", "0"]),
        minutes("steps", &["9,12,1", "9,30,1"]),
    );
    Connection::open(folder.path("db.sqlite")).unwrap().execute_batch(&statements).unwrap();
    let import = folder.read_in(Tz::Europe__Oslo);
    assert_eq!(import.ids(), ["me"]);
    assert_eq!(
        [Steps, HeartRate, SleepLight].map(|channel| import.hourly(channel)),
        ["03-01T01:00=42", "03-01T01:00=60", "03-01T01:00=10 03-02T01:00=5"]
    );
}
