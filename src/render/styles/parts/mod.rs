//! What several styles share.

pub mod markings;
pub mod miniature;
pub mod wooden_board;
