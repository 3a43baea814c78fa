//! Where a picture names the rows and the columns. Places are in pitches, as in a layout.

use super::layout::Layout;
use super::paint::Point;
use crate::rules::{Board, Cell};

pub(super) type Label = (String, Point);

/// The columns' letters above the board, and the rows' numbers on its left, both `gap` away.
pub(super) fn axes(board: &Board, layout: &Layout, gap: f32) -> [Vec<Label>; 2] {
    let [left, top] = layout.reach.map(|reach| -reach);
    [
        (0..board.width()).map(|c| (Cell::column_name(c), [left + c as f32, top - gap])).collect(),
        (0..board.height()).map(|r| ((r + 1).to_string(), [left - gap, top + r as f32])).collect(),
    ]
}
