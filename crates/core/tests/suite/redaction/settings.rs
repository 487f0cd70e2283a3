//! Where the value of a setting ends, and whether it is code.

use triplet_core::edit::Action;

use super::assert_masks;
use crate::edits::after;

#[test]
fn each_item_of_a_list_in_yaml_is_masked_under_a_secrets_name() {
    let list = "  - §\n  - \"§\"\n\n  # old\n  - § # until May\nhosts:\n  - host123\n";
    for (name, secret) in [("passwords", "horse"), ("api_keys", "1a2b-3c"), ("oauth2_tokens", "x7Kq9ZpL2mN4vB8c")] {
        assert_masks(&format!("{name}:\n{list}"), secret);
        assert_masks(&format!("{name}:\r\n{}", list.replace("  ", "").replace('\n', "\r\n")), secret);
    }
    for text in [
        "secrets:\n  - db_password\n  - registry\n",
        "Password:\n- must have 8 letters\n",
        "secrets:\n  - name: first\n    ports:\n      - 808080\n  - port123\n",
    ] {
        assert_eq!(after(Action::Redact, text), text);
    }
}

#[test]
fn a_setting_is_masked_whole_whatever_marks_it_has() {
    let templates = [
        "[db]\npassword = §\n",
        "[db]\napi_key=§\n",
        "db:\n  token: §\n",
        "A=1\nAPI_KEY=§\nB=2\n",
        "a.b=1\nshop.secret=§\n",
        "ENV PASSWORD=§",
        "docker run -e 'PASSWORD=§' shop",
        "tool '--password=§' -v",
        "mysql -u jo '-p§' shop",
    ];
    let secrets =
        ["horse<staple", "horse`staple", "I$m.2iTi[4", "D@Sc374&r8*w", r"ab\(h+WGqk", "a6N];\"3,!U}x", "fkFjw5tlcSED["];
    for template in templates {
        for secret in secrets {
            assert_masks(template, secret);
        }
    }
    assert_masks("password = §", "correct.horse");
    assert_masks("https://e.example/?password=§&a=1", "ab&!c=d&=e");
    assert_masks("password = §", "\"half\"quoted");
    assert_masks("docker run -e 'PASSWORD=§' shop", r#"'"'"'a'"'"'b"#);
    assert_masks("docker run -e 'PASSWORD=§' shop", "\"abc");
    assert_masks("posted user%5Bname%5D=jo&user%5Bpassword%5D=§&a=1 today", "abc");
    assert_masks("use `session=§` here", "x7Kq9ZpL2mN4vB8c");
}

#[test]
fn an_expression_under_the_name_of_a_secret_stays() {
    for line in [
        "password = options.secret",
        "password = parts.netloc",
        "password = getpass.getpass()",
        "token = tokens[index+1]",
        "token = lexer.next_token(",
        "token: Option<Token>,",
        "token = this.scanner?.peek();",
        "lt_token: <Token![<]>::default(),",
        r#"token = "\w+[a-z]*""#,
    ] {
        assert_eq!(after(Action::Redact, line), line);
    }
}

#[test]
fn a_password_without_quotes_is_masked_to_its_end() {
    for template in [
        "PASSWORD=§",
        "A=1\nPASSWORD=§\nB=2\n",
        "[db]\npassword=§ # old\n",
        "a.b=1\r\ndb.password=§\r\n",
        "export API_KEY=§ && run",
        "# PASSWORD=§",
        "password=§ user=jo id=7",
        "environment:\n  - PASSWORD=§\n",
        "docker run -e 'PASSWORD=§' shop",
        r#"{"Env":["PASSWORD=§"]}"#,
    ] {
        for secret in ["correct horse battery", "let me, in 2", "ab c<d&e"] {
            assert_masks(template, secret);
        }
    }
    for secret in ["ab<cd9xyz", r"ab\cd9xyz", "ab&!cd<<9", "abcdef<gh"] {
        assert_masks("x PASSWORD=§ y", secret);
    }
    for template in [
        "PGPASSWORD=§ psql -h db",
        "PGPASSWORD=§ psql shop",
        "PASSWORD=§ ./run now",
        "PASSWORD=§ tool sync --all",
        "PASSWORD=§ \\\n  tool",
        "x PASSWORD=§<br>y",
        "x PASSWORD=§</b> y",
        r"x PASSWORD=§\ny",
    ] {
        assert_masks(template, "abc");
    }
    assert_eq!(after(Action::Redact, "PASSWORD=hunter2x9 tool\nsent hunter2x9"), "PASSWORD=REDACTED\nsent REDACTED");
}
