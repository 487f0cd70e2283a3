use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use triplet_end2end::{Server, Setup, Tab, Window, built, program};

use crate::{main_flows, site};

/// A real web server, stopped when this is dropped.
struct Host {
    process: Child,
    port: u16,
}

impl Host {
    fn start(command: impl FnOnce(u16) -> Command) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let host = Self { process: command(port).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(), port };
        let is_up = |_| {
            TcpStream::connect(("127.0.0.1", port))
                .map_err(|_| std::thread::sleep(std::time::Duration::from_millis(50)))
                .is_ok()
        };
        assert!((0..200).any(is_up), "the server did not start");
        host
    }

    /// As a proxy asks.
    fn head(&self, path: &str) -> String {
        let url = format!("http://127.0.0.1:{}{path}", self.port);
        let output = Command::new("curl")
            .args(["--silent", "--head", "--noproxy", "*", "--header", "Accept-Encoding: gzip", &url])
            .args(["--http1.0", "--header", "Via: 1.1 proxy"])
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap().to_lowercase()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn copy(from: &Path, to: &Path) {
    assert!(Command::new("cp").arg("-R").arg(from.join(".")).arg(to).status().unwrap().success());
}

#[tokio::test]
async fn nginx_serves_it_with_our_configuration() {
    let folder = tempfile::tempdir().unwrap();
    let host = Host::start(|port| {
        let shipped = std::fs::read_to_string(site().with_file_name("hosting/nginx.conf")).unwrap();
        let server = shipped
            .replace("listen 8080", &format!("listen 127.0.0.1:{port}"))
            .replace("/srv/triplet", &site().display().to_string());
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let whole = format!(
            "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary} {server} }}"
        );
        std::fs::write(folder.path().join("nginx.conf"), whole).unwrap();
        let mut nginx = Command::new(program("nginx"));
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
        nginx
    });
    let module = site()
        .join("assets")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .find(|name| name.ends_with(".wasm"));
    for (path, headers) in [
        (
            "/",
            vec![
                "200 ok",
                "cache-control: no-cache",
                "frame-ancestors 'none'",
                "connect-src 'self'",
                "nosniff",
                "content-encoding: gzip",
            ],
        ),
        (&format!("/assets/{}", module.unwrap()), vec!["application/wasm", "immutable", "content-encoding: gzip"]),
        ("/icon-192.png", vec!["200 ok", "image/png"]),
        ("/encode", vec!["301", "location: /encode/"]),
        ("/assets/gone.js", vec!["404", "cache-control: no-cache"]),
    ] {
        let head = host.head(path);
        assert!(headers.iter().all(|header| head.contains(header)), "{path}: {head}");
    }
    let tab = Tab::launch(Setup::default()).await.unwrap();
    for path in ["", "triplet.html"] {
        tab.open(&format!("http://127.0.0.1:{}/{path}", host.port)).await;
        main_flows(&tab).await;
        tab.until("navigator.serviceWorker.controller").await;
    }
    assert_eq!(tab.take_faults(), [""; 0]);
    tab.page.goto(&format!("http://127.0.0.1:{}/no/such/page", host.port), None).await.unwrap();
    tab.shows("h1", "Page not found").await;
    tab.take_faults();
    tab.close().await;
}

#[tokio::test]
async fn python_serves_it_over_plain_http_on_an_intranet_name_and_copy_still_copies() {
    let host = Host::start(|port| {
        let mut python = Command::new("python3");
        python
            .args(["-m", "http.server", "--bind", "127.0.0.1", &port.to_string()])
            .current_dir(site().parent().unwrap());
        python
    });
    let tab = Tab::launch(Setup::default()).await.unwrap();
    tab.open(&format!("http://intranet.test:{}/site/decode", host.port)).await;
    assert!(tab.get::<bool>("!navigator.clipboard && !navigator.serviceWorker").await);
    main_flows(&tab).await;
    tab.click("Clear").await;
    tab.equals("document.activeElement.id", "input").await;
    tab.press("Control+v").await;
    tab.input_is("%C3%A9%20%26").await;
    tab.close().await;
}

#[tokio::test]
async fn the_single_file_works_from_a_disk_with_no_network() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a copy.html");
    std::fs::copy(site().join("triplet.html"), &path).unwrap();
    assert!(std::fs::read_to_string(&path).unwrap().contains("connect-src 'none'"));
    for firefox in [false, true] {
        let tab = Tab::launch(Setup { firefox, ..Setup::default() }).await.unwrap();
        tab.context.set_offline(true).await.unwrap();
        tab.open(&format!("file://{}", path.display())).await;
        main_flows(&tab).await;
        tab.click("Decode").await;
        tab.fill("100%pure").await;
        tab.click("Why?").await;
        tab.shows("body", "must be followed by two hex digits. Browsers").await;
        tab.click("Encode").await;
        tab.page.locator("#each-line").click(None).await.unwrap();
        tab.click("Guide").await;
        tab.click("The parts of a link").await;
        tab.click("Open in the workbench").await;
        tab.shows("#output", "R%26D%20%2F%20Q1%20%232").await;
        tab.until("!document.getElementById('each-line').checked").await;
        tab.click("Undo").await;
        tab.input_is("100%pure").await;
        tab.close().await;
    }
}

#[tokio::test]
async fn after_one_visit_even_to_the_guide_it_works_offline_and_can_be_installed() {
    let server = Server::start(&site()).await.unwrap();
    let tab = Tab::launch(Setup::default()).await.unwrap();
    tab.page.goto(&format!("{}guide/parts/", server.url), None).await.unwrap();
    tab.until("navigator.serviceWorker.controller").await;
    let session = tab.context.new_cdp_session(&tab.page).await.unwrap();
    let obstacles = session.send("Page.getInstallabilityErrors", None).await.unwrap().to_string();
    // A test's window is a private one, which is an obstacle of its own.
    assert_eq!(obstacles.matches("errorId").count(), obstacles.matches("in-incognito").count(), "{obstacles}");
    session.send("Network.clearBrowserCache", None).await.unwrap();
    server.refuse(Some("/"));
    tab.open(&format!("{}decode/", server.url)).await;
    main_flows(&tab).await;
    tab.page.goto(&format!("{}guide/security/", server.url), None).await.unwrap();
    tab.shows("h1", "Security").await;
    tab.open(&format!("{}compare", server.url)).await;
    tab.until("(await (await fetch(document.querySelector('footer a').href)).text()).includes('leptos')").await;
    tab.shows("main", "Link B").await;
    tab.close().await;
}

/// The new version is a build with a team's own settings.
#[tokio::test]
async fn an_update_waits_for_the_user_and_never_mixes_versions() {
    let folder = tempfile::tempdir().unwrap();
    copy(&site(), folder.path());
    let server = Server::start(folder.path()).await.unwrap();
    let tab = Tab::launch(Setup::default()).await.unwrap();
    tab.open(&server.url).await;
    tab.until("navigator.serviceWorker.controller").await;
    let link = "https://e.example/?acme_src=1&id=2";
    let update = "await (await navigator.serviceWorker.ready).update()";

    // Half way through an upload, the new service worker is there but the pages are not.
    for name in ["sw.js", "sw.js.br"] {
        std::fs::copy(built("TRIPLET_TEAM_SITE").join(name), folder.path().join(name)).unwrap();
    }
    tab.run(update).await;
    tab.until("navigator.serviceWorker.ready.then(({ installing, waiting }) => !installing && !waiting)").await;

    tab.fill(link).await;
    std::fs::remove_dir_all(folder.path().join("assets")).unwrap();
    copy(&built("TRIPLET_TEAM_SITE"), folder.path());
    tab.run(update).await;
    tab.shows("#update", "A new version is ready").await;
    tab.input_is(link).await;

    tab.open(&server.url).await;
    tab.fill(link).await;
    crate::change(&tab, "Remove trackers").await;
    tab.shows(".notice", "No tracker was found").await;
    tab.shows("#update", "A new version is ready").await;
    tab.click("Update now (clears the input)").await;
    tab.shows(".brand", "Acme <Links>").await;
    tab.until("'ready' in document.documentElement.dataset").await;
    tab.shows("footer a[href='https://wiki.example.com/?a=1&b=2']", "Ask \"us\"").await;
    tab.fill(link).await;
    crate::change(&tab, "Remove trackers").await;
    tab.input_is("https://e.example/?id=2").await;
    tab.until("caches.keys().then((names) => names.length === 1)").await;
    tab.close().await;
}
