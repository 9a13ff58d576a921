use std::sync::OnceLock;

use fitprint_core::{PersonId, Recording, stats};

use crate::{
    Candidate, Error, Probe, Refresh, Result, Search, Settings, Template, Threshold, Undecided,
    Verdict,
    observation::{self, Observation},
    population::{Population, Templates},
};

/// The enrolled people, and decisions about who wears a tracker.
///
/// It holds nothing but their [`Template`]s. The background and the thresholds are worked out from
/// those at the first decision after a change, so whoever is removed leaves no trace.
#[derive(Debug, Clone, Default)]
pub struct Authenticator {
    settings: Settings,
    templates: Templates,
    population: OnceLock<Population>,
}

impl Authenticator {
    /// An authenticator with nobody enrolled.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(settings: Settings) -> Result<Self> {
        settings.check()?;
        Ok(Self { settings, ..Self::default() })
    }

    /// The settings.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes the settings.
    ///
    /// # Errors
    /// If a setting is out of range, or the window changes while someone is enrolled.
    pub fn configure(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        self.templates.values().try_for_each(|template| check_window(template, &settings))?;
        self.settings = settings;
        Ok(())
    }

    /// Enrols a person from their recent history, in place of any template under that id.
    ///
    /// # Errors
    /// As [`Template::new`].
    pub fn enroll(&mut self, person: impl Into<PersonId>, history: &Recording) -> Result<()> {
        self.insert(person, Template::new(history, &self.settings)?)
    }

    /// Enrols a person by their template, in place of any under that id.
    ///
    /// # Errors
    /// [`Error::OtherWindow`] if it is made for windows of another length.
    pub fn insert(&mut self, person: impl Into<PersonId>, template: Template) -> Result<()> {
        check_window(&template, &self.settings)?;
        let person = person.into();
        self.remove(&person);
        self.update_population(|population| population.with(&person, &template));
        self.templates.insert(person, template);
        Ok(())
    }

    /// Removes a person. All else is then as if they had never been enrolled.
    pub fn remove(&mut self, person: impl AsRef<str>) -> Option<Template> {
        let template = self.templates.remove(person.as_ref())?;
        self.update_population(|population| population.without(person.as_ref(), &template));
        Some(template)
    }

    /// A person's template.
    pub fn template(&self, person: impl AsRef<str>) -> Option<&Template> {
        self.templates.get(person.as_ref())
    }

    /// Everyone enrolled, in the order of their ids.
    pub fn templates(&self) -> impl ExactSizeIterator<Item = (&PersonId, &Template)> {
        self.templates.iter()
    }

    /// The threshold of a claim. Show its [`support`](Threshold::support) to whoever relies on it.
    pub fn threshold(&self) -> Threshold {
        self.population().rehearsal.threshold(self.settings.false_match_rate)
    }

    /// The threshold of a search, which rises with the number of people enrolled.
    pub fn search_threshold(&self) -> Threshold {
        let rate_of_each = self.settings.false_identification_rate / self.templates.len() as f64;
        self.population().rehearsal.threshold(rate_of_each.min(self.settings.false_match_rate))
    }

    /// Judges the claim that `person` wore the tracker in the probe's latest window.
    ///
    /// # Errors
    /// [`Error::NotEnrolled`] if there is no such person.
    pub fn verify<'a>(
        &self,
        person: impl AsRef<str>,
        probe: impl Into<Probe<'a>>,
    ) -> Result<Verdict> {
        let (person, template) = self.enrolled(person.as_ref())?;
        let verdict = probe
            .into()
            .observe(self.settings.window)
            .and_then(|window| self.judge(person, template, &window));
        Ok(verdict.unwrap_or_else(Verdict::CannotTell))
    }

    /// Searches everyone enrolled for the wearer in the probe's latest window.
    ///
    /// The window is a replay if it overlaps the enrolment of the person whom it is most like.
    pub fn identify<'a>(&self, probe: impl Into<Probe<'a>>) -> Search {
        let search =
            probe.into().observe(self.settings.window).and_then(|window| self.search(&window));
        search.unwrap_or_else(Search::CannotTell)
    }

    /// Lets a template follow its owner's habits, from what a recording holds after their enrolment.
    ///
    /// Only windows that are accepted as theirs are learned, and none unless the new windows look
    /// like them on average: among a thief's many windows, one would pass by luck.
    ///
    /// # Errors
    /// [`Error::NotEnrolled`] if there is no such person.
    pub fn refresh(&mut self, person: impl AsRef<str>, recording: &Recording) -> Result<Refresh> {
        let (refresh, template) = self.refreshed(person.as_ref(), recording)?;
        if let Some(template) = template {
            self.insert(person.as_ref(), template)?;
        }
        Ok(refresh)
    }

    /// What a refresh would do, and the template that it would leave if that is another.
    pub(crate) fn refreshed(
        &self,
        person: &str,
        recording: &Recording,
    ) -> Result<(Refresh, Option<Template>)> {
        let Settings { window, history, .. } = self.settings;
        let (person, template) = self.enrolled(person)?;
        let windows = observation::end_of_wear(recording)
            .into_iter()
            .flat_map(|end| observation::windows(end, window, window.seconds(), history));
        let mut judged: Vec<(Verdict, Observation)> = windows
            .filter_map(|range| Observation::during(recording, &range).ok())
            .filter(|window| window.span.start >= template.span().end)
            .filter_map(|window| Some((self.judge(person, template, &window).ok()?, window)))
            .collect();

        let scores: Vec<f64> = judged.iter().filter_map(|(verdict, _)| verdict.score()).collect();
        let is_theirs = stats::mean(&scores) > 0.0;
        judged.retain(|(verdict, _)| is_theirs && verdict.is_accepted());
        let refresh = Refresh { windows: scores.len(), learned: judged.len() };
        let absorb = |template: Template, (_, window)| template.absorbing(window, history);
        Ok((
            refresh,
            (refresh.learned > 0).then(|| judged.into_iter().fold(template.clone(), absorb)),
        ))
    }

    /// A window's score for everyone in the order of their ids, whatever its dates.
    pub(crate) fn scores(&self, window: &Observation) -> Vec<f64> {
        let scores = self.population().scores(&self.templates, &window.counts);
        scores.into_iter().map(|(score, _)| score).collect()
    }

    fn judge(
        &self,
        person: &PersonId,
        template: &Template,
        window: &Observation,
    ) -> Result<Verdict, Undecided> {
        template.check_replay(window)?;
        let score = self.population().score(person.as_str(), template, &window.counts);
        Ok(match score.ok_or(Undecided::NothingInCommon)? {
            score if score >= self.threshold().score => Verdict::Accepted { score },
            score => Verdict::Rejected { score },
        })
    }

    fn search(&self, window: &Observation) -> Result<Search, Undecided> {
        let scores = self.population().scores(&self.templates, &window.counts);
        if !scores.is_empty() && scores.iter().all(|&(_, has_evidence)| !has_evidence) {
            return Err(Undecided::NothingInCommon);
        }
        let threshold = self.threshold().score;
        let candidate =
            |((person, template), (score, has_evidence)): ((&PersonId, &Template), _)| {
                let accepted =
                    has_evidence && score >= threshold && template.check_replay(window).is_ok();
                Candidate { person: person.clone(), score, accepted }
            };
        let mut candidates: Vec<Candidate> =
            self.templates.iter().zip(scores).map(candidate).collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));

        let Some(best) = candidates.first() else { return Ok(Search::Nobody(candidates)) };
        self.templates[&best.person].check_replay(window)?;
        let is_found = best.accepted && best.score >= self.search_threshold().score;
        Ok(if is_found { Search::Found(candidates) } else { Search::Nobody(candidates) })
    }

    fn enrolled(&self, person: &str) -> Result<(&PersonId, &Template)> {
        self.templates.get_key_value(person).ok_or_else(|| Error::NotEnrolled(person.into()))
    }

    fn population(&self) -> &Population {
        self.population.get_or_init(|| Population::new(&self.templates))
    }

    /// Brings what was worked out up to date or, failing that, drops it.
    fn update_population(&mut self, update: impl FnOnce(Population) -> Option<Population>) {
        let kept = self.population.take().and_then(update);
        self.population = kept.map(OnceLock::from).unwrap_or_default();
    }
}

fn check_window(template: &Template, settings: &Settings) -> Result<()> {
    if template.window() == settings.window {
        return Ok(());
    }
    Err(Error::OtherWindow { template: template.window(), wanted: settings.window })
}
