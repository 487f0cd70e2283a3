//! Serves a folder under a nested path, and records every request that reaches it.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::IntoResponse;
use tower_http::services::ServeDir;

pub const PREFIX: &str = "/tools/web/triplet";

#[derive(Default)]
struct State {
    requests: Vec<String>,
    held: Option<&'static str>,
    refused: Option<&'static str>,
}

pub struct Server {
    /// The site's root, with its final slash.
    pub url: String,
    state: Arc<Mutex<State>>,
    task: tokio::task::JoinHandle<()>,
}

impl Server {
    pub async fn start(folder: &Path) -> anyhow::Result<Self> {
        let state = Arc::new(Mutex::new(State::default()));
        let shared = Arc::clone(&state);
        let gate = move |request: Request, next: Next| {
            let state = Arc::clone(&shared);
            async move {
                state.lock().unwrap().requests.push(format!(
                    "{} {} {:?}",
                    request.method(),
                    request.uri(),
                    request.headers()
                ));
                let path = request.uri().path().to_owned();
                if state.lock().unwrap().refused.is_some_and(|part| path.contains(part)) {
                    return StatusCode::SERVICE_UNAVAILABLE.into_response();
                }
                while state.lock().unwrap().held.is_some_and(|part| path.contains(part)) {
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
                let mut response = next.run(request).await;
                let caching = if path.contains("/assets/") { "max-age=31536000, immutable" } else { "no-cache" };
                response.headers_mut().insert("cache-control", caching.parse().unwrap());
                response
            }
        };
        let files = ServeDir::new(folder).precompressed_br();
        let app = axum::Router::new().nest_service(PREFIX, files).layer(middleware::from_fn(gate));
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}{PREFIX}/", listener.local_addr()?);
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| stream.set_nodelay(true).unwrap());
        Ok(Self { url, state, task: tokio::spawn(async { axum::serve(listener, app).await.unwrap() }) })
    }

    /// Each with its method, address and headers.
    pub fn requests(&self) -> Vec<String> {
        self.state.lock().unwrap().requests.clone()
    }

    /// Makes requests whose path holds `part` wait, until this is called with `None`.
    pub fn hold(&self, part: Option<&'static str>) {
        self.state.lock().unwrap().held = part;
    }

    /// Answers requests whose path holds `part` with an error.
    pub fn refuse(&self, part: Option<&'static str>) {
        self.state.lock().unwrap().refused = part;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}
