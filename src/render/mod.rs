//! A game to frames, a GIF, a sheet of positions and a table of steps; a run to a GIF of its
//! generations and a drawing of its lineage.
//!
//! Pictures are shaded with exactly rounded arithmetic only, so their bytes are the same on every
//! platform.

mod animation;
mod encode;
mod evolution;
mod layout;
mod lettering;
mod lineage;
mod look;
mod paint;
mod scene;
mod steps;
mod stills;
mod strip;
mod styles;
pub(crate) mod svg;

pub use animation::gif;
pub use evolution::{evolution_frames, evolution_gif};
pub(crate) use layout::Layout;
pub use lineage::lineage_svg;
pub use look::{Look, RenderError, Style};
pub use steps::steps_markdown;
pub(crate) use steps::{step_rows, verdict};
pub use stills::{frames, sheet};
