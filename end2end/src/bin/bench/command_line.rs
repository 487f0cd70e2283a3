//! The command line, beside PHP and Node, and by itself on growing and hostile inputs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::ensure;
use triplet_end2end::{built, checkout};

use crate::samples::{self, KINDS, Kind};
use crate::{median, table};

pub struct Cost {
    pub milliseconds: f64,
    pub megabytes: f64,
    pub status: i32,
}

/// The median time and the peak memory of a command whose output is thrown away. `FILE` in it stands for `file`.
pub fn measure(command: &[&str], file: &Path, runs: usize) -> anyhow::Result<Cost> {
    let report = tempfile::NamedTempFile::new()?;
    let triplet = built("TRIPLET_COMMAND");
    let arguments = command.iter().map(|&word| match word {
        "FILE" => file.as_os_str(),
        "triplet" => triplet.as_os_str(),
        _ => word.as_ref(),
    });
    let mut timed = Command::new("time");
    timed
        .args(["--quiet", "--format=%M", "--output"])
        .arg(report.path())
        .args(arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let (mut times, mut status) = (Vec::new(), 0);
    for _ in 0..runs {
        let started = Instant::now();
        status = timed.status()?.code().unwrap_or(-1);
        times.push(started.elapsed().as_secs_f64() * 1000.0);
    }
    ensure!((0..=2).contains(&status), "{:.200} ended with {status}", command.join(" "));
    Ok(Cost {
        milliseconds: median(times),
        megabytes: std::fs::read_to_string(report)?.trim().parse::<f64>()? / 1024.0,
        status,
    })
}

/// PHP at its fastest: it reads blocks that stay in the cache. It does not even mend an escape that a block cuts.
fn php_stream(direction: &str) -> String {
    format!(
        "$file = fopen($argv[1], 'rb'); stream_set_read_buffer($file, 0); while (!feof($file)) echo rawurl{direction}(fread($file, 65536));"
    )
}

pub fn stream() -> anyhow::Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    table("The command line, on 100 MB", &["Text", "Direction", "PHP", "Triplet", "Times as fast", "Triplet's memory"]);
    for direction in ["decode", "encode"] {
        let generated = KINDS.map(|(kind, name)| (name, samples::text(kind, direction == "decode", 5_000_000)));
        let real_log = samples::real("access.log")?.map(|log| ("real log", log));
        let real_links = samples::real("links.txt")?.map(|links| ("real links", links));
        for (name, text) in generated.into_iter().chain(real_log).chain(real_links) {
            std::fs::write(&file, samples::repeated(&text, 100_000_000))?;
            let theirs = measure(&["php", "-r", &php_stream(direction), "FILE"], file.path(), 7)?;
            let ours = measure(&["triplet", direction, "--file", "FILE"], file.path(), 7)?;
            ensure!(theirs.status == 0 && ours.status == 0, "a run failed");
            println!("| {name} | {direction} | {} | {:.0} MB |", side_by_side(&theirs, &ours), ours.megabytes);
        }
    }
    Ok(())
}

/// Three cells: the baseline's time, Triplet's, and how many times as fast that is.
fn side_by_side(theirs: &Cost, ours: &Cost) -> String {
    let (theirs, ours) = (theirs.milliseconds, ours.milliseconds);
    format!("{theirs:.0} ms | {ours:.0} ms | {:.1}", theirs / ours)
}

pub fn inspect() -> anyhow::Result<()> {
    const LINKS: usize = 100_000;
    let file = tempfile::NamedTempFile::new()?;
    let everyday = std::fs::read_to_string(checkout().join("crates/core/tests/data/everyday-links.txt"))?;
    let repeated = |list: &str| {
        let links = list.lines().filter(|line| line.starts_with("http")).filter_map(|line| line.split('\t').next());
        links.cycle().take(LINKS).collect::<Vec<_>>().join("\n")
    };
    let generated = samples::text(Kind::Links, true, 12_000_000);
    let mut lists = vec![("generated", repeated(&generated)), ("everyday", repeated(&everyday))];
    if let Some(real) = samples::real("links.txt")? {
        lists.extend([("real, repeated", repeated(&real)), ("real", real)]);
    }
    let script = checkout().join("end2end/bench/inspect.js");
    table("`inspect --json`", &["Links", "How many", "Node", "Triplet", "Times as fast"]);
    for (name, list) in lists {
        std::fs::write(&file, &list)?;
        let theirs = measure(&["node", &script.to_string_lossy(), "FILE"], file.path(), 5)?;
        let ours = measure(INSPECT, file.path(), 5)?;
        ensure!(theirs.status == 0 && ours.status == 0, "a run failed");
        println!("| {name} | {} | {} |", list.lines().count(), side_by_side(&theirs, &ours));
    }
    Ok(())
}

/// What was slowest in the release whose command `TRIPLET_RELEASE` names.
pub fn release() -> anyhow::Result<()> {
    let Ok(release) = std::env::var("TRIPLET_RELEASE") else {
        eprintln!("TRIPLET_RELEASE names no earlier release's command, so that part is left out.");
        return Ok(());
    };
    let file = tempfile::NamedTempFile::new()?;
    let links = samples::text(Kind::Links, true, 1_000_000);
    let mut jobs = vec![
        ("generated log", "edit --redact", samples::text(Kind::Log, true, 20_000_000)),
        ("tab-separated links", "inspect --json", samples::tab_separated(&links)),
        ("tab-separated links", "edit --fix", samples::tab_separated(&links)),
        ("blank lines", "edit --fix", "\n".repeat(1_000_000) + &links[..=links.find('\n').unwrap_or_default()]),
        ("links with faults", "inspect --json", samples::with_faults(&links)),
        ("links with faults", "edit --fix", samples::with_faults(&links)),
        ("links in legacy charsets", "inspect --json", samples::with_legacy_words(&links)),
        ("links in legacy charsets", "edit --fix", samples::with_legacy_words(&links)),
    ];
    if let Some(log) = samples::real("access.log")? {
        jobs.insert(0, ("real log", "edit --redact", samples::repeated(&log, 20_000_000)));
    }
    table("Beside an earlier release", &["Input", "Size", "Command", "The release", "Triplet", "Times as fast"]);
    for (name, job, text) in jobs {
        std::fs::write(&file, &text)?;
        let theirs = measure(&on_file(&release, job), file.path(), 3)?;
        let ours = measure(&on_file("triplet", job), file.path(), 3)?;
        println!("| {name} | {:.0} MB | `{job}` | {} |", text.len() as f64 / 1e6, side_by_side(&theirs, &ours));
    }
    Ok(())
}

/// The command that makes `program` do `job` to the file.
fn on_file<'a>(program: &'a str, job: &'a str) -> Vec<&'a str> {
    [program].into_iter().chain(job.split(' ')).chain(["--file", "FILE"]).collect()
}

/// Each feature that has no baseline, on one link and on many.
pub fn features() -> anyhow::Result<()> {
    const ON_LISTS: [&str; 9] = [
        "inspect",
        "edit --fix",
        "edit --clean",
        "edit --unwrap",
        "edit --normalise --sort",
        "edit --in next --set page=2",
        "get object",
        "get findings",
        "get link --unique",
    ];
    const ON_DOCUMENTS: [&str; 3] = ["get link", "edit --clean", "edit --redact"];
    let links = samples::wrapped(&samples::text(Kind::Links, true, 5_000_000));
    let first = links.lines().next().unwrap_or_default();
    let file = tempfile::NamedTempFile::new()?;
    let row = |name: &str, job: &str, small: &str, large: &str| {
        std::fs::write(&file, small)?;
        let small = measure(&on_file("triplet", job), file.path(), 11)?.milliseconds;
        std::fs::write(&file, large)?;
        let Cost { milliseconds, megabytes, .. } = measure(&on_file("triplet", job), file.path(), 3)?;
        let speed = large.len() as f64 / 1e3 / milliseconds;
        println!("| {name} | `{job}` | {small:.1} ms | {speed:.0} MB/s | {megabytes:.0} MB |");
        anyhow::Ok(())
    };
    table("Other features", &["Document", "Command", "One link", "Many", "Memory for many"]);
    for job in ON_LISTS {
        row("list", job, first, &links)?;
    }
    let real_har = samples::real("chrome-indented.har")?;
    for job in ON_DOCUMENTS {
        for (name, write) in samples::DOCUMENTS {
            row(name, job, &write(first), &write(&links))?;
        }
        if let Some(har) = &real_har {
            row("real HAR", job, &samples::har(first), &samples::with_entries_repeated(har, 30)?)?;
        }
    }
    Ok(())
}

fn link_of(count: usize, pair: impl Fn(usize) -> String) -> String {
    format!("https://example.com/?{}", (0..count).map(pair).collect::<Vec<_>>().join("&"))
}

/// An input, at so many times its smallest size.
type Sample<'a> = &'a dyn Fn(usize) -> String;

const INSPECT: &[&str] = &["triplet", "inspect", "--json", "--file", "FILE"];

pub fn growth() -> anyhow::Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    let nested = |nth| format!("n{nth}=%2Fa%3Ftoken%3D{nth}%26j%3D%257B%2522a%2522%253A1%257D");
    let features: [(&str, &[&str], Sample); 7] = [
        ("parameters", INSPECT, &|times| link_of(9000 * times, |nth| format!("name{nth}=value%20{nth}"))),
        ("findings", INSPECT, &|times| {
            link_of(9000 * times, |nth| format!("n{nth}=5%{}", ["", "2520", "u00e9", "C3%83%C2%A9"][nth % 4]))
        }),
        ("layers", INSPECT, &|times| link_of(2000 * times, nested)),
        ("edits", &["triplet", "edit", "--fix", "--clean", "--redact", "--sort", "--file", "FILE"], &|times| {
            link_of(2000 * times, nested)
        }),
        ("repeat", &["triplet", "decode", "--repeat", "--file", "FILE"], &|times| {
            "a%25252520b%2541\n".repeat(100_000 * times)
        }),
        ("one long line", &["triplet", "decode", "--file", "FILE"], &|times| {
            format!("/?q={}", "%E6%97%A5+a".repeat(1_000_000 * times))
        }),
        ("compare", &[], &|times| link_of(1000 * times, |nth| format!("n{}={nth}", nth % 50))),
    ];
    table("Ten times the input", &["Feature", "Time", "Times", "Memory", "Times"]);
    for (name, command, text) in features {
        let cost = |times| {
            let text = text(times);
            std::fs::write(&file, &text)?;
            // Its two links are arguments, which the system limits to 128 KB each.
            let compare = ["triplet", "compare", "--json", &text, &text.replace("7&", "x&")];
            measure(if command.is_empty() { &compare } else { command }, file.path(), 5)
        };
        let (small, large) = (cost(1)?, cost(10)?);
        let [time, memory] = [(small.milliseconds, large.milliseconds, "ms"), (small.megabytes, large.megabytes, "MB")]
            .map(|(small, large, unit)| format!("{small:.0} to {large:.0} {unit} | {:.1}", large / small));
        println!("| {name} | {time} | {memory} |");
    }
    Ok(())
}

pub fn hostile() -> anyhow::Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    let value = |value: &str| format!("https://example.com/?q={value}");
    let inputs = [
        ("a million parameters", link_of(1_000_000, |_| "ab=cd".to_owned())),
        ("a million `%`", value(&"%".repeat(1_000_000))),
        ("`%25` nested 10,000 deep", value(&format!("%{}41", "25".repeat(10_000)))),
        ("a deflate bomb of 1 GB", samples::deflate_bomb()),
        ("JSON 100,000 deep", value(&("[".repeat(100_000) + &"]".repeat(100_000)))),
        ("a Punycode label of 5 MB", format!("https://xn--{}/", "a9".repeat(2_500_000))),
        ("a Unicode label of 6 MB", format!("https://{}/", ('一'..='龥').cycle().take(2_000_000).collect::<String>())),
        (
            "8 MB of `%`, then of controls",
            value(&"%".repeat(8_000_000)) + "\n" + &value(&("\u{1}".repeat(8_000_000) + "a")),
        ),
        ("8 MB of JSON escapes", "https:".to_owned() + &"\\/".repeat(4_000_000)),
        ("249,000 shell escapes in 8 MB", value(&("a".repeat(30) + "\\&").repeat(249_000))),
        ("repairs in a link of 8 MB", value(&"5%&b=x%2520y&mail=a+b@c.example&c=1;d=2&e=%u00e9&".repeat(160_000))),
        ("links nested 500,000 deep", "https://a.b/?u=".repeat(500_000)),
        ("one line of 100 MB", value(&"a%20b".repeat(20_000_000))),
    ];
    let commands: [&[&str]; 5] = [
        &["decode", "--repeat"],
        &["encode", "--mode", "link"],
        &["inspect", "--json"],
        &["inspect"],
        &["edit", "--fix", "--clean", "--redact"],
    ];
    table(
        "Hostile inputs under a cap of 512 MB and 5 seconds: the worst of `decode`, `encode`, `inspect` and `edit`",
        &["Input", "Time", "Memory", "Outcome"],
    );
    for (name, text) in inputs {
        std::fs::write(&file, text)?;
        let run = |command: &&[&str]| {
            measure(
                &[&["timeout", "5", "prlimit", "--as=536870912", "triplet"], *command, &["--file", "FILE"]].concat(),
                file.path(),
                1,
            )
        };
        let costs: Vec<Cost> = commands.iter().map(run).collect::<Result<_, _>>()?;
        let worst = |of: fn(&Cost) -> f64| costs.iter().map(of).fold(0.0, f64::max);
        let outcome = if costs.iter().any(|cost| cost.status == 2) { "refused as a link" } else { "answered" };
        println!(
            "| {name} | {:.0} ms | {:.0} MB | {outcome} |",
            worst(|cost| cost.milliseconds),
            worst(|cost| cost.megabytes)
        );
    }
    Ok(())
}
