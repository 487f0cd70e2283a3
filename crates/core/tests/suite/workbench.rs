use triplet_core::codec::{Direction, Options, convert};
use triplet_core::edit::Action;
use triplet_core::finding::Severity;
use triplet_core::link::Piece;
use triplet_core::plan::Plan;
use triplet_core::report::{Context, Link, Part};
use triplet_core::workbench::{Answer, Question, Subject, answer, convert_selection, outline};
use triplet_core::{Span, Splice, Team, limits};

fn answer_to(text: &str, options: Options) -> Answer {
    answer(&Question { subject: Subject::of(text), options: Some(options), ..Question::default() }, |_, _| None)
}

fn texts(link: &Link) -> Vec<Option<(Span, &str)>> {
    let pairs = link.parameters.iter().chain(&link.fragment_parameters);
    let parts = Piece::PARTS.map(|piece| link.part(piece)).into_iter();
    let parts = parts.chain(pairs.flat_map(|pair| [Some(&pair.name), pair.value.as_ref()]));
    parts.map(|part| part.map(|Part { range, decoded, .. }| (*range, &**decoded))).collect()
}

#[test]
fn an_outline_never_differs_from_the_breakdown_that_follows_it() {
    let damaged = ["https://e.example/?a=1&amp;b=2", "https://e.example/?a=3D1&b=3D2", "https://e.example/?q=%E9"];
    let mut outlined = 0;
    for text in crate::everyday::links().map(|(text, _)| text).chain(damaged) {
        let Some(outline) = outline(text, Default::default()) else { continue };
        let answer = answer_to(text, Options::default());
        assert!(answer.is_lone_link_as_typed(), "{text}");
        assert_eq!(texts(&outline), texts(answer.inspection.link.as_ref().unwrap()), "{text}");
        outlined += 1;
    }
    assert!(outlined > 120, "{outlined}");
}

#[test]
fn every_piece_is_found_again_in_the_result() {
    for (text, _) in crate::everyday::links().filter(|(text, _)| text.starts_with("http")) {
        let (answer, result) = (answer_to(text, Options::default()), convert(text, Options::default()).text);
        let link = answer.inspection.link.as_ref().unwrap();
        for located in answer.pieces.iter().filter(|located| matches!(located.piece, Piece::Host | Piece::Name(..))) {
            let part = link.part(located.piece).unwrap();
            assert_eq!(located.in_subject.of(text), part.typed, "{text}");
            assert_eq!(located.in_result.of(&result).replace('+', " "), part.decoded.replace('+', " "), "{text}");
        }
    }
}

#[test]
fn a_selection_is_read_where_it_stands() {
    let decoded = |text, start, end| convert_selection(text, Span::new(start, end), Options::default());
    assert_eq!(decoded("/a+b?c=d+e", 1, 4).unwrap(), "a+b");
    assert_eq!(decoded("/a+b?c=d+e", 7, 10).unwrap(), "d e");
    assert_eq!(decoded("a%20b%21", 0, 7).unwrap(), "a b%2");
    assert_eq!(decoded("%C3%A9", 0, 3), None);
    let encoding = Options { direction: Direction::Encode, ..Options::default() };
    assert_eq!(convert_selection("?q=é&", Span::new(3, 6), encoding).unwrap(), "%C3%A9%26");
}

#[test]
fn a_crowded_line_hides_no_later_one() {
    let lines = |text: &str| {
        let lines = convert(text, Options::default()).tally.faults[0].lines();
        (lines.listed.iter().map(|location| location.line).collect::<Vec<_>>(), lines.has_more)
    };
    for crowd in [1200, 200_000] {
        assert_eq!(lines(&format!("5%\r\n{}\r\nok\r\n7%\r\n8%", "% ".repeat(crowd))), (vec![1, 2, 4, 5], false));
    }
    let all = Vec::from_iter(1..=limits::PLACES);
    assert_eq!(lines(&"% % \n".repeat(limits::PLACES)), (all.clone(), false));
    assert_eq!(lines(&"% % \n".repeat(limits::PLACES + 1)), (all, true));
}

#[test]
fn a_teams_names_reach_only_what_is_given_them() {
    let team = Team { tracking: vec!["acme_*".to_owned(), "tok*".to_owned()], secret: vec!["badge".to_owned()] };
    let text = "https://e.example/?acme_src=1&Badge=b77&token=t88\nbadge: b99\n{\"badge\": \"b55\"}";
    let after = |action: Action, team: &Team| {
        let context = Context { team: team.clone(), ..Context::default() };
        let (bytes, _) = Subject::of(text).run(&Plan { actions: vec![action], context, ..Plan::default() }).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let without = |values: &[&str]| values.iter().fold(text.to_owned(), |text, value| text.replace(value, "REDACTED"));
    assert_eq!(after(Action::Redact, &team), without(&["b77", "t88", "b99", "b55"]));
    assert_eq!(after(Action::Redact, &Team::default()), without(&["t88"]));
    assert!(after(Action::Clean, &team).starts_with("https://e.example/?Badge=b77\n"));
    assert_eq!(after(Action::Clean, &Team::default()), text);
}

#[test]
fn only_a_documents_links_are_faulted_and_repaired() {
    let problems = |text: &str| {
        let findings = answer_to(text, Options::default()).findings.into_iter();
        let problems = findings.filter(|finding| finding.severity != Severity::Note);
        let repaired = |splices: &[Splice]| (!splices.is_empty()).then(|| Splice::apply_all(text, splices));
        problems.map(|finding| (finding.code.as_str(), repaired(&finding.splices))).collect::<Vec<_>>()
    };
    assert_eq!(problems("name,url,offer\nA,https://e.example/?q=1,50% off\nB,https://e.example/?q=2,10%\n"), []);
    let mail = "From: a@e.example\nSubject: x\nContent-Type: text/plain\nContent-Transfer-Encoding: quoted-printable\n\n\
        https://e.example/?u=3Da%2=\nFb\n";
    assert_eq!(problems(mail), []);
    let repaired = "10% off at https://e.example/?q=5%25z now".to_owned();
    assert_eq!(problems("10% off at https://e.example/?q=5%z now"), [("stray-percent", Some(repaired))]);
}

#[test]
fn a_change_is_counted_as_the_same_only_if_it_was() {
    let text = "https://e.example/?gclid=1&utm_id=a\nhttps://e.example/?gclid=1&utm_id=b\n";
    let (_, report) = Subject::of(text).run(&Plan { actions: vec![Action::Clean], ..Plan::default() }).unwrap();
    assert_eq!(
        report.listed,
        ["Line 1: Removed `gclid=1` (2 times)", "Line 1: Removed `utm_id=a` (and 1 more like it)"]
    );
}
