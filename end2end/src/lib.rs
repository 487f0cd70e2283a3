//! What the browser tests and the benchmark share: a server for plain files, and a tab that is watched for faults.

mod server;
mod tab;
mod webkit;
mod window;

use std::path::{Path, PathBuf};

pub use server::{PREFIX, Server};
pub use tab::{Setup, Tab};
pub use webkit::WebKit;
pub use window::Window;

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("end2end lies in the checkout")
}

/// What a script has built, by the variable that names it. A missing build is a failure, never a reason to skip.
pub fn built(variable: &str) -> PathBuf {
    let path = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.exists());
    path.unwrap_or_else(|| {
        panic!("{variable} names nothing that exists: run this through scripts/test or scripts/bench")
    })
}

pub fn program(name: &str) -> String {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file());
    found.unwrap_or_else(|| panic!("{name} is not on PATH")).display().to_string()
}
