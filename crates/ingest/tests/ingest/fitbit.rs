use fitprint_core::{Channel::*, Gender, Interval};
use fitprint_ingest::Tz;

use crate::folder::{Folder, Look, read_file};

const PROFILE: &str = "id,full_name,date_of_birth,timezone,gender,height,weight\n\
                       X1,Wearer Name,1990-05-20,America/New_York,FEMALE,165.1,60.0\n";

const NIGHT: &str = r#"[{"logId": 1, "dateOfSleep": "2020-03-02", "type": "stages", "levels": {
    "data": [{"dateTime": "2020-03-01T23:49:30.000", "level": "light", "seconds": 1230},
             {"datetime": "2020-03-02T00:10:00.000", "level": "deep", "seconds": 600},
             {"dateTime": "2020-03-02T00:20:00.000", "level": "unknown", "seconds": 60}],
    "shortData": [{"dateTime": "2020-03-02T00:09:00.000", "level": "wake", "seconds": 120}]}}]"#;

#[test]
fn an_archive_has_each_channel_on_its_own_clock_and_unit() {
    let import = Folder::with(&[
        ("Name/Personal & Account/Profile.csv", PROFILE),
        ("Name/Physical Activity/steps-2020-03-01.json", r#"[{"dateTime": "03/01/20 12:00:00", "value": "0"}, {"dateTime": "03/01/20 12:00:00", "value": "47"}, {"dateTime": "03/09/20 12:00:00", "value": "5"}]"#),
        ("Name/Physical Activity/distance-2020-03-01.json", r#"[{"dateTime": "03/01/20 12:00:00", "value": "3300"}]"#),
        ("Name/Physical Activity/calories-2020-03-01.json", r#"[{"dateTime": "03/01/20 07:00:00", "value": "4.5"}]"#),
        ("Name/Physical Activity/heart_rate-2020-03-01.json", r#"[{"dateTime": "03/01/20 12:00:05", "value": {"bpm": 54, "confidence": 3}}]"#),
        ("Name/Physical Activity/resting_heart_rate-2020-03-01.json", r#"[{"dateTime": "03/01/20 00:00:00", "value": {"date": null, "value": 0.0}}]"#),
        ("Name/Physical Activity/weight-2020-03-01.json", r#"[{"weight": 132.277, "bmi": 22.01}]"#),
        ("Name/Stress/zones.csv", "timestamp,calories\n2020-03-01 09:00,999\n"),
    ])
    .read();
    assert_eq!(import.ids(), ["me"]);
    assert_eq!(import.hourly(Steps), "03-01T07:00=47 03-09T08:00=5");
    let others = [Distance, Calories, HeartRate].map(|channel| import.hourly(channel));
    assert_eq!(others, ["03-01T07:00=33", "03-01T07:00=4.5", "03-01T07:00=54"]);
    let profile = import.profiles.values()[0];
    assert_eq!(
        (profile.gender, profile.weight_kg, profile.age),
        (Some(Gender::Female), Some(60.0.into()), Some(29.0.into()))
    );
    let shown = serde_json::to_string(&import.overview()).unwrap();
    assert!(!shown.contains("Name") && !shown.contains("1990"), "{shown}");
}

#[test]
fn a_night_in_two_files_counts_once_with_its_brief_wakes() {
    let import =
        Folder::with(&[("sleep-2020-02-01.json", NIGHT), ("sleep-2020-03-02.json", NIGHT)]).read();
    assert_eq!(import.hourly(SleepLight), "03-01T23:00=10.5 03-02T00:00=9");
    assert_eq!([SleepDeep, SleepAwake].map(|stage| import.total(stage)), [9.0, 2.0]);
    assert_eq!(import.noted("listed more than once"), 1);
}

#[test]
fn a_takeout_counts_json_then_tracker_then_phone() {
    let import = Folder::with(&[
        ("Takeout/Fitbit/Global Export Data/steps-2026-03-19.json", r#"[{"dateTime": "03/19/26 18:48:00", "value": "10"}]"#),
        ("Takeout/Fitbit/Physical Activity_GoogleData/Steps/steps_2026-03-01.csv", "timestamp,steps,data source\n\
            2026-03-19T18:48:00Z,10,Charge 6\n2026-03-20T18:00:00Z,200,Charge 6\n\
            2026-03-20T20:01:18.008Z,190,Phone Health Connect\n2026-03-21T18:00:00Z,3000,MobileTrack\n\
            2026-03-21T18:07:00Z,1500,MobileTrack\n2026-03-21T18:03:00Z,4400,Phone Health Connect\n"),
        ("Takeout/Fitbit/Physical Activity_GoogleData/distance_2026-03-01.csv", "timestamp,distance\n2026-03-19T18:48:00Z,7.5\n"),
        ("Takeout/Fitbit/Physical Activity_GoogleData/calories_2026-03-01.csv", "no data\n"),
        ("Takeout/Fitbit/Health Fitness Data_GoogleData/UserSleepStages_2026.csv", "sleep_id,sleep_stage_type,start_utc_offset,sleep_stage_start,end_utc_offset,sleep_stage_end,algorithm_version\n\
            2,DEEP,-04:00,2026-03-20 06:00:00+0000,-04:00,2026-03-20 06:30:00+0000,sleep_session_v2\n\
            1,LIGHT,-04:00,2026-03-20 04:58:00+0000,-04:00,2026-03-20 06:31:00+0000,sleep_session_v1\n\
            2,LIGHT,-04:00,2026-03-20 05:00:00+0000,-04:00,2026-03-20 06:00:00+0000,sleep_session_v2\n"),
        ("Takeout/Fitbit/Health Fitness Data_GoogleData/UserSleeps_2026.csv", "sleep_id,minutes_asleep,start_utc_offset,sleep_start,end_utc_offset,sleep_end\n\
            1,93,-04:00,2026-03-20 04:58:00+0000,-04:00,2026-03-20 06:31:00+0000\n"),
    ])
    .read();
    assert_eq!(import.hourly(Steps), "03-19T14:00=10 03-20T14:00=200 03-21T14:00=4500");
    assert_eq!(import.total(Distance), 7.5);
    assert_eq!(
        [SleepLight, SleepDeep].map(|stage| import.hourly(stage)),
        ["03-20T01:00=60", "03-20T02:00=30"]
    );
    assert!(import.cohort.values()[0].samples(SleepUnstaged).is_empty());
}

#[test]
fn a_long_array_is_cut_between_rows_and_a_fault_keeps_its_line() {
    let row = |n: u32| {
        format!(
            "{{\n\"value\": {{\"bpm\": 60}},\n\"dateTime\": \"03/01/20 {:02}:{:02}:{:02}\"}}",
            n / 3_600,
            n / 60 % 60,
            n % 60
        )
    };
    let text = format!("[{}]", (0..20_000).map(row).collect::<Vec<_>>().join(" , "));
    let folder = |text: &str| Folder::with(&[("heart_rate.json", text), ("Profile.csv", PROFILE)]);
    assert_eq!(folder(&text).read().finest(HeartRate).len(), 20_000);
    assert!(
        folder(&text.replace("05:00:00", "25:00:00")).error().contains("line 36003: invalid value")
    );
    assert!(folder(&text[..text.len() - 9]).error().ends_with("cut short"));
}

#[test]
fn web_api_responses_take_their_date_from_the_summary() {
    let response = |name: &str, summary: &str, interval: u32, value: &str| {
        format!(
            r#"{{"activities-{name}": [{summary}], "activities-{name}-intraday": {{"dataset": [{{"time": "23:45:00", "value": {value}}}, {{"time": "00:00:00", "value": {value}}}], "datasetInterval": {interval}, "datasetType": "minute"}}}}"#
        )
    };
    let import = Folder::with(&[
        ("a.json", response("steps", r#"{"dateTime": "2017-06-29", "value": "2000"}"#, 15, "1000")),
        ("b.json", response("distance", r#"{"dateTime": "2017-06-29", "value": "1"}"#, 15, "0.5")),
        (
            "c.json",
            response(
                "heart",
                r#"{"dateTime": "2017-06-29", "value": {"heartRateZones": []}}"#,
                1,
                "58",
            ),
        ),
        ("d.json", response("calories", "", 1, "1.2")),
        ("e.json", format!(r#"{{"sleep": {NIGHT}}}"#)),
    ])
    .read();
    assert_eq!(import.hourly(Steps), "06-29T23:00=1000 06-30T00:00=1000");
    assert_eq!(
        (import.finest(Steps).length(), import.finest(Distance).values()[0]),
        (Interval::from_minutes(15), 804.672)
    );
    assert_eq!(
        (import.total(HeartRate), import.total(SleepDeep), import.noted("no date")),
        (116.0, 9.0, 2)
    );
}

#[test]
fn the_dashboard_reads_alike_in_english_and_german() {
    let english = r#"Body
Date,Weight,BMI,Fat
"2020-03-05","178.57","25","0"

Activities
Date,Calories Burned,Steps,Distance,Floors,Minutes Sedentary,Minutes Lightly Active,Minutes Fairly Active,Minutes Very Active,Activity Calories
"2020-03-05","2,301","1,547","1.25","0","900","1","2","3","400"
"2020-03-06","1,700","0","0","0","1,440","0","0","0","0"

Sleep
Start Time,End Time,Minutes Asleep,Minutes Awake,Number of Awakenings,Time in Bed,Minutes REM Sleep,Minutes Light Sleep,Minutes Deep Sleep
"2020-03-05 11:10 pm","2020-03-06 6:40AM","400","50","9","450","90","250","60"
"2020-03-06 12:46PM","2020-03-06 1:50PM","60","4","1","64","N/A","N/A","N/A"

Food Log 20200305
Meal,Food,Calories
"","Calories","0"
"#;
    let german = r#"Aktivitäten
Datum,Verbrannte Kalorien,Schritte,Strecke,Stockwerke,Minuten im Sitzen,leicht,relativ hoch,sehr hoch,Aktivitätskalorien
"05-03-2020","2.301","1.547","1,25","0","900","1","2","3","400"
"06-03-2020","1.700","0","0","0","1.440","0","0","0","0"

Schlaf
Startzeit,Endzeit,Minuten geschlafen,Minuten wach,Anzahl der Wachphasen,Zeit im Bett,REM,Leicht,Tief
"05-03-2020 11:10PM","06-03-2020 6:40AM","400","50","9","450","90","250","60"
"06-03-2020 12:46PM","06-03-2020 1:50PM","60","4","1","64","N/A","N/A","N/A"
"#;
    let [english, german] =
        [english, german].map(|text| read_file("fitbit_export.csv", text).unwrap());
    assert_eq!(english.cohort, german.cohort);
    assert_eq!(german.by(Interval::DAY, Steps), "03-05T00:00=1547");
    let totals =
        [Distance, Calories, SleepDeep, SleepUnstaged, SleepAwake].map(|c| german.total(c));
    assert_eq!(totals, [1_250.0, 4_001.0, 60.0, 60.0, 54.0]);
    assert_eq!(english.profiles.values()[0].weight_kg, Some(81.0.into()));
}

#[test]
fn a_takeouts_folders_for_each_measure_are_one_persons() {
    let import = Folder::with(&[
        (
            "Physical Activity_GoogleData/Height/height.csv",
            "timestamp,height millimeters,data source\n2026-06-13T09:29:53Z,1800,x\n",
        ),
        (
            "Physical Activity_GoogleData/Scales/weight.csv",
            "timestamp,weight grams,data source\n2026-06-13T09:29:53Z,72500,x\n",
        ),
        (
            "Physical Activity_GoogleData/Energy/calories_2026-06-01.csv",
            "timestamp,calories,data source\n2026-06-13T04:00:00Z,1.5,Fitbit App\n\
          2026-06-13T04:01:00Z,9,Fit Health Connect\n2026-06-13T04:02:00Z,9,Fit Health Connect\n",
        ),
    ])
    .read_in(Tz::UTC);
    let profile = import.profiles.get("me").unwrap();
    assert_eq!((profile.height_cm, profile.weight_kg), (Some(180.0.into()), Some(72.5.into())));
    assert_eq!((import.ids(), import.total(Calories)), (vec!["me"], 1.5));
}

#[test]
fn a_dashboard_with_its_columns_moved_is_refused() {
    let text = "Body\nDate,Weight,BMI,Fat\n2020-03-01,81,25,0\n\nActivities\nDate,Steps,Calories Burned\n2020-03-01,5,9\n";
    let error = Folder::with(&[("fitbit_export.csv", text)]).error();
    assert!(error.contains("line 6: this section's columns"), "{error}");
}
