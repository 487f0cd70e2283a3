//! The worker's module: a request in, core, a reply out. `public/worker.js` calls it.

mod blobs;

use js_sys::{Array, Function, Uint8Array};
use triplet_core::messages::{Reply, Request};
use triplet_core::workbench::Batch;
use triplet_core::{compare, export, workbench};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Url};

type BlobJob<'a> = dyn Fn(&Blob) -> std::io::Result<(Reply, Option<Blob>)> + 'a;

#[wasm_bindgen(js_name = addTrackingParameters)]
pub fn add_tracking_parameters(names: Vec<String>) {
    triplet_core::add_tracking_parameters(names);
}

/// Answers one request by calling `send(reply, blob)`: once, or for a long job after some reports of progress.
#[wasm_bindgen]
pub fn handle(request: &[u8], blob: Option<Blob>, send: &Function) {
    let send = |reply: Reply, blob: Option<Blob>| {
        let bytes = postcard::to_allocvec(&reply).unwrap_throw();
        send.apply(&JsValue::NULL, &Array::of2(&Uint8Array::from(&bytes[..]), &blob.into())).unwrap_throw();
    };
    let progress = |read| send(Reply::Progress(read), None);
    let with_blob = |job: &BlobJob| {
        job(blob.as_ref().unwrap_throw()).unwrap_or_else(|error| (Reply::Failed(error.to_string()), None))
    };
    let (reply, blob) = match postcard::from_bytes(request).unwrap_throw() {
        Request::Answer(question) => (Reply::Answer(Box::new(workbench::answer(&question, browser_href))), None),
        Request::Edit(subject, edit) => (Reply::Edited(subject.edit(&edit)), None),
        Request::Act(subject, action) => {
            let (text, changes) = subject.act(action);
            (Reply::Acted(text, changes), None)
        }
        Request::ActOnBlob(action, context) => with_blob(&|blob| {
            let (changes, result) = blobs::act(blob, Batch::new(action, &context), progress)?;
            Ok((Reply::Acted(String::new(), changes), Some(result)))
        }),
        Request::Export(subject, format) => {
            (Reply::Exported(export::export(subject.link(), format, &subject.context)), None)
        }
        Request::EncodingCode(text, options, language) => {
            (Reply::Text(Some(export::encode_text(&text, options, language))), None)
        }
        Request::Compare(a, b) => (Reply::Compared(compare::compare(&a, &b)), None),
        Request::Open => with_blob(&|file| Ok((Reply::Opened, Some(blobs::open(file)?)))),
        Request::Line(at) => with_blob(&|blob| Ok((Reply::Line(blobs::line(blob, at)?), None))),
        Request::Convert(options) => with_blob(&|blob| {
            let (tally, result) = blobs::convert(blob, options, progress)?;
            let findings = triplet_core::advice::of_tally(&tally, options);
            Ok((Reply::Converted(tally, findings), Some(result)))
        }),
    };
    send(reply, blob);
}

fn browser_href(text: &str, base: Option<&str>) -> Option<String> {
    base.map_or_else(|| Url::new(text), |base| Url::new_with_base(text, base)).ok().map(|url| url.href())
}
