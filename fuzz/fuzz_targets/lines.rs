#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| triplet_fuzz::document(data, triplet_fuzz::readers::LINE_KINDS));
