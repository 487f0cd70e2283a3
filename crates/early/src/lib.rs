//! A small module that answers what is typed while the page's own module, eight times its size, is
//! still on its way. `public/early.js` calls it.

use triplet_core::codec::{Direction, convert_plainly};
use triplet_core::text::invisible::spell_out_except;
use wasm_bindgen::prelude::*;

/// It is smaller and faster than the standard library's.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Under the default options. Nothing can be drawn yet, so invisible characters are spelled out.
#[wasm_bindgen]
pub fn convert(text: &str, encode: bool) -> String {
    let result = convert_plainly(text, if encode { Direction::Encode } else { Direction::Decode });
    spell_out_except(&result, &['\n', '\t']).into_owned()
}
