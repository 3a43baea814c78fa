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

pub struct Reply {
    pub status: u16,
    pub kind: String,
    pub body: Vec<u8>,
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

    /// Sends a request, and leaves it open.
    pub fn begin(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let usual = format!(
            "Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        stream
            .write_all(format!("{line} HTTP/1.1\r\n{headers}{usual}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream
    }

    pub fn send(&self, line: &str, headers: &str, body: &str) -> Reply {
        let mut answer = Vec::new();
        // A refused body can end in a reset, after the answer.
        self.begin(line, headers, body).read_to_end(&mut answer).ok();
        let end = answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap();
        let head = str::from_utf8(&answer[..end]).unwrap();
        let kind = head.lines().find_map(|line| line.strip_prefix("content-type: "));
        Reply {
            status: head[9..12].parse().unwrap(),
            kind: kind.unwrap_or_default().to_owned(),
            body: answer[end + 4..].to_vec(),
        }
    }

    /// A request as the server's own page makes it.
    pub fn call(&self, line: &str, body: &str) -> Reply {
        self.send(line, &format!("Host: {}\r\n", self.host), body)
    }

    pub fn status(&self, line: &str, body: &str) -> u16 {
        self.call(line, body).status
    }

    pub fn ask(&self, route: &str, body: &Value) -> Value {
        let reply = self.call(&format!("POST /api/{route}"), &body.to_string());
        assert_eq!(reply.status, 200, "{}", String::from_utf8_lossy(&reply.body));
        serde_json::from_slice(&reply.body).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
