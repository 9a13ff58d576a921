//! The grids that recordings of mixed resolutions need.

use fitprint_core::{Cohort, Interval, Recording};
use fitprint_resample::Grid;

/// The finest grid that both sides fill, then an hourly and a daily one if they take in more.
pub(super) fn needed(original: &Cohort<Recording>, release: &Cohort<Recording>) -> Vec<Grid> {
    let finest = finest_interval(original).max(finest_interval(release));
    let (mut grids, mut most) = (Vec::new(), 0);
    for interval in [finest, finest.max(Interval::HOUR), Interval::DAY] {
        let grid = Grid::every(interval);
        let everyone = original.values().iter().chain(release.values());
        let fitting: usize = everyone.map(|recording| grid.channels(recording).count()).sum();
        if fitting > most {
            grids.push(grid);
            most = fitting;
        }
    }
    grids
}

/// The shortest cell, of a minute or more and dividing a day, that some of the samples fit.
pub fn finest_interval(cohort: &Cohort<Recording>) -> Interval {
    let all = cohort.values().iter().flat_map(Recording::iter);
    let cells = all
        .map(|samples| samples.length().map_or(Interval::MINUTE, |own| own.max(Interval::MINUTE)));
    cells.filter(|cell| cell.count_in(Interval::DAY).is_some()).min().unwrap_or(Interval::DAY)
}
