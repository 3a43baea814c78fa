//! The page, and what it asks as plain functions. The rules stay here: the page only asks and draws.
//!
//! `routes` lists the questions. Two thin shells carry them: `server` over HTTP, and `wasm` from a
//! worker in the browser.

mod advice;
mod cache;
mod compare;
mod evolve;
mod play;
mod recent;
mod reply;
mod request;
mod routes;
#[cfg(feature = "cli")]
mod server;
mod text;
mod view;
#[cfg(all(feature = "site", target_family = "wasm"))]
mod wasm;

#[cfg(feature = "cli")]
pub use server::Server;
