#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [input @ .., high, low, chunk] = data {
        let options = triplet_fuzz::invariants::options(u16::from_be_bytes([*high, *low]));
        triplet_fuzz::invariants::codec(input, options, usize::from(chunk % 16) + 1);
    }
});
