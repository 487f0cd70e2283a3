//! `triplet.html`: the whole tool in one file, under a policy that allows no connection.

use base64::prelude::{BASE64_STANDARD, Engine};
use triplet_page::route::{Page, Site};

use super::document::{HtmlPage, escape};
use super::files::{gzip, integrity};
use super::{Settings, Sources, guide};

pub fn build(settings: &Settings, sources: &Sources, notices: &str) -> anyhow::Result<String> {
    let site = Site { name: settings.name.clone(), base: "/".to_owned(), single_file: true };
    let mut document = HtmlPage::of_app(&site, Page::Home);
    document.body += &guide::in_one_piece(
        &site,
        &format!("<article id=\"notices\"><h1>Licences</h1><pre>{}</pre></article>", escape(notices)),
    )?;

    let mut end = String::new();
    for (name, content) in [
        ("page", &sources.page.module[..]),
        ("later", &sources.later_module),
        ("worker", &sources.worker.first),
        ("rest", &sources.worker.rest),
        ("workerScript", sources.worker_script.as_bytes()),
    ] {
        end += &format!(
            "<script type=\"application/gzip\" id=\"file-{name}\">{}</script>\n",
            BASE64_STANDARD.encode(gzip(content)?)
        );
    }
    // A browser hashes these after it has made their line breaks LF.
    let [script, style] =
        [&format!("const addresses = null;\n{}\n{}", sources.page.script, sources.guide_script), &sources.style]
            .map(|text| text.replace("\r\n", "\n"));
    end += &format!("<script>{script}</script>\n");
    let policy = format!(
        "script-src '{}' 'wasm-unsafe-eval'; style-src '{}'; img-src data:; connect-src 'none'; worker-src blob:",
        integrity(script.as_bytes()),
        integrity(style.as_bytes()),
    );
    document.html(settings, &policy, &format!("<style>{style}</style>"), "href=\"#notices\" rel=\"external\"", &end)
}
