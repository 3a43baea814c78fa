//! What plots and other SVG drawings are made of.

pub(crate) mod axis;
pub(crate) mod chart;
pub(crate) mod figure;
#[cfg(feature = "experiment")]
pub(crate) mod heat_map;
