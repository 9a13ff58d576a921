use std::collections::HashSet;

use approx::assert_abs_diff_eq;

use super::*;

/// A stride of 0.75 m but for one run, and a floor of 70 kcal.
fn hourly_day() -> Series {
    let mut steps = vec![0.0; 24];
    steps[7..12].copy_from_slice(&[400.0, 4_000.0, 8.0, 1_200.0, f32::NAN]);
    let mut distance: Vec<f32> = steps.iter().map(|steps| 0.75 * steps).collect();
    distance[8] = 4_400.0;
    let calories: Vec<f32> = steps.iter().map(|steps| 70.0 + steps / 8.0).collect();
    let mut series = Series::new("2020-03-02".parse().unwrap(), Interval::HOUR, 24);
    series.insert(Channel::Steps, steps).unwrap();
    series.insert(Channel::Distance, distance).unwrap();
    series.insert(Channel::Calories, calories).unwrap();
    series
}

fn table(features: &DayFeatures, series: &Series) -> Table {
    features.table(&fitprint_windowing::days(series).collect::<Vec<_>>()).unwrap()
}

fn value(table: &Table, name: &str) -> f64 {
    table.row(0)[table.names().iter().position(|other| other == name).unwrap()]
}

#[test]
fn constants_come_back_through_a_run_and_a_gap() {
    let series = hourly_day();
    let table = table(&DayFeatures::of([&series]), &series);
    let constant = |constant: Constant| value(&table, constant.column()).exp();
    assert_abs_diff_eq!(constant(Constant::Stride), 0.75, epsilon = 1e-9);
    assert_abs_diff_eq!(constant(Constant::Floor), 70.0, epsilon = 1e-9);
    // Nineteen hours of 70 and one of 71.
    assert_abs_diff_eq!(constant(Constant::Rest), 70.05, epsilon = 1e-9);
    assert_eq!([value(&table, "first_up"), value(&table, "last_up")], [7.0, 10.0]);
    assert!(value(&table, "steps_11").is_nan());
}

#[test]
fn behaviour_ignores_the_size_of_the_body() {
    let (series, mut larger) = (hourly_day(), hourly_day());
    for channel in [Channel::Distance, Channel::Calories] {
        let doubled: Vec<f32> =
            series.column(channel).unwrap().values().iter().map(|value| 2.0 * value).collect();
        larger.insert(channel, doubled).unwrap();
    }
    let behaviour = DayFeatures::of([&series]).only(Part::Behaviour);
    let bits = |series| table(&behaviour, series).values().mapv(f64::to_bits);
    assert_eq!(bits(&series), bits(&larger));
}

#[test]
fn an_unworn_day_keeps_only_its_constants() {
    let mut series = hourly_day();
    series.insert(Channel::Steps, vec![0.0; 24]).unwrap();
    series.insert(Channel::Distance, vec![0.0; 24]).unwrap();
    let table = table(&DayFeatures::of([&series]), &series);
    assert!(value(&table, Constant::Floor.column()).is_finite());
    assert!(value(&table, "steps").is_nan());
}

#[test]
fn daily_distance_joins_hourly_steps() {
    let mut hourly = hourly_day();
    hourly.remove(Channel::Distance);
    let mut daily = Series::new(hourly.start(), Interval::DAY, 1);
    daily.insert(Channel::Steps, vec![6_000.0]).unwrap();
    daily.insert(Channel::Distance, vec![4_200.0]).unwrap();
    let views = [&daily, &hourly].into_iter().flat_map(fitprint_windowing::days).collect();
    let table = DayFeatures::of([&daily, &hourly]).table_of_views(&[views]).unwrap();
    assert_abs_diff_eq!(value(&table, Constant::Stride.column()).exp(), 0.7, epsilon = 1e-9);
    assert_eq!(value(&table, "first_up"), 7.0);
}

#[test]
fn any_channels_on_any_grid_give_distinct_columns_and_no_infinity() {
    for (subset, interval) in (1..32)
        .flat_map(|subset| ["1m", "15m", "90m", "6h", "7h", "1d"].map(|every| (subset, every)))
    {
        let interval: Interval = interval.parse().unwrap();
        let cells = (Interval::DAY.seconds() / interval.seconds()) as usize;
        let mut series = Series::new("2020-03-02".parse().unwrap(), interval, cells);
        for (place, &channel) in
            Channel::ALL[..5].iter().enumerate().filter(|(place, _)| subset >> place & 1 == 1)
        {
            let cycle = [90.0, 0.0, f32::NAN, 110.0].into_iter().cycle();
            series
                .insert(channel, cycle.skip(3 * (place % 2)).take(cells).collect::<Vec<_>>())
                .unwrap();
        }
        let table = table(&DayFeatures::of([&series]), &series);
        assert_eq!(table.names().iter().collect::<HashSet<_>>().len(), table.columns());
        assert!(table.check_finite_or_missing().is_ok());
        assert!(
            table.row(0).iter().filter(|value| value.is_finite()).count() > 1,
            "{subset} {interval}"
        );
    }
}
