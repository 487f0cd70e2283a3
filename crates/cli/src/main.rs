//! The `triplet` command: arguments in, core, text or JSON out.

mod arguments;
mod compare;
mod convert;
mod edit;
mod get;
mod input;
mod inspect;
mod parallel;
mod print;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use arguments::Command;
use clap::{CommandFactory, Parser};

/// Inspecting makes many small strings, and this allocator halves its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit status, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done,
    /// An error under `--strict`, no link, or links that differ.
    Negative,
    Refused,
}

/// What a command has met in its input.
#[derive(Clone, Copy, Default)]
struct Seen {
    link: bool,
    refusal: bool,
}

impl Seen {
    fn add(&mut self, more: Self) {
        self.link |= more.link;
        self.refusal |= more.refusal;
    }

    fn status(self) -> Status {
        if self.refusal {
            Status::Refused
        } else if self.link {
            Status::Done
        } else {
            print::to_stderr("No link was found.\n");
            Status::Negative
        }
    }
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Encode(arguments) => convert::encode(arguments),
        Command::Decode(arguments) => convert::decode(arguments),
        Command::Inspect(arguments) => inspect::inspect(&arguments),
        Command::Get(arguments) => get::get(&arguments),
        Command::Edit(arguments) => edit::edit(&arguments),
        Command::Compare(arguments) => compare::compare(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "triplet", &mut script);
            io::stdout().write_all(&script).map(|()| Status::Done)
        }
    };
    let status = outcome.unwrap_or_else(|error| {
        if error.kind() == ErrorKind::BrokenPipe {
            return Status::Done;
        }
        print::to_stderr(&format!("triplet: {}\n", triplet_core::text::invisible::spell_out(&error.to_string())));
        Status::Refused
    });
    ExitCode::from(status as u8)
}
