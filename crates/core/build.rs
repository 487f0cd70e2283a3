//! Lists the characters that a host may hold and that pass for an ASCII one, from Unicode's table of confusables.
//! The whole table would add 60 KB to the worker.

fn twin(character: char) -> Option<u8> {
    let text = character.to_string();
    let twin = match unicode_security::skeleton(&text).collect::<Vec<char>>()[..] {
        // The Cyrillic palochka is listed as an i, but serves as an l.
        _ if character == '\u{4cf}' => 'l',
        [twin] if twin.is_ascii() => twin.to_ascii_lowercase(),
        ['r', 'n'] => 'm',
        _ => return None,
    };
    // Most are mapped to something else before a host is looked at.
    (idna::domain_to_unicode(&text).0 == text).then_some(twin as u8)
}

fn main() {
    let twins: Vec<(char, u8)> =
        ('\u{80}'..=char::MAX).filter_map(|character| Some((character, twin(character)?))).collect();
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    std::fs::write(folder.join("latin_twins.rs"), format!("{twins:?}")).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build.rs");
}
