//! Whose day is this? The routine attack of Kazlouski et al., on shuffled days and on later ones.
//!
//! ```text
//! cargo run --release --example routine_attack -- hourly.csv --model lstm --channels calories
//! ```

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use fitprint::{
    Channel, Cohort, Context, Learner, PersonId, Series,
    attack::routine::{RoutineAttack, SizeResult, SizeStudy},
    eval::Split,
    ingest::Simulator,
    nn::{Length, Lstm},
    report::{TextTable, chart::Chart, kazlouski, percent},
    resample::Grid,
};
use fitprint_examples::{progress_bar, read_or_simulate, save_figure};
use serde_json::json;

/// Names the wearer of each day, from its hourly records.
#[derive(Parser)]
struct Args {
    /// Files, folders or zips with hourly or finer records. With none, people are simulated.
    paths: Vec<PathBuf>,
    /// The attacker.
    #[arg(long, value_enum, default_value_t)]
    model: Attacker,
    /// By default, those of calories, heart_rate, distance and steps that half the people have.
    #[arg(long, value_delimiter = ',')]
    channels: Vec<Channel>,
    /// The number of shuffled folds.
    #[arg(long, default_value_t = 5)]
    folds: usize,
    /// The LSTM's passes over the days. By default 12, or more if there are few days.
    #[arg(long)]
    epochs: Option<usize>,
    /// Also runs the studies by channels and by number of people, and draws them here.
    #[arg(long, value_name = "DIR")]
    figures: Option<PathBuf>,
    /// Decides the folds and the training.
    #[arg(long, default_value_t)]
    seed: u64,
    /// Prints JSON.
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Attacker {
    /// The day features and the template matcher of `fitprint link`.
    #[default]
    Default,
    /// The paper's network, on the hourly values.
    Lstm,
}

fn main() -> Result<()> {
    let args = Args::parse();
    ensure!(args.epochs.is_none() || args.model == Attacker::Lstm, "--epochs needs --model lstm");
    let (cohort, _) = read_or_simulate(&args.paths, Simulator::default())?;
    let hourly = Grid::hourly().apply(&cohort)?;
    match args.model {
        Attacker::Default => run(RoutineAttack::default(), &hourly, &args, &SizeStudy::default()),
        Attacker::Lstm => {
            let mut lstm = Lstm::default();
            lstm.training.length = args.epochs.map_or(lstm.training.length, Length::Epochs);
            // The paper's full study would train 840 networks.
            let study = SizeStudy { sizes: vec![2, 5, 10], rounds: 3 };
            run(RoutineAttack::new(lstm), &hourly, &args, &study)
        }
    }
}

fn run(
    attack: RoutineAttack<impl Learner + Clone>,
    hourly: &Cohort<Series>,
    args: &Args,
    study: &SizeStudy,
) -> Result<()> {
    let bar = progress_bar();
    let context = Context::seeded(args.seed).observed_by(&bar);
    let attack = attack.channels(args.channels.iter().copied());
    let attacks = [Split::Shuffled { folds: args.folds }, Split::LATER_HALF]
        .map(|it| attack.clone().split(it));
    let (shuffled, later) =
        (attacks[0].run_with(hourly, context)?, attacks[1].run_with(hourly, context)?);

    let channels = Vec::from_iter(later.channels.iter().map(|channel| channel.name()));
    eprintln!(
        "{} days of {} people, with {}.",
        shuffled.accuracy.trials,
        later.people.len(),
        channels.join(", ")
    );
    if !later.left_out.is_empty() {
        let ids = Vec::from_iter(later.left_out.iter().map(PersonId::as_str));
        eprintln!("Left out, for want of a whole day of those: {}.", ids.join(", "));
    }
    if args.json {
        println!("{}", json!({ "shuffled": shuffled.accuracy, "later": later.accuracy }));
    } else {
        let rows = [shuffled, later].map(|it| [it.split.to_string(), it.accuracy.to_string()]);
        print!("{}", TextTable::new(["Test days", "Wearer named"]).rows(rows));
    }
    args.figures.as_deref().map_or(Ok(()), |folder| draw(&attacks, hourly, study, context, folder))
}

/// Figures 5 and 6.
fn draw(
    attacks: &[RoutineAttack<impl Learner>],
    hourly: &Cohort<Series>,
    study: &SizeStudy,
    context: Context<'_>,
    folder: &Path,
) -> Result<()> {
    let by_channels = attacks.iter().map(|attack| attack.by_channels(hourly, context));
    let by_channels = by_channels.collect::<Result<Vec<_>, _>>()?;
    save_figure(folder, "figure-5.svg", &kazlouski::by_channels(&by_channels).to_svg())?;

    let by_size = attacks.iter().map(|attack| attack.by_size(hourly, study, context));
    let by_size = by_size.collect::<Result<Vec<_>, _>>()?;
    let means = |(shuffled, later): (&SizeResult, &SizeResult)| {
        [shuffled.people.to_string(), percent(shuffled.mean()), percent(later.mean())]
    };
    eprint!(
        "{}",
        TextTable::new(["People", "Shuffled", "Later"])
            .rows(by_size[0].iter().zip(&by_size[1]).map(means))
    );
    save_figure(folder, "figure-6.svg", &kazlouski::by_size(&by_size).to_svg())
}
