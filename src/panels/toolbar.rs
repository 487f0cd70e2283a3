//! The direction and its options. The controls are not bound, as that would undo a choice made before hydration.

use leptos::prelude::*;
use triplet_core::codec::{Charset, Direction, Mode, Options};
use triplet_core::percent::Plus;
use triplet_core::text::line_breaks::LineBreaks;
use web_sys::{HtmlInputElement, HtmlSelectElement};

use crate::app::page_link;
use crate::browser::element;
use crate::route::Page;
use crate::state::{Bench, watch};
use crate::widgets::{self, Button, block, dynamic, inline, nothing, words};

const LINE_BREAKS: [(Option<LineBreaks>, &str); 3] =
    [(None, "as pasted"), (Some(LineBreaks::Lf), "LF"), (Some(LineBreaks::CrLf), "CRLF")];

fn select(
    id: &'static str,
    label: &'static str,
    choices: &mut dyn Iterator<Item = (&'static str, &'static str)>,
) -> AnyView {
    let options =
        choices.map(|(value, text)| widgets::element("option", "").with("value", value).saying(text)).collect();
    let select = widgets::element("select", "").with("id", id).with("autocomplete", "off").holding(options);
    inline("control", vec![widgets::element("label", "").with("for", id).saying(label), select])
}

fn checkbox(id: &'static str, label: &'static str) -> AnyView {
    let input = widgets::element("input", "").with("type", "checkbox").with("id", id).with("autocomplete", "off");
    widgets::element("label", "control").holding(vec![input.control(), label.to_owned().into_any()])
}

fn chosen<T>(id: &str, mut choices: impl Iterator<Item = T>) -> Option<T> {
    choices.nth(element::<HtmlSelectElement>(id)?.selected_index().try_into().ok()?)
}

fn choose(id: &str, value: &str) {
    element::<HtmlSelectElement>(id).inspect(|select| select.set_value(value));
}

fn read_controls(bench: Bench) {
    let is_checked = |id| element::<HtmlInputElement>(id).is_some_and(|checkbox| checkbox.checked());
    let options = Options {
        direction: bench.options.get_untracked().direction,
        charset: chosen("charset", Charset::every()).unwrap_or_default(),
        mode: chosen("mode", Mode::EVERY.into_iter()).unwrap_or_default(),
        plus: chosen("plus", Plus::EVERY.into_iter()).unwrap_or_default(),
        each_line: is_checked("each-line"),
        repeat: is_checked("repeat"),
        rows: None,
        keeps_utf8: false,
    };
    let present = bench.options.get_untracked();
    let options = Options { keeps_utf8: present.keeps_utf8 && options.charset == present.charset, ..options };
    if options != present {
        bench.options.set(options);
    }
}

fn show_options(options: Options) {
    choose("charset", options.charset.name());
    choose("mode", options.mode.name());
    choose("plus", options.plus.name());
    for (id, is_on) in [("repeat", options.repeat), ("each-line", options.each_line)] {
        element::<HtmlInputElement>(id).inspect(|checkbox| checkbox.set_checked(is_on));
    }
}

pub fn toolbar(bench: Bench) -> AnyView {
    watch(move || read_controls(bench));
    watch(move || show_options(bench.options.get()));
    watch(move || {
        let present = bench.input.read().converted.as_ref().map(|(style, _)| *style);
        LINE_BREAKS.iter().filter(|(style, _)| *style == present).for_each(|(_, name)| choose("line-breaks", name));
    });
    let line_breaks = move || bench.input.read().text().and_then(LineBreaks::of);

    let directions = move || {
        let page = bench.page.get();
        let link = |to: Page, label| {
            let is_current = bench.options.get().direction == to.direction();
            bench.site.with_value(|site| page_link(site, site.href(page.root(), to), label, is_current, None))
        };
        vec![link(Page::Decode, "Decode"), link(Page::Encode, "Encode")].into_any()
    };
    let charset_label =
        |charset: Charset| (charset.name(), if charset == Charset::BYTES { "Exact bytes" } else { charset.name() });
    let on_change = move |event: web_sys::Event| match event_target::<web_sys::Element>(&event).id().as_str() {
        "line-breaks" => {
            bench.convert_line_breaks(chosen("line-breaks", LINE_BREAKS.into_iter()).and_then(|(style, _)| style))
        }
        _ => read_controls(bench),
    };
    let class = move || match (bench.options.get().direction, line_breaks()) {
        (Direction::Decode, _) => "toolbar decoding",
        (Direction::Encode, None) => "toolbar encoding one-line",
        (Direction::Encode, Some(_)) => "toolbar encoding",
    };
    let controls = vec![
        inline(
            "for-decoding",
            vec![select("plus", "Read + as", &mut Plus::EVERY.into_iter().map(|plus| (plus.name(), plus.meaning())))],
        ),
        inline(
            "for-encoding",
            vec![select("mode", "Encode as", &mut Mode::EVERY.into_iter().map(|mode| (mode.name(), mode.job())))],
        ),
        select("charset", "Charset", &mut Charset::every().map(charset_label)),
        inline(
            "for-decoding",
            vec![checkbox("repeat", "Decode repeatedly"), dynamic(move || other_plus_reading(bench))],
        ),
        inline(
            "for-encoding",
            vec![
                checkbox("each-line", "Each line separately"),
                inline(
                    "for-lines",
                    vec![select(
                        "line-breaks",
                        "Line breaks",
                        &mut LINE_BREAKS.into_iter().map(|(_, name)| (name, name)),
                    )],
                ),
            ],
        ),
        block("for-encoding advice", vec![dynamic(move || words("muted", bench.options.get().mode.advice()))]),
    ];
    let directions =
        widgets::element("nav", "directions").with("aria-label", "Direction").holding(vec![dynamic(directions)]);
    let toolbar = widgets::element("div", "").following("class", move || Some(class().to_owned()));
    toolbar.on("change", on_change).holding([directions].into_iter().chain(controls).collect())
}

/// Where the text holds a `+`, its other reading is one click away.
fn other_plus_reading(bench: Bench) -> AnyView {
    let (label, plus) = match bench.counts() {
        Some(counts) if counts.plus_as_space > 0 => ("Keep + as +", Plus::Literal),
        Some(counts) if counts.plus_kept > 0 => ("Read + as a space", Plus::Space),
        _ => return nothing(),
    };
    Button::class("quiet").view(label, move || bench.take_offer(|options| options.plus = plus))
}
