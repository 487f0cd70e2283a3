//! What each function and datum of a module refers to, by the linker's relocations:
//! <https://github.com/WebAssembly/tool-conventions/blob/main/Linking.md>.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use anyhow::Context;
use wasmparser::{
    ExternalKind, KnownCustom, Linking, Name, Parser, Payload, RelocationEntry, RelocationType, SymbolInfo,
};

use crate::site::memory::{self, Segment};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Item<'a> {
    /// By its name, as wasm-bindgen numbers the functions anew.
    Function(&'a str),
    /// By its addresses.
    Data(Range<usize>),
}

pub struct Linked<'a> {
    pub exports: Vec<Item<'a>>,
    /// Every item has an entry.
    pub references: HashMap<Item<'a>, Vec<Item<'a>>>,
}

/// The sections that say what refers to what. Each offset is from the start of the module.
#[derive(Default)]
pub struct Sections<'a> {
    /// Of the imported functions, and then of those with a body.
    pub names: BTreeMap<u32, &'a str>,
    pub bodies: Vec<Range<usize>>,
    pub imported_functions: usize,
    segments: Vec<Segment>,
    exports: Vec<u32>,
    symbols: Vec<SymbolInfo<'a>>,
    relocations: BTreeMap<usize, RelocationEntry>,
}

impl<'a> Linked<'a> {
    pub fn read(module: &'a [u8]) -> anyhow::Result<Self> {
        let sections = Sections::read(module)?;
        anyhow::ensure!(!sections.relocations.is_empty(), "the module was linked without --emit-relocs");
        let mut symbols = Vec::new();
        for symbol in &sections.symbols {
            symbols.push(sections.item(symbol)?);
        }
        let mut references: HashMap<_, Vec<_>> = HashMap::new();
        for (item, place) in symbols.iter().flatten() {
            let relocations = sections.relocations.range(place.clone()).map(|(_, relocation)| relocation);
            // The index of a type is no symbol's.
            let to_symbols = relocations.filter(|relocation| relocation.ty != RelocationType::TypeIndexLeb);
            let targets = to_symbols.filter_map(|relocation| symbols[relocation.index as usize].as_ref());
            references.entry(item.clone()).or_default().extend(targets.map(|(target, _)| target.clone()));
        }
        let exports = sections.exports.iter().map(|index| Item::Function(sections.names[index])).collect();
        Ok(Self { exports, references })
    }
}

impl<'a> Sections<'a> {
    pub fn read(module: &'a [u8]) -> anyhow::Result<Self> {
        let (mut sections, mut starts) = (Self { segments: memory::segments(module)?, ..Self::default() }, Vec::new());
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload?;
            starts.extend(payload.as_section().map(|(_, content)| content.start as usize));
            match payload {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        sections.imported_functions += usize::from(matches!(import?.ty, wasmparser::TypeRef::Func(_)));
                    }
                }
                Payload::ExportSection(exports) => {
                    let exports = exports.into_iter().collect::<Result<Vec<_>, _>>()?;
                    let functions = exports.iter().filter(|export| export.kind == ExternalKind::Func);
                    sections.exports = functions.map(|export| export.index).collect();
                }
                Payload::CodeSectionEntry(body) => {
                    sections.bodies.push(body.range().start as usize..body.range().end as usize)
                }
                Payload::CustomSection(custom) => sections.add_custom(custom.as_known(), &starts)?,
                _ => {}
            }
        }
        Ok(sections)
    }

    /// `starts` are those of the sections so far.
    fn add_custom(&mut self, custom: KnownCustom<'a>, starts: &[usize]) -> anyhow::Result<()> {
        match custom {
            KnownCustom::Name(names) => {
                for subsection in names {
                    let Name::Function(functions) = subsection? else { continue };
                    for naming in functions {
                        let naming = naming?;
                        self.names.insert(naming.index, naming.name);
                    }
                }
            }
            KnownCustom::Linking(linking) => {
                for subsection in linking.subsections() {
                    if let Linking::SymbolTable(table) = subsection? {
                        self.symbols = table.into_iter().collect::<Result<_, _>>()?;
                    }
                }
            }
            KnownCustom::Reloc(relocations) => {
                let start = starts[relocations.section_index() as usize];
                for entry in relocations.entries() {
                    let entry = entry?;
                    self.relocations.insert(start + entry.offset as usize, entry);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// With its place in the module. `None` for what has no bytes there, such as an import or zeroed memory.
    fn item(&self, symbol: &SymbolInfo) -> anyhow::Result<Option<(Item<'a>, Range<usize>)>> {
        match *symbol {
            SymbolInfo::Func { index, .. } => {
                let Some(nth) = (index as usize).checked_sub(self.imported_functions) else { return Ok(None) };
                let name = self.names.get(&index).context("a function has no name")?;
                Ok(Some((Item::Function(name), self.bodies[nth].clone())))
            }
            SymbolInfo::Data { symbol: Some(symbol), .. } => {
                let Some(segment) = self.segments.get(symbol.index as usize) else { return Ok(None) };
                let from =
                    |start: usize| start + symbol.offset as usize..start + (symbol.offset + symbol.size) as usize;
                Ok(Some((Item::Data(from(segment.address)), from(segment.offset))))
            }
            _ => Ok(None),
        }
    }
}
