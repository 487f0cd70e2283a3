//! Shows a blob of any size by drawing a window of a few blocks, and moving the window as it is scrolled.

use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::messages::{Reply, Request};
use triplet_core::text::{lines, size};
use wasm_bindgen::JsCast;
use web_sys::{Blob, HtmlElement};

use super::{Property, Views, block, drawn_with_place, dynamic, element, pane, words};
use crate::browser::{self, Lane, Topic};
use crate::state::watch;

const BLOCK: usize = 3 << 10;
const BLOCKS: usize = 4;
/// A block starts after the first line break this near to its nominal start, or else at a character.
const SNAP: usize = 1 << 10;

#[derive(Clone, Default)]
struct Window {
    first: usize,
    blocks: Vec<(Span, Vec<u8>)>,
    /// The number of the line that it starts in, once that is known, and whether it starts with that line.
    line: Option<(usize, bool)>,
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
        viewer.window.write_untracked().line = None;
        // An edit gives no new start, and the view stays where it was.
        if !head.is_empty() || viewer.size().is_none() {
            viewer.window.set(Window {
                first: 0,
                line: Some((1, true)),
                blocks: vec![(Span::whole(&head), head.into_bytes())],
            });
        }
        viewer.load(viewer.window.read_untracked().first, Landing::Unmoved);
    });
    watch(move || shown.get().into_iter().for_each(|shown| viewer.seek(shown.start)));

    let blocks = move || {
        let window = viewer.window.read();
        let mut line = window.line;
        let draw =
            |(range, bytes): &(Span, Vec<u8>)| block("", numbered_lines(range.start, bytes, &mut line, shown.get()));
        window.blocks.iter().map(draw).collect::<Vec<_>>().into_any()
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
    let on_slide = move |event: web_sys::Event| {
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
    let slider = move || {
        let slider = element("input", "").with("type", "range").with("max", "1000");
        slider.property("value", Property::Text(position())).on("input", on_slide).control()
    };
    let window = pane("text window", id, name).on("scroll", move |_: web_sys::Event| viewer.follow_scroll());
    vec![
        window.on("keydown", on_key).holding(vec![dynamic(blocks)]),
        element("label", "position").holding(vec![dynamic(caption), dynamic(slider)]),
    ]
    .into_any()
}

/// Draws a block that starts at `offset`. `line` follows along: its number, and whether it starts there.
fn numbered_lines(offset: usize, bytes: &[u8], line: &mut Option<(usize, bool)>, shown: Option<Span>) -> Views {
    let draw = |(content, next): (Span, usize)| {
        let bytes = &bytes[content.start..next];
        let (start, text) = (offset + content.start, String::from_utf8_lossy(bytes));
        let in_text = |at: usize| String::from_utf8_lossy(&bytes[..at.clamp(start, start + bytes.len()) - start]).len();
        let place = shown.map(|shown| Span::new(in_text(shown.start), in_text(shown.end)));
        let number = line.filter(|&(_, starts_here)| starts_here).map(|(number, _)| number.to_string());
        let has_ended = next > content.end;
        *line = line.map(|(number, _)| (number + usize::from(has_ended), has_ended));
        element("div", "line").with_some("data-line", number.as_deref()).holding(drawn_with_place(&text, &[], place))
    };
    lines::split(bytes).map(draw).collect()
}

impl Window {
    fn start(&self) -> usize {
        self.blocks.first().map_or(0, |(range, _)| range.start)
    }

    /// The line breaks from its start to `offset`, if it reaches that far.
    fn breaks_before(&self, offset: usize) -> Option<usize> {
        let bytes: Vec<u8> = self.blocks.iter().flat_map(|(_, bytes)| bytes).copied().collect();
        Some(lines::count_breaks(0, bytes.get(..offset.checked_sub(self.start())?)?))
    }

    /// The number of its first line, if that follows from a window that it overlaps.
    fn line_beside(&self, other: &Self) -> Option<usize> {
        if self.start() == 0 {
            return Some(1);
        }
        let (line, _) = other.line?;
        let later = other.breaks_before(self.start()).map(|breaks| line + breaks);
        later.or_else(|| line.checked_sub(self.breaks_before(other.start())?))
    }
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
            let mut window = Window { first, blocks: blocks.collect(), line: None };
            let starts_line = first == 0 || bytes[..borders[0]].ends_with(b"\n");
            let known = self.window.try_with_untracked(|old| window.line_beside(old)).flatten();
            window.line = known.map(|line| (line, starts_line));
            let start = window.start();
            // Drawing and correcting the scroll position must happen within one frame.
            browser::after_render(move || {
                let Some(element) = browser::element::<HtmlElement>(self.id) else { return };
                let dropped = element.first_element_child().map_or(0, |block| block.client_height());
                let before = element.scroll_top();
                if self.window.try_set(window).is_none() {
                    if known.is_none() {
                        self.count_lines(start, starts_line);
                    }
                    wasm_bindgen_futures::spawn_local(async move {
                        leptos::task::tick().await;
                        self.land(&element, landing, before, dropped);
                        self.reads.try_update_value(|reads| reads.1 = read);
                    });
                }
            });
        });
    }

    fn count_lines(self, start: usize, starts_line: bool) {
        let topic = Topic::Lines(self.id);
        Lane::Quick.ask(Some(topic), Request::CountLines(start), self.blob.get_value(), move |reply, _| {
            if let (Reply::Counted(breaks), Some(mut window)) = (reply, self.window.try_write())
                && window.start() == start
            {
                window.line = Some((breaks + 1, starts_line));
            }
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
