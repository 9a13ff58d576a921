use fitprint_attack::{
    attribute::{BasalRates, DecisionRegions},
    routine::{RoutineResult, SizeResult},
};
use fitprint_core::{Gender, body, stats};

use crate::chart::{Axis, Bars, Guide, Layers, Plot, Trace};

/// Figure 3: one question's answer by steps and distance, in a layer for each number of calories.
pub fn decision_regions(regions: &DecisionRegions) -> Layers {
    let DecisionRegions { question, grid, answers, .. } = regions;
    let (steps, km) = (grid.steps / 1_000.0, grid.distance_m / 1_000.0);
    let axis = |label, end: f64| {
        Axis::new(label).range(0.0, end).ticks([0.25, 0.5, 0.75].map(|it| it * end))
    };
    let edge = |height_cm| {
        let stride = body::stride_m(height_cm, Gender::Male);
        let steps = steps.min(km / stride);
        (steps, steps * stride)
    };
    let names = grid.calories.iter().map(|kcal| format!("{kcal} kcal"));
    Layers {
        title: format!(
            "Decision regions for {question}. The dashes are the strides of people of 150 and 200 cm"
        ),
        x: axis("Thousands of steps", steps),
        y: axis("Kilometres", km),
        classes: [false, true].map(|answer| question.class(answer)).into(),
        layers: names.zip(answers.outer_iter().map(|layer| layer.mapv(usize::from))).collect(),
        outline: vec![edge(150.0), (0.0, 0.0), edge(200.0)],
    }
}

/// Figure 4: the resting rate in each person's records, beside two formulas on their profile.
///
/// People stand in the order of their rates, without ids.
pub fn basal_calories(people: &[BasalRates]) -> Plot {
    let mut people = people.to_vec();
    people.sort_by(|a, b| a.tracker.total_cmp(&b.tracker));
    let places = || (1..).map(f64::from).zip(&people);
    let tracker = |name, gender| {
        Trace::points(
            name,
            places().filter(|(_, it)| it.gender == gender).map(|(at, it)| (at, it.tracker)),
        )
    };
    // The formulas stand to either side, so that a close match does not hide a point.
    let formula = |shift: f64, rate: fn(&BasalRates) -> f64| {
        places().map(move |(at, it)| (at + shift, rate(it)))
    };
    let x = Axis::new("People, by the tracker's rate").range(0.0, people.len() as f64 + 1.0);
    Plot::new("Basal calories", x, Axis::new("Kilocalories a day"))
        .trace(Trace::points("Harris-Benedict", formula(-0.22, |it| it.harris_benedict)))
        .trace(Trace::points("Mifflin-St Jeor", formula(0.22, |it| it.mifflin_st_jeor)))
        .trace(tracker("Tracker, women", Gender::Female))
        .trace(tracker("Tracker, men", Gender::Male))
}

/// Figure 5: accuracy as channels are added, with a set of bars for each run of that study.
pub fn by_channels(studies: &[Vec<RoutineResult>]) -> Bars {
    let first = studies.first().map_or(&[][..], Vec::as_slice);
    let name = |result: &RoutineResult| match result.channels[..] {
        [_, .., added] => format!("+ {added}"),
        _ => result.channels.iter().map(|channel| channel.name()).collect(),
    };
    let mut bars = Bars::new(
        "Accuracy as channels are added",
        Axis::rate("Days whose wearer is named"),
        first.iter().map(name),
    );
    for study in studies {
        let split = study.first().map(|result| result.split.to_string()).unwrap_or_default();
        bars = bars.set(split, study.iter().map(|result| result.accuracy));
    }
    bars.guides.extend(first.first().map(|result| Guide::new("chance", result.accuracy.chance)));
    bars
}

/// Figure 6: mean accuracy by the number of people, in a band from the worst round to the best.
pub fn by_size(studies: &[Vec<SizeResult>]) -> Plot {
    let all = || studies.iter().flatten();
    let worst = all().flat_map(|size| &size.rounds).fold(0.99, |worst: f64, &it| worst.min(it));
    let x = Axis::new("People").ticks(all().map(|size| size.people as f64));
    let y = Axis::rate("Days whose wearer is named").range((50.0 * worst).floor() / 50.0, 1.0);
    let point = |size: &SizeResult| {
        let (worst, best) = stats::range(&size.rounds);
        (size.people as f64, (size.mean(), worst, best))
    };
    let traces = studies.iter().filter_map(|sizes| {
        Some(Trace::line(sizes.first()?.split.to_string(), sizes.iter().map(point)))
    });
    traces.fold(Plot::new("Accuracy by the number of people", x, y), Plot::trace)
}
