//! When a signed AWS, Google or Azure link stops working.

use crate::layers::jwt::member;
use crate::layers::time;
use crate::link::Parts;
use crate::text::base64::base64_text;
use crate::text::has;

/// The Unix time, if the link is signed and states one.
pub(super) fn of(text: &str, parts: &Parts) -> Option<i64> {
    let query = parts.query?.of(text);
    if !has(query, "ignature=") && !has(query, "sig=") {
        return None;
    }
    after_lifetime(text, parts, "X-Amz")
        .or_else(|| after_lifetime(text, parts, "X-Goog"))
        .or_else(|| of_cloudfront_policy(&parts.parameter(text, "Policy")?))
        .or_else(|| unix(&parts.parameter(text, "Expires")?))
        .or_else(|| of_azure(text, parts))
}

fn unix(value: &str) -> Option<i64> {
    time::unix("", value, true).map(|(seconds, _)| seconds)
}

fn after_lifetime(text: &str, parts: &Parts, prefix: &str) -> Option<i64> {
    let signed = time::iso(&parts.parameter(text, &format!("{prefix}-Date"))?)?;
    signed.checked_add(parts.parameter(text, &format!("{prefix}-Expires"))?.parse().ok()?)
}

/// The policy is JSON, in Base64 with three characters of CloudFront's own.
fn of_cloudfront_policy(policy: &str) -> Option<i64> {
    let json = base64_text(&policy.replace('-', "+").replace('_', "=").replace('~', "/"))?;
    let statements: Vec<&serde_json::value::RawValue> = serde_json::from_str(member(&json, "Statement")?).ok()?;
    let limit = member(member(statements.first()?.get(), "Condition")?, "DateLessThan")?;
    time::of_json(member(limit, "AWS:EpochTime")?)
}

/// A link that was signed with a user's delegation key ends with that key (`ske`), whatever its own end (`se`).
fn of_azure(text: &str, parts: &Parts) -> Option<i64> {
    let end = |name| {
        let value = parts.parameter(text, name)?;
        // Storage writes a date, and Service Bus a Unix time.
        if value.contains('-') { time::iso(&value) } else { unix(&value) }
    };
    [end("se"), end("ske")].into_iter().flatten().min()
}
