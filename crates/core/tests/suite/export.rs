use triplet_core::export::{Format, QueryStyle, export};

fn exported(query: &str, format: Format) -> String {
    export(&format!("https://e.example/?{query}"), format, &Default::default()).unwrap().text
}

fn json_to_query(json: &str) -> Option<String> {
    triplet_core::export::json_to_query(json, QueryStyle::Repeats).ok()
}

#[test]
fn json_keeps_order_repeats_and_bytes_and_becomes_the_query_again() {
    let query = "b=1&a=x%20%22&b=2&debug&empty=&raw=%FF%00";
    let json = exported(query, Format::Json);
    assert_eq!(
        json.split_whitespace().collect::<String>(),
        r#"[["b","1"],["a","x\""],["b","2"],["debug",null],["empty",""],["raw",{"encoded":"%FF%00"}]]"#
    );
    assert_eq!(json_to_query(&json).unwrap(), query);
    assert_eq!(json_to_query(r#"{"b":true,"b":{"c":1}}"#).unwrap(), "b=true&b=%7B%22c%22%3A1%7D");
    assert_eq!(["[1,2]", "text", "{}"].map(json_to_query), [None, None, None]);
}

#[test]
fn cells_stay_text() {
    let csv = exported("%3Dcmd=%2B1%2Bx&a=%20%40x&b=%09%3Dy&c=q%22,%0A", Format::Csv);
    assert_eq!(csv, "name,value\r\n\"'=cmd\",\"'+1+x\"\r\n\"a\",\"' @x\"\r\n\"b\",\"'\t=y\"\r\n\"c\",\"q\"\",\n\"\r\n");
    let markdown = exported("a|b=%3Cimg%3E[x](javascript:1)%0A%E2%80%AEwww.a.b", Format::Markdown);
    assert_eq!(markdown.lines().last().unwrap(), r"| a\|b | \<img\>\[x\](javascript\:1)⟨LF⟩⟨RLO⟩www\.a.b |");
}

#[test]
fn only_formulas_are_guarded_and_that_is_said() {
    for (value, is_formula) in [
        ("-0.1276", false),
        ("-33.9,-70.6", false),
        ("%2B1e-5", false),
        ("-", false),
        ("-1%2B1", true),
        ("-name", true),
    ] {
        let csv = export(&format!("/?a={value}"), Format::Csv, &Default::default()).unwrap();
        assert_eq!((csv.text.contains('\''), csv.has_guarded_cell), (is_formula, is_formula), "{value}");
    }
    assert!(!export("/?a==1", Format::Json, &Default::default()).unwrap().has_guarded_cell);
}

#[test]
fn the_parameters_after_the_hash_follow_the_others() {
    assert_eq!(exported("a=1#b=2", Format::Csv), "name,value\r\n\"a\",\"1\"\r\n\"b\",\"2\"\r\n");
    assert_eq!(json_to_query(&exported("a=1#/route?b=2", Format::Json)).unwrap(), "a=1&b=2");
}

#[test]
fn a_text_without_a_link_is_refused() {
    assert_eq!(export("two words", Format::Json, &Default::default()), Err(triplet_core::export::NoLink));
}
