//! The report of a search for a safer release.

use std::fmt;

use fitprint_core::Interval;
use fitprint_defence::{Analysis, Chosen, Measure, Protect, Protection, Status, Trial};
use serde::Serialize;

use crate::chart::{Axis, Chart, Guide, Plot, Trace};
use crate::origin::{Origin, VERSION};
use crate::page::{Block, Figure, Page, Tone, exposure, listed, words};
use crate::{TextTable, percent};

/// What [`Protect`] tried and chose, for people to read and to publish beside the release.
///
/// It holds no id, seed or one person's values. `Display` gives a summary.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ProtectReport {
    /// What was tried and chosen.
    #[serde(flatten)]
    pub protection: Protection,
    /// With which settings.
    pub settings: Protect,
    /// The grid that the data was put on first.
    pub every: Interval,
    /// The data that was protected.
    pub input: Origin,
    version: &'static str,
}

impl ProtectReport {
    /// The report of a search on data in memory.
    pub fn new(protection: Protection, settings: Protect, every: Interval) -> Self {
        Self { protection, settings, every, input: Origin::Memory, version: VERSION }
    }

    /// One HTML file that uses no script and no network.
    pub fn to_html(&self) -> String {
        self.page().to_string()
    }

    fn page(&self) -> Page {
        let Protection { limits, chosen, tried } = &self.protection;
        let search = "Each defence was applied to the earlier half of everyone's days, and attacked \
            by attackers who know it. Utility is 100% when every analysis gives the original's result.";
        let mut page = Page {
            title: "Protection of fitness-tracker data",
            tone: Tone::Bad,
            headline: "No release: nothing that was tried meets the limits".into(),
            summary: Vec::from_iter(self.input.caveat()),
            figures: Vec::new(),
            sections: vec![(
                "Everything that was tried",
                vec![
                    Block::text(search),
                    Block::Charts(vec![self.trade_off().draw()]),
                    Block::Table(trials(tried)),
                ],
            )],
        };
        let limits = format!(
            "a risk of at most {} and a day-membership AUC of at most {}",
            percent(limits.risk),
            limits.day_membership
        );
        match chosen {
            None => page.summary.push(format!("No defence was confirmed to have {limits}.")),
            Some(chosen) => {
                let kind = if chosen.synthetic { "A synthetic" } else { "An altered" };
                (page.tone, page.headline) =
                    (Tone::Fair, format!("{kind} release meets the limits"));
                page.summary.extend(summary(chosen, &limits));
                page.figures = figures(chosen);
                page.sections.insert(
                    0,
                    ("Which analyses remain valid", vec![Block::Table(analyses(chosen))]),
                );
                page.sections
                    .push(("The audit of the release", exposure::attacks(&chosen.exposure)));
            }
        }
        page.sections.push(("Method", vec![self.method()]));
        page
    }

    fn trade_off(&self) -> Plot {
        let points = |keep: fn(&Status) -> bool| {
            let trials = self.protection.tried.iter().filter(move |trial| keep(&trial.status));
            trials.filter_map(|trial| Some((trial.utility?, trial.judgement.as_ref()?.risk.value)))
        };
        Plot::new("Risk against utility", Axis::rate("Utility"), Axis::rate("Risk"))
            .guide(Guide::new("limit", self.protection.limits.risk))
            .trace(Trace::points("Within the limits", points(|it| *it == Status::LessUseful)))
            .trace(Trace::points(
                "Not within them",
                points(|it| !matches!(it, Status::LessUseful | Status::Chosen)),
            ))
            .trace(Trace::points("Chosen", points(|it| *it == Status::Chosen)))
    }

    fn method(&self) -> Block {
        let search = format!(
            "The data was put on a grid of {}. A random defence is judged on the mean of at least {} draws. \
             The most useful one that met the limits had to meet them again on the later half of \
             the days, and then the release itself was audited. Of a large cohort, the first two \
             steps use a sample.",
            self.every, self.settings.draws
        );
        let membership = "Measured on the later days: against a quarter of them that was left out \
            of the release, and against a third of the people. 0.5 is guessing and 1 is certainty.";
        let scope =
            self.protection.chosen.iter().map(|it| ("Data", exposure::scope(&it.exposure.scope)));
        let items = [
            ("Search", search),
            ("Risk", exposure::RISK.into()),
            ("Membership", membership.into()),
        ];
        let origin =
            [("Input", self.input.to_string()), ("Software", format!("fitprint {}", self.version))];
        Block::list(items.into_iter().chain(scope).chain(origin))
    }
}

fn summary(chosen: &Chosen, limits: &str) -> Vec<String> {
    let mut made = format!(
        "Defence: {}. It has {limits}, confirmed on days that the search did not see.",
        chosen.description
    );
    if let Some(epsilon) = chosen.epsilon {
        made += &format!(
            " Its noise spends ε = {} a day, and {} for all of one person's days.",
            epsilon.per_day, epsilon.total
        );
    }
    let kind = if chosen.synthetic {
        "No id is a real person, and the dates are made up. The release shows only what its model \
         holds, so it cannot be used to discover other patterns."
    } else {
        "The ids stand for real people, whose values were altered. Analyses other than those \
         measured may mislead."
    };
    let remains = format!(
        "What risk remains: the cohort's statistics are published, so someone who knows all the \
         other participants may tell that the last one took part. {}",
        exposure::NOT_A_PROOF
    );
    vec![made, kind.into(), remains]
}

fn figures(chosen: &Chosen) -> Vec<Figure> {
    let measures = &chosen.utility.measures;
    let valid = measures.iter().filter(|measure| measure.valid).count();
    let mut figures = exposure::risk_figures(&chosen.exposure);
    figures.extend([
        exposure::membership("Is this day in it?", chosen.confirmation.day_membership),
        exposure::membership("Is this person in it?", chosen.person_membership),
        Figure {
            name: "Utility",
            value: percent(chosen.utility.score),
            note: format!("{valid} of {} measures are within tolerance", measures.len()),
        },
    ]);
    figures
}

fn trials(tried: &[Trial]) -> TextTable {
    let row = |trial: &Trial| {
        let judged = trial.judgement.as_ref();
        let auc = judged.and_then(|it| it.day_membership).map(|auc| format!("{:.2}", auc.value));
        let [risk, utility] = [judged.map(|it| it.risk.value), trial.utility]
            .map(|rate| percent(rate.unwrap_or(f64::NAN)));
        [
            risk,
            auc.unwrap_or("-".into()),
            utility,
            trial.status.to_string(),
            trial.defence.describe(),
        ]
    };
    TextTable::new(["Risk", "Day AUC", "Utility", "Outcome", "Defence"]).rows(tried.iter().map(row))
}

fn analyses(chosen: &Chosen) -> TextTable {
    let row = |analysis: Analysis| {
        let measures = chosen.utility.measures_of(analysis);
        let worst =
            measures.clone().map(|it| it.error.unwrap_or(f64::INFINITY)).reduce(f64::max)?;
        let name =
            |it: &Measure| it.channels.iter().map(|&c| words(c)).collect::<Vec<_>>().join("/");
        let lost: Vec<String> = measures.clone().filter(|it| !it.valid).map(name).collect();
        let total = measures.count();
        let valid = match lost.len() {
            0 => "yes".into(),
            all if all == total => "no".into(),
            many if many > 4 => format!("not for {many} of {total}; the JSON names them"),
            _ => format!("not for {}", listed(lost)),
        };
        let worst = if worst.is_finite() { format!("{worst:.3}") } else { "-".into() };
        Some([analysis.describe().into(), worst, format!("{:.2}", analysis.tolerance()), valid])
    };
    TextTable::new(["Analysis", "Worst error", "Tolerance", "Still valid"])
        .rows(Analysis::ALL.into_iter().filter_map(row))
}

impl fmt::Display for ProtectReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tables =
            self.protection.chosen.iter().map(analyses).chain([trials(&self.protection.tried)]);
        self.page().write_brief(&tables.collect::<Vec<_>>(), f)
    }
}
