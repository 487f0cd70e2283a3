//! Every action, as each interface takes it, and what must hold for it on any file.

use std::path::Path;
use std::process::{Command, Stdio};

use triplet_core::document::Kind;
use triplet_core::edit::Action;
use triplet_core::plan::Plan;
use triplet_core::text::Bom;
use triplet_core::workbench::Subject;

use crate::{TRIPLET, run};

/// It has the marks that end a link or a cell in one carrier or another.
const VALUE: &str = "R&D's (5%), \"é\"; <x>|y";

pub struct Asked {
    pub action: Action,
    pub option: String,
}

pub fn every() -> Vec<Asked> {
    let actions = [
        (Action::Fix, "--fix".to_owned()),
        (Action::Remove("id".to_owned()), "--remove=id".to_owned()),
        (Action::Set("q".to_owned(), VALUE.to_owned()), format!("--set=q={VALUE}")),
        (Action::Add("new".to_owned(), "1".to_owned()), "--add=new=1".to_owned()),
        (Action::Clean, "--clean".to_owned()),
        (Action::Redact, "--redact".to_owned()),
        (Action::Normalise, "--normalise".to_owned()),
        (Action::Sort, "--sort".to_owned()),
        (Action::Readable, "--readable".to_owned()),
        (Action::Defang, "--defang".to_owned()),
    ];
    actions.into_iter().map(|(action, option)| Asked { action, option }).collect()
}

/// A file's text as the page gets it.
pub fn opened(file: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut reader = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    std::io::copy(&mut reader, &mut text).unwrap();
    text
}

impl Asked {
    fn in_page(&self, bytes: Vec<u8>, kind: Option<Kind>) -> Vec<u8> {
        let plan = Plan { actions: vec![self.action.clone()], ..Plan::default() };
        Subject { bytes, kind, ..Subject::default() }.run(&plan).unwrap().0
    }

    pub fn on_bare_link(&self, link: &str) -> String {
        String::from_utf8(self.in_page(link.into(), Some(Kind::Link))).unwrap()
    }

    /// The changed file, if both interfaces give the same and a second run leaves it as it is.
    pub fn on_file(&self, path: &Path) -> Result<Vec<u8>, String> {
        let original = std::fs::read(path).unwrap();
        // Into a pipe, a list goes without its BOM.
        let result = tempfile::NamedTempFile::new().unwrap();
        let mut command = Command::new(TRIPLET);
        command.args(["edit", &self.option, "--file"]).arg(path);
        let status = command.stdout(result.reopen().unwrap()).stderr(Stdio::null()).status().unwrap();
        if !matches!(status.code(), Some(0..=2)) {
            return Err(format!("it ended with {status}"));
        }
        let saved = std::fs::read(result).unwrap();
        if Bom::of(&saved) != Bom::of(&original) {
            return Err("the BOM has changed".to_owned());
        }
        let changed = opened(&saved);
        same(&changed, &self.in_page(opened(&original), None), "the page gives other bytes")?;
        if !matches!(self.action, Action::Add(..)) && saved != original {
            let again = run(&["edit", &self.option], changed.clone()).stdout;
            same(&changed, &again, "a second run changes more")?;
        }
        Ok(saved)
    }
}

/// Else `complaint`, with the first place where the two differ.
pub fn same(a: &[u8], b: &[u8], complaint: &str) -> Result<(), String> {
    const AROUND: usize = 120;
    if a == b {
        return Ok(());
    }
    let at = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let [a, b] = [a, b].map(|all| String::from_utf8_lossy(&all[at.saturating_sub(AROUND)..all.len().min(at + AROUND)]));
    Err(format!("{complaint}:\n  {a:?}\n  {b:?}"))
}
