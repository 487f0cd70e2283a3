//! What an action did to a link, or why it did not. Logic reads these, and people read [`Note::sentence`].

use serde::{Deserialize, Serialize};

use crate::document::{Doubt, Kind};
use crate::finding::Code;
use crate::limits::LINK_BYTES;
use crate::secrets::Label;
use crate::text::{counted, quote, size};

/// One thing that an action did or left undone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    Repaired {
        label: String,
        code: Code,
    },
    TooManyRepairs,
    /// These two have the pair's decoded name, and the pair as typed.
    Removed {
        name: String,
        pair: String,
    },
    KeptSigned {
        name: String,
        pair: String,
    },
    Sorted(usize),
    LowerCasedScheme,
    LowerCasedHost,
    DroppedPort(String),
    AddedRootPath,
    ResolvedDots,
    DecodedNeedless(usize),
    UpperCasedEscapes(usize),
    DecodedLegible(usize),
    HostInUnicode(String),
    KeptPunycode,
    BrokeScheme(String),
    BracketedDots,
    DefangedNested,
    /// It is none of the document's links, as one in a mail's header is not.
    DefangedOther,
    /// These two have the wrapper's name.
    Unwrapped(String),
    UnknownTarget(String),
    ScriptTarget,
    /// With the name of the part that was to be set.
    NoRoom(String),
    Masked(Label),
    /// A signed link has changed.
    VoidsSignature,
    VoidsToken,
    LeftSigned,
    LeftWrapper {
        by: String,
        is_refusal: bool,
    },
    /// Under escapes such as `&amp;`, the parameters are not what they seem.
    UnsortedDamage,
    UnchangedDamage,
    NoQuery,
    LeftAddedPair,
    /// With the text that may or may not be the link's end.
    InDoubt(Doubt, String),
    TooLong {
        is_masked: bool,
    },
}

impl Note {
    /// Whether it says that something which was asked for has not been done.
    pub fn is_refusal(&self) -> bool {
        matches!(
            self,
            Self::UnchangedDamage
                | Self::NoQuery
                | Self::LeftAddedPair
                | Self::NoRoom(_)
                | Self::InDoubt(..)
                | Self::TooLong { .. }
                | Self::LeftWrapper { is_refusal: true, .. }
        )
    }

    /// Whether the two are the same change, made to different links.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Removed { name, .. }, Self::Removed { name: other, .. })
            | (Self::KeptSigned { name, .. }, Self::KeptSigned { name: other, .. }) => name == other,
            (Self::InDoubt(doubt, _), Self::InDoubt(other, _)) => doubt == other,
            (Self::Repaired { .. } | Self::Masked(_) | Self::Unwrapped(_) | Self::UnknownTarget(_), _) => self == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// Quoted text stands between backticks, as in a finding. `choose` words how the user picks a kind.
    pub fn sentence(&self, choose: fn(Kind) -> String) -> String {
        match self {
            Self::Repaired { label, code } => format!("{label}: {}", code.title()),
            Self::TooManyRepairs => "Left a link unchanged, because it needs too many repairs".to_owned(),
            Self::Removed { pair, .. } => format!("Removed {}", quote(pair)),
            Self::KeptSigned { pair, .. } => format!("Kept {}, which is signed", quote(pair)),
            Self::Sorted(moved) => format!("Moved {moved} parameters to sort them by name"),
            Self::LowerCasedScheme => "Wrote the scheme in lower case".to_owned(),
            Self::LowerCasedHost => "Wrote the host in lower case".to_owned(),
            Self::DroppedPort(port) => format!("Removed the default port {}", quote(port)),
            Self::AddedRootPath => "Added / as the path".to_owned(),
            Self::ResolvedDots => "Resolved . and .. in the path".to_owned(),
            Self::DecodedNeedless(count) => format!("Decoded {}", counted(*count, "unnecessary escape")),
            Self::UpperCasedEscapes(count) => format!("Wrote {} in upper case", counted(*count, "escape")),
            Self::DecodedLegible(count) => format!("Decoded {}", counted(*count, "character")),
            Self::HostInUnicode(host) => format!("Wrote the host as {}", quote(host)),
            Self::KeptPunycode => "Kept the host in Punycode, because it looks like another name".to_owned(),
            Self::BrokeScheme(scheme) => format!("Defanged the scheme {}", quote(scheme)),
            Self::BracketedDots => "Put brackets around the host's dots".to_owned(),
            Self::DefangedNested => "Defanged the links inside the link".to_owned(),
            Self::DefangedOther => "Defanged the links in a header or another field".to_owned(),
            Self::Unwrapped(by) => format!("Unwrapped a link from {by}"),
            Self::UnknownTarget(by) => format!("Left a link from {by} unchanged: only that service knows its target"),
            Self::ScriptTarget => "Left a link wrapped, because its target is a script or data".to_owned(),
            Self::NoRoom(part) => format!("Left a link unchanged, because it has no place for a {part}"),
            Self::Masked(label) => format!("Masked {}", label.phrase()),
            Self::VoidsSignature => {
                "The link is signed: changing a signed part, or how it is encoded, breaks the signature".to_owned()
            }
            Self::VoidsToken => "The token has changed, so its signature is no longer valid".to_owned(),
            Self::LeftSigned => "Left a signed link unchanged, because this would break its signature".to_owned(),
            Self::LeftWrapper { by, .. } => {
                format!("Left a link from {by} unchanged, because this would break it. Unwrap it first")
            }
            Self::UnsortedDamage => "Left a link unsorted, because it needs a repair first".to_owned(),
            Self::UnchangedDamage => "Left a link unchanged, because it needs a repair first (--fix)".to_owned(),
            Self::NoQuery => "Left a link unchanged, because it has no query to change".to_owned(),
            Self::LeftAddedPair => {
                "Left a parameter that `-G` or `--url-query` adds. Change its option by hand".to_owned()
            }
            Self::InDoubt(doubt, rest) => doubt_sentence(*doubt, rest, choose),
            Self::TooLong { is_masked } => {
                let outcome = if *is_masked { "Masked all of a text" } else { "Left a link unchanged" };
                format!("{outcome}, because it is longer than {}", size(LINK_BYTES))
            }
        }
    }
}

fn doubt_sentence(doubt: Doubt, rest: &str, choose: fn(Kind) -> String) -> String {
    let other = if doubt.is_columns { "other columns" } else { "words after it" };
    let mut sentence = format!("Left a link unchanged: {} may be part of it, or {other}.", quote(rest));
    if let Some(kind) = doubt.takes_in {
        sentence += &format!(" To include it, {}.", choose(kind));
    }
    if let Some(kind) = doubt.leaves_out {
        sentence += &format!(" To leave it out, {}.", choose(kind));
    }
    sentence
}
