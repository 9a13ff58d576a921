#![no_main]

use fitprint_ingest::{Sleep, parse_stages};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(runs) = parse_stages(text) {
        let minutes: u32 = runs.iter().map(|&(_, minutes)| minutes).sum();
        assert!(f64::from(minutes) <= Sleep::LONGEST.minutes());
    }
});
