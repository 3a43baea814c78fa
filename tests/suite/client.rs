//! Starts `peglab play`, and talks to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::Value;

use crate::support::Sandbox;

pub struct Server {
    child: Child,
    pub host: String,
}

impl Server {
    pub fn start(sandbox: &Sandbox) -> Self {
        let (mut child, mut address) =
            (sandbox.command("play --no-open --port 0").spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        Self {
            child,
            host: address.trim().trim_start_matches("http://").trim_end_matches('/').to_owned(),
        }
    }

    pub fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let usual = format!(
            "Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        stream
            .write_all(format!("{line} HTTP/1.1\r\n{headers}{usual}\r\n\r\n{body}").as_bytes())
            .unwrap();
        // A refused body can end in a reset, after the answer.
        stream.read_to_string(&mut answer).ok();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn status(&self, line: &str, body: &str) -> u16 {
        self.send(line, &format!("Host: {}\r\n", self.host), body).0
    }

    pub fn ask(&self, route: &str, body: &Value) -> Value {
        let (status, answer) = self.send(
            &format!("POST /api/{route}"),
            &format!("Host: {}\r\n", self.host),
            &body.to_string(),
        );
        assert_eq!(status, 200, "{answer}");
        serde_json::from_str(&answer).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
