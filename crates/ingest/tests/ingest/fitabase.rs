use fitprint_core::{Channel::*, Interval};

use crate::folder::{Folder, Look};

#[test]
fn each_file_gives_its_channel_at_its_resolution() {
    let names: String = (0..60).map(|minute| format!(",Steps{minute:02}")).collect();
    let counts: String = (0..60).map(|minute| format!(",{minute}")).collect();
    let wide = format!("Id,ActivityHour{names}\n15,4/12/2016 1:00:00 PM{counts}\n");
    let import = Folder::with(&[
        ("dailyActivity_merged.csv", "Id,ActivityDate,TotalSteps,TotalDistance,TrackerDistance,Calories\n15,4/12/2016,1770,1.25,1.25,1985\n"),
        ("dailySteps_merged.csv", "Id,ActivityDay,StepTotal\n15,4/12/2016,1770\n"),
        ("hourlyCalories_merged.csv", "Id,ActivityHour,Calories\n15,4/12/2016 12:00:00 AM,81\n"),
        ("hourlyIntensities_merged.csv", "Id,ActivityHour,TotalIntensity,AverageIntensity\n15,4/12/2016 12:00:00 AM,20,0.3\n"),
        ("minuteStepsWide_merged.csv", &wide),
        ("minuteStepsNarrow_merged.csv", "Id,ActivityMinute,Steps\n15,4/12/2016 1:58:00 PM,58\n15,4/12/2016 1:59:00 PM,59\n"),
        ("heartrate_seconds_merged.csv", "Id,Time,Value\n15,4/12/2016 12:21:00 PM,97\n15,4/12/2016 12:21:05 PM,103\n"),
        ("weightLogInfo_merged.csv", "Id,Date,WeightKg,WeightPounds,Fat,BMI\n15,4/2/2016 11:59:59 PM,81,178.6,,25\n"),
    ])
    .read();
    let steps = import.cohort.get("15").unwrap().samples(Steps);
    assert_eq!((steps.len(), steps[0].values()), (2, &[1_770.0][..]));
    assert_eq!(import.hourly(Steps), "04-12T13:00=1770");
    assert_eq!(import.by(Interval::DAY, Distance), "04-12T00:00=1250");
    assert_eq!(import.hourly(Calories), "04-12T00:00=81");
    assert_eq!(import.hourly(HeartRate), "04-12T12:00=100");
    assert_eq!(import.profiles.values()[0].height_cm, Some(180.0.into()));
    assert_eq!(import.noted("hold no channel"), 1);
}

#[test]
fn sleep_counts_once_in_minutes_and_totals() {
    let import = Folder::with(&[
        ("minuteSleep_merged.csv", "Id,date,value,logId\n15,4/12/2016 2:47:30 AM,3,9\n15,4/12/2016 2:48:30 AM,1,9\n15,4/12/2016 2:48:30 AM,1,9\n"),
        ("sleepDay_merged.csv", "Id,SleepDay,TotalSleepRecords,TotalMinutesAsleep,TotalTimeInBed\n15,4/12/2016 12:00:00 AM,1,1,2\n15,4/13/2016 12:00:00 AM,1,384,407\n"),
    ])
    .read();
    let asleep = import.cohort.values()[0].samples(SleepUnstaged);
    assert_eq!((asleep[0].values(), asleep[1].values()), (&[384.0][..], &[1.0][..]));
    assert_eq!(import.by(Interval::MINUTE, SleepAwake), "04-12T02:47=1");
}

#[test]
fn files_of_one_person_each_take_the_id_in_their_names() {
    let import = Folder::with(&[
        ("A7_dailySteps_20160412_20160512.csv", "ActivityDay,StepTotal\n4/12/2016,1\n"),
        ("A7_heartrate_seconds_20160412_20160512.csv", "Time,Value\n4/12/2016 7:21:00 AM,97\n"),
        ("B2_dailySteps_20160412_20160512.csv", "ActivityDay,StepTotal\n4/12/2016,2\n"),
    ])
    .read();
    assert_eq!((import.ids(), import.total(HeartRate)), (vec!["A7", "B2"], 97.0));
}

#[test]
fn a_naps_minutes_do_not_displace_the_nights_totals() {
    let import = Folder::with(&[
        ("minuteSleep.csv", "Id,date,value,logId\n15,4/13/2016 2:47:00 PM,1,9\n"),
        ("sleepDay.csv", "Id,SleepDay,TotalMinutesAsleep,TotalTimeInBed\n15,4/13/2016,384,407\n"),
    ])
    .read();
    assert_eq!(import.cohort.values()[0].samples(SleepUnstaged)[0].values(), [384.0]);
}
