use fitprint_core::{Channel, Cohort, Interval, PersonId, Recording, Seed, Series};
use fitprint_eval::Split;
use fitprint_features::FiveFeatures;
use fitprint_resample::{GapPolicy, LeftOut, Wear, merge_sleep_stages};
use fitprint_windowing::{LengthSearch, Variation, Window, Windows, consecutive};
use rayon::prelude::*;

use super::{WindowTable, participants::Participants};
use crate::Result;

/// A cohort prepared as in the paper: on a grid of minutes, with three sleep stages, gaps filled.
///
/// A person takes part if they have steps and heart rate on seven days each. Unless two people do,
/// steps alone will do, and then heart rate alone. Data by the hour gets a grid of hours.
#[derive(Debug, Clone)]
pub struct Study {
    series: Cohort<Series>,
    wear: Vec<Wear>,
    gaps: GapPolicy,
    features: FiveFeatures,
    too_coarse: Vec<LeftOut>,
}

impl Study {
    /// Prepares those of a cohort who can take part.
    ///
    /// # Errors
    /// If fewer than two can, or the recordings are over the grid's limits.
    pub fn new(cohort: &Cohort<Recording>, gaps: GapPolicy) -> Result<Self> {
        let Participants { cohort, grid, features } = Participants::choose(cohort)?;
        let mut series = grid.apply(&cohort)?;
        let prepare = |series: &mut Series| {
            merge_sleep_stages(series);
            gaps.fill(series);
            Wear::of(series)
        };
        let wear = series.values_mut().par_iter_mut().map(prepare).collect();
        Ok(Self { series, wear, gaps, features, too_coarse: grid.left_out(&cohort) })
    }

    /// The prepared series of those who take part.
    pub fn series(&self) -> &Cohort<Series> {
        &self.series
    }

    /// The channels that are left out as too coarse, such as nightly totals of sleep.
    pub fn too_coarse(&self) -> &[LeftOut] {
        &self.too_coarse
    }

    /// The features of everyone's back-to-back windows, less those that the gap policy drops.
    ///
    /// # Errors
    /// Unless the length is a whole number of cells.
    pub fn windows(&self, length: Interval) -> Result<WindowTable> {
        let cut = |(person, (id, series)): (usize, (&PersonId, _))| {
            let windows = consecutive(series, length)?;
            Ok((id.clone(), windows.filter(move |window| self.admits(person, window))))
        };
        let windows: Windows<'_> =
            self.series.iter().enumerate().map(cut).collect::<Result<_>>()?;
        WindowTable::new(&windows, self.features)
    }

    /// The paper's Table 1: window lengths by its measure of variation, best first.
    pub fn variation(&self, search: LengthSearch) -> Vec<Variation> {
        search.run(&self.series, |person, window| self.admits(person, window))
    }

    /// The study up to each person's [later half](Split::LATER_HALF) of windows of a length.
    ///
    /// Whatever is chosen on it can then be tested on that later half.
    ///
    /// # Errors
    /// Unless the length is a whole number of cells, and someone has two windows.
    pub fn earlier_half(&self, length: Interval) -> Result<Self> {
        let windows = self.windows(length)?;
        let (people, starts) = (windows.people(), windows.starts());
        let mut ends: Vec<_> = self.series.values().iter().map(Series::end).collect();
        for fold in Split::LATER_HALF.folds(people, people, starts, Seed::default())? {
            for row in fold.test {
                if let Some(person) = self.series.position(&windows.ids()[people[row]]) {
                    ends[person] = ends[person].min(starts[row]);
                }
            }
        }
        let earlier = self.series.iter().zip(ends);
        let earlier = earlier.map(|((id, own), end)| (id.clone(), own.during(&(own.start()..end))));
        let (wear, too_coarse) = (self.wear.clone(), self.too_coarse.clone());
        Ok(Self { series: earlier.collect(), wear, too_coarse, ..*self })
    }

    /// The length of a cell.
    pub fn interval(&self) -> Interval {
        self.series.values()[0].interval()
    }

    fn admits(&self, person: usize, window: &Window<'_>) -> bool {
        let has_pulse = || window.present(Channel::HeartRate).next().is_some();
        self.gaps.admits(&self.wear[person], window.cells())
            && (self.features == FiveFeatures::WithoutHeartRate || has_pulse())
    }
}
