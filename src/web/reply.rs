//! What a route gives back, in either shell.

use std::fmt::Display;

use serde_json::Value;

use crate::notation::FORMAT;

pub(super) type Answer = Result<Reply, Refusal>;

pub(super) struct Reply {
    /// The media type.
    pub kind: &'static str,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn json(mut object: Value) -> Self {
        object["format"] = FORMAT.into();
        Self { kind: "application/json", body: object.to_string().into_bytes() }
    }

    /// An answer as HTTP carries it, where a refusal is plain text.
    pub fn with_status(answer: Answer) -> (u16, Self) {
        match answer {
            Ok(reply) => (200, reply),
            Err(Refusal { status, message }) => {
                (status, Self { kind: "text/plain; charset=utf-8", body: message.into_bytes() })
            }
        }
    }

    pub fn gif(body: Vec<u8>) -> Self {
        Self { kind: "image/gif", body }
    }

    pub fn svg(text: String) -> Self {
        Self { kind: "image/svg+xml", body: text.into_bytes() }
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Refusal {
    /// As in HTTP.
    pub status: u16,
    /// One about a setting begins with the setting's name, so that the page can show it there.
    pub message: String,
}

impl Refusal {
    pub fn new(status: u16, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    /// For a request that was understood, and is wrong.
    pub fn bad(message: impl Display) -> Self {
        Self::new(400, message)
    }

    /// For work that nobody waits for any more.
    pub fn abandoned() -> Self {
        Self::new(503, "the request was abandoned")
    }
}
