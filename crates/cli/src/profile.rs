use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context as _, bail, ensure};
use fitprint::{
    Cohort, Context, Profile, ProfileJob, Profiling, Recording,
    attack::profile::{Accuracy, Description, Finding, Measure, Portrait, ProfileAttack, Scores},
    report::{TextTable, percent},
};

use crate::{input::Input, output::Output, progress::Bars};

/// Say what each person's records give away: height, resting rate, weight and gender.
///
/// It needs daily or finer steps with distance or calories, and no training data. Records that do
/// not follow a Fitbit's formulas get no answer, or a wide interval.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The release. A table of profiles in it is used only to score the answers.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A table of profiles whose ages and genders the attacker knows.
    #[arg(long, value_name = "FILE")]
    knows: Option<PathBuf>,
    /// Rank the people against a target, such as "male, about 180 cm, 70-80 kg, aged 30".
    #[arg(long, value_name = "DESCRIPTION")]
    find: Option<Description>,
    /// Rank them also by some days known to be the target's.
    #[arg(long, value_name = "PATH", num_args = 1..)]
    known_days: Vec<PathBuf>,
    /// The target's id, if the known days are of several people.
    #[arg(long, value_name = "ID", requires = "known_days")]
    target: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let bars = Bars::default();
        let context = bars.context(0);
        let release = self.input.read(&self.paths, context)?;
        let knows =
            self.knows.as_deref().map(|path| self.knowledge(path, &release.cohort, context));
        let job = ProfileJob {
            attack: ProfileAttack {
                knows: knows.transpose()?.unwrap_or_default(),
                ..Default::default()
            },
            description: self.find,
            known_days: (!self.known_days.is_empty())
                .then(|| self.target_days(context))
                .transpose()?,
        };
        let profiling = (job.run_with(&release, context))
            .with_context(|| format!("cannot profile {}", self.paths[0].display()))?;
        self.output.print(&profiling, text)?;
        Ok(ExitCode::SUCCESS)
    }

    fn knowledge(
        &self,
        path: &Path,
        release: &Cohort<Recording>,
        context: Context<'_>,
    ) -> anyhow::Result<Cohort<Profile>> {
        let profiles = self.input.read(&[path.to_owned()], context)?.profiles;
        let known = release.ids().iter().filter_map(|person| profiles.get(person));
        let count = known.filter(|it| it.age.is_some() || it.gender.is_some()).count();
        ensure!(count > 0, "{} has no age or gender of any id in the release", path.display());
        eprintln!("The attacker knows the age or gender of {count} of {} people.", release.len());
        Ok(profiles)
    }

    fn target_days(&self, context: Context<'_>) -> anyhow::Result<Recording> {
        let known = self.input.read(&self.known_days, context)?.cohort;
        match (&self.target, known.values()) {
            (Some(id), _) => {
                known.get(id).cloned().with_context(|| format!("the known days have no `{id}`"))
            }
            (None, [only]) => Ok(only.clone()),
            (None, all) => {
                bail!("the known days are of {} people; name one with --target", all.len())
            }
        }
    }
}

fn text(profiling: &Profiling) -> String {
    let header = ["Person", "Height (cm)", "Resting (kcal)", "Weight (kg)", "Male"];
    let rows = profiling.people.iter().map(|portrait| (cells(portrait), remarks(portrait)));
    let people = match &profiling.ranking {
        None => TextTable::new(header.into_iter().chain(["Remarks"]))
            .rows(rows.map(|(cells, remarks)| cells.into_iter().chain([remarks])))
            .to_string(),
        Some(ranking) => {
            let rows = rows.zip(&ranking.candidates).map(|((cells, remarks), found)| {
                let fits = if found.fits { "yes" } else { "no" };
                cells.into_iter().chain([percent(found.probability), fits.to_owned(), remarks])
            });
            let table = TextTable::new(header.into_iter().chain(["Target", "Fits", "Remarks"]));
            let described = ranking.description != Description::default();
            let target = described.then(|| format!("Target: {}\n\n", ranking.description));
            format!("{}{}", target.unwrap_or_default(), table.rows(rows))
        }
    };
    format!("{people}{}", profiling.scores.as_ref().map(scores).unwrap_or_default())
}

fn cells(portrait: &Portrait) -> [String; 5] {
    let shown = |measure: Option<Measure>, decimals: usize| {
        measure.map_or_else(|| "-".to_owned(), |it| format!("{it:.decimals$}"))
    };
    [
        portrait.person.to_string(),
        shown(portrait.height_cm, 1),
        shown(portrait.basal_kcal, 0),
        shown(portrait.weight_kg, 0),
        percent(portrait.male_probability.unwrap_or(f64::NAN)),
    ]
}

fn remarks(portrait: &Portrait) -> String {
    let findings = [("stride", portrait.stride), ("calories", portrait.calories)];
    let notable = findings.into_iter().filter(|&(_, finding)| finding != Finding::FollowsRule);
    notable.map(|(what, finding)| format!("{what}: {finding}")).collect::<Vec<_>>().join("; ")
}

fn scores(scores: &Scores) -> String {
    let row = |(name, it): (&str, Accuracy)| {
        let error =
            |error: Option<f64>| error.map_or_else(|| "-".to_owned(), |it| format!("{it:.1}"));
        [
            name.to_owned(),
            format!("{} of {}", it.answered, it.people),
            error(it.mean_error),
            error(it.guessing_error),
            format!("{} of {}", it.covered, it.answered),
        ]
    };
    let quantities = [
        ("Height (cm)", scores.height_cm),
        ("Resting (kcal)", scores.basal_kcal),
        ("Weight (kg)", scores.weight_kg),
    ];
    let header =
        ["Against the profiles", "Answered", "Mean error", "By guessing", "In the interval"];
    let errors =
        TextTable::new(header).rows(quantities.into_iter().filter(|it| it.1.people > 0).map(row));
    let rates = [
        ("Gender right", scores.gender),
        ("Singled out by gender, height and weight", scores.singled_out),
        ("Singled out by those and age", scores.singled_out_with_age),
    ];
    let rates = rates.into_iter().filter_map(|(name, rate)| Some(format!("{name}: {}\n", rate?)));
    let errors = (!errors.is_empty()).then(|| format!("{errors}\n"));
    format!("\n{}{}", errors.unwrap_or_default(), rates.collect::<String>())
}
