//! What the searches share: fast forms of the rules, and arguments from a board's geometry.
//!
//! A public `Position` always has 256 bits. The searches use `Bits`, which has as few words as the
//! board needs, and are generic over the words for holes (`H`) and for lines (`L`). `with_width!`
//! picks those at run time. Keep generic code to the hot loops, since it is compiled for each width.
//!
//! A *line* is three holes in a row. It has a legal jump exactly when its middle holds a peg and its
//! ends differ. With one bit a line for each of those two facts, finding all jumps is an AND and
//! playing one is an XOR, on any lattice.
//!
//! Every game that a search finds is replayed through `Game` before anyone sees it.

pub(crate) mod bits;
pub(crate) mod bound;
pub(crate) mod class;
pub(crate) mod cpu;
pub(crate) mod generator;
pub(crate) mod graph;
pub(crate) mod ids;
pub(crate) mod lines;
pub(crate) mod pagoda;
pub(crate) mod places;
mod simplex;
pub(crate) mod symmetry;
pub(crate) mod terrain;
