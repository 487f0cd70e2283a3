#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (link, plain) = triplet_fuzz::two_texts(text);
    triplet_fuzz::invariants::edits(link, plain, text.bytes().fold(0, u8::wrapping_add));
});
