//! The Leptos app. `main.rs` pre-renders it, and [`hydrate`] brings it to life in the browser.

mod app;
mod browser;
mod fragment;
mod later;
mod panels;
pub mod route;
mod state;
mod widgets;

pub use app::{App, AppProps, masthead};
pub use browser::Host;
pub use fragment::example_fragment;

/// It is smaller and faster than the standard library's.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Called by `public/start.js`.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate(root: web_sys::HtmlElement, host: Host) {
    let site = route::Site { name: host.name(), base: host.base(), single_file: host.single_file() };
    browser::connect(host);
    leptos::mount::hydrate_from(root, || App(AppProps { site })).forget();
}
