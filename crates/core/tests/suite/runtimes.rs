//! `data/runtimes.jsonl` holds what the real functions returned, with their versions.

use serde_json::json;
use triplet_core::codec::Mode;
use triplet_core::export::{FUNCTIONS, spellings, writers};
use triplet_core::servers::readings;

use crate::{inspect, json_lines};

fn recorded(kind: &str) -> Vec<serde_json::Value> {
    json_lines(include_str!("../data/runtimes.jsonl")).into_iter().filter(|line| line[kind].is_string()).collect()
}

#[test]
fn each_encoder_spells_as_the_real_one() {
    let ascii: String = ('\0'..='\x7f').collect();
    assert_eq!(recorded("encoder").len(), 31);
    for real in recorded("encoder") {
        let function = FUNCTIONS.iter().find(|function| real["encoder"] == function.label()).unwrap();
        assert_eq!(real["ascii"], function.encode(&ascii), "{}", function.label());
        assert_eq!(real["output"], function.encode(real["input"].as_str().unwrap()), "{}", function.label());
        assert!(
            writers(real["output"].as_str().unwrap())
                .iter()
                .any(|group| real["input"] == group.text && group.writers.contains(&function.label()))
        );
    }
}

#[test]
fn each_query_parser_reads_as_the_real_one() {
    assert_eq!(recorded("parser").len(), 5);
    for real in recorded("parser") {
        for case in real["cases"].as_array().unwrap() {
            let ours = readings(case[0].as_str().unwrap())
                .into_iter()
                .find(|reading| real["parser"] == reading.language)
                .unwrap();
            match case[1].as_str() {
                Some(error) => assert!(ours.remark.unwrap().contains(error), "{case}"),
                None => assert_eq!(json!(ours.pairs), case[1], "{} on {}", ours.language, case[0]),
            }
        }
    }
}

#[test]
fn readings_are_shown_only_where_they_differ() {
    for query in ["a=1&a=2", "a=1;b=2", "a=", "a[]=1", "a.b=1", "q=%zz", "q=%E9", "a=1&&b=2"] {
        assert_eq!(inspect(&format!("https://example.com/?{query}")).servers.len(), 5, "{query}");
    }
    for query in ["a=1&b=x+y%26", "q=é", "a~b=1", "a=1&"] {
        assert_eq!(inspect(&format!("https://example.com/?{query}")).servers, [], "{query}");
    }
}

#[test]
fn spellings_are_grouped_with_ours_first_and_differences_marked() {
    let groups = spellings("a b~", &Mode::Value.table());
    assert_eq!((&*groups[0].text, groups[0].marks.len()), ("a%20b~", 0));
    let form = groups.iter().find(|group| group.writers.contains(&"Java URLEncoder.encode".to_owned())).unwrap();
    assert_eq!(form.marks.iter().map(|mark| mark.range.of(&form.text)).collect::<Vec<_>>(), ["+", "%7E"]);
    assert_eq!(writers("a%2fb+c")[0].writers, ["C# HttpUtility.UrlEncode", "curl 7.88 -G --data-urlencode"]);
    assert_eq!(writers("a%2f%2F"), []);
}
