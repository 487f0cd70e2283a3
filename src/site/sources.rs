//! What the site is made of, before any of it has an address.

use std::path::Path;

use anyhow::{Context, anyhow};
use wasm_encoder::reencode::{self, Reencode};

use super::worker_parts::WorkerParts;
use super::{Settings, memory, panics};

/// A WASM module, and the script that starts it.
pub struct Program {
    pub script: String,
    pub module: Vec<u8>,
}

pub struct Sources {
    pub style: String,
    pub early: Program,
    pub page: Program,
    /// What was split off the page's module.
    pub later_module: Vec<u8>,
    pub worker: WorkerParts,
    pub worker_script: String,
    pub guide_script: String,
}

pub fn read(path: impl AsRef<Path>) -> anyhow::Result<Vec<u8>> {
    std::fs::read(&path).with_context(|| format!("cannot read {}", path.as_ref().display()))
}

pub fn read_text(path: impl AsRef<Path>) -> anyhow::Result<String> {
    Ok(String::from_utf8(read(path)?)?)
}

impl Program {
    /// wasm-bindgen ends the name of each import in a hash, which does not compress. A number is as unique.
    fn with_numbered_imports(mut self) -> anyhow::Result<Self> {
        const HASH_DIGITS: usize = 16;
        let module = self.module.clone();
        for payload in wasmparser::Parser::new(0).parse_all(&module) {
            let wasmparser::Payload::ImportSection(imports) = payload? else { continue };
            for (nth, import) in imports.into_imports().enumerate() {
                let name = import?.name;
                let Some((stem, hash)) = name.rsplit_once('_') else { continue };
                if stem.starts_with("__wbg_") && hash.len() == HASH_DIGITS {
                    let numbered = format!("{stem}_{nth:0HASH_DIGITS$}");
                    let offset = module.subslice_range(name.as_bytes()).context("an import outside its module")?.start;
                    self.module[offset..][..name.len()].copy_from_slice(numbered.as_bytes());
                    self.script = self.script.replace(name, &numbered);
                }
            }
        }
        Ok(self)
    }
}

impl Sources {
    /// `modules` is the folder that `scripts/build` has written the modules and their glue to.
    pub fn read(settings: &Settings, modules: &Path) -> anyhow::Result<Self> {
        let program = |name: &str, script: &str| {
            let script = read_text(modules.join(format!("{name}.js")))? + &read_text(format!("public/{script}"))?;
            let module = panics::as_traps(&read(modules.join(format!("{name}_bg.wasm")))?)?;
            Program { script: minified(&script)?, module }.with_numbered_imports()
        };
        let mut page = program("page", "start.js")?;
        let team_names = serde_json::json!([settings.tracking_parameters, settings.secret_names]);
        page.script.insert_str(0, &format!("const [trackingParameters, secretNames] = {team_names};\n"));
        let mut later_module = compacted(&panics::as_traps(&read(modules.join("split/split_later.wasm"))?)?)?;
        let Program { script: worker_script, mut module } = program("worker", "worker.js")?;
        memory::blank_panic_places(&mut [&mut page.module, &mut later_module])?;
        memory::blank_panic_places(&mut [&mut module])?;
        let worker = WorkerParts::cut(&read(modules.join("worker_linked.wasm"))?, &module)?;
        let pieces = serde_json::json!(Vec::from_iter(worker.pieces.iter().map(|piece| [piece.start, piece.end])));
        page.script.insert_str(0, &format!("const workerPieces = {pieces};\n"));
        Ok(Self {
            style: style()?,
            early: program("early", "early.js")?,
            page,
            later_module,
            worker,
            worker_script,
            guide_script: minified(&read_text("public/guide.js")?)?,
        })
    }
}

fn style() -> anyhow::Result<String> {
    let mut paths = std::fs::read_dir("style")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort_by_key(|path| (!path.ends_with("tokens.css"), !path.ends_with("base.css"), path.clone()));
    let style: String = paths.iter().map(read_text).collect::<anyhow::Result<_>>()?;
    Ok(minifier::css::minify(&style).map_err(|why| anyhow!("cannot minify the style: {why}"))?.to_string())
}

pub fn minified(script: &str) -> anyhow::Result<String> {
    Ok(minifier::js::minify(script).map_err(|why| anyhow!("cannot minify a script: {why}"))?.to_string())
}

/// Writes a module anew, without its functions' names and the linker's padding. wasm-bindgen does that for the others.
fn compacted(module: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut compact = wasm_encoder::Module::new();
    WithoutNames.parse_core_module(&mut compact, wasmparser::Parser::new(0), module)?;
    Ok(compact.finish())
}

struct WithoutNames;

impl Reencode for WithoutNames {
    type Error = !;

    fn parse_custom_section(
        &mut self,
        _: &mut wasm_encoder::Module,
        _: wasmparser::CustomSectionReader,
    ) -> Result<(), reencode::Error> {
        Ok(())
    }
}
