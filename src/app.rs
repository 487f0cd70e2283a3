//! The frame: the masthead, and which page shows. Every page stays in the document, so switching loses no text.

use leptos::prelude::*;
use leptos_router::components::Router;
use leptos_router::hooks::use_location;
use leptos_router::location::{BrowserUrl, LocationProvider};
use triplet_core::codec::{Direction, Options};

use crate::fragment::Arrival;
use crate::route::{Page, Site};
use crate::state::{Bench, watch};
use crate::widgets::{dynamic, element};
use crate::{browser, panels};

#[component]
pub fn App(site: Site) -> impl IntoView {
    let base = site.base.trim_end_matches('/').to_owned();
    view! { <Router base=base>{pages(site)}</Router> }
}

fn pages(site: Site) -> AnyView {
    let location = use_location();
    let (pathname, hash) = (location.pathname, location.hash);
    let page_now = {
        let site = site.clone();
        move || site.page(&pathname.get(), &hash.get())
    };
    // Pages are pre-rendered without a fragment, and hydration must find the same.
    let bench = Bench::new(site.clone(), site.page(&pathname.get_untracked(), "").unwrap_or(Page::Home));

    let navigation = use_context::<BrowserUrl>();
    watch(move || {
        let Some(page) = page_now() else { return };
        untrack(|| bench.go_to(page));
        document().set_title(&format!("{} · {}", page.title(), site.name));
        // `<Routes>` would do this, but it also rebuilds the page on each navigation, and costs 40 KB.
        navigation.iter().for_each(BrowserUrl::ready_to_complete);
    });

    let page = |is_compare: bool, content| {
        let hidden = move || ((bench.page.get() == Page::Compare) != is_compare).then(String::new);
        element("div", "page").following("hidden", hidden).holding(vec![content])
    };
    let main = element("main", "").holding(vec![
        element("h1", "unseen").holding(vec![dynamic(move || bench.page.get().title().to_owned().into_any())]),
        page(false, panels::workbench(bench)),
        page(true, panels::compare(bench)),
        panels::toast(bench),
    ]);
    // After the panels' own first effects, which take over what was typed and chosen before hydration.
    watch(move || {
        untrack(|| take_text(bench, &browser::host().fragment()));
        let present = || window().location().hash().unwrap_or_default();
        browser::listen_on(&window(), "hashchange", Box::new(move |_| take_text(bench, &present())));
    });
    let head = move || {
        bench
            .site
            .with_value(|site| masthead(site, bench.page.get(), bench.options.get().direction, bench.page.get().root()))
    };
    vec![dynamic(head), main].into_any()
}

/// Takes the text that `fragment` holds, if it holds any, and clears it from the address.
fn take_text(bench: Bench, fragment: &str) {
    let Some(Arrival { rest, text, example }) = Arrival::of(fragment) else { return };
    let address = window().location().pathname().unwrap_or_default() + rest;
    let _ = window().history().and_then(|history| history.replace_state_with_url(&0.into(), "", Some(&address)));
    bench.set_text(text);
    if let Some((mode, charset)) = example {
        bench.asking.set(Default::default());
        bench.options.update(|options| *options = Options { direction: options.direction, mode, ..Options::default() });
        bench.take_offer(|options| options.charset = charset);
    }
}

/// `direction` is the workbench's, and `root` is the way from the present page up to the site's root.
pub fn masthead(site: &Site, current: Page, direction: Direction, root: &str) -> AnyView {
    let link = |to: Page, label: &'static str, is_current: bool| {
        // The guide opens beside the workbench, since leaving would lose the text.
        let target = (to == Page::Guide && current != Page::Guide && !site.single_file).then_some("_blank");
        page_link(site, site.href(root, to), label, is_current, target)
    };
    let workbench = if direction == Direction::Encode { Page::Encode } else { Page::Home };
    let links = vec![
        link(workbench, "Workbench", !matches!(current, Page::Compare | Page::Guide)),
        link(Page::Compare, "Compare", current == Page::Compare),
        link(Page::Guide, "Guide", current == Page::Guide),
    ];
    element("header", "masthead").holding(vec![
        element("span", "brand").saying(&site.name),
        element("nav", "").with("aria-label", "Site").holding(links),
        element("p", "").saying("Runs in this tab. Nothing you paste is sent or stored."),
    ])
}

pub(crate) fn page_link(
    site: &Site,
    href: String,
    label: &'static str,
    is_current: bool,
    target: Option<&'static str>,
) -> AnyView {
    let link = element("a", "").with("href", &href).with_some("rel", site.rel()).with_some("target", target);
    link.with_if(is_current, "aria-current", "page").saying(label)
}

impl Page {
    pub(crate) fn direction(self) -> Direction {
        if self == Self::Encode { Direction::Encode } else { Direction::Decode }
    }
}
