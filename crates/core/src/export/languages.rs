//! What a snippet needs to know of each language: its string literals, its frame and its encoding calls.

use serde::{Deserialize, Serialize};

use super::{FUNCTIONS, Function};
use crate::text::invisible;

/// A language that snippets are written in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Language {
    JavaScript,
    Python,
    Php,
    Java,
    CSharp,
    Go,
    Ruby,
    Rust,
    Shell,
}

/// A way to encode: the function, what must be imported for it, and the call with `{}` for its argument.
pub(super) type Call = (Function, &'static str, &'static str);

/// A whole program that prints an expression.
pub(super) struct Frame {
    pub comment: &'static str,
    /// `{head}` stands for the remark and the import, and `{}` for the expression.
    pub program: &'static str,
    /// Between two strings on one line, and from one line to the next.
    pub joiners: [&'static str; 2],
}

impl Language {
    /// In the order in which they are offered.
    pub const EVERY: [Self; 9] = [
        Self::JavaScript,
        Self::Python,
        Self::Php,
        Self::Java,
        Self::CSharp,
        Self::Go,
        Self::Ruby,
        Self::Rust,
        Self::Shell,
    ];

    /// As people write it.
    pub const fn name(self) -> &'static str {
        ["JavaScript", "Python", "PHP", "Java", "C#", "Go", "Ruby", "Rust", "Shell"][self as usize]
    }

    pub(super) fn frame(self) -> Frame {
        let (comment, program, joiners) = match self {
            Self::JavaScript => ("//", "{head}const result = {};\nconsole.log(result);\n", [" + ", "\n  + "]),
            Self::Python => ("#", "{head}result = (\n    {}\n)\nprint(result)\n", [" + ", "\n    + "]),
            Self::Php => ("//", "<?php\n{head}$result = {};\necho $result, \"\\n\";\n", [" . ", "\n    . "]),
            Self::Java => (
                "//",
                "{head}class Main {\n    public static void main(String[] args) {\n        String result = {};\n        System.out.println(result);\n    }\n}\n",
                [" + ", "\n            + "],
            ),
            Self::CSharp => ("//", "{head}var result = {};\nSystem.Console.WriteLine(result);\n", [" + ", "\n    + "]),
            Self::Go => (
                "//",
                "package main\n\nimport \"fmt\"\n{head}\nfunc main() {\n\tresult := {}\n\tfmt.Println(result)\n}\n",
                [" + ", " +\n\t\t"],
            ),
            Self::Ruby => ("#", "{head}result = {}\nputs result\n", [" + ", " +\n  "]),
            Self::Rust => (
                "//",
                "{head}fn main() {\n    let result = [\n        {},\n    ].concat();\n    println!(\"{result}\");\n}\n",
                [", ", ",\n        "],
            ),
            Self::Shell => ("#", "{head}{}\n", [" ", " \\\n  "]),
        };
        Frame { comment, program, joiners }
    }

    /// The usual call first.
    pub(super) fn calls(self) -> Vec<Call> {
        const JAVA: &str = "import java.net.URLEncoder;\nimport static java.nio.charset.StandardCharsets.UTF_8;\n\n";
        const RUST: &str = "use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};\n\n\
            const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');\n\n";
        let (runtime, calls): (&str, &[(&str, &'static str, &'static str)]) = match self {
            Self::JavaScript => (
                "JavaScript",
                &[
                    ("encodeURIComponent", "", "encodeURIComponent({})"),
                    ("URLSearchParams", "", "new URLSearchParams({ q: {} }).toString().slice(2)"),
                    ("encodeURI", "", "encodeURI({})"),
                ],
            ),
            Self::Python => (
                "Python",
                &[
                    ("quote(safe='')", "from urllib.parse import quote\n\n", "quote({}, safe=\"\")"),
                    ("quote_plus", "from urllib.parse import quote_plus\n\n", "quote_plus({})"),
                    ("quote", "from urllib.parse import quote\n\n", "quote({})"),
                ],
            ),
            Self::Php => ("PHP", &[("rawurlencode", "", "rawurlencode({})"), ("urlencode", "", "urlencode({})")]),
            Self::Java => (
                "Java",
                &[
                    ("URLEncoder.encode+replace", JAVA, "URLEncoder.encode({}, UTF_8).replace(\"+\", \"%20\")"),
                    ("URLEncoder.encode", JAVA, "URLEncoder.encode({}, UTF_8)"),
                ],
            ),
            Self::CSharp => (
                "C#",
                &[
                    ("Uri.EscapeDataString", "", "System.Uri.EscapeDataString({})"),
                    ("WebUtility.UrlEncode", "", "System.Net.WebUtility.UrlEncode({})"),
                ],
            ),
            Self::Go => (
                "Go",
                &[
                    ("url.QueryEscape", "import \"net/url\"\n", "url.QueryEscape({})"),
                    ("url.PathEscape", "import \"net/url\"\n", "url.PathEscape({})"),
                ],
            ),
            Self::Ruby => (
                "Ruby",
                &[
                    ("ERB::Util.url_encode", "require \"erb\"\n\n", "ERB::Util.url_encode({})"),
                    ("URI.encode_www_form_component", "require \"uri\"\n\n", "URI.encode_www_form_component({})"),
                ],
            ),
            Self::Rust => {
                return vec![(
                    Function::strict("Rust", "utf8_percent_encode"),
                    RUST,
                    "utf8_percent_encode({}, ESCAPED).to_string().as_str()",
                )];
            }
            Self::Shell => ("curl", &[("--data-urlencode", "", "--data-urlencode {}")]),
        };
        let function = |name| FUNCTIONS.iter().find(|function| function.runtime == runtime && function.name == name);
        calls.iter().filter_map(|&(name, import, call)| Some((*function(name)?, import, call))).collect()
    }

    /// `text` as a string literal. Nothing in it is interpolated, and nothing invisible stands in it unescaped.
    pub(super) fn literal(self, text: &str) -> String {
        if self == Self::Shell {
            return shell_literal(text);
        }
        let mut literal = String::from('"');
        for character in text.chars() {
            let code = u32::from(character);
            // Before version 18, Java reads source in the system's charset.
            let is_hidden = invisible::describe(character).is_some() || (self == Self::Java && !character.is_ascii());
            match (self, character) {
                (_, '"' | '\\') | (Self::Php, '$') | (Self::Ruby, '#') => literal.extend(['\\', character]),
                (_, '\n') => literal.push_str("\\n"),
                (_, '\r') => literal.push_str("\\r"),
                (_, '\t') => literal.push_str("\\t"),
                // So that `</script>` cannot end a page's script.
                (Self::JavaScript, '/') if literal.ends_with('<') => literal.push_str("\\/"),
                _ if !is_hidden => literal.push(character),
                (Self::Java, _) => {
                    literal.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04X}")))
                }
                (Self::Python | Self::Go | Self::CSharp, ..='\u{ffff}') => literal.push_str(&format!("\\u{code:04X}")),
                (Self::Python | Self::Go | Self::CSharp, _) => literal.push_str(&format!("\\U{code:08X}")),
                _ => literal.push_str(&format!("\\u{{{code:X}}}")),
            }
        }
        literal + "\""
    }
}

/// In single quotes; an invisible character is spelled in bash's and zsh's `$'…'`. No argument can hold a NUL.
fn shell_literal(text: &str) -> String {
    let spell = |character: char| match character {
        '\'' => r"'\''".to_owned(),
        _ if invisible::describe(character).is_none() => character.to_string(),
        _ => format!("'$'{}''", character.to_string().bytes().map(|byte| format!("\\x{byte:02X}")).collect::<String>()),
    };
    format!("'{}'", text.chars().map(spell).collect::<String>())
}
