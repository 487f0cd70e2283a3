//! The guide: the Markdown in `guide/`, with each example and table worked out by core.
//!
//! A fenced block whose info string is `decode`, `inspect`, `encode MODE [CHARSET]` or `figure NAME` is replaced by
//! what core makes of its text. A link to `chapter:NAME` or `finding:CODE` goes to that place in the guide.

mod examples;
mod figures;

use anyhow::{Context, bail};
use leptos::prelude::*;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use triplet_core::finding::Kind;
use triplet_page::masthead;
use triplet_page::route::{Page, Site};

use super::document::{HtmlPage, escape};
use super::read_text;

const CHAPTERS: [&str; 12] = [
    "how-it-works",
    "characters",
    "parts",
    "choices",
    "languages",
    "security",
    "troubleshooting",
    "many-links",
    "shortcuts",
    "findings",
    "history",
    "privacy",
];

struct Chapter {
    name: &'static str,
    title: String,
    /// Its first paragraph.
    summary: String,
    markdown: String,
}

fn chapters() -> anyhow::Result<Vec<Chapter>> {
    let read = |name: &'static str| {
        let markdown = read_text(format!("guide/{name}.md"))?.replace("\r\n", "\n");
        let mut paragraphs =
            markdown.split("\n\n").map(|paragraph| paragraph.trim_start_matches("# ").replace('\n', " "));
        let (title, summary) =
            paragraphs.next().zip(paragraphs.next()).with_context(|| format!("{name} needs a title and a summary"))?;
        Ok(Chapter { name, title, summary, markdown })
    };
    CHAPTERS.into_iter().map(read).collect()
}

/// Where a chapter is being rendered: the site, and the way up to its root.
#[derive(Clone, Copy)]
struct Base<'a> {
    site: &'a Site,
    root: &'a str,
}

impl Base<'_> {
    fn link(self, href: &str, attributes: &str, label: &str) -> String {
        format!(
            "<a href=\"{}\"{}{attributes}>{label}</a>",
            escape(href),
            if self.site.single_file { " rel=\"external\"" } else { "" }
        )
    }

    fn markdown(self, markdown: &str) -> anyhow::Result<String> {
        let mut parser = Parser::new_ext(markdown, Options::ENABLE_TABLES);
        let mut events = Vec::new();
        while let Some(event) = parser.next() {
            events.push(match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    let text: String = parser
                        .by_ref()
                        .map_while(|event| if let Event::Text(text) = event { Some(text.into_string()) } else { None })
                        .collect();
                    Event::Html(self.worked_out(&info, text.trim_end_matches('\n'))?.into())
                }
                Event::Start(Tag::Link { dest_url, .. }) => {
                    let href = match dest_url.split_once(':') {
                        Some(("chapter", name)) if CHAPTERS.contains(&name) => {
                            self.site.guide_href(self.root, name, "")
                        }
                        Some(("finding", code)) if Kind::all().any(|known| known.code.as_str() == code) => {
                            self.site.guide_href(self.root, "findings", code)
                        }
                        _ => bail!("the guide has no {dest_url}"),
                    };
                    Event::Html(self.link(&href, "", "").replace("</a>", "").into())
                }
                Event::End(TagEnd::Link) => Event::Html("</a>".into()),
                other => other,
            });
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
        Ok(html)
    }

    fn worked_out(self, info: &str, text: &str) -> anyhow::Result<String> {
        match info.split(' ').collect::<Vec<_>>()[..] {
            ["figure", name] => figures::figure(self, name, text),
            [kind, ref options @ ..] => examples::example(self, kind, options, text),
            [] => bail!("a fenced block needs an info string"),
        }
    }

    fn contents(self, chapters: &[Chapter], current: &str) -> String {
        let link = |chapter: &Chapter| {
            let is_current = if chapter.name == current { " aria-current=\"page\"" } else { "" };
            self.link(&self.site.guide_href(self.root, chapter.name, ""), is_current, &escape(&chapter.title))
        };
        format!("<nav class=\"contents\" aria-label=\"Guide\">{}</nav>", chapters.iter().map(link).collect::<String>())
    }

    fn overview(self, chapters: &[Chapter]) -> anyhow::Result<String> {
        let entry =
            |chapter: &Chapter| format!("## [{}](chapter:{})\n\n{}\n\n", chapter.title, chapter.name, chapter.summary);
        self.markdown(&format!("# Guide\n\n{OVERVIEW}\n\n{}", chapters.iter().map(entry).collect::<String>()))
    }

    fn frame(self, contents: &str, articles: &str) -> String {
        let masthead = masthead(self.site, Page::Guide, Default::default(), self.root).to_html();
        format!("<div class=\"guide\">{masthead}<main>{articles}{contents}</main></div>")
    }
}

const OVERVIEW: &str = "How percent-encoding and links work, and what to do when they go wrong. \
    Every example and table is worked out by the code that runs the workbench.";

/// Each page's folder, its way up to the root, and the page.
pub fn pages(site: &Site) -> anyhow::Result<Vec<(String, &'static str, HtmlPage)>> {
    let chapters = chapters()?;
    let page = |place: Base, name: &str, title: &str, description: &str, html: String| HtmlPage {
        title: title.to_owned(),
        description: description.replace('`', ""),
        body: place.frame(&place.contents(&chapters, name), &format!("<article>{html}</article>")),
        is_app: false,
    };
    let place = Base { site, root: "../" };
    let mut pages = vec![("guide".to_owned(), "../", page(place, "", "Guide", OVERVIEW, place.overview(&chapters)?))];
    let place = Base { site, root: "../../" };
    for Chapter { name, title, summary, markdown } in &chapters {
        let html = place.markdown(markdown).with_context(|| format!("in guide/{name}.md"))?;
        pages.push((format!("guide/{name}"), "../../", page(place, name, title, summary, html)));
    }
    Ok(pages)
}

/// The whole guide and `more`, for the single file. CSS shows the article that the fragment points into.
pub fn in_one_piece(site: &Site, more: &str) -> anyhow::Result<String> {
    let (chapters, place) = (chapters()?, Base { site, root: "" });
    let mut articles = format!("<article id=\"guide\">{}</article>{more}", place.overview(&chapters)?);
    for chapter in &chapters {
        articles += &format!("<article id=\"guide-{}\">{}</article>", chapter.name, place.markdown(&chapter.markdown)?);
    }
    Ok(format!("<div class=\"embedded\">{}</div>", place.frame(&place.contents(&chapters, ""), &articles)))
}
