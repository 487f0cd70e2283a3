#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (a, b) = triplet_fuzz::two_texts(text);
    triplet_fuzz::invariants::comparison(a, b);
});
