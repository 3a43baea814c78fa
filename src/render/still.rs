//! A problem as one picture.

use super::design::Design;
use super::encode::png;
use super::look::{Look, RenderError};
use super::print_diagram::Diagram;
use crate::rules::{Game, Problem};

/// A problem's start, with rings around its goal, as the bytes of a PNG file.
pub fn problem_png(problem: &Problem, look: &Look) -> Result<Vec<u8>, RenderError> {
    let design = Design { is_still: true, ..look.design()? };
    let film = (look.style.painter().film)(&Game::new(problem.clone()), &design);
    png::full_color(&film.picture(0)).map_err(RenderError::encoding)
}

/// The same in black and white, as the text of an SVG file.
pub fn problem_svg(problem: &Problem) -> String {
    let diagram = Diagram::new(problem);
    diagram.alone(diagram.pitch_for(900.0), "")
}
