//! Cuts a curl command's words into options and addresses.

use crate::Span;
use crate::document::kinds::shell::{ShellWord, Word};
use crate::known::{self, tokens::is_random};
use crate::link::{self, Form};
use crate::view::{Spelling, View};

/// Each short option that is looked at, with its long name.
const SHORT_NAMES: [(char, &str); 16] = [
    (':', "next"),
    ('A', "user-agent"),
    ('b', "cookie"),
    ('d', "data"),
    ('E', "cert"),
    ('e', "referer"),
    ('F', "form"),
    ('G', "get"),
    ('g', "globoff"),
    ('H', "header"),
    ('I', "head"),
    ('T', "upload-file"),
    ('u', "user"),
    ('U', "proxy-user"),
    ('x', "proxy"),
    ('X', "request"),
];
const SHORT_WITH_VALUE: &str = "AbcCdDeEFHKmoPQrtTuUwxXyYz";
/// Any other long option is taken for a switch.
const LONG_WITH_VALUE: &str = "abstract-unix-socket alt-svc aws-sigv4 cacert capath cert cert-type ciphers config \
    connect-timeout connect-to continue-at cookie cookie-jar crlfile curves data data-ascii data-binary data-raw \
    data-urlencode dns-servers doh-url dump-header etag-compare etag-save expect100-timeout form form-string header \
    hsts interface json keepalive-time key key-type libcurl limit-rate local-port mail-from mail-rcpt max-filesize \
    max-redirs max-time netrc-file noproxy oauth2-bearer output output-dir parallel-max pass pinnedpubkey preproxy \
    proto proto-default proto-redir proxy proxy-cacert proxy-cert proxy-header proxy-key proxy-pass \
    proxy-tlspassword proxy-user quote range rate referer request request-target resolve retry retry-delay \
    retry-max-time socks4 socks4a socks5 socks5-hostname speed-limit speed-time stderr time-cond tls-max tlspassword \
    tlsuser trace trace-ascii unix-socket upload-file url url-query user user-agent variable write-out";

/// An option with its value, or an address under the name `url`.
pub struct Argument<'a> {
    /// The long name. Empty for what is not looked at.
    pub name: &'a str,
    pub value: View<'a>,
    pub word: &'a Word,
}

impl<'a> Argument<'a> {
    /// Its value is the word from the offset `from` on.
    fn new(name: &'a str, (view, word): &'a ShellWord<'a>, from: usize) -> Self {
        Self { name, value: view.part(Span::new(from, view.text().len()), Spelling::Verbatim), word }
    }

    fn switch(name: &'a str, word: &'a ShellWord<'a>) -> Self {
        Self::new(name, word, word.0.text().len())
    }

    pub fn text(&self) -> &str {
        self.value.text()
    }
}

/// Reads the words that follow `curl`.
pub fn arguments<'a>(words: &'a [ShellWord<'a>]) -> Vec<Argument<'a>> {
    let (mut arguments, mut words) = (Vec::new(), words.iter());
    // What the word before calls this one, if that may be a secret's name.
    let mut label = "";
    while let Some(mut word) = words.next() {
        let text = word.0.text();
        let waiting = if text.starts_with("--") {
            long_option(word, &mut arguments)
        } else if text.starts_with('-') {
            short_options(word, &mut arguments)
        } else {
            let is_key = !label.is_empty() && is_random(text) && !text.contains(['.', ':']);
            arguments.push(Argument::new(if is_address(text) && !is_key { "url" } else { label }, word, 0));
            None
        };
        if let Some(name) = waiting
            && let Some(value) = words.next()
        {
            arguments.push(Argument::new(name, value, 0));
            word = value;
        }
        label = label_after(word.0.text(), label);
    }
    arguments
}

/// The secret's name that `word` gives the next word: it is an option that curl lacks, or a header that has lost its
/// quotes. After a scheme such as `Basic`, the `label` stays.
fn label_after<'a>(word: &'a str, label: &'a str) -> &'a str {
    let is_letters = |text: &str| text.trim_ascii().bytes().all(|byte| byte.is_ascii_alphabetic());
    let name = match word.split_once(':') {
        Some((header, scheme)) if is_letters(scheme) => header,
        None if is_letters(word) => label,
        None if !word.contains('=') => word.strip_prefix("--").unwrap_or_default(),
        _ => "",
    };
    if known::may_be_secret(name) || name.eq_ignore_ascii_case("Cookie") { name } else { "" }
}

/// Adds the option, or returns its name if the next word is its value.
fn long_option<'a>(word: &'a ShellWord<'a>, arguments: &mut Vec<Argument<'a>>) -> Option<&'a str> {
    let text = word.0.text();
    let option = &text["--".len()..];
    match option.split_once('=') {
        Some((name, value)) => arguments.push(Argument::new(name, word, text.len() - value.len())),
        None if LONG_WITH_VALUE.split(' ').any(|name| name == option) => return Some(option),
        None => arguments.push(Argument::switch(option, word)),
    }
    None
}

/// As [`long_option`], for joined letters such as `-sXPUT`.
fn short_options<'a>(word: &'a ShellWord<'a>, arguments: &mut Vec<Argument<'a>>) -> Option<&'a str> {
    let text = word.0.text();
    for (at, letter) in text.char_indices().skip(1) {
        let name = SHORT_NAMES.iter().find(|(short, _)| *short == letter).map_or("", |(_, name)| name);
        if !SHORT_WITH_VALUE.contains(letter) {
            arguments.push(Argument::switch(name, word));
        } else if at + 1 == text.len() {
            return Some(name);
        } else {
            arguments.push(Argument::new(name, word, at + 1));
            break;
        }
    }
    None
}

/// Whether a word that is no option is an address. curl takes any for one, but here it may be prose, or the value of an
/// option that is not known.
fn is_address(word: &str) -> bool {
    let has_host = |parts: link::Parts| matches!(parts.form, Form::Absolute | Form::AssumedScheme);
    let has_bare_host = word.starts_with(char::is_alphanumeric) && word.contains(['/', '?']) && !word.contains(' ');
    word.starts_with(['$', '%']) || word.starts_with("{{") || has_bare_host || link::split(word).is_some_and(has_host)
}
