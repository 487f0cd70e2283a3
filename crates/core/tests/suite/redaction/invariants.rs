//! What holds of every redaction.

use triplet_core::edit::Action;

use crate::edits::after;
use crate::inspect;

#[test]
fn redaction_keeps_every_parameter_of_everyday_links() {
    for (text, _) in crate::everyday::links() {
        let count = |text: &str| inspect(text).link.unwrap().parameter_count;
        assert_eq!(count(&after(Action::Redact, text)), count(text), "{text}");
    }
}

/// Read again from each name, one of these would take minutes.
#[test]
fn redaction_takes_time_in_proportion_to_a_hostile_text() {
    const BYTES: usize = 400_000;
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(20);
    for (start, unit) in [
        ("x ", "key="),
        ("x ", "BEGIN "),
        ("curl e.example -b '", "a=1;"),
        ("", "curl e.example; "),
        ("x ", r"\nCookie:"),
        ("x ", r"\nCookie: a"),
    ] {
        let (text, started) = (start.to_owned() + &unit.repeat(BYTES / unit.len()), std::time::Instant::now());
        after(Action::Redact, &text);
        assert!(started.elapsed() < PATIENCE, "{unit}");
    }
}

#[test]
fn a_second_redaction_changes_nothing() {
    for text in [
        "A=b;Pwd=?;%é&b=1",
        "https://a.example/#logsV2:log-groups/a$token=é3Fa$3D~(b~'c*20d)",
        "intent://a#Ie%2F%3Fpassword%3DFAKEpass1;end",
        "ss://YWVzLTI1Ni1nY206e1nY206eA@v.example:1#A@v.example:1#t",
        "https://app.diagrams.net/#R%3Ca%20link%3D%22https%3A%2F%2Fe.example%2F%3Ftoken%3DFAKEpass1%23<a><a b%3E",
    ] {
        let once = after(Action::Redact, text);
        assert_ne!(once, text);
        assert_eq!(after(Action::Redact, &once), once);
    }
}
