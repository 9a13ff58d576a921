use fitprint::resample::GapPolicy;

use super::forest_only;
use crate::data;

#[test]
#[ignore = "needs FITPRINT_DATA"]
fn furberg_s_wearers_are_told_apart_mostly_by_heart_rate() {
    let cohort = data::read("furberg/april.zip").cohort;
    let [bridged, filled] = [GapPolicy::default(), GapPolicy::FillEverything]
        .map(|gaps| forest_only(gaps).run(&cohort).unwrap());
    assert_eq!((bridged.people.len(), filled.people.len()), (7, 7));
    assert_eq!(bridged.forest.importance[0].0, "heart_rate_bpm");

    let (bridged, filled) = (&bridged.multi_class[0].shuffled, &filled.multi_class[0].shuffled);
    assert!((0.50..0.65).contains(&bridged.accuracy.value), "{}", bridged.accuracy);
    assert!(bridged.equal_error.rate.value < 0.22, "{}", bridged.equal_error.rate);
    // Over a third of the paper's windows are mostly made up.
    assert!(3 * bridged.accuracy.trials < 2 * filled.accuracy.trials);
}
