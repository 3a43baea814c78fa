//! Pictures as the bytes of files.

pub mod apng;
pub mod gif;
pub mod palette;
pub mod png;
