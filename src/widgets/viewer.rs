//! Shows a blob of any size by drawing a window of a few blocks, and moving the window as it is scrolled.

use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::codec::{Mark, MarkKind};
use triplet_core::text::size;
use wasm_bindgen::JsCast;
use web_sys::{Blob, HtmlElement};

use super::{block, drawn, dynamic, words};
use crate::browser;
use crate::state::watch;

const BLOCK: usize = 3 << 10;
const BLOCKS: usize = 4;
/// A block starts after the first line break this near to its nominal start, or else at a character.
const SNAP: usize = 1 << 10;

#[derive(Clone, Default)]
struct Window {
    first: usize,
    blocks: Vec<(Span, Vec<u8>)>,
}

/// Where the scroll position should be once a window is drawn.
#[derive(Clone, Copy)]
enum Landing {
    Unmoved,
    /// The window moved by one block, and the text must not seem to.
    Shifted {
        forward: bool,
    },
    At(usize),
}

#[derive(Clone, Copy)]
struct Viewer {
    id: &'static str,
    blob: StoredValue<Option<Blob>, LocalStorage>,
    window: RwSignal<Window>,
    /// The numbers of the last read that was started and of the last that landed.
    reads: StoredValue<(usize, usize)>,
}

/// `source` gives the blob once there is one, and until then the text to show in its place. `shown` is a range to
/// scroll to and mark.
pub fn viewer(
    id: &'static str,
    name: &'static str,
    source: Box<dyn Fn() -> (Option<Blob>, String)>,
    shown: RwSignal<Option<Span>>,
) -> AnyView {
    let viewer =
        Viewer { id, blob: StoredValue::new_local(None), window: RwSignal::default(), reads: StoredValue::new((0, 0)) };
    watch(move || {
        let (blob, head) = source();
        viewer.blob.set_value(blob);
        // An edit gives no new start, and the view stays where it was.
        if !head.is_empty() || viewer.size().is_none() {
            viewer.window.set(Window { first: 0, blocks: vec![(Span::whole(&head), head.into_bytes())] });
        }
        viewer.load(viewer.window.read_untracked().first, Landing::Unmoved);
    });
    watch(move || shown.get().into_iter().for_each(|shown| viewer.seek(shown.start)));

    let blocks = move || {
        let draw = |(range, bytes): &(Span, Vec<u8>)| {
            let text = String::from_utf8_lossy(bytes);
            let shown =
                shown.get().filter(|shown| shown.start < range.end && shown.end > range.start && !shown.is_empty());
            let offset = |at: usize| {
                String::from_utf8_lossy(&bytes[..at.clamp(range.start, range.end) - range.start]).len().min(text.len())
            };
            let mark = shown.map(|shown| Mark {
                range: Span::new(offset(shown.start), offset(shown.end)).on_borders(&text),
                kind: MarkKind::PlusAsSpace,
            });
            block("", drawn(&text, mark.as_slice()))
        };
        viewer.window.read().blocks.iter().map(draw).collect::<Vec<_>>().into_any()
    };
    let on_key = move |event: web_sys::KeyboardEvent| match event.key().as_str() {
        key @ ("Home" | "End") => {
            event.prevent_default();
            viewer.seek(if key == "Home" { 0 } else { usize::MAX });
        }
        // Selecting all would select only the window, and could pass for the whole.
        "a" if event.ctrl_key() || event.meta_key() => event.prevent_default(),
        _ => {}
    };
    let on_slide = move |event| {
        let share = event_target_value(&event).parse::<u64>().unwrap_or(0);
        viewer.seek((viewer.size().unwrap_or(0) as u64 * share / 1000) as usize);
    };
    let position = move || {
        let window = viewer.window.read();
        let is_at_end = window.first > 0 && window.blocks.last().map(|(range, _)| range.end) == viewer.size();
        if is_at_end { 1000 } else { (window.first * BLOCK) as u64 * 1000 / viewer.size().unwrap_or(1).max(1) as u64 }
            .to_string()
    };
    let caption = move || {
        let window = viewer.window.read();
        let drawn: usize = window.blocks.iter().map(|(range, _)| range.len()).sum();
        words(
            "muted",
            match viewer.size() {
                Some(total) if drawn == total => format!("All {}", size(total)),
                Some(total) => format!("A part of {}, from {}", size(total), size(window.first * BLOCK)),
                None => "A preview of the start".to_owned(),
            },
        )
    };
    view! {
        <div class="text window" id=id role="region" aria-label=name tabindex="0" translate="no" on:scroll=move |_| viewer.follow_scroll() on:keydown=on_key>
            {dynamic(blocks)}
        </div>
        <label class="position">
            {dynamic(caption)}
            <input type="range" max="1000" prop:value=position on:input=on_slide />
        </label>
    }
    .into_any()
}

impl Viewer {
    fn size(self) -> Option<usize> {
        self.blob.try_with_value(|blob| blob.as_ref().map(browser::size)).flatten()
    }

    fn last_first(self) -> usize {
        self.size().unwrap_or(0).div_ceil(BLOCK).saturating_sub(BLOCKS)
    }

    fn seek(self, offset: usize) {
        self.load((offset / BLOCK).saturating_sub(1), Landing::At(offset));
    }

    fn follow_scroll(self) {
        let Some(element) = browser::element::<HtmlElement>(self.id) else { return };
        let (started, landed) = self.reads.get_value();
        let first = self.window.read_untracked().first;
        let height = |child: Option<web_sys::Element>| child.map_or(0, |child| child.client_height());
        let (above, below) =
            (element.scroll_top(), element.scroll_height() - element.scroll_top() - element.client_height());
        let (top_block, bottom_block) = (height(element.first_element_child()), height(element.last_element_child()));
        // Each move needs the block that it drops to be out of sight, and more room behind than ahead.
        if started != landed {
        } else if first < self.last_first() && above > top_block && below < bottom_block && below < above - top_block {
            self.load(first + 1, Landing::Shifted { forward: true });
        } else if first > 0 && below > bottom_block && above < top_block && above < below - bottom_block {
            self.load(first - 1, Landing::Shifted { forward: false });
        }
    }

    fn load(self, first: usize, landing: Landing) {
        self.reads.write_value().0 += 1;
        let read = self.reads.get_value().0;
        let Some(blob) = self.blob.get_value() else { return };
        let first = first.min(self.last_first());
        let start = first * BLOCK;
        browser::read(&blob, Span::sized(start, BLOCKS * BLOCK + SNAP), move |bytes| {
            let Some(bytes) = bytes.filter(|_| self.reads.try_get_value().is_some_and(|(started, _)| started == read))
            else {
                return;
            };
            let borders: Vec<usize> =
                (0..=BLOCKS).map(|nth| if first + nth == 0 { 0 } else { border(&bytes, nth * BLOCK) }).collect();
            let blocks = borders
                .windows(2)
                .map(|ends| (Span::new(ends[0], ends[1]).shifted(start), bytes[ends[0]..ends[1]].to_vec()));
            let window = Window { first, blocks: blocks.collect() };
            // Drawing and correcting the scroll position must happen within one frame.
            browser::after_render(move || {
                let Some(element) = browser::element::<HtmlElement>(self.id) else { return };
                let dropped = element.first_element_child().map_or(0, |block| block.client_height());
                let before = element.scroll_top();
                if self.window.try_set(window).is_none() {
                    wasm_bindgen_futures::spawn_local(async move {
                        leptos::task::tick().await;
                        self.land(&element, landing, before, dropped);
                        self.reads.try_update_value(|reads| reads.1 = read);
                    });
                }
            });
        });
    }

    fn land(self, element: &HtmlElement, landing: Landing, before: i32, dropped: i32) {
        let top_of = |child: &web_sys::Element| child.unchecked_ref::<HtmlElement>().offset_top();
        element.set_scroll_top(match landing {
            Landing::Unmoved => before,
            Landing::Shifted { forward: true } => before - dropped,
            Landing::Shifted { forward: false } => {
                before + element.first_element_child().map_or(0, |block| block.client_height())
            }
            Landing::At(offset) => {
                let window = self.window.try_get_untracked().unwrap_or_default();
                let nth = window.blocks.iter().position(|(range, _)| offset < range.end);
                let near = nth.and_then(|nth| {
                    let (range, _) = &window.blocks[nth];
                    let block = element.query_selector(&format!(":scope > :nth-child({})", nth + 1)).ok()??;
                    let mark = block.query_selector("mark").ok()?.map(|mark| top_of(&mark));
                    mark.or(Some(
                        top_of(&block)
                            + block.client_height() * offset.saturating_sub(range.start) as i32
                                / range.len().max(1) as i32,
                    ))
                });
                near.map_or(element.scroll_height(), |near| near - element.client_height() / 3)
            }
        });
    }
}

fn border(bytes: &[u8], nominal: usize) -> usize {
    let Some(near) = bytes.get(nominal..bytes.len().min(nominal + SNAP)) else { return bytes.len() };
    let character = || near.iter().take(3).take_while(|&byte| byte & 0xC0 == 0x80).count();
    nominal + near.iter().position(|&byte| byte == b'\n').map_or_else(character, |line_break| line_break + 1)
}
