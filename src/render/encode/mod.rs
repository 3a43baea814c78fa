//! Pictures as the bytes of files.

pub mod palette;
