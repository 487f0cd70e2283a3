use fastrand::Rng;
use percent_encoding::percent_decode;
use triplet_core::codec::{self, Charset, Mode, Options};
use triplet_core::compare::{Verdict, compare};
use triplet_core::document::Kind;
use triplet_core::edit::{Action, Change, Edit, apply};
use triplet_core::link::{PairList, Piece};
use triplet_core::percent::{Plus, sets};
use triplet_core::plan::Plan;
use triplet_core::text::lines;
use triplet_core::workbench::Subject;

use crate::{generate, inspect, invariants, readers};

fn seeded(cases: u64, check: impl Fn(&mut Rng)) {
    let scale = std::env::var("PROPERTY_SCALE").map_or(1, |scale| scale.parse().unwrap());
    (0..cases * scale).for_each(|seed| check(&mut Rng::with_seed(seed)));
}

#[test]
fn any_text_survives_the_default_round_trip_and_any_chunking() {
    seeded(3000, |rng| {
        invariants::codec(generate::text(rng, 30).as_bytes(), invariants::options(rng.u16(..)), rng.usize(1..9))
    });
    seeded(300, |rng| {
        invariants::codec(&(0..60).map(|_| rng.u8(..)).collect::<Vec<u8>>(), invariants::options(rng.u16(..)), 3)
    });
}

#[test]
fn the_codec_agrees_with_the_percent_encoding_crate() {
    seeded(3000, |rng| {
        let text = generate::text(rng, 60);
        assert_eq!(codec::encode(&text, Mode::Value), sets::escape(&text, sets::COMPONENT));
        assert_eq!(codec::decode(&text, Plus::Literal), percent_decode(text.as_bytes()).decode_utf8_lossy());
    });
}

#[test]
fn lines_are_numbered_as_they_are_split() {
    seeded(300, |rng| {
        let pieces = &["\n", "\r", "\r\n", "a", "bc"][..rng.usize(1..=5)];
        let text: String = (0..rng.usize(..9000)).map(|_| *rng.choice(pieces).unwrap()).chain(["end"]).collect();
        assert_eq!(lines::number_at(&text, text.len()), lines::split(text.as_bytes()).count());
    });
}

#[test]
fn a_line_longer_than_a_piece_is_cut_without_harm() {
    let units =
        ["%E6%97%A5", "%25E6%2597%25A5", "%F0%9F%98%80", "日本", "a+b%20", "%u00e9", "abcdef", "%41", "x ?q=a+b c+d "];
    for (seed, unit) in units.into_iter().enumerate() {
        let mut rng = Rng::with_seed(seed as u64);
        for (start, repeat) in [("", false), ("k=", false), ("/p?", true), ("mailto:a?", false)] {
            let times = 300_000 / unit.len();
            let options = Options { repeat, ..Options::default() };
            let short = |times| codec::convert(&format!("{start}{}", unit.repeat(times)), options).text;
            let expected = short(1) + &short(2)[short(1).len()..].repeat(times - 1) + "\r\n";
            let line = format!("{start}{}\r\n", unit.repeat(times));
            let (out, tally) = invariants::streamed(line.as_bytes().chunks(rng.usize(1000..200_000)), options);
            assert!(out == expected.as_bytes() && tally.counts.bad == 0, "{start}{unit}");
        }
    }
    let sjis = Options { charset: Charset::from_label("sjis").unwrap(), ..Options::default() };
    assert!(codec::convert(&"%83%81%81[%95\\".repeat(40_000), sjis).text == "メー表".repeat(40_000));
}

#[test]
fn anything_pasted_is_inspected_repaired_and_edited_safely() {
    seeded(3000, |rng| {
        let text = generate::pasted(rng);
        invariants::splitter(&text);
        invariants::layers(&text);
        invariants::diagnosis(&text);
        invariants::edits(&text, &generate::text(rng, 4), rng.u8(..));
        invariants::comparison(&text, &generate::pasted(rng));
    });
}

#[test]
fn a_damaged_format_is_inspected_repaired_and_edited_safely() {
    seeded(3000, |rng| {
        let text = generate::packed(rng);
        invariants::splitter(&text);
        invariants::layers(&text);
        invariants::diagnosis(&text);
        invariants::edits(&text, &generate::text(rng, 4), rng.u8(..));
        invariants::comparison(&text, &generate::packed(rng));
    });
}

#[test]
fn any_document_is_read_and_changed_alike_in_any_chunks() {
    let kinds = [readers::LINE_KINDS, readers::NESTED_KINDS, readers::REQUEST_KINDS];
    seeded(4000, |rng| {
        let (document, kinds, seed) = (generate::document(rng), rng.choice(kinds).unwrap(), rng.u16(..));
        let outcome = std::panic::catch_unwind(|| readers::document(&document, kinds, seed));
        assert!(outcome.is_ok(), "{kinds:?} {seed} {}", document.escape_ascii());
    });
}

#[test]
fn an_edit_reads_back_as_typed_and_touches_nothing_else_at_any_depth() {
    let pieces = [
        Piece::User,
        Piece::Password,
        Piece::Path,
        Piece::Segment(1),
        Piece::Name(PairList::Query, 0),
        Piece::Value(PairList::Query, 0),
        Piece::Fragment,
    ];
    seeded(4000, |rng| {
        let (inner, piece, depth) = (generate::link(rng), rng.choice(pieces).unwrap(), rng.usize(..3));
        let wrap = |link: String, _| {
            format!("https://outer.example/?keep=a+b%2f&next={}&z=%E9", codec::encode(&link, Mode::Strict))
        };
        let descend = |text: &str| {
            (0..depth).fold(text.to_owned(), |text, _| {
                assert!(
                    text.starts_with("https://outer.example/?keep=a+b%2f&next=") && text.ends_with("&z=%E9"),
                    "{text}"
                );
                codec::decode(text.split('&').nth(1).unwrap().strip_prefix("next=").unwrap(), Plus::Space)
            })
        };
        let parts = |text: &str| triplet_core::link::split(text).unwrap();
        let outer = (0..depth).fold(inner.clone(), wrap);
        let Some(before) = inspect(&inner)
            .link
            .filter(|_| inspect(&inner).cleaned.is_none())
            .and_then(|link| link.part(piece).cloned())
        else {
            return;
        };
        // Half of the edits keep the start of the old text, as typing does.
        let kept = if rng.bool() {
            &before.decoded
        } else if piece == Piece::Path {
            "/"
        } else {
            "y"
        };
        let plain = kept.to_owned() + &generate::text(rng, 5);

        let edit =
            Edit { within: vec![Piece::Value(PairList::Query, 1); depth], change: Change::Set(piece, plain.clone()) };
        let edited = descend(&apply(&outer, &edit, &Default::default()).unwrap());
        let (start, end) = (&inner[..before.range.start], &inner[before.range.end..]);
        let typed = edited.strip_circumfix(start, end).unwrap_or_else(|| panic!("{inner} became {edited}"));
        let plus = if matches!(piece, Piece::Name(..) | Piece::Value(..)) { Plus::Space } else { Plus::Literal };
        assert_eq!(codec::decode(typed, plus), plain, "{inner} became {edited}");
        let shape = |text: &str| {
            (parts(text).host.map(|host| host.of(text).to_owned()), parts(text).pairs(text, PairList::Query).count())
        };
        assert_eq!(shape(&edited), shape(&inner), "{edited}");
    });
}

#[test]
fn a_named_secret_never_survives_whatever_stands_around_it() {
    seeded(4000, |rng| {
        let (before, after) = (generate::text(rng, 6), generate::text(rng, 4));
        let start = rng.choice(["", "GET ", "<", "\""]).unwrap();
        let text = format!("{start}https://e.example/?a={before}&token=hunter2&b={after}");
        let redacted = crate::edits::after(Action::Redact, &text);
        assert!(!redacted.contains("hunter2"), "{text:?} became {redacted:?}");
    });
}

#[test]
fn other_spellings_keep_the_meaning() {
    let check = |link: &str| {
        for action in [Action::Normalise, Action::Readable, Action::Sort] {
            let subject = Subject { kind: Some(Kind::Link), ..Subject::of(link) };
            let respelled = subject.run(&Plan { actions: vec![action.clone()], ..Plan::default() }).unwrap().0;
            let respelled = String::from_utf8(respelled).unwrap();
            assert_ne!(
                compare(link, &respelled).unwrap().verdict,
                Verdict::Different,
                "{action:?} of {link} is {respelled}"
            );
        }
    };
    seeded(2000, |rng| check(&generate::link(rng)));
    crate::everyday::links().for_each(|(link, _)| check(link));
}
