//! Runs a command with real bash and curl against a server of its own, and says what that received.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

pub struct Received {
    pub method: String,
    pub target: String,
    /// The names are in lower case.
    pub headers: Vec<(String, String)>,
    pub body: String,
}

pub struct Server {
    address: String,
    received: Receiver<Received>,
}

impl Received {
    pub fn header(&self, wanted: &str) -> &str {
        self.headers.iter().find(|(name, _)| name == wanted).map_or("", |(_, value)| value)
    }

    fn read(stream: &TcpStream) -> Self {
        let mut reader = BufReader::new(stream);
        let head: Vec<String> = (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let words: Vec<&str> = head[0].split(' ').collect();
        let headers = head[1..].iter().filter_map(|line| line.split_once(':'));
        let headers = headers.map(|(name, value)| (name.to_lowercase(), value.trim().to_owned())).collect();
        let mut received = Self { method: words[0].into(), target: words[1].into(), headers, body: String::new() };
        let len = received.header("content-length").parse().unwrap_or(0);
        reader.take(len).read_to_string(&mut received.body).unwrap();
        received
    }
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, (sender, received)) = (listener.local_addr().unwrap().to_string(), channel());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().map(Result::unwrap) {
                // It is recorded before it is answered, so it is there once curl has ended.
                sender.send(Received::read(&stream)).unwrap();
                stream.write_all(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n").unwrap();
            }
        });
        Self { address, received }
    }

    /// In a template, `§` stands for this server's host and port, and `¶` for a line break.
    pub fn fill_in(&self, template: &str) -> String {
        template.replace('§', &self.address).replace('¶', "\n")
    }

    /// It runs in an empty home, with no proxy and no settings of the user's.
    pub fn run(&self, command: &str) -> Vec<Received> {
        let home = tempfile::tempdir().unwrap();
        let mut bash = Command::new("bash");
        bash.env_clear().env("PATH", std::env::var("PATH").unwrap()).env("HOME", home.path()).env("LC_ALL", "C.UTF-8");
        bash.current_dir(home.path()).args(["-c", &format!("{command}\nwait")]).stdin(Stdio::null());
        bash.output().unwrap();
        self.received.try_iter().collect()
    }
}
