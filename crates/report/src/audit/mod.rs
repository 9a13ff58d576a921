//! The report of an audit.

mod advice;
mod causes;

use std::fmt;

use fitprint_attack::audit::{Attacker, Audit, Findings, Unit, Verdict};
use serde::Serialize;

use crate::origin::{Origin, VERSION};
use crate::page::{Block, Page, Tone, capitalised, exposure, listed};
use crate::percent;

/// An audit, for people to read and share. It holds no id and no one person's values.
///
/// It serialises to the same figures as its page has, and `Display` gives a summary.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct AuditReport {
    /// What was found.
    #[serde(flatten)]
    pub findings: Findings,
    /// With which settings.
    pub settings: Audit,
    /// The data that would be published.
    pub input: Origin,
    /// The data that it was made from, if it is a finished release.
    pub original: Option<Origin>,
    version: &'static str,
}

impl AuditReport {
    /// The report of an audit of data in memory.
    pub fn new(findings: Findings, settings: Audit) -> Self {
        Self { findings, settings, input: Origin::Memory, original: None, version: VERSION }
    }

    /// One HTML file that uses no script and no network.
    pub fn to_html(&self) -> String {
        self.page().to_string()
    }

    fn page(&self) -> Page {
        let Findings { exposure, leaks, attributes } = &self.findings;
        let (tone, headline) = match exposure.verdict {
            Verdict::OverLimit => {
                (Tone::Bad, "Over the risk limit: people in this data can be found")
            }
            Verdict::UnderLimit => {
                (Tone::Fair, "Under the risk limit, against the attackers tried")
            }
            Verdict::Inconclusive => {
                (Tone::Doubtful, "No verdict: there is too little data to judge")
            }
        };
        let mut figures = exposure::risk_figures(exposure);
        figures.extend([
            exposure::membership("Is this day in it?", exposure.membership.day),
            exposure::membership("Is this person in it?", exposure.membership.person),
        ]);
        let mut sections = vec![
            ("Who can be found", exposure::attacks(exposure)),
            ("What gives people away", causes::leaks(leaks)),
            ("What it says of their bodies", attributes.iter().flat_map(causes::bodies).collect()),
            ("Advice", vec![Block::list(advice::on(&self.findings))]),
            ("Method", vec![self.method()]),
        ];
        sections.retain(|(_, blocks)| !blocks.is_empty());
        let title = "Privacy audit of fitness-tracker data";
        Page { title, tone, headline: headline.into(), summary: self.summary(), figures, sections }
    }

    fn summary(&self) -> Vec<String> {
        let Findings { exposure, leaks, .. } = &self.findings;
        let mut summary = Vec::from_iter(self.input.caveat());
        if let Some(attack) = &exposure.strongest {
            let [risk, chance, limit] =
                [attack.risk.value, attack.risk.chance, exposure.limit].map(percent);
            summary.push(format!(
                "The strongest attacker {}. Picking {}, they are right {risk} of the time. \
                 Guessing would give {chance}, and the limit is {limit}.",
                attack.attacker.to_string().to_lowercase(),
                attack.unit,
            ));
        }
        match exposure.verdict {
            Verdict::OverLimit => {
                let from_one_day = exposure.risk_of(Attacker::AllEarlierDays, Unit::Day).map(|risk| {
                    let risk = percent(risk.value);
                    format!("Someone who knows earlier days links {risk} of single later days to their wearer.")
                });
                let cause = (!leaks.causes.is_empty())
                    .then(|| format!(" The main cause is {}.", listed(&leaks.causes)));
                summary.extend(from_one_day.map(|text| text + &cause.unwrap_or_default()));
            }
            Verdict::UnderLimit => {
                summary.extend(advice::membership_warning(exposure).map(str::to_owned));
                summary.push(exposure::NOT_A_PROOF.into());
            }
            Verdict::Inconclusive => {
                let doubt = capitalised(exposure.doubt.unwrap_or("no attack could run"));
                summary.push(format!(
                    "{doubt}, so attacks that fail show nothing. This is not a pass."
                ));
            }
        }
        summary
    }

    fn method(&self) -> Block {
        let Audit { max_risk, targets, days, .. } = self.settings;
        let limit = max_risk
            .map_or("the default: 20%, or 1.5 times chance where that is more".into(), percent);
        let membership = "Can someone who holds a true day, or a person's true days, tell whether \
            they are in the release? The figure is the area under the ROC curve: 0.5 is guessing \
            and 1 is certainty. With no days known to be absent, it is estimated from how far the \
            nearest released record stands out from the next nearest. For averaged or synthetic \
            records, that estimate errs low.";
        let mut items = vec![
            ("Risk", exposure::RISK.into()),
            ("Membership", membership.into()),
            ("Data", exposure::scope(&self.findings.exposure.scope)),
            (
                "Settings",
                format!(
                    "The limit is {limit}. An attacker tries up to {targets} people and about {days} days."
                ),
            ),
            ("Input", self.input.to_string()),
        ];
        items.extend(self.original.as_ref().map(|origin| ("Original", origin.to_string())));
        items.push(("Software", format!("fitprint {}", self.version)));
        Block::list(items)
    }
}

impl fmt::Display for AuditReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exposure = &self.findings.exposure;
        self.page().write_brief(&[exposure::table(exposure), exposure::skipped(exposure)], f)
    }
}
