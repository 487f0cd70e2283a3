//! What an action did to a link, or why it did not. Logic reads these, and people read [`Note::sentence`].

use serde::{Deserialize, Serialize};

use crate::document::{Doubt, Kind};
use crate::finding::Code;
use crate::limits::LINK_BYTES;
use crate::secrets::Label;
use crate::text::{counted, quote, size};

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
            Self::TooManyRepairs => "Left as it is: it needs too many rounds of repair".to_owned(),
            Self::Removed { pair, .. } => format!("Removed {}", quote(pair)),
            Self::KeptSigned { pair, .. } => format!("Kept {}, which is signed", quote(pair)),
            Self::Sorted(moved) => format!("Moved {moved} parameters into the order of their names"),
            Self::LowerCasedScheme => "Lower-cased the scheme".to_owned(),
            Self::LowerCasedHost => "Lower-cased the host".to_owned(),
            Self::DroppedPort(port) => format!("Dropped the default port {}", quote(port)),
            Self::AddedRootPath => "Added / as the path".to_owned(),
            Self::ResolvedDots => "Resolved the dot segments".to_owned(),
            Self::DecodedNeedless(count) => format!("Decoded {}", counted(*count, "needless escape")),
            Self::UpperCasedEscapes(count) => format!("Upper-cased {}", counted(*count, "escape")),
            Self::DecodedLegible(count) => format!("Decoded {}", counted(*count, "character")),
            Self::HostInUnicode(host) => format!("Wrote the host as {}", quote(host)),
            Self::KeptPunycode => "Kept the host in Punycode, as it imitates another name".to_owned(),
            Self::BrokeScheme(scheme) => format!("Broke the scheme {}", quote(scheme)),
            Self::BracketedDots => "Put brackets around the host's dots".to_owned(),
            Self::DefangedNested => "Defanged what is nested in the link".to_owned(),
            Self::Unwrapped(by) => format!("Unwrapped a link of {by}"),
            Self::UnknownTarget(by) => format!("Left a link of {by} as it is: only that service knows its target"),
            Self::ScriptTarget => "Left a link wrapped, as its target is a script or data".to_owned(),
            Self::NoRoom(part) => format!("Left a link unchanged, as it has no place for a {part}"),
            Self::Masked(label) => format!("Masked {}", label.phrase()),
            Self::VoidsSignature => {
                "The link is signed: changing a signed part, even its spelling, voids the signature".to_owned()
            }
            Self::VoidsToken => "The token has changed, so its signature is void".to_owned(),
            Self::LeftSigned => "Left a signed link unchanged, as this would void its signature".to_owned(),
            Self::LeftWrapper { by, .. } => {
                format!("Left a link of {by} unchanged, as this would break it. Unwrap it first")
            }
            Self::UnsortedDamage => "Left a link unsorted, as it needs a repair first".to_owned(),
            Self::UnchangedDamage => "Left a link unchanged, as it needs a repair first (--fix)".to_owned(),
            Self::NoQuery => "Left a link unchanged, as it has no query to change".to_owned(),
            Self::InDoubt(doubt, rest) => doubt_sentence(*doubt, rest, choose),
            Self::TooLong { is_masked } => {
                let outcome = if *is_masked { "Masked all of a text" } else { "Left a link unchanged" };
                format!("{outcome} that is past the {} that a link may have", size(LINK_BYTES))
            }
        }
    }
}

fn doubt_sentence(doubt: Doubt, rest: &str, choose: fn(Kind) -> String) -> String {
    let other = if doubt.is_columns { "other columns" } else { "words after it" };
    let mut sentence = format!("Left a link unchanged: {} may be part of it, or {other}.", quote(rest));
    if let Some(kind) = doubt.takes_in {
        sentence += &format!(" To count it in, {}.", choose(kind));
    }
    if let Some(kind) = doubt.leaves_out {
        sentence += &format!(" To leave it out, {}.", choose(kind));
    }
    sentence
}
