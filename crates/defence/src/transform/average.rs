//! Microaggregation (Domingo-Ferrer and Mateo-Sanz 2002), over people or over days.
//!
//! Only worn days take part, and a cell needs k values, so that gaps never leave an average with
//! fewer real contributors than it claims.

use std::collections::BTreeSet;

use fitprint_core::Error;
use ndarray::{Array2, Array3, Axis, s};
use rand::{rngs::StdRng, seq::SliceRandom};
use rayon::prelude::*;

use super::{calendar::Weeks, constants::blurred, marginal::Marginals};
use crate::Result;
use crate::days::{Day, Days, mean, sum};

/// Similar days are sought among this many of about the same total, to keep the time linear.
const BLOCK: usize = 512;

/// Groups people who are about equally active. The last group takes those left over.
pub(super) fn people(days: &Days, k: usize, generator: &mut StdRng) -> Result<Days> {
    let days = days.worn();
    let totals = days.totals(0);
    let mut ids: Vec<_> = days.by_id().map(|rows| (mean(&totals[rows.clone()]), rows)).collect();
    Error::check_enough("people with worn days", k, ids.len())?;
    // Those who lack the channel come last, where a larger group can make up for them.
    ids.sort_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
    let weeks: Vec<Weeks> =
        ids.into_iter().map(|(_, rows)| Weeks::of(&days, rows).shuffled(generator)).collect();
    let (whole, last) = weeks.split_at(weeks.len() - k - weeks.len() % k);

    let mut averages = Vec::new();
    for (id, group) in whole.chunks(k).chain([last]).enumerate() {
        for day in 0..7 * group.iter().map(Weeks::begun).max().unwrap_or(0) {
            let rows: Vec<usize> = group.iter().filter_map(|member| member.row(day)).collect();
            if rows.len() >= k {
                averages.push((Day::undated(id, day), rows));
            }
        }
    }
    Ok(average(&days, &averages, k).settle())
}

/// Groups days of one weekday. Those that find too few partners are left out.
pub(super) fn similar_days(days: &Days, k: usize, generator: &mut StdRng) -> Result<Days> {
    let days = days.worn();
    Error::check_enough("people with worn days", k, days.by_id().count())?;
    let (totals, places) = (days.totals(0), places(&days));
    let weekday = |row: usize| days.rows[row].weekday();
    let mut rows: Vec<usize> = (0..days.rows.len()).collect();
    rows.sort_by(|&a, &b| weekday(a).cmp(&weekday(b)).then(totals[a].total_cmp(&totals[b])));

    let mut blocks: Vec<Vec<usize>> = Vec::new();
    for alike in rows.chunk_by(|&a, &b| weekday(a) == weekday(b)) {
        let size = alike.len().div_ceil(alike.len().div_ceil(BLOCK.max(4 * k)));
        blocks.extend(alike.chunks(size).map(<[usize]>::to_vec));
    }
    blocks.iter_mut().for_each(|block| block.shuffle(generator));
    let groups: Vec<Vec<usize>> =
        blocks.into_par_iter().flat_map_iter(|block| group(&days, &places, block, k)).collect();
    let dated = |(id, rows): (usize, Vec<usize>)| (Day::undated(id, weekday(rows[0])), rows);
    let averages: Vec<_> = groups.into_iter().enumerate().map(dated).collect();

    let mut averaged = average(&days, &averages, k);
    let marginals = Marginals::of(&blurred(&days, generator));
    days.places().for_each(|place| marginals.restore(&mut averaged, place));
    Ok(averaged.settle())
}

/// Each day as a point, in which channels weigh the same and a gap is unlike any value.
fn places(days: &Days) -> Array2<f32> {
    let means: Vec<f32> = days.values.axis_iter(Axis(1)).map(|all| mean(all) as f32).collect();
    let cells = days.cells();
    Array2::from_shape_fn((days.rows.len(), means.len() * cells), |(row, column)| {
        let place = column / cells;
        let ratio = days.values[[row, place, column % cells]] / means[place];
        if ratio.is_finite() { ratio.sqrt() } else { -1.0 }
    })
}

/// Joins each day in turn with the nearest remaining days of other people.
fn group(days: &Days, places: &Array2<f32>, mut left: Vec<usize>, k: usize) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let distance = |row: usize| -> f32 {
            places.row(first).iter().zip(places.row(row)).map(|(a, b)| (a - b).powi(2)).sum()
        };
        let mut nearest: Vec<(f32, usize)> = left.iter().map(|&row| (distance(row), row)).collect();
        nearest.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut ids = BTreeSet::new();
        let candidates = std::iter::once(first).chain(nearest.into_iter().map(|(_, row)| row));
        let group: Vec<usize> =
            candidates.filter(|&row| ids.insert(days.rows[row].id)).take(k).collect();
        if group.len() < k {
            break;
        }
        left.retain(|row| !group.contains(row));
        groups.push(group);
    }
    groups
}

/// Makes each new day the mean of its rows.
fn average(days: &Days, averages: &[(Day, Vec<usize>)], k: usize) -> Days {
    let shape = (averages.len(), days.channels.len(), days.cells());
    let values = Array3::from_shape_fn(shape, |(new, place, cell)| {
        let column = days.values.slice(s![.., place, cell]);
        let (sum, count) = sum(averages[new].1.iter().map(|&row| &column[row]));
        if count >= k { (sum / count as f64) as f32 } else { f32::NAN }
    });
    let mut behind = vec![BTreeSet::new(); averages.last().map_or(0, |(day, _)| day.id + 1)];
    for (day, rows) in averages {
        behind[day.id]
            .extend(rows.iter().flat_map(|&row| &days.behind[days.rows[row].id]).copied());
    }
    Days {
        interval: days.interval,
        channels: days.channels.clone(),
        rows: averages.iter().map(|&(day, _)| day).collect(),
        values,
        behind: behind.into_iter().map(Vec::from_iter).collect(),
    }
}
