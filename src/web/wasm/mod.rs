//! The routes as WebAssembly. `worker.js` writes a request into a buffer, and reads the reply from it.
//!
//! Only bytes cross, so no generator of bindings is needed, and a build needs no tool but Rust.

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};

use super::cache::Cache;
use super::reply::{Answer, Refusal, Reply};
use super::routes::Route;
use crate::solver::Limits;

/// Half of the server's, since a phone may run two searches at once.
const MEMORY: usize = 128 << 20;

thread_local! {
    static CACHE: Cache = Cache::new(None);
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Gives the buffer a length, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer by a line of JSON with the reply's status and type, and then
/// its body. Gives their length.
#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    let (status, Reply { kind, body }) = Reply::with_status(reply(&BUFFER.take()));
    let head = json!({"status": status, "headers": {"content-type": kind}});
    BUFFER.set([format!("{head}\n").into_bytes(), body].concat());
    BUFFER.with_borrow(Vec::len)
}

fn reply(message: &[u8]) -> Answer {
    #[derive(Deserialize)]
    struct Message {
        route: String,
        #[serde(default)]
        body: Value,
    }

    let Message { route, body } = serde_json::from_slice(message).map_err(Refusal::bad)?;
    let route = Route::named(&route)?;
    let limits = Limits { memory: MEMORY, ..Limits::default() };
    CACHE.with(|cache| route.answer(cache, &body, &limits))
}
