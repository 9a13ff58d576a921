//! The usual defence, and the attack that it stops: a k-anonymous table of profiles.
//!
//! [`ProfileAttack`](super::ProfileAttack) reads no table, so this defence does nothing against
//! it. These two functions let that be shown on a given release.

use fitprint_core::{Band, Cohort, Error, Estimate, Profile};
use fitprint_eval::Tally;

use crate::Result;

const FIELDS: [fn(&Profile) -> Option<Band>; 4] =
    [|it| it.height_cm, |it| it.weight_kg, |it| it.bmi, |it| it.age];

/// A table in which everyone shares their row with at least `k - 1` others.
///
/// Neighbours in gender and height form a group. Its row has the range of each value, and lacks
/// what any member lacks.
///
/// # Errors
/// If `k` is 0, or there are fewer people than that.
pub fn k_anonymous(profiles: &Cohort<Profile>, k: usize) -> Result<Cohort<Profile>> {
    Error::check_setting(k > 0, "k", "at least 1")?;
    Error::check_enough("profiles", k, profiles.len())?;
    let height = |it: &Profile| it.height_cm.map_or(0.0, |band| band.limits().0);
    let mut people: Vec<_> = profiles.iter().collect();
    people.sort_by(|(_, a), (_, b)| a.gender.cmp(&b.gender).then(height(a).total_cmp(&height(b))));

    // The last group takes in those who are left over.
    let (whole, last) = people.split_at((people.len() / k - 1) * k);
    let rows = whole.chunks(k).chain([last]).flat_map(|group| {
        let row = group.iter().fold(*group[0].1, |row, (_, member)| covering(&row, member));
        group.iter().map(move |&(person, _)| (person.clone(), row))
    });
    Ok(rows.collect())
}

/// The narrowest profile that is true of both.
fn covering(a: &Profile, b: &Profile) -> Profile {
    let [height_cm, weight_kg, bmi, age] = FIELDS.map(|field| {
        let (a, b) = (field(a)?, field(b)?);
        let (low, high) = (a.limits().0.min(b.limits().0), a.limits().1.max(b.limits().1));
        if a == b { Some(a) } else { (high - low).is_finite().then_some(Band::Between(low, high)) }
    });
    Profile { gender: a.gender.filter(|_| a.gender == b.gender), height_cm, weight_kg, bmi, age }
}

/// The share of `people` found by looking up their true profile in a published `table`.
///
/// The attacker picks at random among the rows that fit. Someone without a row fits any profile.
///
/// # Errors
/// If there are no people.
pub fn singled_out(table: &Cohort<Profile>, people: &Cohort<Profile>) -> Result<Estimate> {
    let rows = people.ids().iter().map(|person| table.get(person).copied().unwrap_or_default());
    let rows: Vec<_> = rows.collect();
    let credit = |(at, target): (usize, &Profile)| {
        let fitting = rows.iter().filter(|row| agree(row, target)).count();
        (at, if agree(&rows[at], target) { (fitting as f64).recip() } else { 0.0 })
    };
    let tally: Tally = people.values().iter().enumerate().map(credit).collect();
    Ok(tally.pooled((people.len() as f64).recip())?)
}

fn agree(a: &Profile, b: &Profile) -> bool {
    let overlap =
        |(a, b): (Band, Band)| a.limits().0 <= b.limits().1 && b.limits().0 <= a.limits().1;
    a.gender.zip(b.gender).is_none_or(|(a, b)| a == b)
        && FIELDS.iter().all(|field| field(a).zip(field(b)).is_none_or(overlap))
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn five_people_in_twos_make_a_pair_and_a_trio() {
        let people: Cohort<_> =
            [("a", 190.0), ("b", 160.0), ("c", 180.0), ("d", 165.0), ("e", 170.0)]
                .into_iter()
                .map(|(id, cm)| {
                    (id.into(), Profile { height_cm: Some(cm.into()), ..Profile::default() })
                })
                .collect();
        let table = k_anonymous(&people, 2).unwrap();
        let (pair, trio) = (Band::Between(160.0, 165.0), Band::Between(170.0, 190.0));
        let heights = table.values().iter().map(|row| row.height_cm.unwrap());
        assert!(heights.eq([trio, pair, trio, pair, trio]));

        let found = |table| singled_out(table, &people).unwrap().value;
        assert_abs_diff_eq!(found(&people), 1.0);
        assert_abs_diff_eq!(found(&table), 0.4, epsilon = 1e-12);
        assert_abs_diff_eq!(found(&Cohort::default()), 0.2, epsilon = 1e-12);
        assert!(k_anonymous(&people, 6).is_err());
    }
}
