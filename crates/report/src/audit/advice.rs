//! What to do about the findings. Each piece of advice rests on one of them.

use fitprint_attack::audit::{Attacker, Exposure, Findings, Source, Unit, Verdict, is_within};
use fitprint_core::{Estimate, Interval};
use fitprint_defence::Protect;

use crate::percent;

/// A warning, if the release shows too well which days it was made from.
pub(super) fn membership_warning(exposure: &Exposure) -> Option<&'static str> {
    (exposure.membership.day?.value > Protect::default().max_day_membership).then_some(
        "Someone who holds a true day can still tell whether it is in the release, and so that its \
         wearer took part.",
    )
}

pub(super) fn on(findings: &Findings) -> Vec<(&'static str, String)> {
    let Findings { exposure, leaks, .. } = findings;
    let over = |risk: Option<Estimate>| {
        risk.filter(|risk| !is_within(risk.value, exposure.limit)).map(|risk| percent(risk.value))
    };
    let source = |source| over(leaks.by_source.get(&source).copied());
    let (lead, text) = match exposure.verdict {
        Verdict::OverLimit => (
            "Do not publish this data as it is",
            "New ids do not hide anyone. The protect command tries defences, attacks each, and \
             writes the most useful release that meets the limit. Where real days are needed, \
             share them under a data-use agreement instead.",
        ),
        Verdict::UnderLimit => (
            "Publish this release alone",
            "Keep the key and the original private. A second release of the same people, or a \
             table of their ages and heights, adds risk that was not measured here.",
        ),
        Verdict::Inconclusive => (
            "Treat the data as identifying",
            "Audit it again when there are more people or more days, and with the whole original.",
        ),
    };
    let findings = [
        ("Give everyone one stride, or drop distance", source(Source::Stride).map(|risk| {
            format!("Stride alone links {risk} of days, and it gives away height.")
        })),
        ("Give everyone one resting rate, or drop calories", source(Source::RestingCalories).map(|risk| {
            format!("Resting calories alone link {risk} of days, and they give away weight.")
        })),
        ("Do not stop at the tracker's constants", source(Source::Behaviour).map(|risk| {
            format!("Behaviour alone links {risk} of days, and more when an id's days are pooled.")
        })),
        ("Do not rely on daily totals", over(leaks.by_resolution.get(&Interval::DAY).copied()).map(|risk| {
            format!("They still link {risk} of days.")
        })),
        ("Put everyone on one calendar", over(exposure.risk_of(Attacker::WearDates, Unit::Id)).map(|risk| {
            format!("The dates of wear alone find {risk} of people. Shifting them keeps their pattern.")
        })),
        ("Release no real day", over(exposure.risk_of(Attacker::TrueValues, Unit::Day)).map(|risk| {
            format!(
                "Whoever holds the true values finds {risk} of days. Rounding, light noise and \
                 shuffling do not stop that; averages of many days or synthetic people can."
            )
        })),
        ("Consider whether taking part is sensitive", membership_warning(exposure).map(str::to_owned)),
    ];
    let supported = findings.into_iter().filter_map(|(lead, text)| Some((lead, text?)));
    [(lead, text.to_owned())].into_iter().chain(supported).collect()
}
