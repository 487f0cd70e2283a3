//! Two links' differences: the verdict, then each row that differs, with `[` and `]` around what changed.

use std::io::Write;

use triplet_core::compare::{Comparison, Side, Status};
use triplet_core::text::invisible::spell_out;

pub fn comparison(out: &mut Vec<u8>, comparison: &Comparison) {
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
