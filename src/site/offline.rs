//! What lets the site be installed and work offline: the manifest, the icons and the service worker.

use serde_json::json;

use super::files::{Files, integrity, short_hash};
use super::{Settings, minified, read, read_text};

/// Phones take no SVG for their home screens.
const PNG_ICON_SIDES: [usize; 2] = [192, 512];

/// The service worker keeps every file that is in `files` by now.
pub fn add(files: &mut Files, settings: &Settings) -> anyhow::Result<()> {
    let vector = files.add_hashed("icon.svg", read("public/icon.svg")?);
    let mut icons = vec![json!({ "src": vector, "sizes": "any", "type": "image/svg+xml" })];
    for side in PNG_ICON_SIDES {
        let name = format!("icon-{side}.png");
        files.add(&name, read(format!("public/{name}"))?);
        icons.push(json!({ "src": name, "sizes": format!("{side}x{side}"), "type": "image/png" }));
    }
    let mut manifest: serde_json::Value = serde_json::from_str(&read_text("public/manifest.json")?)?;
    (manifest["name"], manifest["icons"]) = (json!(settings.name), json!(icons));
    files.add("manifest.json", manifest.to_string());

    let address = |path: &str| format!("./{}", path.trim_end_matches("index.html"));
    let kept = json!(files.0.iter().map(|(path, content)| (address(path), integrity(content))).collect::<Vec<_>>());
    let version = short_hash(kept.to_string().as_bytes());
    let script = minified(&read_text("public/sw.js")?)?;
    files.add("sw.js", format!("const version = \"{version}\";\nconst files = {kept};\n{script}"));
    Ok(())
}
