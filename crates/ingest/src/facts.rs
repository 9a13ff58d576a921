//! Statements about a person's body, and the profile that they add up to.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use fitprint_core::{Band, Gender, Profile, chrono::NaiveDate};

use crate::{Action, account::Tally};

pub(crate) const HEIGHTS_CM: RangeInclusive<f64> = 90.0..=272.0;
pub(crate) const WEIGHTS_KG: RangeInclusive<f64> = 10.0..=650.0;

/// A profile of the measures that can be a person's. Apps write zero for one never entered.
pub(crate) fn measured(height_cm: Option<f64>, weight_kg: Option<f64>) -> Profile {
    let band = |value: Option<f64>, range: RangeInclusive<f64>| {
        value
            .filter(|value| range.contains(value))
            .map(|value| Band::Exact((value * 100.0).round() / 100.0))
    };
    Profile {
        height_cm: band(height_cm, HEIGHTS_CM),
        weight_kg: band(weight_kg, WEIGHTS_KG),
        ..Profile::default()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Facts {
    genders: BTreeSet<Gender>,
    /// Height, weight, body mass index and age.
    quantities: [Votes; 4],
    /// Only the age that follows from it leaves this crate.
    pub(crate) born: Option<NaiveDate>,
}

/// How often each value was stated, ordered by the bits of its limits, which are not negative.
#[derive(Debug, Default)]
struct Votes(BTreeMap<(u64, u64), (Band, usize)>);

impl Facts {
    pub(crate) fn add(&mut self, profile: Profile) {
        self.genders.extend(profile.gender);
        let stated = [profile.height_cm, profile.weight_kg, profile.bmi, profile.age];
        for (votes, band) in self.quantities.iter_mut().zip(stated) {
            band.into_iter().for_each(|band| votes.add(band, 1));
        }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.genders.extend(other.genders);
        for (votes, others) in self.quantities.iter_mut().zip(other.quantities) {
            others.0.into_values().for_each(|(band, count)| votes.add(band, count));
        }
        self.born = self.born.max(other.born);
    }

    pub(crate) fn len(&self) -> usize {
        let quantities: usize = self.quantities.iter().map(|votes| votes.0.len()).sum();
        self.genders.len() + quantities + usize::from(self.born.is_some())
    }

    /// The profile, with the age as of `today` if only the birthday is known.
    pub(crate) fn profile(&self, today: Option<NaiveDate>, tally: &mut Tally) -> Option<Profile> {
        let disputed = self.genders.len() > 1;
        tally.add(Action::Skipped, "genders on which the rows disagree", usize::from(disputed));
        let varied = self.quantities.iter().filter(|votes| votes.0.len() > 1).count();
        tally.add(Action::Merged, "several heights, weights or ages, as their median", varied);

        let gender = self.genders.first().copied().filter(|_| !disputed);
        let [height_cm, weight_kg, bmi, age] = self.quantities.each_ref().map(Votes::median);
        // An app that was never told a birthday may hold the day of its installation.
        let years = || today?.years_since(self.born?).filter(|&years| years > 0);
        let age = age.or_else(|| Some(f64::from(years()?).into()));
        Some(Profile { gender, height_cm, weight_kg, bmi, age })
            .filter(|p| *p != Profile::default())
    }
}

impl Votes {
    fn add(&mut self, band: Band, count: usize) {
        let (low, high) = band.limits();
        self.0.entry((low.max(0.0).to_bits(), high.to_bits())).or_insert((band, 0)).1 += count;
    }

    /// The median of the exact values, or else of the bands.
    fn median(&self) -> Option<Band> {
        let any_exact = self.0.values().any(|(band, _)| band.exact().is_some());
        let votes = self.0.values().filter(|(band, _)| band.exact().is_some() == any_exact);
        let total: usize = votes.clone().map(|(_, count)| count).sum();
        let nth =
            |n| votes.clone().flat_map(|&(band, count)| std::iter::repeat_n(band, count)).nth(n);
        match (nth(total.checked_sub(1)? / 2)?, nth(total / 2)?) {
            (Band::Exact(low), Band::Exact(high)) => Some(low.midpoint(high).into()),
            (band, _) => Some(band),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_give_their_median_and_a_birthday_an_age() {
        let mut facts = Facts { born: NaiveDate::from_ymd_opt(1990, 6, 1), ..Facts::default() };
        for kg in [Band::Exact(71.0), 70.0.into(), Band::AtLeast(60.0), 700.0.into(), 70.0.into()] {
            facts.add(Profile { weight_kg: Some(kg), ..Profile::default() });
        }
        let today = NaiveDate::from_ymd_opt(2020, 5, 31);
        let profile = facts.profile(today, &mut Tally::default()).unwrap();
        assert_eq!((profile.weight_kg, profile.age), (Some(70.5.into()), Some(29.0.into())));
    }
}
