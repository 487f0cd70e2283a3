//! A module's memory as it starts.

use anyhow::bail;
use wasmparser::{Data, DataKind, Operator, Parser, Payload};

/// Some bytes of a module, and where they go in its memory.
#[derive(Clone, Copy)]
pub struct Segment {
    pub offset: usize,
    pub address: usize,
    pub len: usize,
}

pub fn segments(module: &[u8]) -> anyhow::Result<Vec<Segment>> {
    let mut segments = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        let Payload::DataSection(section) = payload? else { continue };
        for data in section {
            let data = data?;
            let len = data.data.len();
            segments.push(Segment { offset: data.range.end as usize - len, address: address_of(&data)?, len });
        }
    }
    Ok(segments)
}

fn address_of(data: &Data) -> anyhow::Result<usize> {
    if let DataKind::Active { offset_expr, .. } = &data.kind
        && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
    {
        return Ok(usize::try_from(value)?);
    }
    bail!("a data segment has no fixed address")
}

/// Of `modules` that share it.
pub fn of(modules: &[impl AsRef<[u8]>]) -> anyhow::Result<Vec<u8>> {
    let mut memory = Vec::new();
    for module in modules.iter().map(AsRef::as_ref) {
        for Segment { offset, address, len } in segments(module)? {
            memory.resize(memory.len().max(address + len), 0);
            memory[address..][..len].copy_from_slice(&module[offset..][..len]);
        }
    }
    Ok(memory)
}

/// Zeroes the file, line and column that the compiler stores for each panic. In a browser a panic only traps, so nothing
/// reads them, and stable Rust has no way to leave them out.
pub fn blank_panic_places(modules: &mut [&mut Vec<u8>]) -> anyhow::Result<()> {
    const WORD: usize = size_of::<u32>();
    /// The address and length of the file's name, the line and the column.
    const RECORD: usize = 4 * WORD;
    let memory = of(modules)?;
    let mut is_unread = vec![false; memory.len()];
    for (nth, [address, len, _, _]) in memory.as_chunks::<WORD>().0.array_windows().enumerate() {
        let [address, len] = [address, len].map(|&word| u32::from_le_bytes(word) as usize);
        if memory.get(address..=address + len).is_some_and(is_source_file) {
            is_unread[nth * WORD..][..RECORD].fill(true);
            is_unread[address..][..len].fill(true);
        }
    }
    for module in modules {
        for Segment { offset, address, len } in segments(module)? {
            for nth in (0..len).filter(|nth| is_unread[address + nth]) {
                module[offset + nth] = 0;
            }
        }
    }
    Ok(())
}

/// Unlike the program's own strings, such a name ends in NUL.
fn is_source_file(name: &[u8]) -> bool {
    name.strip_suffix(b".rs\0").is_some_and(|stem| stem.iter().all(u8::is_ascii_graphic))
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{ConstExpr, DataSection, Module};

    fn module(address: i32, bytes: &[u8]) -> Vec<u8> {
        let (mut module, mut data) = (Module::new(), DataSection::new());
        module.section(data.active(0, &ConstExpr::i32_const(address), bytes.to_vec()));
        module.finish()
    }

    #[test]
    fn only_the_places_of_panics_are_blanked() {
        let (place, own_strings) = ([4, 6, 12, 9], [11, 6, 17, 1]);
        let records = Vec::from_iter([own_strings, place].concat().into_iter().flat_map(u32::to_le_bytes));
        let (mut names, mut tables) = (module(4, b"lib.rs\0gov.rs!"), module(20, &records));
        super::blank_panic_places(&mut [&mut names, &mut tables]).unwrap();
        let memory = super::of(&[names, tables]).unwrap();
        assert_eq!(&memory[4..18], b"\0\0\0\0\0\0\0gov.rs!");
        assert_eq!(memory[20..], [&records[..16], &[0; 16]].concat());
    }
}
