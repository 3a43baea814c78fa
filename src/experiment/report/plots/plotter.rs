//! What all the plots of one comparison share: their unit of cost, its axis, and their sizes.

use crate::experiment::group_runs::{GroupRuns, Unit};
use crate::experiment::summary::Summary;
use crate::render::svg::axis::Axis;
use crate::render::svg::figure::Figure;
use crate::render::theme::Theme;

/// The room that `report.html` has on a laptop. A plot's own file has the same layout.
const PAGE_WIDTH: f64 = 1100.0;

/// One plot as its panels.
pub struct Plot {
    pub file: &'static str,
    pub title: String,
    pub caption: String,
    pub panels: Vec<Figure>,
}

impl Plot {
    /// All the panels in one drawing.
    pub fn svg(&self, theme: Theme) -> String {
        Figure::flowed(&self.title, &self.panels, PAGE_WIDTH).svg(theme)
    }
}

/// A wide plot that is scaled down to a phone has text too small to read, so each is drawn twice.
#[derive(Clone, Copy)]
pub enum Width {
    Wide,
    Narrow,
}

pub struct Plotter<'a> {
    pub all_runs: &'a [GroupRuns<'a>],
    pub summary: &'a Summary,
    pub theme: Theme,
    width: Width,
    pub unit: Unit,
    pub axis: Axis,
}

impl<'a> Plotter<'a> {
    pub fn new(
        all_runs: &'a [GroupRuns<'a>],
        summary: &'a Summary,
        theme: Theme,
        width: Width,
    ) -> Self {
        // A generation is a fair measure only if it is the same work for every group.
        let is_fair =
            all_runs.iter().all(|group_runs| group_runs.steady_sizes() == all_runs[0].sizes);
        let unit = if is_fair { Unit::Generations } else { Unit::Evaluations };
        let most =
            all_runs.iter().filter_map(|group_runs| group_runs.most_spent(unit)).max().unwrap_or(0);
        let axis = match unit {
            Unit::Generations => Axis::log("Generation (log scale)", most as f64),
            Unit::Evaluations => {
                let firsts = all_runs.iter().flat_map(|group_runs| {
                    let spent = group_runs.runs.iter().map(|run| run.evaluations);
                    // A rival has no generation 0, and is shown from where a usual one would end.
                    spent.chain(
                        group_runs
                            .sizes
                            .map(|sizes| if sizes.first == 0 { 100 } else { sizes.first }),
                    )
                });
                let least = firsts.min().unwrap_or(1);
                Axis::log_between("Evaluations (log scale)", least as f64, most as f64)
            }
        };
        Self { all_runs, summary, theme, width, unit, axis }
    }

    /// The space between the axes of each of so many panels. Several stand abreast.
    pub fn size(&self, panels: usize) -> [f64; 2] {
        match (self.width, panels) {
            (Width::Wide, 1) => [640.0, 320.0],
            (Width::Wide, 2 | 4) => [430.0, 240.0],
            _ => [250.0, 190.0],
        }
    }

    /// The same for a plot of rows, which has no figures on its left.
    pub fn row_width(&self) -> f64 {
        self.size(1)[0] + 46.0
    }
}
