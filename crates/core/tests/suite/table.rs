use fastrand::Rng;
use triplet_core::compare::{Verdict, compare, identity};
use triplet_core::document::passages;
use triplet_core::edit::Action;
use triplet_core::plan::{Plan, bits_of};
use triplet_core::table::{Index, Selection, Wanted};
use triplet_core::workbench::Subject;

use crate::generate;

fn index_of(text: &str) -> Index {
    let mut index = Index::new(Default::default());
    passages(text.as_bytes(), Default::default()).unwrap().1.iter().for_each(|passage| index.add(passage));
    index
}

fn first_columns(text: &str) -> String {
    let names: Vec<String> =
        index_of(text).sheet(&Wanted::default(), &[]).columns.into_iter().map(|it| it.name).collect();
    names.join(",")
}

#[test]
fn two_links_have_one_identity_just_when_compare_calls_them_the_same() {
    let choices: [&[&str]; 5] = [
        &["https://", "HTTPS://", "http://", "https://u:p@", "https://u:%70@"],
        &["e.example", "E.example:443", "e.example:80", "é.example", "xn--9ca.example"],
        &["", "/", "/a/../", "/~", "/%7e", "/a%2Fb", "/a/b", "/5%", "/5%25"],
        &["", "?", "?a=1", "?a=%31&", "?b=x+y&a=1", "?a=1&b=x%20y", "?a=1&a=2", "?a=2&a=1", "?a", "?a=", "?a=1;b=2"],
        &["", "", "#", "#x", "#%78", "#a=1&b=2", "#b=2&a=1"],
    ];
    let (rng, mut same) = (&mut Rng::with_seed(14), 0);
    for _ in 0..5000 {
        let mut pieces = choices.map(|list| list[rng.usize(..list.len())]);
        let a = pieces.concat();
        let changed = rng.usize(..5);
        pieces[changed] = choices[changed][rng.usize(..choices[changed].len())];
        let b = pieces.concat();
        let is_same = matches!(compare(&a, &b).unwrap().verdict, Verdict::Identical | Verdict::SameMeaning);
        assert_eq!(identity(&a) == identity(&b), is_same, "{a} {b}");
        same += usize::from(is_same && a != b);
    }
    assert!(same > 300);
}

#[test]
fn the_first_columns_suit_the_document() {
    let log = "1.2.3.4 - - [1/May/2026:10:05:03 +0000] \"GET /a HTTP/1.1\" 200 5\n";
    assert_eq!(first_columns(log), "line,method,status,path");
    assert_eq!(first_columns("<a href='https://a.example/'>A</a>"), "line,label,target");
    assert_eq!(first_columns("https://a.example/?x=1&y=2\nhttps://a.example/?y=3\n"), "line,host,path,query:y");
}

#[test]
fn any_links_can_be_put_in_any_column_and_sorted_by_it() {
    let rng = &mut Rng::with_seed(15);
    for _ in 0..40 {
        let text: Vec<String> = (0..20).map(|_| generate::link(rng)).collect();
        let index = index_of(&format!("https://e.example/\n{}", text.join("\n")));
        let all = index.select(&Selection::default(), &|| ());
        for column in index.sheet(&Wanted::default(), &all).offered {
            let selection = Selection { sorted_by: column.name.clone(), ..Selection::default() };
            let mut sorted = index.select(&selection, &|| ());
            sorted.sort_unstable();
            assert_eq!(sorted, all);
            let values = index.values(&Wanted { counted: column.name, ..Wanted::default() }, &|| ());
            assert_eq!(values.listed.iter().map(|value| value.count).sum::<usize>(), all.len());
        }
    }
}

#[test]
fn a_plan_for_some_rows_leaves_the_others() {
    let line = |number: usize, value: &str| format!("https://e.example/{number}?token={value}&utm_source=x\n");
    let text: String = (0..3000).map(|number| line(number, "abc")).collect();
    for (action, changed) in
        [(Action::Redact, line(2900, "REDACTED")), (Action::Clean, "https://e.example/2900?token=abc\n".to_owned())]
    {
        let plan = Plan { actions: vec![action], only: Some(bits_of(&[2900])), ..Plan::default() };
        assert!(Subject::of(&text).run(&plan).unwrap().0 == text.replace(&line(2900, "abc"), &changed).as_bytes());
    }
}

fn cells(text: &str, columns: &[&str]) -> Vec<String> {
    let (index, columns) = (index_of(text), columns.iter().map(|&name| name.to_owned()).collect());
    let wanted = Wanted { columns, count: 10, ..Wanted::default() };
    let rows = index.sheet(&wanted, &index.select(&wanted.selection, &|| ())).rows;
    rows.into_iter().map(|row| row.cells.into_iter().flatten().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn an_anchor_leads_where_a_browser_would_go_however_its_address_starts() {
    for start in [r"https:\\", "https:/", "https:", r"\\", r"/\", "ht&#10;tps://", "ht\ntps:&#9;//", " HTTP:///"] {
        let page = format!(r#"<html><a href="{start}evil.example/x">https://paypal.com</a></html>"#);
        let row = &cells(&page, &["host", "findings"])[0];
        assert!(row.starts_with("evil.example ") && row.contains("misleading-label"), "{start}: {row}");
        assert!(crate::edits::after(Action::Defang, &page).contains("evil[.]example"), "{start}");
    }
}

#[test]
fn a_web_page_that_is_attached_to_a_mail_is_read_whatever_type_it_claims() {
    let mail = |name: &str| {
        format!(
            "From: a@b.example\nSubject: Bill\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\
             Content-Type: application/octet-stream\nContent-Disposition: attachment; filename=\"{name}\"\n\n\
             <a href='https://evil.example/'>Pay</a>\n--b--\n"
        )
    };
    assert_eq!(cells(&mail("bill.pdf.HTM"), &["host", "label"]), ["evil.example Pay"]);
    assert_eq!(cells(&mail("bill.pdf"), &["host"]), [""; 0]);
}

#[test]
fn a_cell_that_starts_with_a_placeholder_is_a_link_if_it_has_a_query() {
    let sheet = "name,template\na,{lpurl}?utm_source=g&kw={keyword}\nb,{count}?\nc,https://e.example/?utm_source=h\n";
    assert_eq!(cells(sheet, &["query:utm_source"]), ["g", "h"]);
}

#[test]
fn an_attribute_without_a_scheme_is_a_link_on_an_intranet_host_too() {
    assert_eq!(cells(r#"<html><script src="//cdn/x.js"></script></html>"#, &["link"]), ["//cdn/x.js"]);
}
