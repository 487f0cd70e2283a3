//! Writes the module twice, with and without what is deferred. In both, that stands first in its section.

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, ConstExpr, DataSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, CustomSectionReader, DataSectionReader, FunctionSectionReader, Parser};

use super::linked::Sections;
use super::needs::Needs;
use crate::site::{memory, panics};

/// A shorter stretch of data is not worth a segment of its own.
const FEWEST_DEFERRED_BYTES: usize = 128;

struct Segment<'a> {
    address: usize,
    bytes: &'a [u8],
    is_deferred: bool,
}

struct Rewriter<'a> {
    imported_functions: usize,
    /// The bodies' old positions, in their new order.
    order: Vec<usize>,
    /// The other way round.
    new_positions: Vec<usize>,
    /// This many bodies, from the first, only trap.
    traps: usize,
    segments: Vec<Segment<'a>>,
}

pub fn first_and_whole(module: &[u8], needs: &Needs) -> anyhow::Result<[Vec<u8>; 2]> {
    let sections = Sections::read(module)?;
    let name = |position: usize| sections.names.get(&((sections.imported_functions + position) as u32));
    let is_deferred = |position: usize| name(position).is_some_and(|name| needs.deferred_functions.contains(name));
    // By name, the copies of a generic function stand together and compress well.
    let mut order = Vec::from_iter(0..sections.bodies.len());
    order.sort_by_key(|&position| (!is_deferred(position), name(position)));
    let mut new_positions = vec![0; order.len()];
    for (new, &old) in order.iter().enumerate() {
        new_positions[old] = new;
    }
    let memory = memory::of(&[module])?;
    let mut segments = segments_of(&memory, needs);
    segments.sort_by_key(|segment| !segment.is_deferred);

    let imported_functions = sections.imported_functions;
    let mut rewriter = Rewriter { imported_functions, order, new_positions, traps: 0, segments };
    let whole = rewriter.write(module)?;
    rewriter.traps = rewriter.order.partition_point(|&position| is_deferred(position));
    rewriter.segments.retain(|segment| !segment.is_deferred);
    Ok([rewriter.write(module)?, whole])
}

/// Cuts `memory` wherever deferred data starts or ends.
fn segments_of<'a>(memory: &'a [u8], needs: &Needs) -> Vec<Segment<'a>> {
    let is_deferred_at = |address: usize| needs.is_deferred_byte.get(address) == Some(&true);
    let mut segments: Vec<Segment> = Vec::new();
    // Zeros are there without a segment, so they go with either kind, and the stack needs none.
    let mut start = memory.iter().take_while(|&&byte| byte == 0).count();
    while start < memory.len() {
        let is_alike = |&address: &usize| is_deferred_at(address) == is_deferred_at(start) || memory[address] == 0;
        let end = start + (start..memory.len()).take_while(is_alike).count();
        let is_deferred = is_deferred_at(start) && end - start >= FEWEST_DEFERRED_BYTES;
        match segments.last_mut() {
            Some(last) if last.is_deferred == is_deferred => last.bytes = &memory[last.address..end],
            _ => segments.push(Segment { address: start, bytes: &memory[start..end], is_deferred }),
        }
        start = end;
    }
    segments
}

impl Rewriter<'_> {
    fn write(&mut self, module: &[u8]) -> anyhow::Result<Vec<u8>> {
        let mut written = Module::new();
        self.parse_core_module(&mut written, Parser::new(0), module)?;
        Ok(written.finish())
    }
}

impl Reencode for Rewriter<'_> {
    type Error = !;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        let Some(position) = (index as usize).checked_sub(self.imported_functions) else { return Ok(index) };
        Ok((self.imported_functions + self.new_positions[position]) as u32)
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &position in &self.order {
            new.function(types[position]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for _ in 0..self.traps {
            new.function(&panics::trap());
        }
        for nth in self.traps..bodies.len() {
            self.parse_function_body(new, bodies[self.order[nth]].clone())?;
        }
        Ok(())
    }

    fn data_count(&mut self, _: u32) -> Result<u32, Error> {
        Ok(self.segments.len() as u32)
    }

    fn parse_data_section(&mut self, new: &mut DataSection, _: DataSectionReader) -> Result<(), Error> {
        for segment in &self.segments {
            new.active(0, &ConstExpr::i32_const(segment.address as i32), segment.bytes.iter().copied());
        }
        Ok(())
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}
