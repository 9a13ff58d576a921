#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fitprint_ingest_fuzz::read("table.csv", bytes));
