//! Text for people.

mod escape;
mod latex;
mod layout;
mod numbers;

pub(crate) use escape::*;
pub(crate) use latex::*;
pub(crate) use layout::*;
pub(crate) use numbers::*;
