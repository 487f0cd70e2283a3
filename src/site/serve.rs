//! Serves the built files, for `scripts/start`. It has no other endpoint.

use anyhow::Context;
use axum::http::{HeaderValue, header};
use tokio::net::TcpListener;
use tower_http::services::{ServeDir, ServeFile};
use tower_http::set_header::SetResponseHeaderLayer;

use super::Settings;

#[tokio::main]
pub async fn serve(settings: &Settings) -> anyhow::Result<()> {
    let root = &settings.site_root;
    let files = ServeDir::new(root)
        .precompressed_br()
        .precompressed_gzip()
        .not_found_service(ServeFile::new(root.join("404.html")));
    let uncached = SetResponseHeaderLayer::overriding(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    let listener = match TcpListener::bind(settings.site_addr).await {
        Err(error) if error.kind() == std::io::ErrorKind::AddrInUse => {
            println!("{} is in use, so a free port is taken.", settings.site_addr);
            TcpListener::bind((settings.site_addr.ip(), 0)).await
        }
        bound => bound,
    };
    let listener = listener.with_context(|| format!("cannot listen on {}", settings.site_addr))?;
    println!("{} is at http://{}/  (Ctrl+C stops it)", settings.name, listener.local_addr()?);
    Ok(axum::serve(listener, axum::Router::new().fallback_service(files).layer(uncached)).await?)
}
