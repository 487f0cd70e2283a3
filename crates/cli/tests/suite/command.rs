//! Input and output, exit status and limits.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::{TRIPLET, run, text};

/// Arguments, standard input, standard output, a part of standard error ("" for none at all), and the exit status.
const CASES: &[(&[&str], &str, &str, &str, i32)] = &[
    (&["encode", "a b/é"], "", "a%20b%2F%C3%A9\n", "", 0),
    (&["encode", "--mode", "FORM", "--", "-a b"], "", "-a+b\n", "", 0),
    (&["encode", "--charset", "gb2312", "北京"], "", "%B1%B1%BE%A9\n", "", 0),
    (&["encode"], "a b\r\n\r\nc&d", "a%20b\r\n\r\nc%26d", "", 0),
    (&["encode", "--whole"], "a\nb\n", "a%0Ab%0A", "warning [trailing-line-break]", 0),
    (&["decode", "/c++?q=a+b%2b"], "", "/c++?q=a b+\n", "", 0),
    (&["decode", "--plus", "space", "--repeat", "a+b%2521"], "", "a b!\n", "", 0),
    (
        &["decode"],
        "ok\n100%pure\n%E9\n",
        "ok\n100%pure\n�\n",
        "some decoders keep it, and others refuse the text. (line 2)",
        0,
    ),
    (&["decode", "--strict", "100%"], "", "100%\n", "error [stray-percent]", 1),
    (&["decode", "--strict"], "%00%FF", "\0�", "error [bad-bytes]", 1),
    (&["decode", "--strict", "100%25"], "", "100%\n", "", 0),
    (&["decode", "--charset", "klingon", "a"], "", "", "expected one of UTF-8", 2),
    (&["decode", "--file", "no-such-file"], "", "", "cannot read no-such-file", 2),
    (&["inspect", "hello world"], "", "", "No link was found.", 1),
    (
        &["inspect", "HTTPS://u:hunter2@e.example/?n=%2Fa%3Fb%3D%1B&debug"],
        "",
        "href      https://u:••••••@e.example/?n=%2Fa%3Fb%3D%1B&debug\ntidied    scheme or host lower-cased\nscheme    HTTPS\nuser      u\n\
         password  (masked; --json has it)\nhost      e.example\npath      /\nquery     2 parameters\n  n = /a?b=⟨ESC⟩\n",
        "note [credential]",
        0,
    ),
    (
        &["edit", "/?a=%7e&b=1&c", "--set", "b=R&D", "--add", "d=x y", "--remove", "c"],
        "",
        "/?a=%7e&b=R%26D&d=x%20y\n",
        "",
        0,
    ),
    (&["edit", "/?a=1&sig=ab", "--set", "a=2"], "", "/?a=2&sig=ab\n", "breaks the signature", 0),
    (
        &["edit", "--fix", "--clean", "--redact"],
        "/?a=1&amp;utm_id=2&amp;token=x\r\n\r\nnote\r\n",
        "/?a=1&token=REDACTED\r\n\r\nnote\r\n",
        "line 1: Masked `token`",
        0,
    ),
    (&["edit", "--clean"], "/?utm_id=1\r/?b=2\r", "/\r/?b=2\r", "line 1: Removed", 0),
    (&["edit", "--redact", "/?a=1"], "", "/?a=1\n", "No secret was recognised", 0),
    (
        &["edit", "--redact", r#"{"u":"https://e.example/"}"#],
        "",
        "{\"u\":\"https://e.example/\"}\n",
        "No secret was recognised",
        0,
    ),
    (
        &["edit", "--sort", "see https://e.example/?sig=ab&a=1"],
        "",
        "see https://e.example/?sig=ab&a=1\n",
        "would break its signature",
        0,
    ),
    (&["edit", "/?a", "--set", "a"], "", "", "expected NAME=VALUE", 2),
    (
        &["compare", "/?q=a+b", "/?q=a%20b"],
        "",
        "Same meaning. Only spelling or order differs. That is enough to break a signature or an exact match.\n\nq: spelled differently\n  A  a[+]b\n  B  a[%20]b\n  A looks like the output of JavaScript URLSearchParams, Python quote_plus, PHP urlencode. B looks like the output of JavaScript encodeURIComponent, JavaScript encodeURI, JavaScript escape.\n",
        "",
        0,
    ),
    (
        &["compare", "/?t=1&t=2", "/?t=1&t=3"],
        "",
        "Different. In B, `t` is changed.\n\nt: changed\n  A  [2]\n  B  [3]\n",
        "",
        1,
    ),
];

#[test]
fn each_case_gives_its_output_report_and_status() {
    for &(arguments, input, stdout, stderr, status) in CASES {
        let output = run(arguments, input);
        // The breakdown is long, so only its start is pinned.
        let printed = if arguments[0] == "inspect" { &output.stdout[..stdout.len()] } else { &output.stdout };
        assert_eq!((text(printed), output.status.code()), (stdout, Some(status)), "{arguments:?}");
        let reported = text(&output.stderr);
        assert!(reported.contains(stderr) && reported.is_empty() == stderr.is_empty(), "{arguments:?}: {reported}");
    }
}

#[test]
fn json_is_one_object_a_link_in_order() {
    let links: String = (0..5000).map(|number| format!("e.example/{number}?a=5%&b=%E2%80%AE\n\n")).collect();
    let output = run(&["inspect", "--json"], links);
    assert!(!text(&output.stdout).contains('\u{202e}'));
    let objects: Vec<serde_json::Value> =
        text(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(objects.len(), 5000);
    for (number, object) in objects.iter().enumerate() {
        assert_eq!(object["href"], format!("https://e.example/{number}?a=5%&b=%E2%80%AE"));
        assert_eq!(object["findings"][0]["code"], "stray-percent");
        assert_eq!(object["findings"][0]["repair"]["link"], format!("e.example/{number}?a=5%25&b=%E2%80%AE"));
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let clean = "https://e.example/é%20x?utm_id=1\nhttps://e.example/2\n";
    let utf16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for arguments in [&["decode"][..], &["encode"], &["inspect", "--json"], &["edit", "--clean"]] {
        let expected = run(arguments, clean).stdout;
        for saved in [
            format!("\u{feff}{clean}").into_bytes(),
            clean.replace('\n', "\r\n").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            assert_eq!(text(&run(arguments, saved).stdout).replace("\r\n", "\n"), text(&expected), "{arguments:?}");
        }
    }
}

#[test]
fn a_binary_file_encodes_byte_for_byte_and_decodes_back() {
    let mut rng = fastrand::Rng::with_seed(3);
    let bytes: Vec<u8> = (0..600_000).map(|_| rng.u8(..)).collect();
    let like_utf16 = [&[0xFF, 0xFE], &bytes[..]].concat();
    for (arguments, original) in [
        (&["encode"][..], &bytes),
        (&["encode", "--whole"], &bytes),
        (&["encode", "--whole", "--charset", "bytes"], &like_utf16),
    ] {
        let encoded = run(arguments, original.clone()).stdout;
        assert!(run(&["decode"], encoded.clone()).stdout == *original, "{arguments:?}");
        assert!(
            encoded.is_ascii() && run(&["decode", "--charset", "bytes"], encoded).stdout == *original,
            "{arguments:?}"
        );
    }
}

#[test]
fn a_big_input_is_counted_whole_with_line_numbers() {
    let output = run(&["decode"], "a%20b\n".repeat(300_000) + "5%\n" + &"a%20b\n".repeat(300_000) + "6%");
    assert_eq!(output.stdout.len(), 4 * 600_000 + 5);
    assert!(text(&output.stderr).ends_with("(2 times; lines 300001, 600002)\n"), "{}", text(&output.stderr));
}

#[test]
fn a_link_past_the_limit_is_refused_and_the_rest_is_done() {
    let output =
        run(&["inspect", "--json"], format!("https://e.example/{}\nhttps://e.example/next\n", "a".repeat(20 << 20)));
    let lines: Vec<&str> = text(&output.stdout).lines().collect();
    assert!(lines.len() == 2 && lines[0].contains("link-too-long") && lines[1].contains("/next"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_list_longer_than_a_link_may_be_passes_whole_with_any_line_ending() {
    for ending in ["\r", "\r\n"] {
        let list = format!("{}{ending}", " ".repeat(1000)).repeat(9000) + "/?a=5%";
        let output = run(&["edit", "--fix"], list.clone());
        assert!(text(&output.stdout) == list + "25", "{ending:?}");
        assert!(text(&output.stderr).starts_with("line 9001: "), "{}", text(&output.stderr));
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "https://e.example/a%20b\n".repeat(200_000)).unwrap();
    for command in ["decode", "encode", "inspect", "edit --clean"] {
        let mut child = Command::new(TRIPLET)
            .args(command.split(' '))
            .arg("--file")
            .arg(file.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""), "{command}");
    }
}

#[test]
fn a_terminal_is_not_sent_escape_sequences_but_a_pipe_gets_the_exact_bytes() {
    let typed = "a%1B%5B2J%E2%80%AE%0Db";
    let script = "import pty, sys; pty.spawn(sys.argv[1:])";
    let shown = Command::new("python3").args(["-c", script, TRIPLET, "decode", typed]).output().unwrap().stdout;
    assert!(text(&shown).starts_with("a⟨ESC⟩[2J⟨RLO⟩⟨CR⟩b\r\n") && !shown.contains(&0x1B), "{}", text(&shown));
    assert_eq!(text(&run(&["decode", typed], "").stdout), "a\x1b[2J\u{202e}\rb\n");
}

#[test]
fn help_and_completions_name_the_options() {
    assert!(text(&run(&["encode", "--help"], "").stdout).contains("strict: For OAuth 1"));
    assert!(text(&run(&["completions", "bash"], "").stdout).contains("--redact"));
}

#[test]
fn every_kind_of_line_break_gives_the_same_results_and_line_numbers() {
    // The long one is streamed, and the short one gets the fuller findings.
    for times in [1, 5000] {
        let clean = "c++\na=b+c\nhttps://e.example/a b\n%2541\n".repeat(times) + "5%\n";
        for arguments in
            [&["decode"][..], &["decode", "--repeat"], &["encode", "--mode", "link"], &["encode", "--charset", "sjis"]]
        {
            let expected = run(arguments, clean.clone());
            for ending in ["\r", "\r\n"] {
                let output = run(arguments, clean.replace('\n', ending));
                assert!(
                    text(&output.stdout) == text(&expected.stdout).replace('\n', ending),
                    "{arguments:?} {ending:?}"
                );
                assert_eq!(text(&output.stderr), text(&expected.stderr), "{arguments:?} {ending:?}");
            }
        }
    }
}

#[test]
fn edit_keeps_bytes_that_are_not_utf8_and_names_utf16_without_a_bom() {
    let output = run(&["edit", "--redact"], *b"Andr\xE9 got https://e.example/?token=\xFCb f\xFCr\nM\xFCller\n");
    assert_eq!(output.stdout, b"Andr\xE9 got https://e.example/?token=REDACTED f\xFCr\nM\xFCller\n");
    let output = run(&["edit", "--redact"], "/?token=a\n".bytes().flat_map(|byte| [byte, 0]).collect::<Vec<u8>>());
    assert!(text(&output.stderr).contains("If it is UTF-16"));
}

#[test]
fn a_very_long_line_converts_as_a_short_one_does() {
    let plain = "日本語 a".repeat(60_000);
    let convert = |arguments: &[&str], input: &str| text(&run(arguments, input).stdout).to_owned();
    let shifted = convert(&["encode", "--charset", "iso-2022-jp"], &plain);
    assert!(shifted.starts_with("%1B%24BF%7C") && convert(&["decode", "--charset", "iso-2022-jp"], &shifted) == plain);
    let thrice = (0..3).fold(plain.clone(), |input, _| convert(&["encode"], &input));
    assert!(convert(&["decode", "--repeat"], &thrice) == plain);
}

#[test]
fn a_leaf_under_any_stack_of_layers_is_edited_and_all_else_stays() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/stacks.py");
    let output = std::process::Command::new("python3").args([script, crate::TRIPLET, "15", "300"]).output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stderr));
}
