//! Pre-renders the site to plain files, and serves them. `scripts/build` and `scripts/start` run it.

#[cfg(not(target_arch = "wasm32"))]
mod site;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["build", settings, modules] => site::build(&site::Settings::read(settings.as_ref())?, modules.as_ref()),
        ["serve", settings] => site::serve(&site::Settings::read(settings.as_ref())?),
        ["root", settings] => {
            site::Settings::read(settings.as_ref()).map(|settings| println!("{}", settings.site_root.display()))
        }
        _ => anyhow::bail!("usage: triplet-site build SETTINGS MODULES | serve SETTINGS | root SETTINGS"),
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {}
