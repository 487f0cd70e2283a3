//! Runs the real binary. The tests are in one binary so that it is linked once.

mod actions;
mod cases;
mod command;
mod curl;
mod folder;
mod loopback;
mod requests;
mod streams;
mod written;

use std::io::Write;
use std::process::{Command, Output, Stdio};

const TRIPLET: &str = env!("CARGO_BIN_EXE_triplet");

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Output {
    let mut command = Command::new(TRIPLET);
    command.args(arguments);
    run_command(command, input)
}

fn run_command(mut command: Command, input: impl Into<Vec<u8>>) -> Output {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    std::thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}
