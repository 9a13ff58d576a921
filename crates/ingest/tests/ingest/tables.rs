use fitprint_core::{Band, Channel::*, Gender, Interval};
use fitprint_ingest::{Import, Importer, Tz};

use crate::folder::{Folder, Look, read_file};

#[track_caller]
fn table(text: &str) -> Import {
    read_file("t.csv", text).unwrap()
}

#[test]
fn every_spelling_gives_the_clean_result() {
    let clean = table(
        "person,time,steps,distance_m\n007,2020-03-13T07:00:00,1200,830.5\n007,2020-03-13T20:00:00,15,\n",
    );
    assert_eq!(clean.ids(), ["007"]);
    assert_eq!(clean.hourly(Steps), "03-13T07:00=1200 03-13T20:00=15");
    for text in [
        "\u{feff}Person ; Time ; Steps ; Distance (m)\r\n007;13.03.2020 07:00;1.200;830,5\r\n;;;\r\n007;13.03.2020 20:00;15;n/a",
        "A study\r\rId\tdatetime\tstep_count\tdistance_cm\r007\t13/03/2020 07:00\t1200\t83050\r007\t13/03/2020 20:00\t15\t",
        "id,timestamp,steps,distance_km\n\"007\",\"3/13/2020 7:00:00 AM\",\"1,200\",0.8305\n007,3/13/20 8:00 pm,15.0,NaN\nTotal,,1215,\n",
        "participant,date,hour,steps,distance\n007,13 Mar 2020,7,1200,830.5\n007,\"March 13, 2020\",20,15,\n",
        "subject,date,time,steps,distance_m\n007,2020/03/13,07:00,1200,8.305e2\nsubject,date,time,steps,distance_m\n007,20200313,20:00,15,\n",
        "person,time,steps,distance_m\n007,43903.2916666667,1200,830.5\n007,2020-03-13T20:00:00+01:00,15,\n",
        "person,time,channel,value,unit\n007,2020-03-13 07:00,steps,1200,\n007,2020-03-13 20:00,Steps,15,count\n007,2020-03-13 07:00,distance,0.8305,km\n",
    ] {
        assert_eq!(table(text).cohort, clean.cohort, "{text}");
    }
}

#[test]
fn utf16_and_either_form_of_an_accent_are_one_id() {
    let text = "\u{feff}id\tdate\tsteps\nJose\u{301}\t2020-03-01\t5\nJos\u{e9}\t2020-03-02\t6\n";
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let import = read_file("t.txt", bytes).unwrap();
    assert_eq!((import.ids(), import.total(Steps)), (vec!["José"], 11.0));
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (rows, message) in [
        (
            "a,2020-03-01,1\n\na,2020-03-02,many",
            "line 4: column `steps` is `many`, but must be a number",
        ),
        ("a,2020-03-01,-5", "line 2: column `steps` is `-5`, but must be zero or more"),
        ("a,2020-03-01,inf", "line 2: column `steps` is `inf`"),
        (
            "\"a\",2020-03-01,1\r\n\r\n\"b\nc\",2020-02-30,1\r\n",
            "line 5: column `date` is `2020-02-30`",
        ),
        ("a,,1", "line 2: column `date` is empty"),
        (",2020-03-01,1", "line 2: column `person` is empty"),
        (
            "a,01/02/2020,1\na,02/02/2020,1",
            "line 2: day and month cannot be told apart in `01/02/2020`",
        ),
        ("a,13/02/2020,1\na,02/14/2020,1", "line 3: column `date` is `02/14/2020`"),
        ("a,2020-03-01,1,234", "line 2: the row has 4 cells, but the header has 3"),
        ("a,2020-03-01,1\na;2020-03-02;1", "line 3: column `person` is `a;2020-03-02;1`"),
        ("a,2020-03-01,1.234", "line 2: `1.234` is ambiguous"),
        (
            "a,2020-03-01,1\n\"a,2020-03-02,1\na,2020-03-03,1",
            "line 3: a quote is opened and never closed",
        ),
        (
            "a,2020-03-01,1\na,2020-03-01,2\na,2020-03-01,3\na,2020-03-01,4",
            "line 3: this row and many others",
        ),
        ("", "no samples or profiles were found"),
    ] {
        let error =
            read_file("t.csv", format!("person,date,steps\n{rows}")).unwrap_err().to_string();
        assert!(error.contains("t.csv") && error.contains(message), "{error}");
    }
    for (name, text, message) in [
        ("t.csv", "a,b\n1,2\n", "no usable columns among `a`, `b`"),
        ("t.csv", "id,date,steps,Steps\na,2020-03-01,1,2\n", "two columns are called `steps`"),
        ("t.csv", "id,date,distance\na,2020-03-01,6.5\n", "have no unit"),
        ("t.csv", "id,height\na,70\n", "height_in"),
        ("t.csv", "", "the file is empty"),
        ("t.pdf", "%PDF-1.4", "not a known format"),
    ] {
        let error = read_file(name, text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn people_under_an_unknown_heading_are_not_taken_for_one() {
    let text =
        "member,date,steps\na,2020-03-01,1\nb,2020-03-01,2\na,2020-03-02,3\nb,2020-03-02,4\n";
    let folder = Folder::with(&[("t.csv", text)]);
    assert!(folder.error().contains("--column person="));
    let import = folder.read_with(&Importer::default().with_column("person", "Member")).unwrap();
    assert_eq!(import.ids(), ["a", "b"]);
    assert!(folder.read_with(&Importer::default().with_column("persn", "member")).is_err());
}

#[test]
fn spacing_tells_the_length_unless_a_column_does() {
    let length = |header: &str, rows: &[&str]| {
        let rows: String = rows.iter().map(|row| format!("a,2020-03-{row},60\n")).collect();
        let import = table(&format!("id,time,{header}\n{rows}"));
        import.cohort.values()[0].iter().next().unwrap().length().map(|length| length.to_string())
    };
    assert_eq!(length("steps", &["01", "09"]).unwrap(), "1d");
    assert_eq!(length("steps", &["01 06:00", "01 12:00", "02 06:00"]).unwrap(), "1h");
    assert_eq!(length("steps", &["01 06:00", "01 06:15", "01 06:45"]).unwrap(), "15m");
    assert_eq!(length("steps", &["01 06:07"]).unwrap(), "1m");
    assert_eq!(length("pulse", &["01 06:00:00", "01 06:00:05"]), None);
    assert_eq!(length("interval_min,steps", &["01 00:00,1", "02 00:00,1"]).unwrap(), "1m");
}

#[test]
fn of_overlapping_days_the_fuller_counts_in_either_order() {
    let (partial, whole) =
        ("id,date,steps\na,2020-03-01,224\n", "id,date,steps\na,2020-03-01,13162\n");
    for (first, second) in [(partial, whole), (whole, partial)] {
        let import = Folder::with(&[("1.csv", first), ("2.csv", second)]).read();
        assert_eq!(
            (import.total(Steps), import.noted("differing samples of steps")),
            (13_162.0, 1)
        );
    }
}

#[test]
fn autumns_repeated_hour_keeps_both_halves_once() {
    let local =
        "id,time,steps\na,2019-10-27 01:00,1\na,2019-10-27 02:00,20\na,2019-10-27 02:00,300\n";
    let utc =
        "id,time,steps\na,2019-10-26T23:00Z,1\na,2019-10-27T00:00Z,20\na,2019-10-27T01:00Z,300\n";
    for text in [local, utc] {
        let import = Folder::with(&[("1.csv", text), ("2.csv", text)]).read_in(Tz::Europe__Oslo);
        assert_eq!(import.hourly(Steps), "10-27T01:00=1 10-27T02:00=320");
    }
}

#[test]
fn sentinels_and_stray_dates_are_skipped_and_counted() {
    let import = table(
        "id,time,hr\na,1970-01-01 00:00,70\na,2020-03-01 07:00,0\na,2020-03-01 07:01,255\n\
         a,2020-03-01 07:02,64\na,9999-12-31 23:59,70\n",
    );
    assert_eq!(import.by(Interval::MINUTE, HeartRate), "03-01T07:02=64");
    assert_eq!((import.noted("no reading"), import.noted("unset clock")), (2, 2));
}

#[test]
fn profiles_stand_alone_or_beside_samples() {
    let import = Folder::with(&[
        ("days.csv", "id,date,steps,age,bmi\na,2020-03-01,5,<30,>=25\na,2020-03-02,5,,\n"),
        ("people.csv", "Participant ID;Sex;Height;Weight (lb)\na;male ;1,80;200\nb;other;;\n"),
    ])
    .read();
    let a = import.profiles.get("a").unwrap();
    assert_eq!((a.age, a.bmi), (Some(Band::Below(30.0)), Some(Band::AtLeast(25.0))));
    assert_eq!(
        (a.gender, a.height_cm, a.weight_kg),
        (Some(Gender::Male), Some(180.0.into()), Some(90.718474.into()))
    );
    assert_eq!((import.profiles.len(), import.noted("genders")), (1, 1));
}

#[test]
fn stage_strings_become_minutes() {
    let text = "id,start_time,light,deep,stages,deleted\na,2020-03-01 23:30,24,28,10L28D14L2A,0\na,2020-03-02 23:00,9,0,9L,1\n";
    let import = table(text);
    assert_eq!(import.hourly(SleepDeep), "03-01T23:00=20 03-02T00:00=8");
    assert_eq!([SleepLight, SleepAwake].map(|stage| import.total(stage)), [24.0, 2.0]);
    let error = read_file("t.csv", text.replace("28D", "28?")).unwrap_err().to_string();
    assert!(
        error.ends_with("line 2: at character 6 of the stages, expected L, D, A or R"),
        "{error}"
    );
}

#[test]
fn line_numbers_hold_across_blocks_and_threads() {
    for quote in ["", "\""] {
        let row = |n| {
            format!(
                "{quote}p{n}{quote},2020-03-01,{}\n",
                if n % 30_000 == 29_999 { "x" } else { "1" }
            )
        };
        let text: String =
            ["id,date,steps\n".into()].into_iter().chain((0..70_000).map(row)).collect();
        assert!(read_file("t.csv", text).unwrap_err().to_string().contains("line 30001:"));
    }
}

#[test]
fn an_odd_row_or_a_finer_neighbour_does_not_turn_hours_into_minutes() {
    let hours: String = (0..24).map(|hour| format!("a,2020-03-01 {hour}:00,60\n")).collect();
    for other in ["a,2020-03-02 07:13:05,1\n", "b,2020-03-01 07:00,1\nb,2020-03-01 07:01,1\n"] {
        let import = table(&format!("id,time,steps\n{hours}{other}"));
        assert_eq!(import.finest(Steps).length(), Some(Interval::HOUR), "{other}");
    }
}

#[test]
fn a_row_cut_short_is_counted() {
    let import = table("id,date,steps\na,2020-03-01,5\na,2020-03-02,\na,2020-0");
    assert_eq!((import.total(Steps), import.noted("stop before any value")), (5.0, 1));
}

#[test]
fn a_bedtime_is_not_the_time_of_a_days_steps() {
    let import = table("id,date,bedtime,steps\na,2020-03-01,23:40,5\na,2020-03-02,22:15,6\n");
    assert_eq!(import.finest(Steps).length(), Some(Interval::DAY));
}

#[test]
fn an_id_survives_pandas_and_padding_but_not_rounding() {
    let rows = |a, b| format!("id,date,steps\n{a},2020-03-01,1\n{b},2020-03-02,1\n");
    assert_eq!(table(&rows("15.0", "15")).ids(), ["15"]);
    assert_eq!(table(&rows("\u{200b}a", "a\0")).ids(), ["a"]);
    let error = read_file("t.csv", rows("1.50396E+11", "a")).unwrap_err().to_string();
    assert!(error.contains("line 2: column `id` is `1.50396E+11`"), "{error}");
}

#[test]
fn a_profile_may_spell_its_units_in_its_cells() {
    let typed = table("id;height;weight;age\na;1,80 m;200lbs;20-29 years\n");
    let clean = table("id,height_cm,weight_lb,age\na,180,200,20-29\n");
    assert_eq!(typed.profiles, clean.profiles);
    assert!(read_file("t.csv", "id,height\na,180 kg\n").is_err());
}

#[test]
fn a_row_of_totals_is_skipped_once_in_any_format() {
    for text in [
        "date,steps,distance,runDistance,calories\n2020-03-01,5,4,0,1\nTotal,5,4,0,1\n",
        "Id,Date,WeightKg,WeightPounds,BMI\n15,4/2/2016,81,178.6,25\nTotal,,81,178.6,25\n",
        "id,age\na,30\nMean,30\n",
    ] {
        let import = table(text);
        assert_eq!((import.overview().people.len(), import.noted("rows of totals")), (1, 1));
    }
}
