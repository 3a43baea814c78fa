//! A game to an animation, a sheet of positions, a page of moves and a table of steps; a run to an
//! animation of its generations and a drawing of its lineage.
//!
//! A style shades a few sprites once, and lists where they stand in each scene. The difference
//! between two lists is what a frame must redraw. A drawing names its colors for light paper, and
//! the `Theme` adapts them to the user's background.
//!
//! Pictures are shaded with exactly rounded arithmetic and `libm` only, so their pixels are the
//! same on every platform.

mod animation;
mod area;
pub(crate) mod color;
mod css;
mod design;
mod encode;
mod evolution;
mod labels;
mod layout;
mod lettering;
mod lineage;
mod look;
mod marks;
mod moves;
mod paint;
mod print_diagram;
mod scene;
mod sheet;
mod steps;
mod still;
mod strip;
mod styles;
pub(crate) mod svg;
pub(crate) mod theme;
#[cfg(feature = "cli")]
pub(crate) mod worksheet;

pub use animation::{Animation, gif};
pub use css::{Background, ColorError, Rgb};
pub(crate) use layout::Layout;
pub use lineage::lineage_svg;
pub(crate) use lineage::{ANALYZED, shows_analysis};
pub use look::{Look, RenderError};
pub(crate) use marks::Marks;
pub(crate) use moves::moves_html;
pub use moves::moves_svg;
pub use sheet::sheet_with;
pub use steps::steps_markdown;
pub(crate) use steps::{best_possible, step_rows, verdict, verdict_in_context};
pub use still::{problem_png, problem_svg};
pub use styles::Style;
