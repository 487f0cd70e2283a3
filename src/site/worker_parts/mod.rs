//! Cuts the worker's module in two, so that an ordinary link is checked before all of it has loaded.
//!
//! The first part is a module that runs by itself, and traps where it would call a function of the rest. The page joins
//! the two files to the whole module, which so pays nothing at run time for having been cut.

mod linked;
mod needs;
mod rewrite;

use std::ops::Range;

use linked::Linked;
use needs::Needs;
use wasmparser::Parser;

/// The functions that the first part does without, by how their paths start, with `*` for anything. What
/// only they reach goes with them.
const DEFERRED: &[&str] = &[
    // Every request but a question about the input.
    "triplet_worker::jobs::",
    // Links that a parser has to change, and international host names.
    "url::",
    "idna::",
    "unicode_script::",
    "unicode_security::",
    "triplet_core::diagnosis::idn::deception_of_unicode",
    // Legacy charsets.
    "chardetng::",
    "encoding_rs::variant::",
    "encoding_rs::utf_8::",
    "triplet_core::diagnosis::readings::Guesser::",
    // XML in a value.
    "quick_xml::",
    "triplet_core::layers::saml::Summary::",
    // Documents and requests.
    "triplet_core::document::kinds::*Deserialize",
    "triplet_core::document::kinds::*Message",
    "triplet_core::document::kinds::markup::*Scanner",
    "triplet_core::document::kinds::mail::*Scanner",
    "triplet_core::document::kinds::request::*Scanner",
    "triplet_core::document::kinds::shell::",
    "triplet_core::document::grammar::Walk::read",
    // Text around a link, and what is written and not read.
    "triplet_core::plan::",
    "triplet_core::export::",
    "triplet_core::workbench::changes::",
    "miniz_oxide::deflate::",
];

pub struct WorkerParts {
    pub first: Vec<u8>,
    pub rest: Vec<u8>,
    /// The whole module is these ranges of `first` followed by `rest`.
    pub pieces: Vec<Range<usize>>,
}

impl WorkerParts {
    /// `linked` is the linker's module, with its relocations. `bound` is wasm-bindgen's, with the linker's names.
    pub fn cut(linked: &[u8], bound: &[u8]) -> anyhow::Result<Self> {
        let linked = Linked::read(linked)?;
        let needs = Needs::of(&linked, is_deferred);
        let [first, whole] = rewrite::first_and_whole(bound, &needs)?;
        let (mut rest, mut pieces) = (Vec::new(), Vec::new());
        // Each section of the whole ends with what the first part has of it.
        for (in_first, in_whole) in sections(&first)?.into_iter().zip(sections(&whole)?) {
            let section = &whole[in_whole];
            let ends = section.iter().rev().zip(first[in_first.clone()].iter().rev());
            let shared = ends.take_while(|(a, b)| a == b).count();
            let start = first.len() + rest.len();
            rest.extend_from_slice(&section[..section.len() - shared]);
            pieces.extend([start..first.len() + rest.len(), in_first.end - shared..in_first.end]);
        }
        pieces.retain(|piece| !piece.is_empty());
        Ok(Self { first, rest, pieces })
    }
}

fn is_deferred(symbol: &str) -> bool {
    let path = format!("{:#}", rustc_demangle::demangle(symbol)).replace(['<', '>', '&'], "");
    DEFERRED.iter().any(|pattern| {
        let (start, later) = pattern.split_once('*').unwrap_or((pattern, ""));
        path.strip_prefix(start).is_some_and(|rest| rest.contains(later))
    })
}

/// Each section with all that stands between it and the one before.
fn sections(module: &[u8]) -> anyhow::Result<Vec<Range<usize>>> {
    let (mut sections, mut start) = (Vec::new(), 0);
    for payload in Parser::new(0).parse_all(module) {
        if let Some((_, content)) = payload?.as_section() {
            let end = content.end as usize;
            sections.push(start..end);
            start = end;
        }
    }
    Ok(sections)
}
