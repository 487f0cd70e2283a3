//! The HTML around each page.

use leptos::prelude::*;
use leptos_router::location::RequestUrl;
use triplet_core::percent::sets;
use triplet_page::route::{Page, Site};
use triplet_page::{App, AppProps};

use super::Settings;

/// What every policy forbids. The workers start from blobs, so that replacing one needs no request.
pub const POLICY: &str = "default-src 'none'; base-uri 'none'; form-action 'none'";
const HOSTED_POLICY: &str = "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; worker-src 'self' blob:; manifest-src 'self'";

pub struct HtmlPage {
    pub title: String,
    pub description: String,
    pub body: String,
    pub is_app: bool,
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl HtmlPage {
    pub fn of_app(site: &Site, page: Page) -> Self {
        let app = Owner::new().with(|| {
            provide_context(RequestUrl::new(&format!("/{}", page.slug())));
            App(AppProps { site: site.clone() }).to_html()
        });
        let description = match page {
            Page::Encode => {
                "Percent-encode a value or a whole link, and see each character that changed. Nothing leaves your browser."
            }
            Page::Compare => {
                "See how two links differ, part by part and through nested links. Nothing leaves your browser."
            }
            _ => {
                "Decode a URL, see what is nested in it and what is wrong with it, and repair it. Nothing leaves your browser."
            }
        };
        let body = format!(
            "<div id=\"app\">{app}</div>\n\
            <div class=\"banners\"><noscript><p class=\"banner\">This tool needs JavaScript, because it works in your browser and not on a server. The guide reads without it.</p></noscript>\
            <p class=\"banner\" id=\"loading\" role=\"alert\">The tool is still loading, or could not be loaded. What you type is kept.</p>\
            <p class=\"banner\" id=\"awaited\" role=\"status\" hidden>Still loading. The page catches up in a moment.</p>\
            <p class=\"banner\" id=\"update\" role=\"status\" hidden>A new version is ready. It starts after you close all tabs of this site. \
            <button type=\"button\" class=\"button\">Update now (clears the input)</button></p></div>"
        );
        Self { title: page.title().to_owned(), description: description.to_owned(), body, is_app: true }
    }

    /// `head` and `end` go at the ends of the head and the body. `notices` is the link to the licences.
    pub fn html(
        &self,
        settings: &Settings,
        policy: &str,
        head: &str,
        notices: &str,
        end: &str,
    ) -> anyhow::Result<String> {
        let name = escape(&settings.name);
        let icon = sets::escape(super::read_text("public/icon.svg")?.trim(), &const { sets::PATH.add(b'&') });
        let link = settings.footer_link.as_ref().map(|link| {
            format!(
                "<a href=\"{}\" target=\"_blank\" rel=\"noreferrer\">{}</a>",
                escape(&link.href),
                escape(&link.text)
            )
        });
        Ok(format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
            <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}; {policy}\">\n\
            <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
            <meta name=\"referrer\" content=\"no-referrer\">\n<meta name=\"color-scheme\" content=\"light dark\">\n\
            <meta name=\"application-name\" content=\"{name}\">\n<meta name=\"description\" content=\"{description}\">\n\
            <title>{title} · {name}</title>\n<link rel=\"icon\" href=\"data:image/svg+xml,{icon}\">\n{head}\n</head>\n\
            <body>\n{body}\n<footer>{link}<a {notices}>Licences</a><span>Triplet {version}</span></footer>\n{end}</body>\n</html>\n",
            description = escape(&self.description),
            title = escape(&self.title),
            body = self.body,
            link = link.unwrap_or_default(),
            version = env!("CARGO_PKG_VERSION"),
        ))
    }
}

/// The addresses of the assets, from the site's root.
pub struct Shell<'a> {
    pub settings: &'a Settings,
    pub style: &'a str,
    /// A script and its module.
    pub early: [&'a str; 2],
    pub page: [&'a str; 2],
    pub guide_script: &'a str,
}

impl Shell<'_> {
    /// `root` is the way from the page up to the site's root.
    pub fn hosted(&self, document: &HtmlPage, root: &str) -> anyhow::Result<String> {
        let Self { settings, style, early, page, guide_script } = self;
        let mut head = String::new();
        if document.is_app {
            // The early script is not deferred, so that it is there for the first click. It stands before the style
            // sheet, for which it would else wait.
            for (timing, [script, module]) in [("", early), (" defer", page)] {
                head += &format!("<link rel=\"preload\" href=\"{root}{module}\" as=\"fetch\" crossorigin>\n");
                head += &format!("<script{timing} src=\"{root}{script}\"></script>\n");
            }
        } else {
            head += &format!("<script defer src=\"{root}{guide_script}\"></script>\n");
        }
        head += &format!("<link rel=\"stylesheet\" href=\"{root}{style}\">\n");
        head += &format!("<link rel=\"manifest\" href=\"{root}manifest.json\">\n");
        head += &format!("<link rel=\"apple-touch-icon\" href=\"{root}icon-192.png\">");
        document.html(settings, HOSTED_POLICY, &head, &format!("href=\"{root}notices.txt\" target=\"_blank\""), "")
    }
}

/// It is served at any depth, so it can name no other file.
pub fn not_found(settings: &Settings) -> String {
    let name = escape(&settings.name);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
        <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}; img-src data:\">\n\
        <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
        <link rel=\"icon\" href=\"data:,\">\n<title>Page not found · {name}</title>\n</head>\n<body>\n<main>\n<h1>Page not found</h1>\n\
        <p>{name} has no page at this address. Try <a href=\"./\">this folder</a> or <a href=\"../\">the one above</a>.</p>\n</main>\n</body>\n</html>\n"
    )
}
