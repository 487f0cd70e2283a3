//! How a document arrives and leaves: slow pipes, growing logs, encodings, binary files, doubt and size.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use triplet_core::limits::LINK_BYTES;
use triplet_core::text::Bom;

use crate::{TRIPLET, run, text};

const LINK: &str = "https://a.example/é?q=a+b%2Cc&utm_id=1";
/// In these, `LINK` stands for the link.
const LOG_LINE: &str = "192.0.2.1 - - [02/Jan/2027:10:00:00 +0100] \"GET /?a=1 HTTP/1.1\" 200 5 \"LINK\" \"curl\"\n";
const GROWING: [&str; 5] = ["LINK\n", LOG_LINE, "{\"url\":\"LINK\"}\n", "at=info url=LINK\n", "Moved to LINK today\n"];
const WHOLE: [&str; 6] = [
    "\u{feff}id;url\r\n1;LINK\r\n2;\"a\r\nLINK\"\r\n",
    "LINK,1\nLINK,2\n",
    "\"LINK\"\n",
    "[\r\n {\"value\": \"LINK\", \"name\": \"next\"}\r\n]",
    "<p><a href='LINK'>One</a><!-- LINK --></p>",
    "To: a@a.example\r\nFrom: b@a.example\r\n\r\nSee LINK\r\n",
];
const COMMANDS: [&[&str]; 3] = [&["edit", "--clean"], &["inspect", "--json"], &["decode"]];

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(TRIPLET);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_slow_pipe_gives_what_a_fast_one_gives() {
    let mut rng = fastrand::Rng::with_seed(1);
    for document in GROWING.map(|line| line.repeat(2)).into_iter().chain(WHOLE.map(str::to_owned)) {
        let document = document.replace("LINK", LINK);
        for arguments in COMMANDS {
            let mut child = start(arguments);
            let mut stdin = child.stdin.take().unwrap();
            for chunk in document.as_bytes().chunks(rng.usize(1..8)) {
                stdin.write_all(chunk).unwrap();
                std::thread::sleep(Duration::from_millis(1));
            }
            drop(stdin);
            assert_eq!(child.wait_with_output().unwrap(), run(arguments, document.clone()), "{arguments:?} {document}");
        }
    }
}

#[test]
fn each_line_of_a_growing_log_comes_out_before_the_next_goes_in() {
    const PATIENCE: Duration = Duration::from_secs(20);
    for line in GROWING.map(|line| line.replace("LINK", LINK)) {
        for arguments in COMMANDS.into_iter().chain([&["edit", "--redact"][..]]) {
            let mut child = start(arguments);
            let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
            let (send, results) = mpsc::channel();
            std::thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| send.send(line.unwrap())));
            let result_lines = text(&run(arguments, line.clone()).stdout).lines().count();
            for _ in 0..2 {
                stdin.write_all(line.as_bytes()).unwrap();
                for _ in 0..result_lines {
                    assert!(results.recv_timeout(PATIENCE).is_ok(), "{arguments:?} holds back {line}");
                }
            }
            drop(stdin);
            child.wait().unwrap();
        }
    }
}

#[test]
fn a_table_keeps_its_bom_encoding_and_line_ends() {
    for bom in [Bom::None, Bom::Utf8, Bom::Utf16Le, Bom::Utf16Be] {
        for ending in ["\n", "\r\n", "\r"] {
            let saved = |link: &str| {
                let table = format!("note\turl{ending}😀\t{link}{ending}{ending}x\t{link}");
                [bom.bytes(), &bom.encode(table.as_bytes())].concat()
            };
            let cleaned = run(&["edit", "--clean"], saved(LINK)).stdout;
            assert_eq!(cleaned, saved(&LINK.replace("&utm_id=1", "")), "{bom:?} {ending:?}");
        }
    }
}

#[test]
fn a_compressed_or_binary_file_is_named_and_not_changed() {
    let zip = "b = io.BytesIO(); z = zipfile.ZipFile(b, 'w'); z.writestr('a', data); z.close(); data = b.getvalue()";
    for (writer, name) in [
        ("data = gzip.compress(data, mtime=0)", "gzip"),
        ("data = bz2.compress(data)", "bzip2"),
        ("data = lzma.compress(data)", "xz"),
        (zip, "zip"),
        ("data = plistlib.dumps([1, 2, data], fmt=plistlib.FMT_BINARY)", "binary"),
    ] {
        let script = format!(
            "import bz2, gzip, io, lzma, plistlib, sys, zipfile; data = b'https://a.example/?utm_id=1'; {writer}; \
             sys.stdout.buffer.write(data)"
        );
        let file = Command::new("python3").args(["-c", &script]).output().unwrap().stdout;
        for arguments in [&["edit", "--clean"][..], &["inspect"]] {
            let output = run(arguments, file.clone());
            assert!(text(&output.stderr).contains(name), "{name}: {}", text(&output.stderr));
            assert_eq!((output.stdout.len(), output.status.code()), (0, Some(2)), "{name}");
        }
        assert!(text(&run(&["decode"], file).stderr).contains(name), "{name}");
    }
}

#[test]
fn each_kind_that_a_doubt_names_settles_it() {
    for document in [
        "LINK more\n",
        "LINK,1\nLINK,2\n",
        "Go to\nthis page:\nLINK more\n",
        "open(\"LINK more\")\n",
        "id,url\n1,LINK more\n",
        "id,url\n1,\"See\nLINK more\"\n",
        "url,n\nLINK,1\nLINK,2,3\n",
        "n,url\n1,LINK\n2,LINK,3\n",
        "{\"url\":\"LINK more\"}",
        "{\"text\":\"See\\nLINK more\"}",
        "at=info url=\"LINK more\"\n",
        "<p>LINK more</p>",
        "<p title=\"LINK more\">",
        "To: a@a.example\nFrom: b@a.example\n\nLINK more\n",
    ] {
        let document = document.replace("LINK", LINK);
        let declined = run(&["edit", "--clean"], document.clone());
        let kinds: Vec<&str> =
            text(&declined.stderr).split("--as ").skip(1).flat_map(|rest| rest.split('.').next()).collect();
        assert!(declined.status.code() == Some(2) && !kinds.is_empty(), "{document}");
        for kind in kinds {
            let settled = run(&["edit", "--clean", "--as", kind], document.clone());
            assert!(settled.status.success() && !text(&settled.stdout).contains("utm_id"), "{document} as {kind}");
        }
    }
}

#[test]
fn whole_keeps_the_rest_when_line_breaks_fall_at_the_limit() {
    let start = "https://a.example/?q=";
    for (len, kind) in [(LINK_BYTES, "link"), (LINK_BYTES, ""), (LINK_BYTES - 1, ""), (LINK_BYTES + 1, "")] {
        let input = [start, &"a".repeat(len - start.len()), "\r\n\r\n\nthe-rest\n"].concat();
        let mut arguments = vec!["edit", "--whole"];
        if !kind.is_empty() {
            arguments.extend(["--as", kind]);
        }
        arguments.push("--remove=none");
        assert!(run(&arguments, input.clone()).stdout == input.as_bytes(), "{len} {kind}");
    }
}

#[test]
fn a_line_longer_than_a_link_may_be_has_all_its_links_changed() {
    let document = |link: &str| {
        let record = format!("{{\"url\":\"{link}\",\"note\":\"{}\"}},", "x".repeat(LINK_BYTES / 100));
        format!("[{}0]", record.repeat(110))
    };
    let output = run(&["edit", "--clean"], document(LINK));
    assert!(output.status.success() && text(&output.stdout) == document(&LINK.replace("&utm_id=1", "")));
}
