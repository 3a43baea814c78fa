//! The strategies that are written for speed. Read `textbook` first: `classic` is the same
//! algorithm, and the others are variations on it.
//!
//! They score walks in their own representation, and tell the task how many. What a seed means
//! includes all of this:
//!
//! | For | It includes |
//! |---|---|
//! | `classic`, `random` | The batches of 128, the order of draws within one, which `classic/twin.rs` spells out, and the order that `survivors` gives to ties |
//! | `guided` | Its constants and order of draws, `indexed` and `parent`, and `terrain`, `pagoda` and `simplex` in `machinery` |
//! | `shortening` | The first win, the complement of the seed, which keys its dice, its constants and order of draws, and its splicer |

mod classic;
mod guided;
mod indexed;
mod parent;
mod shortening;
mod survivors;

pub(super) use classic::Classic;
pub(super) use guided::Guided;
pub(super) use shortening::Shortening;
