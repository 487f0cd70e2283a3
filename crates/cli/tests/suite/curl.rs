//! Our reading of a command, against what real curl sends when real bash runs it.

use serde_json::Value;
use triplet_core::codec::decode;
use triplet_core::percent::Plus;

use crate::loopback::{Received, Server};
use crate::requests::{Row, codes, inspect, rows, string};

/// curl adds these by itself, so they are compared only where the command gives them.
const AUTOMATIC: [&str; 5] = ["host", "user-agent", "accept", "content-length", "content-type"];

fn row(section: &str, name: &str, value: &str) -> Row {
    [section, name, value].map(str::to_owned)
}

fn decoded(escaped: &str) -> String {
    decode(escaped, Plus::Literal)
}

fn json_rows(value: &Value, keys: &[&str], rows: &mut Vec<Row>) {
    match value {
        Value::Object(members) => {
            members.iter().for_each(|(key, value)| json_rows(value, &[keys, &[key]].concat(), rows))
        }
        Value::Array(items) => items.iter().for_each(|item| json_rows(item, keys, rows)),
        Value::String(text) => rows.push(row("json", &keys.join("."), text)),
        other => rows.push(row("json", &keys.join("."), &other.to_string())),
    }
}

fn multipart_row(part: &str) -> Option<Row> {
    let (headers, value) = part.split_once("\r\n\r\n")?;
    Some(row("form", headers.split('"').nth(1)?, value.strip_suffix("\r\n")?))
}

fn form_row(pair: &str) -> Row {
    let spaced = pair.replace('+', " ");
    let (name, value) = spaced.split_once('=').unwrap();
    row("form", &decoded(name), &decoded(value))
}

/// As a server reads the body, by its content type.
fn body_rows(received: &Received) -> Vec<Row> {
    let (content_type, body) = (received.header("content-type"), &received.body);
    let mut rows = Vec::new();
    if let Some((_, boundary)) = content_type.split_once("boundary=") {
        rows.extend(body.split(&format!("--{boundary}")).filter_map(multipart_row));
    } else if content_type.ends_with("json") {
        json_rows(&serde_json::from_str(body).unwrap(), &[], &mut rows);
    } else if content_type.ends_with("urlencoded") {
        rows.extend(body.split_terminator('&').map(form_row));
    } else if !body.is_empty() {
        rows.push(row("body", "", body));
    }
    rows
}

fn from_base64(text: &str) -> String {
    let output = std::process::Command::new("bash").args(["-c", "base64 -d <<<$0", text]).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn header_rows(name: &str, value: &str) -> Vec<Row> {
    match (name, value.split_once(' ')) {
        ("cookie", _) => {
            let cookies = value.split(';').map(|cookie| cookie.trim().split_once('=').unwrap());
            cookies.map(|(name, value)| row("cookie", name, &decoded(value))).collect()
        }
        ("authorization", Some(("Basic", login))) => vec![row("login", "user", &from_base64(login))],
        ("authorization", Some(("Bearer", token))) => vec![row("header", name, token)],
        _ => vec![row("header", name, value)],
    }
}

fn sent_rows(received: &Received, ours: &[Row]) -> Vec<Row> {
    let mut rows = body_rows(received);
    for (name, value) in &received.headers {
        if !AUTOMATIC.contains(&name.as_str()) || ours.iter().any(|[_, given, _]| given == name) {
            rows.extend(header_rows(name, value));
        }
    }
    rows.sort();
    rows
}

#[test]
fn a_command_reads_as_what_curl_sends() {
    let (server, templates) = (Server::start(), include_str!("curl-commands.txt"));
    let mut wrong = Vec::new();
    for command in templates.lines().map(|template| server.fill_in(template)) {
        let (sent, read) = (server.run(&command), inspect(&command));
        if sent.is_empty() || sent.len() != read.len() {
            wrong.push(format!("{command}\n  {} sent, {} read", sent.len(), read.len()));
        }
        for (sent, read) in sent.iter().zip(&read) {
            // What is added to the query is compared as a part of the address.
            let mut fields: Vec<Row> = rows(read).into_iter().filter(|[section, ..]| section != "query").collect();
            fields.sort();
            let theirs = (&*sent.method, server.fill_in("http://§") + &sent.target, sent_rows(sent, &fields));
            let href = string(&read["href"]).split('#').next().unwrap_or_default().to_owned();
            let ours = (string(&read["link"]["request"]["method"]), href, fields);
            if ours != theirs {
                wrong.push(format!("{command}\n  read {ours:?}\n  sent {theirs:?}"));
            }
        }
    }
    assert!(templates.lines().count() >= 100 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_trap_is_reported_exactly_where_the_command_sends_something_else() {
    let server = Server::start();
    // Each with the target that was meant.
    for (template, meant, code) in [
        ("curl 'http://§/?a[0]=1'", "/?a[0]=1", "curl-glob"),
        ("curl 'http://§/?a[1-2]=1'", "/?a[1-2]=1", "curl-glob"),
        ("curl 'http://§/?a={b}'", "/?a={b}", "curl-glob"),
        ("curl 'http://§/?a={}'", "/?a={}", "curl-glob"),
        ("curl 'http://§/?a=]'", "/?a=]", "curl-glob"),
        ("curl 'http://§/?a=}'", "/?a=}", "curl-glob"),
        ("curl 'http://§/?a[]=1'", "/?a[]=1", "curl-glob"),
        ("curl 'http://§/?a[][b]=1'", "/?a[][b]=1", "curl-glob"),
        ("curl 'http://§/?a=[::1]'", "/?a=[::1]", "curl-glob"),
        ("curl 'http://§/?a=%5B0%5D'", "/?a=%5B0%5D", "curl-glob"),
        (r"curl 'http://§/?a=\{b\}'", "/?a={b}", "curl-glob"),
        ("curl 'http://§/?a=${B}'", "/?a=${B}", "curl-glob"),
        ("curl \"http://§/?a=${UNSET}\"", "/?a=", "curl-glob"),
        ("curl 'http://jo:a[b@§/'", "/", "curl-glob"),
        ("curl -sg 'http://§/?a[0]=1'", "/?a[0]=1", "curl-glob"),
        ("curl 'http://§/?a[0]=1' --globoff", "/?a[0]=1", "curl-glob"),
        ("curl -G -d 'a[0]=1' http://§/", "/?a[0]=1", "curl-glob"),
        ("curl 'http://§/?a=b c'", "/?a=b c", "curl-space"),
        ("curl 'http://§/a b'", "/a b", "curl-space"),
        ("curl 'http://§/?a=b%20c'", "/?a=b%20c", "curl-space"),
        ("curl \"http://§/?a=$(echo b)\"", "/?a=b", "curl-space"),
        ("curl -G http://§/ -d 'a=b c'", "/?a=b c", "curl-space"),
        ("curl -G http://§/ --data-urlencode 'a=b c'", "/?a=b+c", "curl-space"),
        ("curl http://§/ -d 'a=b c'", "/", "curl-space"),
        ("curl http://§/?a=1&b=2", "/?a=1&b=2", "unquoted-ampersand"),
        ("curl http://§/?a=1&'b=2'", "/?a=1&b=2", "unquoted-ampersand"),
        ("curl -G http://§/ -d a=1&b=2", "/?a=1&b=2", "unquoted-ampersand"),
        (r"curl http://§/?a=1\&b=2", "/?a=1&b=2", "unquoted-ampersand"),
        ("curl http://§/?a=1'&'b=2", "/?a=1&b=2", "unquoted-ampersand"),
        ("curl http://§/?a=1 &", "/?a=1", "unquoted-ampersand"),
        ("curl http://§/?a=1&&true", "/?a=1", "unquoted-ampersand"),
        ("curl http://§/?a=1&>/dev/null", "/?a=1", "unquoted-ampersand"),
    ] {
        let command = server.fill_in(template);
        let targets: Vec<String> = server.run(&command).into_iter().map(|received| received.target).collect();
        assert_eq!(codes(&inspect(&command)[0]).contains(&code), targets != [meant], "{command} sent {targets:?}");
    }
}

#[test]
fn a_pair_that_is_set_is_sent_once() {
    let server = Server::start();
    for template in [
        "curl -G http://§/s --data-urlencode 'q=a&b' -d n=1",
        "curl -G http://§/s -d q=a -d n=1",
        "curl -G http://§/s -d \"q=$HOME&n=1\"",
        "curl http://§/s --url-query q=a --url-query n=1",
        "curl -G http://§/s -d n=1",
    ] {
        let edited = crate::run(&["edit", "--set", "q=it's $5 & more"], server.fill_in(template)).stdout;
        let sent = server.run(crate::text(&edited));
        let mut pairs: Vec<Row> = sent[0].target["/s?".len()..].split('&').map(form_row).collect();
        pairs.sort();
        assert_eq!(pairs, [row("form", "n", "1"), row("form", "q", "it's $5 & more")], "{template}");
    }
}
