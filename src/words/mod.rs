//! Text for people.

mod command_line;
mod escape;
mod latex;
mod layout;
mod numbers;
mod remedy;

pub(crate) use command_line::CommandLine;
pub(crate) use escape::*;
pub(crate) use latex::*;
pub(crate) use layout::*;
pub(crate) use numbers::*;
pub(crate) use remedy::Remedy;
