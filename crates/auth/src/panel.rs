//! The enrolled people who stand for "anyone else".

use fitprint_models_classic::histograms::{
    Background, Counts, Query, RatioTable, Ratios, Smoothed,
};

use crate::{Template, observation::LAYOUT};

/// Enough for a steady background. With a limit, a claim costs the same among any number of people.
pub(crate) const SEATS: usize = 32;
/// The prior share of false claims that come from someone unlike any member.
const OUTSIDERS: f64 = 0.1;

/// The background that some members make, and their own ratios against it.
#[derive(Debug, Clone)]
pub(crate) struct Panel {
    background: Background<'static>,
    members: RatioTable,
}

/// One window before a panel.
#[derive(Debug)]
pub(crate) struct Hearing {
    pub(crate) query: Query,
    /// The evidence for each member.
    pub(crate) evidence: Vec<f64>,
    likelihoods: Vec<f64>,
}

impl Panel {
    pub(crate) fn new<'a>(members: impl Iterator<Item = &'a Smoothed> + Clone) -> Self {
        let background = Background::new(&LAYOUT, members.clone());
        Self { members: members.map(|member| background.ratios(member)).collect(), background }
    }

    /// The ratios of anyone, member or not.
    pub(crate) fn ratios(&self, template: &Template) -> Ratios {
        self.background.ratios(&template.smoothed())
    }

    pub(crate) fn hear(&self, window: &Counts) -> Hearing {
        let query = self.background.query(window);
        let evidence = query.evidence_for_each(&self.members);
        Hearing {
            query,
            likelihoods: evidence.iter().map(|evidence| evidence.exp()).collect(),
            evidence,
        }
    }
}

impl Hearing {
    /// The log likelihood ratio of a person against the other members and outsiders, from the
    /// evidence for that person and their seat if they have one.
    pub(crate) fn score(&self, evidence: f64, seat: Option<usize>) -> f64 {
        let rivals = self.likelihoods.iter().enumerate().filter(|&(at, _)| Some(at) != seat);
        let (count, sum) =
            rivals.fold((0.0, 0.0), |(count, sum), (_, rival)| (count + 1.0, sum + rival));
        let rival = if count > 0.0 { sum / count } else { 1.0 };
        evidence - (OUTSIDERS + (1.0 - OUTSIDERS) * rival).ln()
    }
}
