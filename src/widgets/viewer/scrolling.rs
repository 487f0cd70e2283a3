//! Moves the window through the blob, and keeps the text still under the eye while it does.

use leptos::prelude::*;
use triplet_core::messages::{Reply, Request};
use wasm_bindgen::JsCast;
use web_sys::{Blob, Element, HtmlElement};

use super::window::{BLOCK, BLOCKS, Window};
use crate::browser::{self, Lane, Topic};
use crate::state::Bench;

/// Where the scroll position should be once a window is drawn.
#[derive(Clone, Copy)]
pub(super) enum Landing {
    Unmoved,
    /// The window moved by one block, and the text must not seem to.
    Forward,
    Back,
    At(usize),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Reads {
    started: usize,
    landed: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Viewer {
    pub bench: Bench,
    pub id: &'static str,
    pub blob: StoredValue<Option<Blob>, LocalStorage>,
    pub window: RwSignal<Window>,
    pub reads: StoredValue<Reads>,
}

fn height(block: Option<Element>) -> i32 {
    block.map_or(0, |block| block.client_height())
}

fn top_of(element: &Element) -> i32 {
    element.unchecked_ref::<HtmlElement>().offset_top()
}

impl Viewer {
    pub fn size(self) -> Option<usize> {
        self.blob.try_with_value(|blob| blob.as_ref().map(browser::size)).flatten()
    }

    /// The first block of the last window.
    fn last_first(self) -> usize {
        self.size().unwrap_or(0).div_ceil(BLOCK).saturating_sub(BLOCKS)
    }

    pub fn seek(self, offset: usize) {
        self.load((offset / BLOCK).saturating_sub(1), Landing::At(offset));
    }

    pub fn follow_scroll(self) {
        let Reads { started, landed } = self.reads.get_value();
        let Some(pane) = browser::element::<HtmlElement>(self.id) else { return };
        if started != landed {
            return;
        }
        let first = self.window.read_untracked().first;
        let (above, below) = (pane.scroll_top(), pane.scroll_height() - pane.scroll_top() - pane.client_height());
        let (top_block, bottom_block) = (height(pane.first_element_child()), height(pane.last_element_child()));
        // Each move needs the block that it drops to be out of sight, and more room behind than ahead.
        if first < self.last_first() && above > top_block && below < bottom_block && below < above - top_block {
            self.load(first + 1, Landing::Forward);
        } else if first > 0 && below > bottom_block && above < top_block && above < below - bottom_block {
            self.load(first - 1, Landing::Back);
        }
    }

    pub fn load(self, first: usize, landing: Landing) {
        self.reads.write_value().started += 1;
        let read = self.reads.get_value().started;
        let Some(blob) = self.blob.get_value() else { return };
        let first = first.min(self.last_first());
        browser::read(&blob, Window::range_to_read(first), move |bytes| {
            let is_latest = self.reads.try_get_value().is_some_and(|reads| reads.started == read);
            match bytes {
                None => self.bench.check_file(),
                Some(bytes) if is_latest => {
                    let window = Window::of(first, &bytes, &self.window.read_untracked());
                    // Drawing and correcting the scroll position must happen within one frame.
                    browser::after_render(move || self.draw(window, landing, read));
                }
                Some(_) => {}
            }
        });
    }

    fn draw(self, window: Window, landing: Landing, read: usize) {
        let Some(pane) = browser::element::<HtmlElement>(self.id) else { return };
        let (before, dropped) = (pane.scroll_top(), height(pane.first_element_child()));
        let (start, has_line_number) = (window.range().start, window.line_number.is_some());
        let is_gone = self.window.try_set(window).is_some();
        if is_gone {
            return;
        }
        if !has_line_number {
            self.count_lines(start);
        }
        wasm_bindgen_futures::spawn_local(async move {
            leptos::task::tick().await;
            pane.set_scroll_top(match landing {
                Landing::Unmoved => before,
                Landing::Forward => before - dropped,
                Landing::Back => before + height(pane.first_element_child()),
                Landing::At(offset) => {
                    self.top_near(&pane, offset).map_or(pane.scroll_height(), |top| top - pane.client_height() / 3)
                }
            });
            self.reads.try_update_value(|reads| reads.landed = read);
        });
    }

    fn count_lines(self, start: usize) {
        let topic = Topic::Lines(self.id);
        Lane::Quick.ask(Some(topic), Request::CountLines(start), self.blob.get_value(), move |reply, _| {
            if let (Reply::Counted(breaks), Some(mut window)) = (reply, self.window.try_write())
                && window.range().start == start
            {
                window.line_number = Some(breaks + 1);
            }
        });
    }

    /// How far down the pane the byte at `offset` is drawn. `None` if it lies past the window.
    fn top_near(self, pane: &HtmlElement, offset: usize) -> Option<i32> {
        let window = self.window.try_read_untracked()?;
        let (nth, (range, _)) = window.blocks.iter().enumerate().find(|(_, (range, _))| offset < range.end)?;
        let block = pane.query_selector(&format!(":scope > :nth-child({})", nth + 1)).ok()??;
        if let Ok(Some(mark)) = block.query_selector("mark") {
            return Some(top_of(&mark));
        }
        let into_block = offset.saturating_sub(range.start) as i32;
        Some(top_of(&block) + block.client_height() * into_block / range.len().max(1) as i32)
    }
}
