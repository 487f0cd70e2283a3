//! Files and blobs on their way to becoming the input.

use leptos::prelude::*;
use triplet_core::Span;
use triplet_core::codec::Charset;
use triplet_core::limits::PAGE_FILE_BYTES;
use triplet_core::messages::{Reply, Request, TEXT_AREA_BYTES};
use triplet_core::text::{Bom, size};
use web_sys::{Blob, File};

use super::input::HEAD;
use super::{Bench, Big, Content, Input, Job, Notice, Offer, Origin};
use crate::browser::{self, Lane};

/// The most that may be put back into the text area on request.
pub const EDITABLE_BYTES: usize = 256 << 10;

impl Bench {
    pub fn open(self, file: File) {
        if file.size() > PAGE_FILE_BYTES as f64 {
            let limit = size(PAGE_FILE_BYTES);
            return self.fail(format!("This file is larger than the {limit} that the page takes. The command line takes any size: `triplet decode --file FILE`."));
        }
        let name: std::rc::Rc<str> = file.name().into();
        let origin = move |bom| Origin { name: name.clone(), bom };
        if self.options.get_untracked().charset == Charset::BYTES {
            return self.adopt(file.clone().into(), Some(file.clone()), Some(origin(Bom::None)), 0);
        }
        let version = self.input.read_untracked().version;
        Lane::Quick.ask(None, Request::Open, Some(file.clone().into()), move |reply, text| match (reply, text) {
            (Reply::Failed(why), _) => self.fail(why),
            (Reply::Opened(bom), Some(text)) if self.has_version(version) => {
                self.adopt(text, Some(file.clone()), Some(origin(bom)), TEXT_AREA_BYTES)
            }
            _ => {}
        });
    }

    /// Whether the input is still the one that had this version.
    pub(super) fn has_version(self, version: usize) -> bool {
        self.input.read_untracked().version == version
    }

    /// Makes a blob the input: in the text area if it is text of at most `most` bytes.
    pub(super) fn adopt(self, blob: Blob, file: Option<File>, origin: Option<Origin>, most: usize) {
        let fits = browser::size(&blob) <= most;
        self.read_input(&blob.clone(), if fits { most } else { HEAD }, move |bytes| {
            let is_on_disk =
                file.is_some() && origin.as_ref().is_some_and(|origin| matches!(origin.bom, Bom::None | Bom::Utf8));
            let document = match str::from_utf8(&bytes) {
                Ok(text) if fits => Content::Text(text.into()),
                _ => Content::Big(Big {
                    own_bytes: if is_on_disk { 0 } else { browser::size(&blob) },
                    blob,
                    head: String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]).into(),
                    file,
                }),
            };
            self.replace_with(Input { origin, ..Input::of(document) });
        });
    }

    /// Gives `then` the first bytes of `blob`, unless the input changes meanwhile.
    fn read_input(self, blob: &Blob, len: usize, then: impl FnOnce(Vec<u8>) + 'static) {
        let version = self.input.read_untracked().version;
        browser::read(blob, Span::new(0, len), move |bytes| match bytes {
            None => self.fail("The browser could not read that file."),
            Some(bytes) if self.has_version(version) => then(bytes),
            Some(_) => {}
        });
    }

    /// Puts a big input into the text area, or says why that would damage it.
    pub fn edit_as_text(self) {
        self.read_input(&self.input.get_untracked().blob(), EDITABLE_BYTES, move |bytes| {
            match str::from_utf8(&bytes) {
                Ok(text) => self.replace_by_text(text),
                Err(_) => self.offer_to_edit_in_charset(),
            }
        });
    }

    fn offer_to_edit_in_charset(self) {
        let charset = match self.options.get_untracked().charset {
            Charset::UTF_8 | Charset::BYTES => Charset::WINDOWS_1252,
            chosen => chosen,
        };
        let why = "This file is not in UTF-8, so editing it needs its charset. For another one, choose it under \
            Charset and try again. The edited file will be saved as UTF-8.";
        self.tell(Notice { offers: vec![Offer::EditAs(charset)], ..Notice::saying(why) });
    }

    pub fn edit_in_charset(self, charset: Charset) {
        let input = self.input.get_untracked();
        browser::when(browser::host().text_of(&input.blob(), charset.name()), move |text| {
            match text.and_then(|text| text.as_string()) {
                None => self.fail("The browser could not read that file."),
                Some(text) if self.has_version(input.version) => self.replace_by_text(&text),
                Some(_) => {}
            }
        });
    }

    fn replace_by_text(self, text: &str) {
        let Input { origin, is_edited, .. } = self.input.get_untracked();
        self.replace_with(Input { origin, is_edited, ..Input::of(Content::Text(text.into())) });
    }

    /// A browser reads a file only while it stays as it was opened. If that is why something failed, this says so.
    pub fn check_file(self) {
        let input = self.input.get_untracked();
        let (Some(big), Some(_)) = (input.big(), &input.origin) else { return };
        let size = browser::size(&big.blob);
        // After an edit, one end or the other is still the file's.
        for end in [Span::sized(0, 1), Span::sized(size.saturating_sub(1), 1)] {
            browser::read(&big.blob, end, move |bytes| {
                if bytes.is_none() && self.has_version(input.version) {
                    self.report_changed_file();
                }
            });
        }
    }

    fn report_changed_file(self) {
        if matches!(*self.job.read_untracked(), Job::Stopped(_)) {
            self.job.set(Job::Idle);
        }
        let why = "The file has changed or moved since you opened it, so the browser cannot read it any more.";
        self.tell(Notice { offers: vec![Offer::OpenAgain], ..Notice::failure(why) });
    }
}
