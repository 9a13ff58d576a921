use fitprint_core::{Channel::*, Interval};
use fitprint_ingest::Tz;

use crate::folder::{Folder, Look, read_file};

/// A record on 1 January, printed with summer's offset.
fn record(kind: &str, source: &str, (start, end): (&str, &str), value: &str) -> String {
    let (value, unit) = value.split_once(' ').unwrap_or((value, "count"));
    let family = if kind == "SleepAnalysis" { "Category" } else { "Quantity" };
    format!(
        "<Record type=\"HK{family}TypeIdentifier{kind}\" sourceName=\"Owner’s {source}\" unit=\"{unit}\" \
         startDate=\"2024-01-01 {start}:00 +0200\" endDate=\"2024-01-01 {end}:00 +0200\" value=\"{value}\"/>\n"
    )
}

const ZONE: &str = r#"<Workout startDate="2024-01-01 12:00:00 +0200"><MetadataEntry key="HKTimeZone" value="Europe/Amsterdam"/></Workout>"#;

fn export(body: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<!DOCTYPE HealthData [\n<!ATTLIST Broken\n<!ELEMENT Me EMPTY>\n]>\n\
         <HealthData locale=\"en\">\n<Me HKCharacteristicTypeIdentifierDateOfBirth=\"1990-06-01\" note=\"\u{b}\"/>\n{body}</HealthData>\n"
    )
}

#[test]
fn the_watch_outranks_the_phone_minute_by_minute() {
    let watch = record("StepCount", "Watch", ("10:55", "11:05"), "501");
    let records = [
        format!("<Correlation>{watch}</Correlation>{watch}"),
        record("StepCount", "iPhone", ("10:55", "11:05"), "480"),
        record("StepCount", "iPhone", ("11:30", "11:32"), "200"),
        record("StepCount", "App", ("01:00", "23:59"), "9000"),
        record("DistanceWalkingRunning", "Watch", ("10:00", "10:01"), "0.5 mi"),
        record("ActiveEnergyBurned", "Watch", ("10:00", "10:01"), "41.84 kJ"),
        record("BasalEnergyBurned", "Watch", ("10:00", "10:02"), "2 Cal"),
        record("BodyMass", "Scale", ("10:00", "10:00"), "200 lb"),
        ZONE.into(),
    ];
    let import = read_file("Exportar.xml", export(&records.concat())).unwrap();
    assert_eq!(import.cohort.values()[0].samples(Steps).len(), 1);
    assert_eq!(import.hourly(Steps), "01-01T09:00=251 01-01T10:00=450");
    assert_eq!(import.total(Distance), 804.672);
    assert_eq!(import.by(Interval::MINUTE, Calories), "01-01T09:00=11 01-01T09:01=1");
    assert_eq!(import.profiles.values()[0].weight_kg, Some(90.72.into()));
    let shown = serde_json::to_string(&import.overview()).unwrap();
    assert!(!shown.contains("Owner") && !shown.contains("1990"), "{shown}");
}

#[test]
fn sleep_is_the_watchs_and_time_in_bed_is_none() {
    let sleep = |source, span, stage| {
        record("SleepAnalysis", source, span, &format!("HKCategoryValueSleepAnalysis{stage}"))
    };
    let records = [
        sleep("iPhone", ("01:00", "09:00"), "InBed"),
        sleep("App", ("02:00", "03:40"), "Asleep"),
        sleep("Watch", ("02:00", "03:00"), "AsleepCore"),
        sleep("Watch", ("03:00", "03:30"), "AsleepREM"),
    ];
    let folder = Folder::with(&[("export.xml", export(&records.concat()))]);
    assert!(folder.error().contains("--time-zone"));
    let import = folder.read_in(Tz::Europe__Amsterdam);
    assert!(import.cohort.values()[0].channels().eq([SleepLight, SleepRem]));
    assert_eq!(import.hourly(SleepRem), "01-01T02:00=30");
}

#[test]
fn hourly_records_are_not_passed_off_as_minutes() {
    let text = export(&(record("StepCount", "App", ("10:00", "11:00"), "400") + ZONE));
    let import = read_file("export.xml", text).unwrap();
    assert!(!import.finest(Steps).fits(Interval::MINUTE));
    assert_eq!(import.hourly(Steps), "01-01T09:00=400");
}

#[test]
fn a_long_export_is_read_whole_or_refused() {
    let pulse = |n: u32| {
        let time = format!("{:02}:{:02}", n / 60 % 24, n % 60);
        record("HeartRate", "Watch", (&time, &time), "60 count/min")
            .replace("-01 ", &format!("-{:02} ", n / 1_440 + 1))
    };
    let text = export(&((0..5_000).map(pulse).collect::<String>() + ZONE));
    assert_eq!(read_file("export.xml", &text).unwrap().finest(HeartRate).len(), 5_000);
    let error = |text: &str| read_file("export.xml", text).unwrap_err().to_string();
    assert!(error(&text[..text.len() - 20]).contains("cut short"));
    assert!(error(&text.replace("01-03 00:00", "01-33 00:00")).contains("line 2888: startDate is"));
}
