//! Runs the snippets for real, on hostile text. `SNIPPET_LANGUAGES=all` runs every language; a missing one fails.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use triplet_core::codec::{Mode, Options, decode, encode};
use triplet_core::compare::{Verdict, compare};
use triplet_core::export::{Language, build_link, encode_text};
use triplet_core::percent::Plus;

const HOSTILE: &str = "@'\"`touch pwned`$(touch pwned)${x}#{x}{$x}{} {head}\\u000a\\\" \\ ?></script>*/%s%41!~*()+&=\n\r\t\0\x1b\u{85}\u{2028}\u{202e}\u{feff}é😀\u{e0041}\\";

fn languages() -> Vec<Language> {
    match std::env::var("SNIPPET_LANGUAGES").as_deref() {
        Ok("all") => Language::EVERY.to_vec(),
        _ => vec![Language::JavaScript, Language::Python, Language::Shell],
    }
}

fn run(language: Language, code: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (file, command) = match language {
        Language::JavaScript => ("main.js", "node main.js"),
        Language::Python => ("main.py", "python3 main.py"),
        Language::Php => ("main.php", "php main.php"),
        Language::Java => ("Main.java", "java Main.java"),
        Language::CSharp => ("main.cs", "dotnet run main.cs -p:PublishAot=false -p:UseAppHost=false"),
        Language::Go => ("main.go", "go run main.go"),
        Language::Ruby => ("main.rb", "ruby main.rb"),
        Language::Rust => {
            ("main.rs", "cargo init -q --name snippet --vcs none && cargo add -q percent-encoding && cargo run -q")
        }
        Language::Shell => ("main.sh", "bash main.sh"),
    };
    std::fs::write(folder.path().join(file), code).unwrap();
    let output =
        Command::new("bash").args(["-c", command]).env("no_proxy", "127.0.0.1").current_dir(&folder).output().unwrap();
    assert!(
        output.status.success(),
        "{language:?}:\n{code}\n{}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
    assert!(!Path::exists(&folder.path().join("pwned")), "{code}");
    String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
}

/// The address of a server that answers one request with the link that was requested.
fn echo_server() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    let answer = origin.clone();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let head: Vec<String> =
            BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        write!(stream, "HTTP/1.0 200 OK\r\n\r\n{answer}{}", head[0].split(' ').nth(1).unwrap()).unwrap();
    });
    origin
}

#[test]
fn encoding_snippets_give_our_result_or_say_that_they_differ() {
    for language in languages() {
        for mode in [Mode::Value, Mode::Strict, Mode::Form] {
            let code = encode_text(HOSTILE, Options { mode, ..Options::default() }, language);
            let printed = run(language, &code);
            assert_eq!(decode(&printed, Plus::Space), HOSTILE, "{code}");
            assert_eq!(printed != encode(HOSTILE, mode), code.contains("Differs from"), "{printed}\n{code}");
        }
    }
}

#[test]
fn building_snippets_give_the_same_link() {
    for language in languages() {
        let [hostile, no_nul] = [HOSTILE, &HOSTILE.replace('\0', "")].map(|text| encode(text, Mode::Value));
        let link = format!("{}/a'$(b)[1]?q={hostile}&r={no_nul}&q=a+b&flag&n%3D'=%FF&=1", echo_server());
        let code = build_link(&link, language, &Default::default()).unwrap();
        let printed = run(language, &code);
        assert_ne!(compare(&link, &printed).unwrap().verdict, Verdict::Different, "{printed}\n{code}");
        assert_eq!(printed != link, code.contains("Differs from"), "{printed}\n{code}");
    }
}
