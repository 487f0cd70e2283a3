//! Secrets that are known by their shape or their place, whatever their name.

/// A long random segment that follows one of these is a token.
pub(crate) const TOKEN_FOLDERS: &[&str] = &[
    "token",
    "tokens",
    "reset",
    "reset-password",
    "password-reset",
    "reset_password",
    "verify",
    "confirm",
    "activate",
    "invite",
    "magic",
    "webhook",
    "webhooks",
    "webhookb2",
    "hooks",
    "services",
    "secret",
    "key",
];

/// Long, and a mix of digits and letters that no word or slug has.
pub(crate) fn is_random(text: &str) -> bool {
    let mixed_run = |run: &str| {
        run.len() >= 12 && run.contains(|digit: char| digit.is_ascii_digit()) && run.contains(char::is_alphabetic)
    };
    let is_uuid = text.len() == 36 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let mixed_case = text
        .bytes()
        .zip(text.bytes().skip(1))
        .filter(|(a, b)| a.is_ascii_lowercase() && b.is_ascii_uppercase())
        .count()
        >= 4;
    text.len() >= 16 && !text.contains('%') && (is_uuid || mixed_case || text.split(['-', '_', '.']).any(mixed_run))
}
