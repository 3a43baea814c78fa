//! The strategies that are written for speed. Read `textbook` first: `classic` is the same
//! algorithm, and the others are variations on it.

mod classic;
mod guided;
mod indexed;
mod parent;
mod shortening;
mod survivors;

pub(super) use classic::Classic;
pub(super) use guided::Guided;
pub(super) use shortening::Shortening;
