//! The server and its embedded page. The rules stay here: the page only asks and draws.

mod advice;
mod server;
mod view;

pub use server::Server;
