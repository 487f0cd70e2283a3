//! The pages, and links between them that work under any path prefix and in the single file.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    /// The site's root, which decodes.
    Home,
    Decode,
    Encode,
    Compare,
    Guide,
}

impl Page {
    pub const APP: [Self; 4] = [Self::Home, Self::Decode, Self::Encode, Self::Compare];

    pub const fn slug(self) -> &'static str {
        match self {
            Self::Home => "",
            Self::Decode => "decode",
            Self::Encode => "encode",
            Self::Compare => "compare",
            Self::Guide => "guide",
        }
    }

    pub const fn title(self) -> &'static str {
        match self {
            Self::Home => "URL decoder and link inspector",
            Self::Decode => "URL decoder",
            Self::Encode => "URL encoder",
            Self::Compare => "Compare two links",
            Self::Guide => "Guide",
        }
    }

    /// The way from this page up to the site's root.
    pub const fn root(self) -> &'static str {
        if matches!(self, Self::Home) { "./" } else { "../" }
    }
}

#[derive(Clone)]
pub struct Site {
    pub name: String,
    /// The path of the site's root, with its final slash.
    pub base: String,
    /// All pages are in one file, and the fragment chooses between them.
    pub single_file: bool,
}

impl Site {
    /// `None` where the single file's fragment names no page, as when it points into the guide.
    pub(crate) fn page(&self, path: &str, hash: &str) -> Option<Page> {
        let rest = if self.single_file {
            hash.trim_start_matches('#')
        } else {
            path.strip_prefix(&self.base).unwrap_or_default()
        };
        let slug = rest.split(['/', '&']).next().unwrap_or_default();
        Page::APP.into_iter().find(|page| page.slug() == slug).or((!self.single_file).then_some(Page::Home))
    }

    /// A link to `to` from a page whose way up to the root is `root`.
    pub fn href(&self, root: &str, to: Page) -> String {
        match (self.single_file, to) {
            (true, _) => format!("#{}", to.slug()),
            (false, Page::Home) => root.to_owned(),
            (false, _) => format!("{root}{}/", to.slug()),
        }
    }

    /// A link to a heading of a chapter of the guide.
    pub fn guide_href(&self, root: &str, chapter: &str, anchor: &str) -> String {
        match (self.single_file, anchor) {
            (true, "") => format!("#guide-{chapter}"),
            (true, _) => format!("#{anchor}"),
            (false, "") => format!("{root}guide/{chapter}/"),
            (false, _) => format!("{root}guide/{chapter}/#{anchor}"),
        }
    }

    /// The router cannot read a `file:` address, so there the browser follows the links itself.
    pub(crate) fn rel(&self) -> Option<&'static str> {
        self.single_file.then_some("external")
    }
}
