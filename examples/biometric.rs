//! The experiment of Khan et al. (2020): who wore the tracker during these 14 hours?
//! Beside it stand the errors of fitprint's own authenticator on the same records.

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use fitprint::{
    Context, Interval,
    auth::{Settings, evaluation::Evaluation, paper::Experiment},
    classic::Classifier,
    ingest::Simulator,
    report::{
        biometric::{Summary, authenticator_errors, figures, side_by_side},
        chart::Chart,
    },
};
use fitprint_examples::{progress_bar, read_or_simulate, save_figure};

/// Tells wearers apart by heart rate, steps and sleep, as Khan et al. (2020) do.
#[derive(Parser)]
struct Arguments {
    /// Tracker files, folders or zips. With none, five people are simulated.
    paths: Vec<PathBuf>,
    /// Run only these classifiers, such as random-forest,j48.
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<Classifier>,
    /// Also fit every classifier, not just the first, once for each person.
    #[arg(long)]
    per_person: bool,
    /// Bridge short gaps and drop unworn windows, where the paper fills everything.
    #[arg(long)]
    bridge_gaps: bool,
    /// The length of a window.
    #[arg(long, default_value = "14h")]
    window: Interval,
    /// Decides the folds and the classifiers' draws.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write the figures into this folder, as SVG.
    #[arg(long, value_name = "DIR")]
    figures: Option<PathBuf>,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let five_people =
        Simulator { people: 5, days: 90, every: Interval::MINUTE, ..Simulator::default() };
    let (cohort, _) = read_or_simulate(&arguments.paths, five_people)?;

    let mut experiment =
        if arguments.bridge_gaps { Experiment::default() } else { Experiment::published() };
    experiment.length = arguments.window;
    if !arguments.only.is_empty() {
        experiment.multi_class = arguments.only;
    }
    experiment.per_person.clone_from(&experiment.multi_class);
    if !arguments.per_person {
        experiment.per_person.truncate(1);
    }

    let progress = progress_bar();
    let context = Context::seeded(arguments.seed).observed_by(&progress);
    let settings = Settings { window: arguments.window, ..Settings::default() };
    let ours = Evaluation { settings, ..Evaluation::default() }.run_with(&cohort, context)?;
    let paper = experiment.run_with(&cohort, context)?;

    if arguments.json {
        println!("{}", serde_json::json!({ "paper": paper, "authenticator": ours }));
    } else {
        println!("The paper's experiment: {}", Summary(&paper));
        println!("The authenticator: {ours}");
        print!("{}", side_by_side(&paper, &ours));
    }
    if let Some(folder) = &arguments.figures {
        let source = if arguments.paths.is_empty() { "simulated people" } else { "real records" };
        for (name, svg) in figures(&paper, source) {
            save_figure(folder, &format!("khan-{name}.svg"), &svg)?;
        }
        let errors = authenticator_errors(&format!("The authenticator ({source})"), &ours);
        save_figure(folder, "authenticator.svg", &errors.to_svg())?;
    }
    Ok(())
}
