//! Cuts core's data down to what it uses, since all of it goes into the worker's module.

/// The ASCII character that one in a host passes for. Unicode's whole table of confusables would add 60 KB.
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
    for name in ["parameters.txt", "tokens.txt", "wrappers.txt"] {
        let file = std::fs::read_to_string(format!("data/{name}")).expect("the data files are readable");
        let rows: Vec<&str> = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        std::fs::write(folder.join(name), rows.join("\n")).expect("OUT_DIR is writable");
    }
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=data");
}
