//! The two attacks of Kazlouski et al., with their own networks.

use fitprint::{
    Channel, Cohort, Interval, Series,
    attack::{
        attribute::{self, AttributeAttack, DecisionGrid, Question},
        profile::ProfileAttack,
        routine::{RoutineAttack, SizeStudy},
    },
    core::{Context, stats},
    eval::Split,
    ingest::{Import, Importer, Simulator},
    nn::{Dense, Lstm},
    report::{chart::Chart, kazlouski},
    resample::Grid,
};

use crate::data;

fn read_all(names: &[&str]) -> Import {
    Importer::default().read(names.iter().map(|name| data::path(name))).unwrap()
}

fn hourly(name: &str) -> Cohort<Series> {
    Grid::hourly().apply(&data::read(name).cohort).unwrap()
}

#[test]
fn a_small_lstm_names_simulated_people_from_calories_and_both_studies_are_drawn() {
    let simulated = Simulator { people: 4, days: 40, ..Simulator::default() }.run().unwrap();
    let hourly = Grid::hourly().apply(&simulated.cohort).unwrap();
    let lstm = RoutineAttack::new(Lstm { units: 32, ..Lstm::default() });
    let accuracy = lstm.channels([Channel::Calories]).run(&hourly).unwrap().accuracy;
    assert!(accuracy.value > 0.7, "{accuracy}");

    let (attack, context) = (RoutineAttack::default(), Context::default());
    let bars = kazlouski::by_channels(&[attack.by_channels(&hourly, context).unwrap()]);
    assert_eq!(bars.groups, ["calories", "+ heart_rate", "+ distance", "+ steps"]);
    let study = SizeStudy { rounds: 2, ..SizeStudy::default() };
    let plot = kazlouski::by_size(&[attack.by_size(&hourly, &study, context).unwrap()]);
    assert_eq!((plot.traces[0].name.as_str(), plot.traces[0].points.len()), ("later 50%", 3));
}

#[test]
fn the_dense_network_tells_simulated_strangers_height_by_their_stride() {
    let simulate = |people, seed| {
        let simulator = Simulator { people, seed, every: Interval::DAY, ..Simulator::default() };
        let simulated = simulator.run().unwrap();
        (Grid::daily().apply(&simulated.cohort).unwrap(), simulated.profiles)
    };
    let ((others, known), (release, truth)) = (simulate(60, 1), simulate(30, 2));
    let attack = AttributeAttack::new(Dense::default()).questions([Question::TallerThan(170.0)]);
    let attacker = attack.train(&others, &known).unwrap();
    let result = attacker.test(&release, &truth).unwrap();
    assert!(result.questions[0].people.value > 0.75, "{}", kazlouski::inference(&result));

    let regions = &attacker.decision_regions(&DecisionGrid::default()).unwrap()[0];
    // At 2,250 kcal and 10,200 steps: 8.8 km is a tall walker's day, and 6.2 km a short one's.
    assert_eq!((regions.answers[[3, 27, 25]], regions.answers[[3, 19, 25]]), (true, false));
    assert!(kazlouski::decision_regions(regions).to_svg().contains("over 170 cm"));
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn pmdata_s_attributes_are_inferred_from_other_cohorts() {
    let lifesnaps = "lifesnaps/daily_fitbit_sema_df_unprocessed.csv";
    let others = read_all(&[lifesnaps, "furberg/april.zip", "furberg/march.zip"]);
    let pmdata = read_all(&["pmdata/daily.csv", "pmdata/participants.csv"]);
    let [training, test] = [&others, &pmdata].map(|it| Grid::daily().apply(&it.cohort).unwrap());
    let attacker = AttributeAttack::new(Dense::default()).train(&training, &others.profiles);
    let result = attacker.unwrap().test(&test, &pmdata.profiles).unwrap();

    // The paper's Tables 1 and 3.
    assert_eq!((result.test.days, result.test.days_a_person), (2_119, (80, 152)));
    assert_eq!(result.test.answers, [[3, 13], [8, 7], [4, 12]]);
    let sizes = result.anonymity.groups.iter().map(|group| group.people);
    assert_eq!(Vec::from_iter(sizes.filter(|&people| people > 0)), [6, 4, 2, 1, 1, 1]);
    let [gender, bmi] = [0, 1].map(|at| result.questions[at].days.value);
    assert!(gender >= 0.90 && bmi >= 0.73, "{}", kazlouski::inference(&result));
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn fitbit_s_basal_calories_follow_mifflin_st_jeor_and_not_harris_benedict() {
    let pmdata = read_all(&["pmdata/hourly.csv", "pmdata/participants.csv"]);
    let portraits = ProfileAttack::default().run(&pmdata.cohort).unwrap();
    let rates = attribute::basal_rates(&portraits, &pmdata.profiles);
    let error = |formula: fn(&attribute::BasalRates) -> f64| {
        stats::mean(&Vec::from_iter(rates.iter().map(|it| (formula(it) / it.tracker - 1.0).abs())))
    };
    assert!(2.0 * error(|it| it.mifflin_st_jeor) < error(|it| it.harris_benedict));
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn the_lstm_names_pmdata_s_later_days_from_calories_alone() {
    let attack = RoutineAttack::new(Lstm::default()).channels([Channel::Calories]);
    let accuracy = attack.run(&hourly("pmdata/hourly.csv")).unwrap().accuracy;
    assert!(accuracy.value > 0.80, "{accuracy}");
}

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn the_default_attack_has_under_half_the_paper_s_error() {
    let pmdata = hourly("pmdata/hourly.csv");
    for split in [Split::Shuffled { folds: 5 }, Split::LATER_HALF] {
        let accuracy = RoutineAttack::default().split(split).run(&pmdata).unwrap().accuracy;
        assert!(accuracy.value >= 0.99 && accuracy.people == 15, "{split}: {accuracy}");
    }
    let with_pulse = RoutineAttack::default().channels([Channel::Calories, Channel::HeartRate]);
    assert_eq!(with_pulse.run(&hourly("furberg/april.zip")).unwrap().people.len(), 7);
}
