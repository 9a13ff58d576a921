use fitprint_core::{Absent, Channel::*, Gender, Interval};
use fitprint_ingest::Importer;
use zip::{AesMode, unstable::write::FileOptionsExt, write::SimpleFileOptions};

use crate::folder::{Folder, Look, at, zip};

const MI_FIT: [(&str, &str); 7] = [
    (
        "7_1600000000000/ACTIVITY/ACTIVITY_1600000000001.csv",
        "\u{feff}date,steps,distance,runDistance,calories\n2020-08-28,130,90,0,4\n2020-08-29,450,400,300,20\n",
    ),
    (
        "7_1600000000000/ACTIVITY_MINUTE/ACTIVITY_MINUTE_1600000000002.csv",
        "\u{feff}date,time,steps\n2020-08-28,05:13,100\n2020-08-28,05:14,30\n2020-08-29,09:00,120\n",
    ),
    (
        "7_1600000000000/ACTIVITY_STAGE/ACTIVITY_STAGE_1600000000003.csv",
        "date,start,stop,distance,calories,steps\n2020-08-28,05:13,05:14,90,4,130\n",
    ),
    (
        "7_1600000000000/HEARTRATE/HEARTRATE_1600000000004.csv",
        "time,heartRate\n2020-08-28 07:59:30+0000,80\n",
    ),
    (
        "7_1600000000000/HEARTRATE_AUTO/HEARTRATE_AUTO_1600000000005.csv",
        "date,time,heartRate\n2020-08-28,05:13,70\n2020-08-28,24:00,60\n",
    ),
    (
        "7_1600000000000/SLEEP/SLEEP_1600000000006.csv",
        r#"date,deepSleepTime,shallowSleepTime,wakeTime,start,stop,REMTime,naps
2020-08-28,60,300,10,2020-08-27 21:00:00+0000,2020-08-28 03:10:00+0000,,"[{\"start\":\"a\", \"end\":\"b\"},{\"start\":\"c\"}]"
2020-08-29,0,0,0,2020-08-27 22:00:00+0000,2020-08-27 22:00:00+0000,0,
"#,
    ),
    (
        "7_1600000000000/USER/USER_1600000000007.csv",
        "userId,gender,height,weight,nickName,avatar,birthday\n7,1,178.0,80.0,nick,null,1976-01\n",
    ),
];

#[test]
fn mi_fit_keeps_its_clocks_apart() {
    let import = Folder::with(&MI_FIT).read();
    assert_eq!(import.ids(), ["me"]);
    assert_eq!(import.hourly(HeartRate), "08-28T05:00=70 08-28T09:00=80 08-29T00:00=60");
    assert_eq!(import.by(Interval::DAY, SleepDeep), "08-28T00:00=60");
    let profile = import.profiles.values()[0];
    assert_eq!((profile.gender, profile.age), (Some(Gender::Male), Some(44.0.into())));
}

#[test]
fn lost_running_minutes_are_not_taken_for_rest() {
    let import = Folder::with(&MI_FIT).read();
    let minutes = import.finest(Steps);
    let rows = |day| minutes.during(&(at(day)..at(day) + Interval::DAY)).len();
    assert_eq!(
        (rows("2020-08-28"), rows("2020-08-29"), minutes.absent()),
        (1_440, 1, Absent::Unknown)
    );
    assert_eq!(import.noted("the export leaves out"), 330);
}

#[test]
fn spot_readings_alone_do_not_need_a_zone() {
    let import = Folder::with(&MI_FIT[..5]).read();
    assert_eq!((import.finest(HeartRate).len(), import.noted("--time-zone")), (2, 1));
}

#[test]
fn sleep_minutes_dated_a_day_late_are_moved_back() {
    for date in ["2020-08-28", "2020-08-29"] {
        let rows: String =
            (0..30).map(|minute| format!("{date},01:{minute:02},DEEP,,\n")).collect();
        let import = Folder::with(&[
            ("SLEEP_MINUTE.csv", &*format!("date,time,stage,hr,respiratory_rate\n{rows}")),
            ("SLEEP.csv", "date,lastSyncTime,deepSleepTime,shallowSleepTime,wakeTime,start,stop\n2020-08-28,1,30,0,0,1598569200,1598571000\n"),
        ])
        .read();
        assert_eq!(import.cohort.values()[0].samples(SleepDeep).len(), 1);
        assert_eq!(import.hourly(SleepDeep), "08-28T01:00=30");
    }
}

#[test]
fn either_kind_of_encrypted_zip_opens_with_its_password() {
    let plain = SimpleFileOptions::default();
    let expected = Folder::with(&MI_FIT).read().cohort;
    for options in [
        plain.with_aes_encryption(AesMode::Aes256, "secret"),
        plain.with_deprecated_encryption(b"secret").unwrap(),
    ] {
        let folder = Folder::with(&[("export.zip", zip(&MI_FIT, options))]);
        let with = |password: &str| {
            folder.read_with(&Importer { password: Some(password.into()), ..Importer::default() })
        };
        assert!(folder.error().contains("--password"));
        assert!(with("wrong").is_err());
        assert_eq!(with("secret").unwrap().cohort, expected);
    }
}

#[test]
fn mi_fitness_counts_each_minute_night_and_revision_once() {
    let csv = |header: &str, rows: &[(&str, u32, &str, u32)]| {
        let row = |(key, time, value, updated): &(&str, u32, &str, u32)| {
            format!("1,{key},{time},\"{}\",{updated}\n", value.replace('\'', "\"\""))
        };
        format!("{header}\n{}", rows.iter().map(row).collect::<String>())
    };
    let night = "{'bedtime':1756591200,'wake_up_time':1756596600,'timezone':8,'items':[\
                 {'start_time':1756591200,'end_time':1756594800,'state':3},{'start_time':1756594800,'end_time':1756596600,'state':2}]}";
    let samples = csv(
        "Uid,Sid,Key,Time,Value,UpdateTime",
        &[
            ("band,steps", 1_756_627_200, "{'steps':12,'distance':9,'calories':1}", 1),
            ("phone,steps", 1_756_627_200, "{'steps':11,'distance':8,'calories':1}", 1),
            ("band,calories", 1_756_627_200, "{'calories':2}", 1),
            ("band,heart_rate", 978_220_800, "{'bpm':70}", 1),
            ("band,single_heart_rate", 1_756_627_230, "{'bpm':96}", 1),
            ("band,sleep", 1_756_596_600, night, 1),
            ("band,watch_night_sleep", 1_756_596_600, night, 1),
            (
                "band,sleep",
                1_756_643_400,
                "{'bedtime':1756641600,'wake_up_time':1756643400,'duration':30}",
                1,
            ),
        ],
    );
    let days = csv(
        "Uid,Tag,Key,Time,Value,UpdateTime",
        &[
            ("daily_report,steps", 1_756_598_400, "{'steps':12}", 9),
            ("daily_report,steps", 1_756_598_400, "{'steps':23}", 5),
            ("daily_mark,steps", 1_756_598_400, "{'has_data':true}", 9),
        ],
    );
    let import =
        Folder::with(&[("fitness_data.csv", samples), ("aggregated_fitness_data.csv", days)])
            .read();
    let hourly = [Steps, Calories, HeartRate, SleepLight, SleepDeep, SleepUnstaged]
        .map(|c| import.hourly(c));
    assert_eq!(
        hourly,
        [
            "08-31T10:00=12",
            "08-31T10:00=2",
            "08-31T10:00=96",
            "08-31T00:00=60",
            "08-31T01:00=30",
            "08-31T14:00=30"
        ]
    );
    assert_eq!(
        import.cohort.values()[0].samples(Steps)[0].iter().collect::<Vec<_>>(),
        [(at("2025-08-31"), 12.0)]
    );
}
