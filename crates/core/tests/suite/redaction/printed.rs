//! Secrets as programs print them.

use triplet_core::edit::Action;

use super::assert_masks;
use crate::edits::after;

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

const RANDOM: &str = "q8Zr4TkP2mXv9LwB7nYc";

#[test]
fn secrets_are_masked_in_the_objects_that_node_and_python_print() {
    for template in [
        "{\n  'set-cookie': [\n    'a=§; Path=/',\n    'b=§; Path=/'\n  ],\n  'x-id': 'a=7'\n}",
        "{ cookie: [ 'a=§' ], authorization: [ 'Authorization', 'Basic §' ] }",
        "Headers { 'set-cookie': 'a=§; Expires=Wed, 21 Oct 2037 07:28:00 GMT, b=§; HttpOnly' }",
        "[ [ 'x-api-key', '§' ], [ 'cookie', 'a=§' ], [ 'accept', 'a1b2c3' ] ]",
        "[ 'Host', 'a', 'X-Api-Key', '§' ] ['password', 'token', 'x-api-key', 'content-type']",
        r#"[["x-api-key","§"],["cookie","a=§"]] {"required":["password","email","token","cookie"]}"#,
        "[\n  'Host',\n  'a1b2c3',\n  'X-Api-Key',\n  '§',\n  'password',\n  'token'\n]",
        "rawHeaders: [\n  'Cookie',\n  'a=§'\n]",
        "[('user', 'jo'), ('password', '§')]",
        "Command '['curl', '-u', 'jo:§', 'db']' failed; ['docker', 'run', '-u', '1000:1000']",
        "{\n  auth: 'jo:§',\n  host: 'db:80'\n}",
        "{'Authorization': 'Bearer '\n                  '§',\n 'Host': 'a'}",
        "{'Cookie': 'a=§; '\n           'b=§'}",
        "{\n  key: '-----BEGIN PRIVATE KEY-----\\n' +\n    '§\\n' +\n    '-----END PRIVATE KEY-----\\n',\n  a: 'b'\n}",
        "{\n  note: 'one\\n' +\n    'two1234\\n',\n  password: '§'\n}",
        "0000: Content-Disposition: form-data; name=\"password\"\n005d: \n005f: §\n0075: ------a1--\n",
    ] {
        assert_masks(template, RANDOM);
    }
    assert_masks(
        "[('password', '§')] Moved('HTTPPasswordMgr', 'urllib2', 'a') ['md5', 'password', 'scram-sha-256']",
        "hunter2",
    );
    assert_masks(r#"["API_KEY","AUTODETECT_SIGV4"]"#, "");
    assert_masks("Password\n§\n", "HORSE_42");
    assert_masks("passwords: [\n  '§',\n  '§'\n]", "horse");
    assert_masks("{ password: `§`, a: 1 }", r#"it's a "Horse9""#);
    assert_masks(r#"{"crv":"Ed25519","d":"§","x":"aB3","kty":"OKP"} {"d":"2027-01-09"}"#, &RANDOM.repeat(3));
}

#[test]
fn a_terminals_colours_hide_no_secret() {
    for template in [
        "^[1;39m{\n  ^[0m^[34;1m\"password\"^[0m^[1;39m: ^[0m^[0;32m\"§\"^[0m^[1;39m\n^[1;39m}^[0m\n",
        "{ password: ^[32m'§'^[39m, token: ^[1mnull^[22m }",
        "{\n  ^[32m'set-cookie'^[39m: [\n    ^[32m'a=§'^[39m,\n    ^[32m'b=§'^[39m\n  ]\n}",
        "DB_^[01;31m^[KPASSWORD^[m^[K=§",
        "^[32mGET^[0m https://e.example/?token=§^[0m 200",
    ] {
        assert_masks(&template.replace("^[", "\u{1b}["), "Summer2024");
    }
}
