//! The site's files: named by their content where they may be cached for ever, and compressed ahead of time.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use brotli::enc::backward_references::{BrotliEncoderMode, BrotliEncoderParams};
use sha2::{Digest, Sha256};

#[derive(Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

pub struct Size {
    pub path: String,
    pub plain: usize,
    pub brotli: usize,
}

pub fn short_hash(content: &[u8]) -> String {
    triplet_core::text::hex(&Sha256::digest(content)[..5])
}

/// As a Content-Security-Policy and an `integrity` check take it.
pub fn integrity(content: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(content)))
}

pub fn gzip(content: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(content)?;
    encoder.finish()
}

fn brotli(mut content: &[u8], quality: i32, mode: BrotliEncoderMode) -> std::io::Result<Vec<u8>> {
    let mut compressed = Vec::new();
    brotli::BrotliCompress(
        &mut content,
        &mut compressed,
        &BrotliEncoderParams { quality, mode, ..Default::default() },
    )?;
    Ok(compressed)
}

impl Files {
    pub fn add(&mut self, path: &str, content: impl Into<Vec<u8>>) {
        self.0.insert(path.trim_start_matches('/').to_owned(), content.into());
    }

    /// Returns the path that it was given.
    pub fn add_hashed(&mut self, name: &str, content: impl Into<Vec<u8>>) -> String {
        let content = content.into();
        let path = format!("assets/{}", name.replacen('.', &format!("-{}.", short_hash(&content)), 1));
        self.add(&path, content);
        path
    }

    /// Replaces `root`.
    pub fn write(&self, root: &Path) -> anyhow::Result<Vec<Size>> {
        if root.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            ensure!(
                root.join("triplet.html").exists() || root.join("assets").exists() && root.join("sw.js").exists(),
                "{} holds something else than a built site, so it is not replaced",
                root.display()
            );
            std::fs::remove_dir_all(root)?;
        }
        std::thread::scope(|scope| {
            let write = |(path, content): (&String, &Vec<u8>)| {
                let brotli =
                    write_compressed(&root.join(path), content).with_context(|| format!("cannot write {path}"))?;
                Ok(Size { path: path.clone(), plain: content.len(), brotli })
            };
            let writers: Vec<_> = self.0.iter().map(|file| scope.spawn(move || write(file))).collect();
            writers.into_iter().map(|writer| writer.join().expect("compressing does not panic")).collect()
        })
    }
}

/// Returns the size in brotli.
fn write_compressed(path: &Path, content: &[u8]) -> std::io::Result<usize> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    std::fs::write(path, content)?;
    // The single file is compressed inside, so the slow best quality would gain nothing.
    let quality = if path.ends_with("triplet.html") { 5 } else { 11 };
    let mut compressed = brotli(content, quality, BrotliEncoderMode::BROTLI_MODE_GENERIC)?;
    // WASM code is a percent or two smaller under another model than the one that brotli guesses. Tables are not.
    if path.extension().is_some_and(|extension| extension == "wasm") {
        let other = brotli(content, quality, BrotliEncoderMode::BROTLI_FORCE_MSB_PRIOR)?;
        compressed = std::cmp::min_by_key(compressed, other, Vec::len);
    }
    std::fs::write(path.with_added_extension("br"), &compressed)?;
    std::fs::write(path.with_added_extension("gz"), gzip(content)?)?;
    Ok(compressed.len())
}
