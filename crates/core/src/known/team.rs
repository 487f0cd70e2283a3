//! The names that a team has added to its own site.

use serde::{Deserialize, Serialize};

use super::{Known, Role, matches};

/// Names in any letter case, with `*` for anything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Team {
    /// Clean removes these too.
    pub tracking: Vec<String>,
    /// Redact masks these too.
    pub secret: Vec<String>,
}

impl Team {
    /// What is `known` of a parameter, with the team's roles added. None is taken away.
    pub(crate) fn add_to(&self, mut known: Known, name: &str) -> Known {
        let is_in = |patterns: &[String]| patterns.iter().any(|pattern| matches(pattern, name.trim_ascii()));
        if is_in(&self.tracking) {
            known = known.with(Role::Tracking, "On this site's own list of tracking parameters.");
        }
        if is_in(&self.secret) {
            known = known.with(Role::Secret, "On this site's own list of secrets.");
        }
        known
    }
}
