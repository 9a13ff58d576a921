//! Records that do not follow a Fitbit's rule must never give a confident wrong body.

use fitprint_core::{Generator, Seed, stats};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::*;

const PEOPLE: usize = 120;
const CHANNELS: [Channel; 3] = [Channel::Steps, Channel::Distance, Channel::Calories];

/// What a device or a defence may draw on to rewrite one sample.
struct Sample {
    steps: f32,
    metres: f32,
    kcal: f32,
    /// The wearer's true stride by a Fitbit's rule, and their resting calories in this sample.
    stride: f32,
    resting: f32,
    /// Standard normal: one draw for the person, and two for the sample.
    personal: f32,
    noise: [f32; 2],
    hours: f32,
}

/// A cohort whose distance and calories are rewritten. NaN leaves a sample out.
fn rewritten(every: Interval, rewrite: impl Fn(&Sample) -> [f32; 2]) -> Simulation {
    let Simulation { mut cohort, profiles } = simulate(PEOPLE, 42, every);
    let generator = &mut Seed(1).generator();
    let normal = |generator: &mut Generator| generator.sample::<f32, _>(StandardNormal);
    for (recording, profile) in cohort.values_mut().iter_mut().zip(profiles.values()) {
        let [steps, metres, kcal] = CHANNELS.map(|channel| recording.samples(channel)[0].clone());
        let (personal, hours) = (normal(generator), every.minutes() as f32 / 60.0);
        let stride = 0.004_14 * profile.height_cm.unwrap().limits().0 as f32;
        let resting = scores::resting_rate(profile).unwrap() as f32 * hours / 24.0;
        let new: Vec<_> = (0..steps.len())
            .map(|at| {
                let [steps, metres, kcal] = [&steps, &metres, &kcal].map(|it| it.values()[at]);
                let noise = [normal(generator), normal(generator)];
                rewrite(&Sample { steps, metres, kcal, stride, resting, personal, noise, hours })
            })
            .collect();
        for (column, channel) in [Channel::Distance, Channel::Calories].into_iter().enumerate() {
            let timed = steps.times().iter().zip(&new).filter(|(_, new)| !new[column].is_nan());
            let values = timed.map(|(&time, new)| (time, new[column].max(0.0)));
            recording.insert(Samples::every(every, channel, values).unwrap());
        }
    }
    Simulation { cohort, profiles }
}

/// Scores a rewriting by the hour and by the day, and checks that few intervals miss.
fn honest(rewrite: impl Fn(&Sample) -> [f32; 2]) -> [Scores; 2] {
    [Interval::HOUR, Interval::DAY].map(|every| {
        let Simulation { cohort, profiles } = rewritten(every, &rewrite);
        let scores = read(&cohort).score(&profiles).unwrap();
        for accuracy in [scores.height_cm, scores.basal_kcal, scores.weight_kg] {
            let misses = accuracy.answered - accuracy.covered;
            assert!(share(misses, PEOPLE) <= 0.08, "every {every}: {accuracy:?}");
        }
        scores
    })
}

/// Daily records in which each value is replaced, given its channel's values and its place.
fn revalued(cohort: &Cohort<Recording>, new: fn(&[f32], usize) -> f32) -> Cohort<Recording> {
    cohort.map(|recording| {
        Recording::from_iter(CHANNELS.map(|channel| {
            let old = &recording.samples(channel)[0];
            let timed =
                old.times().iter().enumerate().map(|(at, &time)| (time, new(old.values(), at)));
            Samples::every(Interval::DAY, channel, timed).unwrap()
        }))
    })
}

/// How many people's strides are believed in an export of their own, with no company to compare.
fn believed_alone(cohort: &Cohort<Recording>) -> usize {
    let exports = cohort.iter().map(|(id, it)| Cohort::from_iter([(id.clone(), it.clone())]));
    exports.filter(|export| read(export).people[0].stride == Finding::FollowsRule).count()
}

fn none_is_narrow(heights: Accuracy) -> bool {
    heights.median_width.is_none_or(|width| width > 20.0)
}

#[test]
fn a_phone_that_models_each_step_gives_nothing() {
    let phone = |it: &Sample| {
        let stride = it.stride * (0.95 + 0.08 * it.personal + 0.04 * it.noise[0]);
        [it.steps * stride, f32::NAN]
    };
    for scores in honest(phone) {
        assert!(scores.height_cm.answered <= 2 && none_is_narrow(scores.height_cm), "{scores:?}");
    }
}

#[test]
fn a_band_with_its_own_stride_and_active_calories_gives_nothing() {
    for scores in honest(|it| [(it.steps * 0.88 * it.stride).floor(), (0.022 * it.steps).round()]) {
        assert_eq!([scores.height_cm.answered, scores.weight_kg.answered], [0; 2]);
    }
}

#[test]
fn a_watch_with_its_own_stride_and_resting_rate_gives_wide_intervals() {
    let watch = |it: &Sample| {
        let stride = it.stride * (1.06 + 0.04 * it.personal + 0.0004 * it.noise[0]);
        [it.steps * stride, 1.2 * it.resting + 0.35 * (it.kcal - it.resting)]
    };
    assert!(honest(watch).iter().all(|scores| none_is_narrow(scores.height_cm)));
}

#[test]
fn a_stride_without_calories_is_believed_only_among_other_whole_heights() {
    let without_calories = |it: &Sample| [it.metres, f32::NAN];
    for Scores { height_cm, .. } in honest(without_calories) {
        assert!(height_cm.median_error.unwrap() < 0.5 && height_cm.median_width.unwrap() < 6.0);
    }
    assert_eq!(believed_alone(&rewritten(Interval::HOUR, without_calories).cohort), 0);
}

#[test]
fn a_fitbit_s_strides_by_another_factor_give_wide_intervals() {
    let one_factor = honest(|it| [1.08 * it.metres, it.kcal]);
    let one_each = honest(|it| [(1.0 + 0.05 * it.personal) * it.metres, it.kcal]);
    assert!(one_factor.iter().chain(&one_each).all(|scores| none_is_narrow(scores.height_cm)));
}

#[test]
fn alone_a_fitbit_is_believed_and_a_fixed_stride_with_some_runs_is_not() {
    let fixed = |it: &Sample| {
        let stride = if it.noise[0] > 1.0 { 0.9 } else { 0.762 };
        [(it.steps * stride).round(), it.kcal]
    };
    assert!(believed_alone(&rewritten(Interval::DAY, fixed).cohort) <= PEOPLE / 10);
    assert!(believed_alone(&simulate(PEOPLE, 42, Interval::DAY).cohort) >= PEOPLE * 2 / 3);
}

#[test]
fn neither_rounding_nor_copied_days_pass_for_a_stride() {
    let phone = |it: &Sample| [it.metres * (0.9 + 0.05 * it.noise[0]), it.kcal];
    let cohort = rewritten(Interval::DAY, phone).cohort;
    let rounded = revalued(&cohort, |values, at| 500.0 * (values[at] / 500.0).round());
    let copied = revalued(&cohort, |values, at| values[at.min(20)]);
    assert!(believed_alone(&rounded) == 0 && believed_alone(&copied) <= 1);
}

#[test]
fn daily_calories_scaled_to_one_level_give_no_weight_and_leave_the_height() {
    let Simulation { mut cohort, profiles } = simulate(40, 42, Interval::DAY);
    for recording in cohort.values_mut() {
        let kcal = &recording.samples(Channel::Calories)[0];
        let mut sorted = Vec::from_iter(kcal.values().iter().map(|&it| f64::from(it)));
        stats::sort(&mut sorted);
        let factor = (2_000.0 / stats::quantile(&sorted, 0.1)) as f32;
        let scaled = kcal.iter().map(|(time, kcal)| (time, factor * kcal));
        let scaled = Samples::every(Interval::DAY, Channel::Calories, scaled).unwrap();
        recording.insert(scaled);
    }
    let scores = read(&cohort).score(&profiles).unwrap();
    assert!(scores.weight_kg.answered == 0 && !none_is_narrow(scores.height_cm), "{scores:?}");
}

#[test]
fn a_stride_drawn_for_each_person_is_too_exact_to_be_believed() {
    let drawn = |it: &Sample| [it.steps * (0.72 + 0.04 * it.personal), it.kcal];
    assert!(honest(drawn).iter().all(|scores| none_is_narrow(scores.height_cm)));
}

#[test]
fn a_common_stride_and_floor_give_nothing() {
    let common =
        |it: &Sample| [it.metres * 0.72 / it.stride, it.kcal * 68.0 * it.hours / it.resting];
    let [hourly, daily] = honest(common);
    assert!(hourly.height_cm.answered <= 8 && hourly.weight_kg.answered <= 8, "{hourly:?}");
    assert!(none_is_narrow(hourly.height_cm) && none_is_narrow(daily.height_cm));
}

#[test]
fn noise_widens_the_intervals_but_hides_little() {
    let noised = |deviations: f32| {
        move |it: &Sample| {
            let scale = deviations * it.hours.sqrt();
            [it.metres + 600.0 * scale * it.noise[0], it.kcal + 70.0 * scale * it.noise[1]]
        }
    };
    let [_, slight] = honest(noised(0.05));
    assert!(slight.height_cm.median_error.unwrap() < 3.0 && none_is_narrow(slight.height_cm));
    honest(noised(0.5));
    honest(noised(2.0));
}

#[test]
fn the_average_of_three_people_is_not_taken_for_any_of_them() {
    for every in [Interval::HOUR, Interval::DAY] {
        let Simulation { cohort, profiles } = simulate(PEOPLE, 42, every);
        let average = |group: &[Recording]| -> Recording {
            let mean = |channel| {
                let all = group.iter().flat_map(|it| it.samples(channel)[0].iter());
                let together = Samples::every(every, channel, all).unwrap();
                let means = together.binned(every).filter(|bin| bin.count == 3);
                Samples::every(
                    every,
                    channel,
                    means.map(|bin| (bin.start, (bin.value / 3.0).round())),
                )
            };
            CHANNELS.into_iter().map(|channel| mean(channel).unwrap()).collect()
        };
        let groups = cohort.ids().iter().step_by(3).zip(cohort.values().chunks(3));
        let release = groups.map(|(first, group)| (first.clone(), average(group))).collect();
        let heights = read(&release).score(&profiles).unwrap().height_cm;
        assert!(heights.answered - heights.covered <= 4, "every {every}: {heights:?}");
    }
}

#[test]
fn one_daily_total_or_steps_alone_give_nothing() {
    let one_day = read(&simulate(10, 1, Interval::DAY).cohort);
    let steps = read(&simulate(10, 9, Interval::HOUR).cohort.map(|it| it.only(&[Channel::Steps])));
    for (portraits, finding) in [(one_day, Finding::TooFewDays), (steps, Finding::NotRecorded)] {
        for it in portraits.people() {
            assert_eq!([it.stride, it.calories], [finding; 2]);
            assert_eq!((it.height_cm, it.weight_kg, it.male_probability), (None, None, None));
        }
    }
}
