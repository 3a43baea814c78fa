//! The page, and what it asks as plain functions. The rules stay here: the page only asks and draws.
//!
//! `routes` lists the questions. Two thin shells carry them: `server` over HTTP, and `wasm` from a
//! worker in the browser.
//!
//! `page` holds ES modules, with no build step. Each view draws itself from its state, and writes that
//! state to the address. Whatever comes and goes above a button has room kept for it, so that no
//! button moves under a finger.

mod advice;
mod cache;
mod catalog;
mod compare;
mod evolve;
mod play;
mod recent;
mod reply;
mod request;
mod rival;
mod routes;
#[cfg(feature = "cli")]
mod server;
mod text;
mod view;
#[cfg(all(feature = "site", target_family = "wasm"))]
mod wasm;

#[cfg(feature = "cli")]
pub use server::Server;
