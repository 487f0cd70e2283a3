//! Two links' differences: the verdict, then each row that differs, with `[` and `]` around what changed.

use std::io::Write;

use triplet_core::compare::{Comparison, Side, Status, compare, is_signature_reply};
use triplet_core::secrets::without_passwords;
use triplet_core::text::invisible::spell_out;

/// As [`comparison`] of the two `texts`, which gave `whole`, but with no password shown.
pub fn comparison_without_passwords(out: &mut Vec<u8>, whole: &Comparison, texts: [&str; 2]) {
    if texts.into_iter().any(is_signature_reply) {
        return with_reply(out, whole);
    }
    let [a, b] = texts.map(without_passwords);
    if [&a, &b] == texts {
        return comparison(out, whole);
    }
    let Ok(mut shown) = compare(&a, &b) else { return };
    let hides_difference = shown.verdict != whole.verdict || shown.differences < whole.differences;
    if shown.verdict != whole.verdict {
        (shown.verdict, shown.summary) = (whole.verdict, "The difference is in a password.".to_owned());
    }
    comparison(out, &shown);
    if hides_difference {
        let _ = writeln!(out, "\npassword: written differently (masked; --json has it)");
    }
}

/// A reply spells its text in hex too, so a password is looked for in the rows, and not in the input.
fn with_reply(out: &mut Vec<u8>, whole: &Comparison) {
    let mut sides = whole.rows.iter().flat_map(|row| [&row.a, &row.b]).flatten();
    if sides.any(|side| without_passwords(&side.text) != side.text) {
        let _ = writeln!(out, "{}. What was signed holds a password (masked; --json has it).", whole.verdict.label());
    } else {
        comparison(out, whole);
    }
}

fn comparison(out: &mut Vec<u8>, comparison: &Comparison) {
    let _ = writeln!(out, "{}. {}", comparison.verdict.label(), comparison.summary);
    for row in comparison.rows.iter().filter(|row| row.status != Status::Same) {
        let indent = "    ".repeat(row.depth);
        let _ = writeln!(out, "\n{indent}{}: {}", spell_out(&row.name), row.status.label());
        for (label, side) in ["A", "B"].into_iter().zip(row.excerpts()) {
            if let Some(side) = side {
                let _ = writeln!(out, "{indent}  {label}  {}", spell_out(&bracketed(&side)));
            }
        }
        if let Some(note) = &row.note {
            let _ = writeln!(out, "{indent}  {note}");
        }
    }
}

fn bracketed(side: &Side) -> String {
    let mut text = String::new();
    let mut done = 0;
    for mark in &side.marks {
        text.extend([&side.text[done..mark.range.start], "[", mark.range.of(&side.text), "]"]);
        done = mark.range.end;
    }
    text + &side.text[done..]
}
