//! The best walk's ancestors as an SVG drawing, a strip of jumps for each.

use super::figure::{Figure, QUIET, run_title, text};
use super::layout::Layout;
use super::strip::{self, GAIN, LOST, SOURCES, UNDECIDED};
use crate::chronicle::{Chronicle, Member, Source, Step};
use crate::rules::Position;
use crate::solver::Fate;
use crate::words::{counted, grouped};

const MARGIN: f64 = 20.0;
/// Where the line of descent runs, and where the strips begin.
const SPINE: f64 = 196.0;
const STRIP: f64 = 212.0;
/// The width of a jump that has room for its name, and the most for all of a strip.
const NAMED_JUMP: f64 = 21.0;
const WIDEST_STRIP: f64 = 1000.0;
const NARROWEST_STRIP: f64 = 420.0;
/// The side of a board, and the width of the words beside it.
const BOARD: f64 = 56.0;
const WORDS: f64 = 170.0;
const RULE: &str = "#8f8b82";

/// The text of `lineage.svg`: the best walk's ancestors, with each jump colored by where it came from.
pub fn lineage_svg(chronicle: &Chronicle) -> String {
    let problem = chronicle.run.game.problem();
    let jumps = problem.start().pegs().saturating_sub(1).max(1) as f64;
    let jump = (NARROWEST_STRIP / jumps).clamp(NAMED_JUMP, 40.0).min(WIDEST_STRIP / jumps);
    let right = STRIP + (jump * jumps).max(NARROWEST_STRIP);
    let layout = Layout::new(problem.board());
    let mut sheet = Sheet { chronicle, layout, jump, right, y: 0.0, body: String::new() };

    let title = run_title(&chronicle.run);
    sheet.heading(&title);
    sheet.legend();
    sheet.ruler(jumps as usize);
    sheet.steps();
    Figure { title, size: [sheet.width(), sheet.y + MARGIN], body: sheet.body }.svg()
}

/// A drawing that grows downward.
struct Sheet<'a> {
    chronicle: &'a Chronicle,
    layout: Layout,
    /// The width of one jump.
    jump: f64,
    /// Where the longest strip could end.
    right: f64,
    y: f64,
    body: String,
}

impl Sheet<'_> {
    fn width(&self) -> f64 {
        self.right + BOARD + WORDS + MARGIN
    }

    fn heading(&mut self, title: &str) {
        let Chronicle { run, lineage, .. } = self.chronicle;
        let whose = if run.game.is_won() { "winner" } else { "best game" };
        let large = r#" font-weight="bold" font-size="20""#;
        self.body += &text(MARGIN, 34.0, "start", large, &format!("Where the {whose} came from"));
        self.body += &text(self.width() - MARGIN, 34.0, "end", QUIET, title);

        let (ancestors, shown) = (self.chronicle.best().depth as usize, lineage.len() - 1);
        let mut lines = vec![match ancestors {
            0 => format!(
                "The {whose} has no ancestors: it was played afresh. The strip is its jumps."
            ),
            _ => "Each strip is one game, jump by jump, and descends from the one above. \
                  The tall ones did better than all before them."
                .to_owned(),
        }];
        if ancestors > 0 {
            let all = format!("The {whose} has {}", counted(ancestors, "ancestor"));
            lines.push(
                match shown < ancestors {
                    true => {
                        format!("{all}. This line is thinned to {shown}, with every improvement.")
                    }
                    false => format!("{all}, all shown."),
                } + " Exact copies are not counted.",
            );
        }
        self.y = 42.0;
        for line in lines {
            self.y += 19.0;
            self.body += &text(MARGIN, self.y, "start", "", &line);
        }
    }

    fn legend(&mut self) {
        let Chronicle { run, lineage, .. } = self.chronicle;
        let used: Vec<_> =
            lineage.iter().flat_map(|step| step.sources(run.settings.variation)).collect();
        let sources = SOURCES.into_iter().filter(|source| used.contains(source));
        let mut entries: Vec<_> = sources
            .map(|source| (strip::color(source), 12.0, strip::explanation(source)))
            .collect();
        let fates: Vec<_> =
            self.chronicle.ancestors().filter_map(|walk| self.chronicle.fate(walk)).collect();
        if fates.iter().any(|&fate| fate != Fate::Won) {
            entries.push((LOST, 3.0, "Underlined: the goal is out of reach"));
        }
        if fates.iter().any(|fate| matches!(fate, Fate::Undecided { .. })) {
            entries.push((UNDECIDED, 3.0, "Undecided: it was lost at one of these jumps"));
        }
        self.y += 8.0;
        for row in entries.chunks(2) {
            self.y += 20.0;
            for (x, &(color, height, words)) in [MARGIN, MARGIN + 400.0].into_iter().zip(row) {
                self.rect([x, self.y - 4.5 - height / 2.0, 20.0, height], color, 1.0);
                self.body += &text(x + 28.0, self.y, "start", "", words);
            }
        }
    }

    fn ruler(&mut self, jumps: usize) {
        self.y += 32.0;
        self.body += &text(SPINE, self.y, "end", QUIET, "Jump");
        let step = if self.jump < NAMED_JUMP { 10 } else { 5 };
        for number in [1].into_iter().chain((step..=jumps).step_by(step)) {
            let x = STRIP + (number as f64 - 0.5) * self.jump;
            self.body += &text(x, self.y, "middle", QUIET, &number.to_string());
        }
        self.y += 6.0;
    }

    fn steps(&mut self) {
        let (lineage, mut spine) = (&self.chronicle.lineage, String::new());
        let mut above: Option<(&Step, f64)> = None;
        for step in lineage {
            let left_out = above.map_or(0, |(above, _)| step.depth - above.depth - 1);
            self.before(step, left_out);
            let is_tall = step.is_gain || above.is_none();
            let middle = if is_tall { self.tall_row(step) } else { self.thin_row(step) };
            if let Some((_, top)) = above {
                let dashes = if left_out > 0 { "2 3" } else { "none" };
                spine += &format!(
                    "<path d=\"M{SPINE} {:.1}V{:.1}\" stroke=\"{RULE}\" stroke-dasharray=\"{dashes}\"/>\n",
                    top + 6.0,
                    middle - 6.0
                );
            }
            let (radius, color) =
                if step.is_gain { (5.0, hex(GAIN)) } else { (3.0, RULE.to_owned()) };
            spine += &format!(
                "<circle cx=\"{SPINE}\" cy=\"{middle:.1}\" r=\"{radius}\" fill=\"{color}\"/>\n"
            );
            above = Some((step, middle));
        }
        self.body += &spine;
    }

    /// What stands between two rows: the steps left out, and a cross's parents that have no row.
    fn before(&mut self, step: &Step, left_out: u32) {
        let is_cross = step.parents.len() == 2;
        let unseen = left_out.saturating_sub(is_cross.into());
        if unseen > 0 {
            let words = format!("{} left out", counted(unseen, "step"));
            self.body += &text(
                STRIP,
                self.y + 11.0,
                "start",
                r##" font-size="11" font-style="italic" fill="#6d6a63""##,
                &words,
            );
            self.y += 15.0;
        }
        if let [first, second] = &step.parents[..] {
            if left_out > 0 {
                self.parent_row(first, "first parent", Source::Copied);
            }
            self.parent_row(second, "× second parent", Source::Mate);
        }
    }

    /// A parent that is only drawn for its child's sake, pale and in the color that it gives.
    fn parent_row(&mut self, parent: &Member, label: &str, gift: Source) {
        let (top, small) =
            (self.y + 4.0, r##" font-size="11" font-style="italic" fill="#6d6a63""##);
        for place in 0..parent.jumps.len() {
            self.rect([self.x(place), top, self.jump - 1.0, 7.0], strip::color(gift), 0.45);
        }
        self.underline(parent, top + 8.0);
        self.body += &text(SPINE - 12.0, top + 7.0, "end", small, label);
        let words = format!("{}, born in {}", self.standing(parent), grouped(parent.born));
        self.body += &text(self.right + 8.0, top + 7.0, "start", small, &words);
        self.y += 17.0;
    }

    /// Returns the height of its middle, as does the next.
    fn thin_row(&mut self, step: &Step) -> f64 {
        let (walk, middle) = (&*step.walk, self.y + 9.0);
        self.strip(step, middle, 11.0);
        self.body += &text(SPINE - 12.0, middle + 4.0, "end", QUIET, &generation(walk));
        self.body += &text(self.right + 8.0, middle + 4.0, "start", QUIET, &self.standing(walk));
        self.y += 20.0;
        middle
    }

    fn tall_row(&mut self, step: &Step) -> f64 {
        let (walk, middle) = (&*step.walk, self.y + 35.0);
        let band = [MARGIN / 2.0, middle - 32.0, self.width() - MARGIN, 64.0];
        self.rect(band, if step.is_gain { 0xeaf5ef } else { 0xf4f3ef }, 1.0);
        self.strip(step, middle, 34.0);
        self.board(walk.ending, [self.right + 8.0 + BOARD / 2.0, middle]);

        let strong = format!(
            r#" font-weight="bold" fill="{}""#,
            hex(if step.is_gain { GAIN } else { LOST })
        );
        let origin = match &step.parents[..] {
            [] => "a fresh game".to_owned(),
            [_] => format!("mutated at jump {}", walk.cut + 1),
            _ => format!("crossed at jump {}", walk.cut + 1),
        };
        self.body += &text(SPINE - 12.0, middle - 2.0, "end", &strong, &generation(walk));
        self.body += &text(SPINE - 12.0, middle + 14.0, "end", QUIET, &origin);

        let x = self.right + BOARD + 20.0;
        let note = self.chronicle.fate(walk).and_then(strip::fate_name);
        let note = note.or((walk.merit.score == 1).then(|| "not on the goal".to_owned()));
        let rise = if note.is_some() { -2.0 } else { 5.0 };
        self.body += &text(
            x,
            middle + rise,
            "start",
            &(strong + r#" font-size="15""#),
            &strip::standing(walk),
        );
        self.body.extend(note.map(|note| text(x, middle + 14.0, "start", QUIET, &note)));
        self.y += 70.0;
        middle
    }

    /// Such as `3 pegs, lost at jump 9`.
    fn standing(&self, walk: &Member) -> String {
        let fate = self.chronicle.fate(walk).and_then(strip::fate_name);
        [strip::standing(walk)].into_iter().chain(fate).collect::<Vec<_>>().join(", ")
    }

    fn strip(&mut self, step: &Step, middle: f64, height: f64) {
        let run = &self.chronicle.run;
        let (board, top) = (run.game.problem().board(), middle - height / 2.0);
        let has_names = height > 30.0 && self.jump >= NAMED_JUMP;
        for (place, source) in step.sources(run.settings.variation).into_iter().enumerate() {
            let (x, jump) = (self.x(place), step.walk.jumps[place]);
            self.rect([x, top, self.jump - 1.0, height], strip::color(source), 1.0);
            let ink = if source == Source::Mutated {
                r##" font-size="10" fill="#fff""##
            } else {
                r#" font-size="10""#
            };
            for (hole, y) in [(jump.from, -3.0), (jump.to, 10.0)].into_iter().filter(|_| has_names)
            {
                let name = board.cell(hole).to_string();
                self.body += &text(x + (self.jump - 1.0) / 2.0, middle + y, "middle", ink, &name);
            }
        }
        self.underline(&step.walk, top + height + 1.0);
    }

    fn underline(&mut self, walk: &Member, top: f64) {
        let Some(fate) = self.chronicle.fate(walk) else { return };
        for (places, color) in strip::underlines(fate, walk.jumps.len()) {
            self.rect(
                [self.x(places.start), top, places.len() as f64 * self.jump - 1.0, 3.0],
                color,
                1.0,
            );
        }
    }

    fn board(&mut self, position: Position, [x, y]: [f64; 2]) {
        let problem = self.chronicle.run.game.problem();
        let reach = f64::from(self.layout.reach[0].max(self.layout.reach[1]));
        let pitch = BOARD / (2.0 * reach + 1.0).max(5.0);
        for hole in problem.board().holes() {
            let [right, down] =
                self.layout.points[hole.index()].map(|part| f64::from(part) * pitch);
            let circle = |radius: f64, paint: &str| {
                format!(
                    "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"{:.1}\" {paint}/>\n",
                    x + right,
                    y + down,
                    radius * pitch
                )
            };
            self.body += &match position.contains(hole) {
                true => circle(0.42, r##"fill="#2a65ab""##),
                false => circle(0.22, r##"fill="#c3bfb5""##),
            };
            if problem.goal().hole() == Some(hole) {
                self.body += &circle(0.56, r##"fill="none" stroke="#1d9a6c""##);
            }
        }
    }

    fn x(&self, place: usize) -> f64 {
        STRIP + place as f64 * self.jump
    }

    fn rect(&mut self, [x, y, width, height]: [f64; 4], color: u32, opacity: f64) {
        let paleness =
            if opacity < 1.0 { format!(" fill-opacity=\"{opacity}\"") } else { String::new() };
        self.body += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height}\" rx=\"2\" fill=\"{}\"{paleness}/>\n",
            hex(color)
        );
    }
}

fn generation(walk: &Member) -> String {
    format!("Generation {}", grouped(walk.born))
}

fn hex(color: u32) -> String {
    format!("#{color:06x}")
}
