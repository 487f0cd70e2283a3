//! The app's contact with the browser: what `public/start.js` provides, blobs, timers and elements.

mod worker;

use std::cell::OnceCell;
use std::time::Duration;

use js_sys::{Array, Function, Promise, Uint8Array};
use leptos::prelude::*;
use triplet_core::Span;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlElement};
pub use worker::{Lane, Topic};

#[wasm_bindgen]
extern "C" {
    /// Its type is `Host` in `public/types.d.ts`.
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Host) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn base(this: &Host) -> String;
    #[wasm_bindgen(method, getter, js_name = singleFile)]
    pub fn single_file(this: &Host) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn fragment(this: &Host) -> String;
    #[wasm_bindgen(method, getter, js_name = trackingParameters)]
    pub fn tracking_parameters(this: &Host) -> Vec<String>;
    #[wasm_bindgen(method, getter, js_name = secretNames)]
    pub fn secret_names(this: &Host) -> Vec<String>;
    #[wasm_bindgen(method, js_name = startWorker)]
    fn start_worker(this: &Host, is_whole: bool, on_message: &Function) -> Promise;
    #[wasm_bindgen(method, js_name = loadWholeWorker)]
    fn load_whole_worker(this: &Host) -> Promise;
    #[wasm_bindgen(method, js_name = forgetFailure)]
    pub fn forget_failure(this: &Host) -> Promise;
    #[wasm_bindgen(method)]
    fn copy(this: &Host, text: &JsValue) -> Promise;
    #[wasm_bindgen(method)]
    pub fn paste(this: &Host) -> Promise;
    #[wasm_bindgen(method, js_name = textOf)]
    pub fn text_of(this: &Host, blob: &Blob, charset: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn explain(this: &Host, code: &str) -> Promise;
    #[wasm_bindgen(method, js_name = keepCaret)]
    pub fn keep_caret(this: &Host);
    #[wasm_bindgen(method, js_name = scrollIntoView)]
    fn scroll_into_view(this: &Host, selector: &str);
    #[wasm_bindgen(method)]
    pub fn save(this: &Host, blob: &Blob, name: &str);
}

thread_local! {
    static HOST: OnceCell<Host> = const { OnceCell::new() };
}

#[cfg(target_arch = "wasm32")]
pub fn connect(host: Host) {
    HOST.with(|cell| cell.set(host).ok());
}

pub fn host() -> Host {
    HOST.with(|host| host.get().cloned()).unwrap_throw()
}

/// Calls `then` with what the promise gives, or with `None` if it is rejected.
pub fn when(promise: Promise, then: impl FnOnce(Option<JsValue>) + 'static) {
    fn spawn(promise: Promise, then: Box<dyn FnOnce(Option<JsValue>)>) {
        wasm_bindgen_futures::spawn_local(async move { then(JsFuture::from(promise).await.ok()) });
    }
    spawn(promise, Box::new(then));
}

pub enum Copied {
    Done,
    Refused,
    NoText,
    /// What was promised never came.
    Nothing,
}

/// `source` is a string, or the promise of a [`Promised`].
pub fn copy(source: &JsValue, then: impl FnOnce(Copied) + 'static) {
    when(host().copy(source), |outcome| {
        then(match outcome.map(|outcome| outcome.as_bool()) {
            Some(Some(true)) => Copied::Done,
            Some(Some(false)) => Copied::Refused,
            Some(None) => Copied::Nothing,
            None => Copied::NoText,
        });
    });
}

/// Settles a promise: with what is supplied or, if it is dropped before that, with `undefined`.
pub struct Promised(Function);

impl Promised {
    pub fn new() -> (Promise, Self) {
        let mut settle = None;
        let promise = Promise::new(&mut |resolve, _| settle = Some(resolve));
        (promise, Self(settle.unwrap_throw()))
    }

    pub fn supply(&self, value: &JsValue) {
        let _ = self.0.call1(&JsValue::NULL, value);
    }
}

impl Drop for Promised {
    fn drop(&mut self) {
        self.supply(&JsValue::UNDEFINED);
    }
}

/// Scrolls the page, if that is needed to see the first element that matches.
pub fn scroll_into_view(selector: &str) {
    host().scroll_into_view(selector);
}

/// Listens for as long as the page lives.
pub fn listen_on(target: &web_sys::EventTarget, name: &str, listener: Box<dyn Fn(web_sys::Event)>) {
    let listener = Closure::wrap(listener).into_js_value();
    let _ = target.add_event_listener_with_callback(name, listener.unchecked_ref());
}

/// A property as the browser's own string, which may be huge or hold half a surrogate pair.
pub fn string_of(object: &JsValue, property: &str) -> js_sys::JsString {
    js_sys::Reflect::get(object, &property.into()).unwrap_or_default().unchecked_into()
}

pub fn after(milliseconds: u64, then: impl FnOnce() + 'static) -> Option<TimeoutHandle> {
    let then: Box<dyn FnOnce()> = Box::new(then);
    set_timeout_with_handle(then, Duration::from_millis(milliseconds)).ok()
}

/// Runs `then` once the document shows the changes made so far, and before it is painted.
pub fn after_render(then: impl FnOnce() + 'static) {
    let then: Box<dyn FnOnce()> = Box::new(then);
    request_animation_frame(then);
}

/// Each part is a string, a blob or a `Uint8Array`.
pub fn blob(parts: &[&JsValue]) -> Blob {
    Blob::new_with_blob_sequence(&parts.iter().collect::<Array>()).unwrap_throw()
}

pub fn blob_of(bytes: &[u8]) -> Blob {
    blob(&[&Uint8Array::from(bytes)])
}

pub fn size(blob: &Blob) -> usize {
    blob.size() as usize
}

pub fn slice(blob: &Blob, range: Span) -> Blob {
    blob.slice_with_f64_and_f64(range.start as f64, range.end as f64).unwrap_throw()
}

pub fn read(blob: &Blob, range: Span, then: impl FnOnce(Option<Vec<u8>>) + 'static) {
    when(slice(blob, range).array_buffer(), |buffer| then(buffer.map(|buffer| Uint8Array::new(&buffer).to_vec())));
}

pub fn element<T: JsCast>(id: &str) -> Option<T> {
    document().get_element_by_id(id).map(JsCast::unchecked_into)
}

pub fn focus(id: &str) {
    let _ = element::<HtmlElement>(id).map(|element| element.focus());
}
