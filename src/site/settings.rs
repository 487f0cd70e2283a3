//! `Leptos.toml`.

use std::io::Read;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub name: String,
    pub site_root: PathBuf,
    pub site_addr: SocketAddr,
    #[serde(default)]
    pub tracking_parameters: Vec<String>,
    #[serde(default)]
    pub secret_names: Vec<String>,
    pub footer_link: Option<FooterLink>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FooterLink {
    pub text: String,
    pub href: String,
}

impl Settings {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let mut text = String::new();
        let read = std::fs::File::open(path)
            .and_then(|file| encoding_rs_io::DecodeReaderBytes::new(file).read_to_string(&mut text));
        read.map_err(anyhow::Error::from)
            .and_then(|_| Self::parse(&text))
            .with_context(|| format!("cannot use {}", path.display()))
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let settings: Self = toml::from_str(text)?;
        ensure!(!settings.name.trim().is_empty(), "name is empty");
        let tracking = settings.tracking_parameters.iter().map(|name| ("tracking-parameters", name));
        for (key, name) in tracking.chain(settings.secret_names.iter().map(|name| ("secret-names", name))) {
            let word = name.strip_prefix('*').or(name.strip_suffix('*')).unwrap_or(name);
            ensure!(
                !word.is_empty() && !word.contains('*'),
                "{key}: expected a name, with a * at one end at most, found {name:?}"
            );
        }
        if let Some(FooterLink { href, .. }) = &settings.footer_link {
            let is_plain = ["https://", "http://", "mailto:", "/"].iter().any(|start| href.starts_with(start));
            ensure!(
                is_plain,
                "footer-link: expected an href that starts with https://, http://, mailto: or /, found {href:?}"
            );
        }
        Ok(settings)
    }
}

#[cfg(test)]
mod tests {
    use super::Settings;

    #[test]
    fn mistakes_are_refused_by_name() {
        let with =
            |line: &str| Settings::parse(&format!("name = 'A'\nsite-root = 'dist'\nsite-addr = '127.0.0.1:1'\n{line}"));
        assert_eq!(with("tracking-parameters = ['src_*']").unwrap().tracking_parameters, ["src_*"]);
        for (line, named) in [
            ("nmae = 'B'", "unknown field `nmae`"),
            ("tracking-parameters = ['*']", "found \"*\""),
            ("footer-link = { text = 'x', href = 'javascript:1' }", "found \"javascript:1\""),
        ] {
            assert!(with(line).unwrap_err().to_string().contains(named), "{line}");
        }
    }
}
