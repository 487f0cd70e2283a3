//! Makes each panic a trap where it starts. In a browser a panic ends in a trap anyway, and its message is never shown.
//!
//! The compiler's own `panic=immediate-abort` does this, but it is not stable.

use std::collections::HashSet;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, Function, Module};
use wasmparser::{CodeSectionReader, FunctionBody, ImportSectionReader, Operator, Parser, TypeRef};

/// Every function keeps its index. One that only panics called is left as a trap.
pub fn as_traps(module: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut written = Module::new();
    Trapper::default().parse_core_module(&mut written, Parser::new(0), module)?;
    Ok(written.finish())
}

/// A function's body that does nothing else.
pub fn trap() -> Function {
    let mut trap = Function::new([]);
    trap.instructions().unreachable().end();
    trap
}

#[derive(Default)]
struct Trapper {
    imported_functions: usize,
    /// The functions that the sections before the code name: exports, the start and what is in tables.
    entries: Vec<u32>,
}

impl Trapper {
    /// The positions in `bodies` of the functions that can run.
    fn reached(&self, bodies: &[Vec<Operator>]) -> HashSet<usize> {
        let (mut reached, mut to_follow) = (HashSet::new(), self.entries.clone());
        while let Some(index) = to_follow.pop() {
            if let Some(position) = (index as usize).checked_sub(self.imported_functions)
                && reached.insert(position)
            {
                to_follow.extend(bodies[position].iter().filter_map(function_named_by));
            }
        }
        reached
    }
}

impl Reencode for Trapper {
    type Error = !;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        self.entries.push(index);
        Ok(index)
    }

    fn parse_import_section(
        &mut self,
        new: &mut wasm_encoder::ImportSection,
        old: ImportSectionReader,
    ) -> Result<(), Error> {
        for import in old.clone().into_imports() {
            self.imported_functions += usize::from(matches!(import?.ty, TypeRef::Func(_)));
        }
        wasm_encoder::reencode::utils::parse_import_section(self, new, old)
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let old = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        let bodies = old.iter().map(without_panics).collect::<Result<Vec<_>, _>>()?;
        let reached = self.reached(&bodies);
        for (position, operators) in bodies.into_iter().enumerate() {
            if !reached.contains(&position) {
                new.function(&trap());
                continue;
            }
            let mut function = self.new_function_with_parsed_locals(&old[position])?;
            for operator in operators {
                function.instruction(&self.instruction(operator)?);
            }
            new.function(&function);
        }
        Ok(())
    }
}

/// The compiler puts a trap after each call that cannot return. That call goes, with the straight run that leads to it.
fn without_panics<'a>(body: &FunctionBody<'a>) -> Result<Vec<Operator<'a>>, Error> {
    let mut operators = Vec::new();
    for operator in body.get_operators_reader()? {
        let operator = operator?;
        if operator == Operator::Unreachable && matches!(operators.last(), Some(Operator::Call { .. })) {
            while operators.pop_if(|last| !steers(last)).is_some() {}
        }
        operators.push(operator);
    }
    Ok(operators)
}

/// Whether what follows `operator` may be skipped, or reached from elsewhere.
fn steers(operator: &Operator) -> bool {
    use Operator::{Block, Br, BrIf, BrTable, Else, End, If, Loop, Return};
    matches!(operator, Block { .. } | Loop { .. } | If { .. } | Else | End)
        || matches!(operator, Br { .. } | BrIf { .. } | BrTable { .. } | Return)
}

fn function_named_by(operator: &Operator) -> Option<u32> {
    match *operator {
        Operator::Call { function_index }
        | Operator::ReturnCall { function_index }
        | Operator::RefFunc { function_index } => Some(function_index),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::Instruction::{Block, BrIf, Call, End, I32Const, Nop, Unreachable};
    use wasm_encoder::{BlockType, CodeSection, ExportKind, ExportSection, Function, Instruction, Module};

    fn module(bodies: [&[Instruction]; 3]) -> Vec<u8> {
        let (mut module, mut exports, mut code) = (Module::new(), ExportSection::new(), CodeSection::new());
        let mut functions = wasm_encoder::FunctionSection::new();
        for body in bodies {
            let mut function = Function::new([]);
            for instruction in body {
                function.instruction(instruction);
            }
            functions.function(0);
            code.function(function.instruction(&End));
        }
        module.section(&functions).section(exports.export("run", ExportKind::Func, 0)).section(&code);
        module.finish()
    }

    #[test]
    fn a_panic_and_what_only_it_calls_become_traps() {
        let check = [Block(BlockType::Empty), Call(1), BrIf(0)];
        let panicking = [&check[..], &[I32Const(7), Call(2), Unreachable, End]].concat();
        let trapping = [&check[..], &[Unreachable, End]].concat();
        let written = super::as_traps(&module([&panicking, &[I32Const(1)], &[Nop, Unreachable]])).unwrap();
        assert_eq!(written, module([&trapping, &[I32Const(1)], &[Unreachable]]));
    }
}
