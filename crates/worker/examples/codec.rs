//! The codec alone, bytes to bytes, for `scripts/bench`. It is built with the worker's own settings.

use triplet_core::codec::{Direction, Options, Stream};
use wasm_bindgen::prelude::*;

/// A text that is in the module's memory already, as a chunk of a file is.
#[wasm_bindgen]
pub struct Sample {
    input: Vec<u8>,
    result: Vec<u8>,
}

#[wasm_bindgen]
impl Sample {
    #[wasm_bindgen(constructor)]
    pub fn new(input: Vec<u8>) -> Self {
        Self { input, result: Vec::new() }
    }

    /// Returns the result's length.
    pub fn convert(&mut self, encode: bool) -> usize {
        let direction = if encode { Direction::Encode } else { Direction::Decode };
        let mut stream = Stream::new(Options { direction, ..Options::default() });
        self.result.clear();
        stream.push(&self.input, &mut self.result);
        std::hint::black_box(stream.finish(&mut self.result));
        self.result.len()
    }
}
