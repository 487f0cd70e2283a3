//! The code that is of no use until the worker is there. The build splits whatever only [`table`] reaches into a module
//! of its own, which loads beside the worker's.

use std::cell::Cell;

use leptos::prelude::*;
use triplet_core::messages::{Reply, Request};
use wasm_bindgen::UnwrapThrowExt;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::panels::LaterViews;
use crate::state::Bench;

pub struct Later {
    pub pack: fn(&Request) -> Vec<u8>,
    pub unpack: fn(&[u8]) -> Reply,
    pub state: crate::state::LaterSteps,
    pub views: LaterViews,
}

thread_local! {
    static LOADED: Cell<Option<&'static Later>> = const { Cell::new(None) };
    static ARRIVAL: ArcTrigger = ArcTrigger::new();
}

#[wasm_split(later, fallible)]
fn table() -> Result<&'static Later, SplitLoaderError> {
    Ok(Box::leak(Box::new(Later {
        pack: |request| postcard::to_allocvec(request).unwrap_throw(),
        unpack: |bytes| postcard::from_bytes(bytes).unwrap_throw(),
        state: crate::state::LaterSteps::new(),
        views: LaterViews::new(),
    })))
}

/// Calls `then` with whether the module is there.
pub fn load(then: Box<dyn FnOnce(bool)>) {
    wasm_bindgen_futures::spawn_local(async move {
        if let (Ok(later), None) = (table().await, LOADED.get()) {
            LOADED.set(Some(later));
            ARRIVAL.with(ArcTrigger::notify);
        }
        then(LOADED.get().is_some());
    });
}

/// `None` until the module is there. A view or an effect that gets `None` runs again when it arrives.
pub fn get() -> Option<&'static Later> {
    if LOADED.get().is_none() {
        ARRIVAL.with(ArcTrigger::track);
    }
    LOADED.get()
}

/// A view that is empty until the module is there.
pub fn view(bench: Bench, pick: fn(&LaterViews) -> fn(Bench) -> AnyView) -> AnyView {
    crate::widgets::dynamic(move || get().map_or_else(crate::widgets::nothing, |later| pick(&later.views)(bench)))
}
