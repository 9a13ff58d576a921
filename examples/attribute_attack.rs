//! Male, overweight, tall? The attribute attack of Kazlouski et al., trained on other people.
//!
//! ```text
//! cargo run --release --example attribute_attack -- --train others.csv --test daily.csv profiles.csv
//! ```

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use fitprint::{
    Context, Interval,
    attack::{
        attribute::{self, AttributeAttack, DecisionGrid, Question},
        profile::ProfileAttack,
    },
    eval::Split,
    ingest::Simulator,
    nn::Dense,
    report::{chart::Chart, kazlouski},
    resample::Grid,
};
use fitprint_examples::{progress_bar, read_or_simulate, save_figure};

/// Infers gender, BMI and height from daily steps, distance and calories.
#[derive(Parser)]
struct Args {
    /// Records and profiles to learn from. With none, people are simulated.
    #[arg(long, num_args = 1.., value_name = "PATH")]
    train: Vec<PathBuf>,
    /// Records to attack, and profiles to score against. With none, people are simulated.
    #[arg(long, num_args = 1.., value_name = "PATH")]
    test: Vec<PathBuf>,
    /// The questions, with their thresholds.
    #[arg(long, value_delimiter = ',', default_value = "gender,bmi:25,height:177.6")]
    ask: Vec<Question>,
    /// Validates on people who are left out of training, not on shuffled days.
    #[arg(long)]
    by_person: bool,
    /// Draws the decision regions and the basal calories here.
    #[arg(long, value_name = "DIR")]
    figures: Option<PathBuf>,
    /// Decides the folds and the training.
    #[arg(long, default_value_t)]
    seed: u64,
    /// Prints JSON.
    #[arg(long)]
    json: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let simulator = Simulator { every: Interval::DAY, ..Simulator::default() };
    let (others, known) =
        read_or_simulate(&args.train, Simulator { people: 60, seed: 1, ..simulator })?;
    let (release, truth) = read_or_simulate(&args.test, simulator)?;

    let mut attack = AttributeAttack::new(Dense::default()).questions(args.ask);
    if args.by_person {
        attack = attack.validation(Split::ByPerson { folds: 5 });
    }
    let (daily, bar) = (Grid::daily(), progress_bar());
    let context = Context::seeded(args.seed).observed_by(&bar);
    let attacker = attack.train_with(&daily.apply(&others)?, &known, context)?;
    let result = attacker.test(&daily.apply(&release)?, &truth)?;

    if args.json {
        println!("{}", serde_json::to_string(&result)?);
    } else {
        println!("Table 1: the data\n{}", kazlouski::data_sets(&result));
        println!("Table 2: the answers\n{}", kazlouski::inference(&result));
        println!("Table 3: anonymity groups\n{}", kazlouski::anonymity_groups(&result));
        println!("A described target is found, if all is right: {}", result.anonymity.assumed);
        println!("With the answers as they were inferred:       {}", result.anonymity.achieved);
    }
    if let Some(folder) = &args.figures {
        for regions in attacker.decision_regions(&DecisionGrid::default())? {
            let name = format!("figure-3-{}.svg", regions.question).to_lowercase();
            save_figure(folder, &name, &kazlouski::decision_regions(&regions).to_svg())?;
        }
        let rates = attribute::basal_rates(&ProfileAttack::default().run(&release)?, &truth);
        save_figure(folder, "figure-4.svg", &kazlouski::basal_calories(&rates).to_svg())?;
    }
    Ok(())
}
