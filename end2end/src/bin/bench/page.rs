//! The page in Chromium, beside two text areas around `decodeURIComponent`.

use std::time::Duration;

use serde_json::json;
use triplet_end2end::{Server, Setup, Tab, Window, built, checkout};

use crate::samples::{self, KINDS, Kind};
use crate::{median, table};

pub const SETUP: Setup =
    Setup { firefox: false, dark: false, width: 1280, script: include_str!("../../../bench/probes.js") };

/// The addresses of the bare page and of Triplet, and the servers behind them.
pub async fn pages() -> anyhow::Result<([String; 2], [Server; 2])> {
    let servers =
        [Server::start(&checkout().join("end2end/bench")).await?, Server::start(&built("TRIPLET_SITE")).await?];
    Ok(([format!("{}bare.html", servers[0].url), servers[1].url.clone()], servers))
}

pub async fn open_and_settle(tab: &Tab, url: &str) {
    tab.open(url).await;
    tab.run("input.focus()").await;
    tokio::time::sleep(Duration::from_millis(700)).await;
}

pub async fn load() -> anyhow::Result<()> {
    let (urls, _servers) = pages().await?;
    let mut times = [const { Vec::new() }; 4];
    for _ in 0..7 {
        for (page, url) in urls.iter().enumerate() {
            let tab = Tab::launch(SETUP).await?;
            let session = tab.context.new_cdp_session(&tab.page).await?;
            session.send("Network.enable", None).await?;
            let slow =
                json!({ "offline": false, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000 });
            session.send("Network.emulateNetworkConditions", Some(slow)).await?;
            // The browser is still starting, which is no part of a page's load.
            tokio::time::sleep(Duration::from_secs(1)).await;
            tab.start_loading(&format!("{url}?load")).await;
            let stages: [f64; 3] = tab.get("probes.load").await;
            let stages = if page == 0 { &stages[..1] } else { &stages };
            times[page..].iter_mut().zip(stages).for_each(|(times, &time)| times.push(time));
            tab.take_faults();
            tab.close().await;
        }
    }
    let [bare, result, parts, findings] = times.map(median);
    table("Cold load at 1.6 Mbit/s and 150 ms", &["Until", "Bare page", "Triplet", "Times the bare page"]);
    for (what, ours) in [
        ("the first result", result),
        ("the controls, and a link's parts and parameters", parts),
        ("its findings and layers", findings),
    ] {
        println!("| {what} | {bare:.0} ms | {ours:.0} ms | {:.2} |", ours / bare);
    }
    Ok(())
}

pub async fn keystroke() -> anyhow::Result<()> {
    let (urls, _servers) = pages().await?;
    let rng = &mut fastrand::Rng::new();
    let pairs: Vec<String> =
        (0..30).map(|nth| format!("p{nth}={}", [(); 7].map(|()| samples::word(rng)).join("%20"))).collect();
    let link = format!("https://example.com/search?{}", pairs.join("&"));
    let tab = Tab::launch(SETUP).await?;
    let mut medians = Vec::new();
    for url in &urls {
        open_and_settle(&tab, url).await;
        tab.fill(&link).await;
        let mut times = Vec::new();
        for key in ('a'..='z').cycle().take(61) {
            tokio::time::sleep(Duration::from_millis(rng.u64(60..120))).await;
            tab.run(&format!("window.timing = probes.keystroke('{key}')")).await;
            tab.press(&key.to_string()).await;
            times.push(tab.get::<[f64; 2]>("timing").await);
        }
        medians.push([0, 1].map(|what| median(times.iter().map(|both| both[what]).collect())));
    }
    table(
        "Keystroke to paint, in a 2 KB link of 30 parameters",
        &["Until", "Bare page", "Triplet", "Times the bare page"],
    );
    for (what, name) in ["the result", "the breakdown"].into_iter().enumerate() {
        let (bare, ours) = (medians[0][what], medians[1][what]);
        println!("| {name} | {bare:.1} ms | {ours:.1} ms | {:.1} |", ours / bare);
    }
    tab.close().await;
    Ok(())
}

pub async fn paste() -> anyhow::Result<()> {
    let (urls, _servers) = pages().await?;
    let tab = Tab::launch(SETUP).await?;
    table("Paste to paint", &["Text", "Size", "Bare page", "Triplet", "Times the bare page"]);
    for (size, label, runs) in
        [(2_000, "2 KB", 9), (100_000, "100 KB", 5), (1_000_000, "1 MB", 3), (10_000_000, "10 MB", 1)]
    {
        // The bare page throws on a fault, and shows nothing.
        for (kind, name) in KINDS.into_iter().filter(|&(kind, _)| kind != Kind::FaultyLog) {
            let text = format!("first%20line\n{}", samples::text(kind, true, size));
            let mut medians = Vec::new();
            for url in &urls {
                let mut times = Vec::new();
                for _ in 0..runs {
                    open_and_settle(&tab, url).await;
                    tab.page
                        .evaluate::<_, bool>(
                            "(text) => navigator.clipboard.writeText(text).then(() => true)",
                            Some(&text),
                        )
                        .await?;
                    tab.run("window.timing = probes.paste('first line')").await;
                    tab.press("Control+v").await;
                    times.push(tab.get("timing").await);
                }
                medians.push(median(times));
            }
            println!(
                "| {name} | {label} | {:.0} ms | {:.0} ms | {:.3} |",
                medians[0],
                medians[1],
                medians[1] / medians[0]
            );
        }
    }
    tab.take_faults();
    tab.close().await;
    Ok(())
}

pub async fn file() -> anyhow::Result<()> {
    let ([_, url], _servers) = pages().await?;
    let tab = Tab::launch(SETUP).await?;
    let file = tempfile::NamedTempFile::new()?;
    table("Opening a file in the page", &["File", "Until all is done", "Longest pause of the main thread"]);
    let repeated = |text: String, megabytes: usize| text.repeat(megabytes);
    let log = || samples::text(Kind::FaultyLog, true, 1_000_000);
    let files: [(&str, &dyn Fn() -> String); 10] = [
        ("100 MB log with faults", &|| repeated(log(), 100)),
        ("1 GB log with faults", &|| repeated(log(), 1070)),
        ("100 MB of CJK in one line", &|| repeated(samples::text(Kind::Cjk, true, 1_000_000).replace('\n', ""), 100)),
        ("a link of a million parameters", &|| format!("https://example.com/?{}", "ab=cd&".repeat(1_000_000))),
        ("a link of a million `%`", &|| format!("https://example.com/?q={}", "%".repeat(1_000_000))),
        ("a link of `%25` nested 20,000 deep", &|| format!("https://example.com/?q=%{}41", "25".repeat(20_000))),
        ("a link with a deflate bomb of 1 GB", &samples::deflate_bomb),
        ("a link with a Punycode label of 5 MB", &|| format!("https://xn--{}/", "a9".repeat(2_500_000))),
        ("links nested 500,000 deep", &|| "https://a.b/?u=".repeat(500_000)),
        ("a link of JSON 100,000 deep", &|| {
            format!("https://example.com/?q={}{}", "[".repeat(100_000), "]".repeat(100_000))
        }),
    ];
    for (name, text) in files {
        std::fs::write(&file, text())?;
        open_and_settle(&tab, &url).await;
        let is_done = "document.querySelector('.output .card-foot .muted') && !document.querySelector('.stale') && breakdown.querySelector('.card')";
        tab.run(&format!("window.timing = probes.longestTask(() => {is_done} || document.querySelector('.output').textContent.includes('Start again'))")).await;
        tab.open_file(file.path()).await;
        let [longest, total]: [f64; 2] = tab.get("timing").await;
        tab.until("document.querySelector('.output .card-foot .muted')").await;
        println!("| {name} | {total:.0} ms | {longest:.0} ms |");
    }
    tab.close().await;
    Ok(())
}

pub async fn codec() -> anyhow::Result<()> {
    let server = Server::start(&built("TRIPLET_CODEC")).await?;
    let tab = Tab::launch(SETUP).await?;
    tab.open(&format!("{}bare.html", server.url)).await;
    tab.run("window.codec = await import('./codec.js'); await codec.default()").await;
    table("The codec in WASM, on 4 MB", &["Text", "Direction", "The browser's function", "Triplet", "Times as fast"]);
    for encode in [true, false] {
        for (kind, name) in KINDS.into_iter().filter(|&(kind, _)| encode || kind != Kind::FaultyLog) {
            let function = if encode { "encodeURIComponent" } else { "decodeURIComponent" };
            let script = format!(
                "(text) => {{
                const sample = new codec.Sample(new TextEncoder().encode(text));
                return [probes.time(() => {function}(text)), probes.time(() => sample.convert({encode}))];
            }}"
            );
            let [theirs, ours]: [f64; 2] =
                tab.page.evaluate(&script, Some(&samples::text(kind, !encode, 4_000_000))).await?;
            println!("| {name} | {} | {theirs:.1} ms | {ours:.1} ms | {:.1} |", &function[..6], theirs / ours);
        }
    }
    tab.close().await;
    Ok(())
}

pub async fn actions() -> anyhow::Result<()> {
    let ([_, url], _servers) = pages().await?;
    let tab = Tab::launch(SETUP).await?;
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, samples::text(Kind::Log, true, 10_000_000).replace("lang=", "token="))?;
    table(
        "Changing every line of a 10 MB log",
        &["Action", "The command line", "The page", "Longest pause of the page"],
    );
    for (action, label) in [("Clean", "Remove trackers"), ("Redact", "Redact secrets")] {
        let option = format!("--{}", action.to_lowercase());
        let command = crate::command_line::measure(&["triplet", "edit", &option, "--file", "FILE"], file.path(), 5)?;
        open_and_settle(&tab, &url).await;
        tab.open_file(file.path()).await;
        tab.shows(".output .card-foot", "decoded").await;
        tab.until("links.querySelector('tr') && !links.querySelector('progress')").await;
        tab.click("Change all").await;
        tab.run("window.timing = probes.longestTask(() => document.querySelector('.notice, .secret'))").await;
        tab.click(label).await;
        let [longest, total]: [f64; 2] = tab.get("timing").await;
        tab.shows(".notice, #secrets .card", if action == "Clean" { "Removed" } else { "token" }).await;
        println!("| {action} | {:.0} ms | {total:.0} ms | {longest:.0} ms |", command.milliseconds);
    }
    tab.close().await;
    Ok(())
}
