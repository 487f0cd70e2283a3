use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use triplet_core::edit::Action;

use crate::edits::after;
use crate::inspect;

#[test]
fn redaction_masks_secrets_at_every_depth_and_nothing_else() {
    const JWT: &str = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI3In0.c2ln";
    let mut wrong = Vec::new();
    for (template, secret) in [
        ("postgres://app:§@db/shop?sslmode=require", "hunter2"),
        ("postgres://app:§@db.example.com/shop", "p@ss#w/rd"),
        ("https://§@git.example.com/r.git", "made0up1token2value3"),
        ("https://e.example/f?X-Amz-Date=1&X-Amz-Signature=§&n=a+b%7e", "abc123"),
        ("https://e.example/?user%5Bpassword%5D=§&key=name&code=DE", "x"),
        ("https://e.example/cb#access_token=§&state=s", "abc"),
        ("https://e.example/?n=%2Fa%3Fm%3D%252Fb%253Fapi_key%253D§%2526x%253D1", "abc"),
        ("https://e.example/?s=%7B%22a%22%3A1%2C%22clientSecret%22%3A%22§%22%7D", "abc"),
        ("https://e.example/a/§/b?t=§#§", JWT),
        ("https://e.example/reset/§", "9f86d081884c7d659a2f"),
        ("https://e.example/a;jsessionid=§?p=1;token=§", "ABCDEF123456"),
        ("https://e.example/?a=1\\u0026sig=§\\u0026b=2", "abc"),
        ("https://e.example/?a=1&amp;sig=§", "abc"),
        ("GET /a?token=§ HTTP/1.1 \"https://r.example/?pwd=§\" 200", "abc"),
        ("https://e.example/a and https://u:§@f.example/", "abc"),
        ("jdbc:sqlserver://h;user=a;Password=§;x=1", "{a;b}"),
        ("jdbc:oracle:thin:scott/§@h:1521:db", "tiger"),
        ("curl -H 'Authorization: Bearer §' -u jo:§ 'https://e.example/?token=§'", "x7Kq9ZpL2mN4vB8c"),
        ("app:§@tcp(db:3306)/shop", "Tr0ub4dor"),
        ("https://e.example/?mode=reset&oobCode=§#§", "x7Kq9ZpL2mN4vB8cR1tY6wE3"),
        ("jdbc:postgresql://db/x?password=§&ssl=true", "Tr0ub&4dor"),
        ("https://e.example/?password=§#§", "half"),
        ("https://x.safelinks.protection.outlook.com/?url=https://e.example&data=05%7C§%7C0", "jo%40e.example"),
        ("https://rpc.example/v3/§", "9f86d081884c7d659a2feaa0c55ad015"),
        ("https://e.example/v2/orders/9f86d081884c7d659a2f/§/basic.ics", "private-9f86d081884c7d659a2f"),
        (
            "https://e.example/§?x=§&lang=sk-SK&topic=sk-learn-for-beginners",
            &["ghp", "madeUp1token2forTests3"].join("_"),
        ),
        ("  -H 'X-Api-Key: §' -H 'Accept: */*' \\", "abc"),
        ("authorization: token §", "abcdefgh"),
        ("-H 'Cookie: a=§; b=§' -b 'c=§' -b file.txt", "1"),
        (
            r#"{"user":"jo","password": "§","token":null,"api_keys":["§"],"passwordHash":"§","passwordPolicy":"long"}"#,
            "1234",
        ),
        (r#"[{"name":"DB_PASSWORD","value":"§"},{"name":"DB","value":"shop"},{"password":{"value":"§"}}]"#, "abc"),
        (r#"[{"key":"pin2","value":"§","type":"secret"},{"key":"host","value":"h","type":"default"}]"#, "abc"),
        (r#"[{"Name":"/db/a","Type":"SecureString","Value":"§"},{"Name":"/db/b","Type":"String","Value":"b"}]"#, "abc"),
        (r#"{"db":{"sensitive":true,"type":"string","value":"§"},"ip":{"sensitive":false,"value":"b"}}"#, "abc"),
        (r#"{"Cmd":["run","--password","§","--host","db","--token","--debug","x"],"a":"--secret","b":"c"}"#, "abc"),
        ("Command '['app', '--api-key', '§', '--host', 'db', '--token', '-v']' returned 1", "abc"),
        ("args:\n  - --password\n  - §\n  - --host\n  - db\n  - \"--token\"\n  - \"§\"\n", "abc"),
        ("sqlplus -S scott/§@//db:1521/orcl @run.sql; sqlplus /nolog; expdp system/§ full=y", "tiger"),
        ("ConvertTo-SecureString '§' -AsPlainText; zip -P § a.zip b; 7z a -p§ a.7z", "horse"),
        (
            "C Object\n(\n    [password:C:private] => §\n    [PHP_AUTH_PW] => §\n    [tokens] => Array\n    [user] => a b\n)",
            "p@ss w0rd!",
        ),
        ("object(C)#1 (1) {\n  [\"password\":\"User\":private]=>\n  string(5) \"§\"\n}", "horse"),
        ("[(b'cookie', b'a=§'), (b'x-api-key', b'§'), (b'host', b'db')]", "Zq81hd7Kp2"),
        ("ParseResult(scheme='postgres', netloc='jo:§@db:5432', path='/x') netloc='db:5432'", "horse"),
        (r#"{"password":{"name":null,"value":"§"}}"#, "abc"),
        ("    stats auth admin:§", "horse"),
        ("http GET e.example/a token==§ page==2", "x7Kq9ZpL2mN4vB8c"),
        (r#"{"body":"{\"password\":\"§\"}"}"#, "a b"),
        (r#"curl -d "{\"password\":\"§\"}" https://e.example/"#, "a b"),
        (
            r#"curl ^"https://e.example/?api_key=§^&x=1^" -b ^"a=§^" --data-raw ^"^{^\^"password^\^":^\^"§^\^"^}^""#,
            "a=bc",
        ),
        (r#"--data-raw $'--x\r\nContent-Disposition: form-data; name="password"\r\n\r\n§\r\n--x--'"#, "a b"),
        (r#"New-Object System.Net.Cookie("sessionid", "§", "/")"#, "abcdefgh"),
        ("https://e.example/?password1=§&password_confirmation=§&secretary=Ann", "abcd"),
        (r#"log "a \"https://e.example/\" b \"https://e.example/?token=§\" https://e.example/?pin=§\nc""#, "abc"),
        (
            "[https://e.example/?token=§](https://e.example/?token=§) [https://u:§@e.example/](https://u:§@e.example/)",
            "abc",
        ),
        ("[https://e.example/?token=§](https://e.example/?token=§)", "abc"),
        ("https://e.example/?token=§<https://e.example/?token=§>", "abc"),
        ("https://e.example/?token=§,200,jo\nhttps://e.example/,1,al", "abc"),
        ("https://e.example/?password=§", "a,b c d"),
        ("https://e.example/?to=https://a.example,https://b.example&token=§", "abc"),
        ("https://e.example/?sig=§", "t=1,v1=ab"),
        (r#"GET /p?filter={"a":1}&token=§ 200"#, "abc"),
        (r#"GET /p?filter=["a"]&token=§ 200"#, "abc"),
        ("at load (https://e.example/?token=§:12:34)", "abc"),
        ("§&lang=en", "Zq9sEcr3tVal"),
        (r#"{"u":"https:\/\/e.example\/\u00e9\ud83d\ude00é?a=1\u0026token=§\u0026b=2"}"#, "abc"),
        ("SECRET_KEY_BASE=§", "abcd"),
        ("mysql -u root -p§ --password § --token --verbose", "abc"),
        ("<user>jo</user><password>§</password>", "a b"),
        ("  password: §", "correct horse"),
        ("Authorization: Digest §", r#"username="jo", response="abc""#),
        ("Set-Cookie: sid=§; Path=/; HttpOnly", "1"),
        ("-----BEGIN PRIVATE KEY-----\n  §\n§\n-----END PRIVATE KEY-----\nw3Yx8B==", "q2Zx9A=="),
        ("https://e.example/a?token=§ 200 12ms", "abc"),
        ("https://e.example/a?token=§\t200\thttps://e.example/?pwd=§", "abc"),
        ("https://e.example/a?q=a b&token=§&r=c d", "abc def"),
        ("1,https://e.example/a?token=§,200,jo", "abc"),
        ("postgres://app:§@db/shop is down", "a b"),
        (r#"  "client_secret": "§","#, r#"a \" b"#),
        ("export DB_PASSWORD='§'", "a b"),
        ("signed in with §, at noon", JWT),
        ("§", JWT),
        ("Server=db;User Id=app; Password=§;Encrypt=true", "a&b c"),
        ("otpauth://totp/a?secret=§", "MFRGG"),
        ("https://urldefense.proofpoint.com/v2/url?u=https-3A__e.example_-3Ftoken-3D§&d=1", "abc"),
        ("https://urldefense.com/v3/__https://e.example/*token=§__;Iw!!a$", "abc"),
    ] {
        let masked = template.replace('§', "REDACTED");
        let redact = |text: &str| crate::invariants::run(text, Action::Redact);
        let (once, again) = (redact(&template.replace('§', secret)).0, redact(&masked).1.listed);
        wrong.extend((once != masked || !again.is_empty()).then(|| format!("{masked}\n{once}\n{again:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(after(Action::Redact, r#"got {"pin":1234,"n":1}"#), r#"got {"pin":"REDACTED","n":1}"#);
    let state = |password: &str| {
        format!(
            "https://e.example/?state={}",
            BASE64_URL_SAFE_NO_PAD.encode(format!(r#"{{"password":"{password}","n":1}}"#))
        )
    };
    assert_eq!(after(Action::Redact, &state("hunter2")), state("REDACTED"));
    let too_deep = (0..20).fold("/?token=hunter2".to_owned(), |inner, _| {
        format!("/?n={}", triplet_core::codec::encode(&inner, Default::default()))
    });
    assert!(!after(Action::Redact, &too_deep).contains("hunter2"));
}

#[test]
fn redaction_keeps_every_parameter_of_everyday_links() {
    for (text, _) in crate::everyday::links() {
        let count = |text: &str| inspect(text).link.unwrap().parameter_count;
        assert_eq!(count(&after(Action::Redact, text)), count(text), "{text}");
    }
}

#[test]
fn a_secret_goes_and_the_text_around_its_link_stays_in_any_setting() {
    let settings = [
        "_",
        "_ is the link",
        "see _",
        "see _.",
        "see _, then _!",
        "(_)",
        "<_>",
        "\"_\"",
        "'_'",
        "`_`",
        "[a](_) [b](_)",
        "- _",
        "> _",
        "1\t_\t2",
        "_\t_",
        "1,_,2",
        "1;_;2",
        "| _ | 2 |",
        "url=_ status=200",
        "url: _",
        "URL=\"_\"",
        "<a href=\"_\">a</a>",
        "<loc>_</loc>",
        r#"{"u":"_","v":["_"]}"#,
        r#"{"say":"_ took 12 ms"}"#,
        r#"x {"say":"got \"_\"\n"}"#,
        "curl -s '_' | jq .",
        "fetch(\"_\", {a: 1});",
        "a\n_\n\nb",
        "a\r\n  _\r\n  _\r\n",
        "詳細は_です",
    ];
    let links = [
        "https://e.example/a?token=§",
        "https://e.example/a?api_key=§&b=1",
        "https://e.example/#access_token=§",
        "https://e.example/?next=%2Fa%3Ftoken%3D§",
        "https://e.example/reset/§",
        "postgres://app:§@db.example/shop",
    ];
    let mut wrong = Vec::new();
    for template in settings.iter().flat_map(|setting| links.map(|link| setting.replace('_', link))) {
        let redacted = after(Action::Redact, &template.replace('§', "9f86d081884c7d659a2f"));
        wrong.extend((redacted != template.replace('§', "REDACTED")).then_some((template, redacted)));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Read again from each name, one of these would take minutes.
#[test]
fn redaction_takes_time_in_proportion_to_a_hostile_text() {
    const BYTES: usize = 400_000;
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(20);
    for (start, unit) in [
        ("x ", "key="),
        ("x ", "BEGIN "),
        ("curl e.example -b '", "a=1;"),
        ("", "curl e.example; "),
        ("x ", r"\nCookie:"),
        ("x ", r"\nCookie: a"),
    ] {
        let (text, started) = (start.to_owned() + &unit.repeat(BYTES / unit.len()), std::time::Instant::now());
        after(Action::Redact, &text);
        assert!(started.elapsed() < PATIENCE, "{unit}");
    }
}

#[track_caller]
pub fn assert_masks(template: &str, secret: &str) {
    let masked = template.replace('§', "REDACTED");
    assert_eq!(after(Action::Redact, &template.replace('§', secret)), masked, "{secret}");
    assert_eq!(after(Action::Redact, &masked), masked);
}

#[test]
fn a_list_under_a_secrets_name_is_masked_in_a_log_line() {
    for template in [
        r#"12:00 INFO {"recovery_codes":["§","§"],"tags":["one","two"]}"#,
        r#"12:00 INFO body={ "backupCodes": [ "§" , "§" ], "n": [1] } done"#,
        "DEBUG sent {'user': 'jo', 'api_key': ['§'], 'password': ['§']}",
        r#"12:00 INFO msg="got {\"recovery_codes\":[\"§\",\"§\"]}""#,
        r#"12:00 INFO cut {"recovery_codes":["§","§""#,
        r"12:00 INFO body={\u0022password\u0022:\u0022§\u0022,\u0022n\u0022:1} ok",
        "12:00 INFO Params{password=[§, §], user=[bob1234]}",
        "12:00 INFO got { api_keys: [ '§', '§' ], n: [ 1234567 ] }",
        "12:00 INFO got {\n  \"recovery_codes\": [\n    \"§\",\n    \"§\"\n  ],\n  \"ids\": [\n    \"a1b2c3\"\n  ]\n}",
        "[db]\napi_keys = [\n  '§',\n  '§',\n]\n",
        "db:\n  api_keys: [§, §]\n  hosts: [host123]\n",
    ] {
        assert_masks(template, "1a2b-3c");
    }
    assert_masks("INFO {user=[bob], password=[§]}", "horse");
    assert_masks("PASSWORD=§\n", "[1a2b3c,4d5e6f]gh");
    for text in [
        "passwords = [first1, second2]",
        "INFO {user=[bob], password=[FILTERED]}",
        "password: [String],",
        "secret = [b'A'; 32]",
        "API_KEY_SOURCES = ['HEADER']",
    ] {
        assert_eq!(after(Action::Redact, text), text);
    }
}

#[test]
fn secrets_are_masked_as_programs_print_them_and_what_follows_stays() {
    for template in [
        r#"  Parameters: {"authenticity_token"=>"§", "user"=>{"name"=>"jo", "password"=>"§"}}"#,
        "{:password=>\"§\", 'api_key'=>'§', \"api_keys\"=>[\"§\"], :n=>1}",
        r#"got {"Cookie"=>"a=§", "Accept"=>"*/*"}"#,
        "ERROR Authorization: Bearer §, status=401, path=/x",
        "Request{headers={Authorization=Bearer §, Accept=*/*}, status=401}",
        "* [HTTP/2] [1] [authorization: Bearer §]",
        r"send: b'GET / HTTP/1.1\r\nAuthorization: Token §\r\nAccept: */*\r\nCookie: a=§\r\n\r\n' ok",
        r#"sent "GET /\nCookie: a=§\nAccept: */*\n" ok"#,
        r#"Invoke-WebRequest -Method "POST" -Body "{`"password`":`"§`",`"n`":1}""#,
        "define( 'DB_PASSWORD', '§' );\ndefine( 'DB_NAME', 'shop123' );",
        "array(2) {\n  [\"password\"]=>\n  string(10) \"§\"\n  [\"user\"]=>\n  string(2) \"jo\"\n}",
        r#"a:2:{s:8:"password";s:10:"§";s:4:"user";s:2:"jo";}"#,
        "  proxy_set_header X-Api-Key §;\n  fastcgi_param DB_PASSWORD §;\n  proxy_set_header X-Id a1b2c3d4e5;",
        "port 6379\nrequirepass §\nmasterauth \"§\"",
        "aws configure set aws_secret_access_key §",
        "params map[password:[§] user:[jo]]",
        r#"url.Values{"password":[]string{"§"}, "user":[]string{"jo"}}"#,
        r#"Config { password: Some("§"), a: 1 } password=SecretStr('§') b=2"#,
        "User(password=Optional[§], a=1) User[name=jo, password=§]",
        "db:\n  DB_PASSWORD: &db_pass §\n  password: &pw \"§\"\n  secret: !!binary |\n    §\n  n: 1",
        r#"{"dbPass":"§","auth":{"apikey":[{"key":"value","value":"§"},{"key":"in","value":"header"}]}}"#,
        "AuthLDAPBindPassword §\ngit config --global github.token §\nkeytool -list -storepass § -v",
        "http -a jo:§ a.example Cookie:sid=§ Accept:text/html name=jo",
        r"x \nCookie: a=§\nCookie: b=§",
        r"  'Authorization: Bearer §\r\n' +",
    ] {
        assert_masks(template, "Zq8v1K2mXw9L");
    }
    assert_masks("define('NONCE_SALT', '§');", "x]7 Kq|9Z{pL2m;N4(vB8c");
    assert_eq!(after(Action::Redact, r#"~ password = "old" -> "new""#), r#"~ password = "REDACTED" -> "REDACTED""#);
    for text in [
        "the api_key parameter",
        "token_type bearer",
        "cat pw | docker login --password-stdin registry1.example.com",
        "pg_dump --no-password shop_2024 && ffmpeg -pass 1",
        "id-token: write\nexistingSecret: my-db",
        "    password: Optional[str] = None",
        "x = if a { pin=>1 } else { 2 }",
    ] {
        assert_eq!(after(Action::Redact, text), text);
    }
}

#[test]
fn a_value_that_curls_trace_has_wrapped_is_masked_whole() {
    let token = "Zq8v1K2mXw9L".repeat(10);
    let (mut trace, mut offset) = ("=> Send header, 330 bytes (0x14a)\n".to_owned(), 0);
    let exactly_one_piece = format!("X-Id: {}", "7".repeat(58));
    for line in [&format!("Cookie: a={token}; b=short"), &exactly_one_piece, &format!("Authorization: Bearer {token}")]
    {
        for piece in line.as_bytes().chunks(64) {
            trace += &format!("{offset:04x}: {}\n", str::from_utf8(piece).unwrap());
            offset += piece.len();
        }
        offset += "\r\n".len();
    }
    let masked = format!(
        "=> Send header, 330 bytes (0x14a)\n0000: Cookie: a=REDACTED; b=REDACTED\n008d: {exactly_one_piece}\n\
         00cf: Authorization: Bearer REDACTED\n"
    );
    assert_eq!(after(Action::Redact, &trace), masked);
    assert_eq!(after(Action::Redact, &trace.replace('\n', "\r\n")), masked.replace('\n', "\r\n"));
}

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
fn a_token_that_reads_as_a_tag_is_masked() {
    for template in ["<§>", "<p>a <§> b</p>", "<a b=\"1\" §/>", "<p><Bearer §></p>"] {
        assert_masks(template, &["ghp", "madeUp1token2forTests3"].join("_"));
        assert_masks(template, "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI3In0.c2ln");
    }
    assert_masks(r#"{"pass\u0077ord":"§"}"#, "abc");
}

#[test]
fn a_second_redaction_changes_nothing() {
    for text in [
        "A=b;Pwd=?;%é&b=1",
        "https://a.example/#logsV2:log-groups/a$token=é3Fa$3D~(b~'c*20d)",
        "intent://a#Ie%2F%3Fpassword%3DFAKEpass1;end",
        "ss://YWVzLTI1Ni1nY206e1nY206eA@v.example:1#A@v.example:1#t",
        "https://app.diagrams.net/#R%3Ca%20link%3D%22https%3A%2F%2Fe.example%2F%3Ftoken%3DFAKEpass1%23<a><a b%3E",
    ] {
        let once = after(Action::Redact, text);
        assert_ne!(once, text);
        assert_eq!(after(Action::Redact, &once), once);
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

#[test]
fn the_secrets_of_signing_in_are_masked() {
    const RANDOM: &str = "x7Kq9ZpL2mN4vB8cR1tY6wE3-x7Kq9ZpL2mN4vB8_cR";
    for path in "magic-link/ verify-email/ magic/ confirm/ invite/ invitations/ unsubscribe/ acceptInvite/ \
                 email_verification/7/ magic?t= verify-email/?k= a?token_hash="
        .split(' ')
    {
        assert_masks(&format!("https://e.example/{path}§"), RANDOM);
    }
    assert_masks(r#"{"recovery_codes":["§","§"],"backupCodes":["§"],"mfaCode":"§","otp":"§"}"#, "123456");
    assert_masks(r#"{"stateHandle":"§","backup_codes":[{"code":"§","used":false}]}"#, "02abcdefgh");
    for path in [format!("magic-tricks/{RANDOM}"), format!("watch?t={RANDOM}"), "magic?t=1700000000".to_owned()] {
        let link = format!("https://e.example/{path}");
        assert_eq!(after(Action::Redact, &link), link);
    }
}

#[test]
fn every_value_of_a_cookie_file_is_masked() {
    let lines = "#HttpOnly_.e.example\tTRUE\t/\tTRUE\t0\tid\t§\ne.example\tFALSE\t/a\tFALSE\t1900000000\tb\t§\r\n";
    for start in ["", "# Netscape HTTP Cookie File\n# https://curl.se/docs/http-cookies.html\n\n", "$ cat jar\n"] {
        for secret in ["abc", "a=1&b=2 c"] {
            assert_masks(&format!("{start}{lines}{lines}"), secret);
        }
    }
}

#[test]
fn a_secret_that_is_out_of_place_is_masked() {
    for template in [
        "curl e.example --token § -v",
        "curl --api-key § e.example/a",
        "curl -H Authorization: Basic § e.example/a",
        "curl e.example Authorization:Bearer §",
        "curl e.example -H X-Api-Key: § -H Cookie: a=§",
        "a=1 b=2 Cookie: a=§",
        "session=§,url\n1,https://e.example/\n",
        "a,session=§,b\n1,2,3\n",
    ] {
        assert_masks(template, "x7Kq9ZpL2mN4vB8c");
    }
    assert_masks("a=1 b=2 Authorization: Basic §", "am86eA==");
}
