//! A mail's source, or an mbox file of them: headers, boundaries, and the parts that are text or HTML.

use serde::{Deserialize, Serialize};

use super::markup::Markup;
use super::mime::{Media, MimePart, header_name, is_folded};
use crate::document::grammar::{Scanner, Walk};
use crate::document::{Grammar, Holds};
use crate::text::{is_one_of, lines, starts_with_ignoring_case};
use crate::view::{Spelling, escapes};
use crate::{Span, limits};

/// HTTP has a `Date` and a `Content-Type` too, so those tell nothing.
const MAIL_HEADERS: &[&str] = &[
    "From",
    "To",
    "Subject",
    "Received",
    "Return-Path",
    "Delivered-To",
    "Message-ID",
    "MIME-Version",
    "Content-Transfer-Encoding",
];
/// How other headers start that may stand first.
const FIRST_HEADERS: &[&str] =
    &["X-", "ARC-", "Content-", "Date", "DKIM-", "Authentication-", "Received-", "Reply-To", "Envelope-"];
const MBOX_MARK: &[u8] = b"From ";

/// Reads mail. A token is a block of headers, a part's body, or a line of neither.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mail {
    /// Of the open multiparts, outermost first.
    boundaries: Vec<String>,
    /// `None` where headers come next.
    part: Option<MimePart>,
    is_mbox: bool,
}

/// One block of headers, one body, or a line that holds nothing to read.
pub enum Token {
    Headers,
    Body,
    Other,
}

/// `From pat@example.com Sat Jan  2 10:00:00 2027`.
fn starts_message(line: &[u8]) -> bool {
    line.starts_with(MBOX_MARK)
        && line.iter().filter(|&&byte| byte == b':').count() == 2
        && line.last().is_some_and(u8::is_ascii_digit)
}

/// Whether it is worth waiting for the lines after this first one.
pub fn may_start(line: &[u8]) -> bool {
    starts_message(line) || header_name(line).is_some_and(may_stand_first)
}

fn may_stand_first(header: &str) -> bool {
    is_one_of(header, MAIL_HEADERS) || FIRST_HEADERS.iter().any(|start| starts_with_ignoring_case(header, start))
}

/// Whether the headers that `rest` starts with are a mail's, or `None` until all have come.
pub fn starts(rest: &[u8], is_last: bool) -> Option<bool> {
    let headers = &rest[..headers_len(rest, is_last)?];
    let names = lines::split(headers).filter_map(|(line, _)| header_name(&headers[line.start..line.end]));
    let known: Vec<&str> = names.filter(|name| is_one_of(name, MAIL_HEADERS)).collect();
    let is_part = known.iter().any(|name| is_one_of(name, &["Content-Transfer-Encoding", "MIME-Version"]));
    Some(known.len() > 1 || is_part || matches!(MimePart::of(headers).media, Media::Multipart(_)))
}

/// The length of the headers that `rest` starts with, and of the empty line that ends them.
fn headers_len(rest: &[u8], is_last: bool) -> Option<usize> {
    let mut at = 0;
    while !(is_last && at == rest.len()) {
        let (len, next) = lines::first(&rest[at..], is_last)?;
        let line = &rest[at..at + len];
        if line.is_empty() {
            return Some(at + next);
        }
        let goes_on = if at == 0 { starts_message(line) } else { is_folded(line) };
        if header_name(line).is_none() && !goes_on {
            break;
        }
        at += next;
    }
    Some(at)
}

impl Mail {
    /// The depth of the multipart that `line` is a boundary of, and whether it closes that.
    fn boundary(&self, line: &[u8]) -> Option<(usize, bool)> {
        let line = line.strip_prefix(b"--")?.trim_ascii_end();
        self.boundaries.iter().enumerate().rev().find_map(|(depth, boundary)| {
            match line.strip_prefix(boundary.as_bytes())? {
                b"" => Some((depth, false)),
                b"--" => Some((depth, true)),
                _ => None,
            }
        })
    }

    fn headers(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Token)> {
        let len = headers_len(rest, is_last)?;
        self.is_mbox |= rest.starts_with(MBOX_MARK);
        let part = MimePart::of(&rest[..len]);
        self.part = match part.media {
            Media::Message => None,
            Media::Multipart(boundary) => {
                if self.boundaries.len() < limits::MAIL_DEPTH {
                    self.boundaries.push(boundary);
                }
                Some(MimePart::default())
            }
            _ => Some(part),
        };
        if len == 0 { self.next(rest, is_last) } else { Some((len, Token::Headers)) }
    }

    /// All the lines up to the next boundary, since a link may be wrapped over any of them.
    fn body_len(&self, rest: &[u8], is_last: bool) -> Option<usize> {
        let mut at = 0;
        while !(is_last && at == rest.len()) {
            let (len, next) = lines::first(&rest[at..], is_last)?;
            let line = &rest[at..at + len];
            if self.boundary(line).is_some() || (self.is_mbox && starts_message(line)) {
                break;
            }
            at += next;
        }
        Some(at)
    }
}

impl Scanner for Mail {
    type Token = Token;

    fn next(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, Token)> {
        let (len, next) = lines::first(rest, is_last)?;
        if let Some((depth, closes)) = self.boundary(&rest[..len]) {
            self.boundaries.truncate(depth + usize::from(!closes));
            self.part = closes.then(MimePart::default);
            return Some((next, Token::Other));
        }
        if self.is_mbox && starts_message(&rest[..len]) {
            (self.boundaries, self.part) = (Vec::new(), None);
        }
        match &self.part {
            None => self.headers(rest, is_last),
            Some(MimePart { media: Media::Other, .. }) => Some((next, Token::Other)),
            Some(_) => Some((self.body_len(rest, is_last)?, Token::Body)),
        }
    }

    fn visit(&self, token: Token, range: Span, walk: &mut Walk) {
        match (token, &self.part) {
            (Token::Headers, _) => walk.plain(range, Holds::NoLink),
            (Token::Body, Some(part)) => visit_body(part, range, walk),
            _ => {}
        }
    }
}

/// A part's text is a document of its own.
fn visit_body(part: &MimePart, range: Span, walk: &mut Walk) {
    let grammar = if part.media == Media::Html { Grammar::Markup(Markup::default()) } else { Grammar::default() };
    let body = part.body(walk.view, range);
    if part.is_flowed {
        walk.document(&body.unescaped(Span::whole(body.text()), escapes::FLOWED, Spelling::Verbatim), grammar);
    } else {
        walk.document(&body, grammar);
    }
}
