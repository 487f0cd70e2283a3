//! Measures Triplet beside its baselines, and prints Markdown tables. `scripts/bench` builds what it needs and runs it.

mod command_line;
mod page;
mod samples;
mod table;

/// A table that is printed as its rows come.
fn table(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let all = [
        "load",
        "keystroke",
        "paste",
        "file",
        "actions",
        "table",
        "wasm",
        "stream",
        "inspect",
        "get",
        "release",
        "features",
        "growth",
        "hostile",
    ]
    .map(str::to_owned);
    for part in if chosen.is_empty() { &all[..] } else { &chosen } {
        match part.as_str() {
            "load" => page::load().await?,
            "keystroke" => page::keystroke().await?,
            "paste" => page::paste().await?,
            "file" => page::file().await?,
            "actions" => page::actions().await?,
            "wasm" => page::codec().await?,
            "stream" => command_line::stream()?,
            "inspect" => command_line::inspect()?,
            "table" => table::page().await?,
            "get" => table::get()?,
            "release" => command_line::release()?,
            "features" => command_line::features()?,
            "growth" => command_line::growth()?,
            "hostile" => command_line::hostile()?,
            _ => anyhow::bail!("unknown part {part}: expected some of {}", all.join(", ")),
        }
    }
    Ok(())
}
