//! Pictures as the bytes of files.

pub mod lzw;
pub mod palette;
