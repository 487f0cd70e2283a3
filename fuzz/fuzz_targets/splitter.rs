#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| triplet_fuzz::invariants::splitter(text));
