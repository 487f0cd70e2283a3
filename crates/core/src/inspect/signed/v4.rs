//! AWS's Signature Version 4 in a query, and Google's, which differs only in its names.

use sha2::{Digest, Sha256};

use super::{Sent, sorted_query, strict};
use crate::link::{Syntax, without_dot_segments};
use crate::percent::sets;
use crate::report::Section;
use crate::text::hex;

const AWS: &str = "X-Amz-";
const GOOGLE: &str = "X-Goog-";
/// These sign an object's name as it is, and no body. Other services tidy the path, and escape it a second time.
const STORES: [&str; 5] = ["s3", "s3-object-lambda", "s3-outposts", "s3express", "storage"];
const UNSIGNED_BODY: &str = "UNSIGNED-PAYLOAD";
/// Real requests sign a handful, and each is looked for among all the headers.
const MOST_HEADERS: usize = 100;

/// The parts of a request that V4 signs, each in its canonical spelling.
#[derive(Clone)]
pub(crate) struct Signed {
    algorithm: String,
    date: String,
    scope: String,
    method: String,
    path: String,
    query: String,
    /// A value is `None` where only the sender knows it.
    headers: Vec<(String, Option<String>)>,
    body_hash: Option<String>,
}

impl Signed {
    /// `None` unless the query has the parameters of a V4 signature.
    pub fn of(sent: &Sent) -> Option<Self> {
        [AWS, GOOGLE].into_iter().find_map(|prefix| Self::with_prefix(sent, prefix))
    }

    fn with_prefix(sent: &Sent, prefix: &str) -> Option<Self> {
        let own = |name: &str| sent.parameter(&[prefix, name].concat());
        let (algorithm, credential, header_names) = (own("Algorithm")?, own("Credential")?, own("SignedHeaders")?);
        if header_names.split(';').count() > MOST_HEADERS {
            return None;
        }
        let scope = scope_of(&credential);
        let service = scope.rsplit('/').nth(1).unwrap_or_default();
        let is_store = prefix == GOOGLE || STORES.contains(&service);
        let signature = [prefix, "Signature"].concat();
        let pairs = sent.pairs().filter(|(name, _)| !name.eq_ignore_ascii_case(&signature));
        let pairs = pairs.map(|(name, value)| (strict(name, Syntax::Form), strict(value, Syntax::Form)));
        let headers: Vec<_> = header_names.split(';').map(|name| (name.to_owned(), header(sent, name))).collect();

        let hash_name = [prefix, "Content-Sha256"].concat();
        let body_hash = match headers.iter().find(|(name, _)| name.eq_ignore_ascii_case(&hash_name)) {
            Some((_, hash)) => hash.clone(),
            None => sent.parameter(&hash_name).or_else(|| unstated_body_hash(sent, is_store)),
        };
        Some(Self {
            algorithm,
            date: own("Date")?,
            scope: scope.to_owned(),
            method: sent.method().to_owned(),
            path: if is_store { object_path(&sent.path, service) } else { service_path(&sent.path) },
            query: sorted_query(pairs.collect()),
            headers,
            body_hash,
        })
    }

    /// What Google's Python client has signed, if this is its link and that is not what the server signs. The server
    /// sorts by name, but the client sorts whole pairs, which puts `a-b=` before `a=`. It writes the link in that order.
    pub fn by_whole_pairs(&self, sent: &Sent) -> Option<Self> {
        let signature = [GOOGLE, "Signature="].concat();
        let typed: Vec<&str> = sent.query.split('&').filter(|pair| !pair.starts_with(&signature)).collect();
        let mut whole_pairs: Vec<&str> = self.query.split('&').collect();
        crate::order::sort_by(&mut whole_pairs, Ord::cmp);
        let query = whole_pairs.join("&");
        let is_its_link = self.algorithm.starts_with("GOOG") && typed == whole_pairs;
        (is_its_link && query != self.query).then(|| Self { query, ..self.clone() })
    }

    /// What only the sender knows stands as a gap in angle brackets.
    pub fn canonical_request(&self) -> String {
        let mut lines = vec![self.method.clone(), self.path.clone(), self.query.clone()];
        for (name, value) in &self.headers {
            lines.push(format!("{name}:{}", value.as_deref().unwrap_or("<the value that is sent>")));
        }
        let names: Vec<&str> = self.headers.iter().map(|(name, _)| name.as_str()).collect();
        let body_hash = self.body_hash.as_deref().unwrap_or("<SHA-256 of the body>");
        lines.extend([String::new(), names.join(";"), body_hash.to_owned()]);
        lines.join("\n")
    }

    /// The hash stands as a gap while a part of the canonical request does.
    pub fn string_to_sign(&self) -> String {
        let is_complete = self.body_hash.is_some() && self.headers.iter().all(|(_, value)| value.is_some());
        let hash =
            if is_complete { sha256(&self.canonical_request()) } else { "<SHA-256 of the canonical request>".into() };
        [&self.algorithm, &self.date, &self.scope, &hash].map(String::as_str).join("\n")
    }
}

/// What follows the key's id, from the day on. Some stores allow a slash in the id.
fn scope_of(credential: &str) -> &str {
    const DAY_DIGITS: usize = 8;
    let starts_day = |rest: &&str| rest.bytes().take_while(u8::is_ascii_digit).count() == DAY_DIGITS;
    let mut rests = credential.match_indices('/').map(|(at, _)| &credential[at + 1..]);
    rests.find(starts_day).unwrap_or(credential)
}

fn header(sent: &Sent, name: &str) -> Option<String> {
    let value = sent.header(name);
    if value.is_none() && name.eq_ignore_ascii_case("host") { Some(sent.host.clone()) } else { value }
}

fn unstated_body_hash(sent: &Sent, is_store: bool) -> Option<String> {
    if is_store {
        return Some(UNSIGNED_BODY.to_owned());
    }
    let has_body =
        sent.fields.iter().any(|field| matches!(field.section, Section::Form | Section::Json | Section::Body));
    (!has_body).then(|| sha256(""))
}

/// S3 reads a plus in the path as a space, and Google's store does not.
fn object_path(path: &str, service: &str) -> String {
    let syntax = if service.starts_with("s3") { Syntax::Form } else { Syntax::Escaped };
    sets::escape(syntax.bytes(path), &const { sets::NOT_UNRESERVED.remove(b'/') })
}

fn service_path(path: &str) -> String {
    let segments = without_dot_segments(path.split('/').filter(|segment| !segment.is_empty()));
    let mut tidy = String::new();
    for segment in segments.iter().filter(|segment| !segment.is_empty()) {
        tidy.extend(["/", &strict(segment, Syntax::Verbatim)]);
    }
    if tidy.is_empty() || path.ends_with('/') {
        tidy.push('/');
    }
    tidy
}

fn sha256(text: &str) -> String {
    hex(&Sha256::digest(text))
}
