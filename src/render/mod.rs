//! A game to frames, a GIF, a sheet of positions and a table of steps.
//!
//! Pictures are shaded with exactly rounded arithmetic only, so their bytes are the same on every
//! platform.

mod animation;
pub(crate) mod chart;
mod diagram;
pub(crate) mod figure;
mod layout;
mod lettering;
mod look;
mod lzw;
mod markings;
mod paint;
mod palette;
mod scene;
mod steps;
mod stills;
mod wood;
mod wooden_board;

pub use animation::gif;
pub(crate) use layout::Layout;
pub use look::{Look, RenderError, Style};
pub use steps::steps_markdown;
pub(crate) use steps::{step_rows, verdict};
pub use stills::{frames, sheet};
