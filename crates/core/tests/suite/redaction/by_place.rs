//! Secrets that no name gives away.

use super::assert_masks;

#[test]
fn every_value_of_a_kubernetes_secret_is_masked_and_a_config_maps_stay() {
    const SETTINGS: &str =
        "apiVersion: v1\ndata:\n  level: info\n  port: \"8080\"\n  mode: Production\nkind: ConfigMap\n";
    let printed = "apiVersion: v1\ndata:\n  db: §\n  a.conf: §\nkind: Secret\nmetadata:\n  name: shop\n  ownerReferences:\n  \
                   - apiVersion: v1\n    kind: Pod\ntype: Opaque\n";
    let item = |resource: &str| format!("- {}\n", resource.trim_end().replace('\n', "\n  "));
    for packed in ["aG9yc2U=", "c3RhcGxl", "n4bQgYhMfWWaL+qgxVrQFaO/TxsrC4Is"] {
        assert_masks(&format!("{SETTINGS}---\n{printed}---\n{SETTINGS}"), packed);
        assert_masks(
            &format!("apiVersion: v1\nitems:\n{}kind: List\n", [printed, SETTINGS, printed].map(item).concat()),
            packed,
        );
        assert_masks(r#"{"apiVersion":"v1","data":{"db":"§"},"kind":"Secret","metadata":{"name":"c2hvcA=="}}"#, packed);
    }
    for written in [
        "kind: Secret\napiVersion: v1\nstringData:\n  # Ours\n  a: § # new\n\n  b: \"§\"\n  c: |\n    §\n    §\ntype: Opaque\n",
        "apiVersion: v1\r\nkind: Secret\r\nmetadata:\r\n  name: shop\r\ndata:\r\n  a: §\r\nAnd then:\r\n  b: it fails\r\n",
        r#"{"kind":"Secret","stringData":{"a":"§"},"metadata":{"name":"shop"}}"#,
    ] {
        assert_masks(written, "host: two words");
    }
    assert_masks(r#"{"apiVersion":"v1","data":{"level":"info"},"kind":"ConfigMap"} {"data":{"a":"aG9yc2U="}}"#, "");
}

#[test]
fn a_password_is_known_by_its_place_in_a_command_a_call_or_a_dialogue() {
    for template in [
        "htpasswd -bc .htpasswd ann § && htpasswd -c .htpasswd bob",
        "htpasswd -n -b ann '§' > users",
        "echo 'root:§' | sudo chpasswd; echo a:b | cat",
        "echo -n § | docker login -u ann --password-stdin; echo text | git hash-object --stdin",
        "echo \"$TOKEN\" | gh auth login --with-token; echo § | sudo -S ls",
        "smbclient //srv/share -U ann%§ -c ls",
        "lftp -u ann,§ ftp.example.com",
        "openssl enc -aes-256-cbc -k § -in a",
        "r = requests.get(url, auth=(\"ann\", \"§\"), size=(\"a\", \"b\"))",
        "req.SetBasicAuth(\"ann\", \"§\"); smtp.login('ann', '§')",
        "127.0.0.1:6379> AUTH §\n127.0.0.1:6379> AUTH ann §",
        "< 250-AUTH PLAIN LOGIN\n> AUTH TLS\n> AUTH PLAIN §\n> PASS §\nPASS src/a.test.js",
        "curl_easy_setopt(hnd, CURLOPT_USERPWD, \"ann:§\");\ncurl_easy_setopt(hnd, CURLOPT_COOKIE, \"sid=§\");",
        "  CURLOPT_PASSWORD => '§',\n  CURLOPT_USERAGENT => 'a:b',",
    ] {
        assert_masks(template, "horse");
    }
}

#[test]
fn a_command_is_followed_past_its_backslashes() {
    for template in [
        "mysql -u root \\\n  -h db \\\n  -p§\nls -pa",
        "docker login registry.example \\\n  -u ann \\\n  -p § \\\n  && ssh \\\n  -p 22 db",
        "app --password \\\n  § \\\n  --host \\\n  db",
        "redis-cli -a \\\n  § ping",
        "RUN make \\\n  && redis-cli \\\n  -a § \\\n  && ls \\\n  -a src",
        "docker run \\\n  -u 1000:1000 \\\n  -p 80:80 \\\n  mongo",
    ] {
        assert_masks(template, "horse");
    }
}
