//! The worker's module: a request in, core, a reply out. `public/worker.js` calls it.

mod blobs;
mod jobs;
mod table;

use js_sys::{Array, Function, Uint8Array};
use triplet_core::messages::{Reply, Request};
use triplet_core::workbench::{self, Question};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Url};

/// It is smaller and faster than the standard library's.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Answers one request by calling `send(reply, blob)`: once, or for a long job after some reports of progress.
#[wasm_bindgen]
pub fn handle(request: &[u8], blob: Option<Blob>, send: &Function) {
    let send = |reply: Reply, blob: Option<Blob>| {
        let bytes = postcard::to_allocvec(&reply).unwrap_throw();
        send.apply(&JsValue::NULL, &Array::of2(&Uint8Array::from(&bytes[..]), &blob.into())).unwrap_throw();
    };
    let (reply, blob) = match postcard::from_bytes(request).unwrap_throw() {
        Request::Answer(question) => (answer(&question), None),
        other => jobs::run(other, blob, &|read| send(Reply::Progress(read), None)),
    };
    send(reply, blob);
}

fn answer(question: &Question) -> Reply {
    Reply::Answer(Box::new(workbench::answer(question, browser_href)))
}

fn browser_href(text: &str, base: Option<&str>) -> Option<String> {
    base.map_or_else(|| Url::new(text), |base| Url::new_with_base(text, base)).ok().map(|url| url.href())
}
