//! What lets the site be installed and work offline: the manifest, the icon and the service worker.

use serde_json::json;

use super::files::{Files, integrity, short_hash};
use super::{Settings, read, read_text};

/// The service worker keeps every file that is in `files` by now.
pub fn add(files: &mut Files, settings: &Settings) -> anyhow::Result<()> {
    let icons = json!([
        { "src": files.add_hashed("icon.svg", read("public/icon.svg")?), "sizes": "any", "type": "image/svg+xml" },
    ]);
    let mut manifest: serde_json::Value = serde_json::from_str(&read_text("public/manifest.json")?)?;
    (manifest["name"], manifest["icons"]) = (json!(settings.name), icons);
    files.add("manifest.json", manifest.to_string());

    let address = |path: &str| format!("./{}", path.trim_end_matches("index.html"));
    let kept = json!(files.0.iter().map(|(path, content)| (address(path), integrity(content))).collect::<Vec<_>>());
    let version = short_hash(kept.to_string().as_bytes());
    files
        .add("sw.js", format!("const version = \"{version}\";\nconst files = {kept};\n{}", read_text("public/sw.js")?));
    Ok(())
}
