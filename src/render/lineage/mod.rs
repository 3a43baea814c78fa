//! The best walk's ancestors as an SVG drawing, a strip of jumps for each.

mod rows;

use self::rows::{Columns, MARGIN, Rows, SPINE};
use super::look::Look;
use super::strip;
use super::svg::figure::{Figure, quiet, rect, run_title, text};
use crate::chronicle::Chronicle;
use crate::words::counted;

const ANALYZED: &str = "<desc>The solver has analyzed this run.</desc>\n";
const LINE_HEIGHT: f64 = 20.0;
const LEGEND_COLUMN: f64 = 420.0;

/// The text of `lineage.svg`: the best walk's ancestors, each jump colored by where it came from.
///
/// Of the look, it takes the background and the pegs' color.
pub fn lineage_svg(chronicle: &Chronicle, look: &Look) -> String {
    if let Err(cause) = chronicle.check() {
        return Figure::apology(cause).svg(look.plot_theme());
    }
    let (theme, remark) = (look.plot_theme(), quiet(look.plot_theme()));
    let (title, columns) = (run_title(&chronicle.run), Columns::new(chronicle.run.game.problem()));
    let whose = if chronicle.run.game.is_won() { "winner" } else { "best game" };
    let large = r#" font-weight="bold" font-size="20""#;
    let mut body = text(MARGIN, 34.0, "start", large, &format!("Where the {whose} came from"));
    body += &text(MARGIN, 53.0, "start", &remark, &title);
    body.extend(chronicle.is_analyzed().then_some(ANALYZED));

    let mut y = 60.0;
    for line in introduction(chronicle) {
        y += LINE_HEIGHT;
        body += &text(MARGIN, y, "start", "", &line);
    }
    y += 8.0;
    for row in strip::legend(chronicle, chronicle.lineage.iter()).chunks(2) {
        y += LINE_HEIGHT;
        for (x, key) in [MARGIN, MARGIN + LEGEND_COLUMN].into_iter().zip(row) {
            let height = if key.is_underline { 3.0 } else { 12.0 };
            body += &rect([x, y - 4.5 - height / 2.0, 20.0, height], key.color(theme));
            body += &text(x + 28.0, y, "start", "", key.explanation);
        }
    }
    y += 32.0;
    body += &ruler(&columns, y, &remark);

    let (rows, bottom) = Rows::draw(chronicle, look, &columns, y + 6.0);
    Figure { title, size: [columns.width(), bottom + MARGIN], body: body + &rows }.svg(theme)
}

/// Whether the text of a `lineage.svg` is of an analyzed run.
pub(crate) fn shows_analysis(svg: &str) -> bool {
    [ANALYZED, ">lost at jump ", ">lost from start<", ">undecided ("]
        .iter()
        .any(|mark| svg.contains(mark))
}

fn introduction(chronicle: &Chronicle) -> Vec<String> {
    let (ancestors, shown) = (chronicle.best().depth as usize, chronicle.lineage.len() - 1);
    if ancestors == 0 {
        return vec!["It has no parent: it was played afresh. The strip is its jumps.".to_owned()];
    }
    let line =
        if chronicle.run.settings.crossover > 0.0 { "line of first parents" } else { "line" };
    let extent = if shown < ancestors {
        format!("thinned here to {shown}, with every improvement")
    } else {
        "all shown".to_owned()
    };
    vec![
        "Each strip is one game, and each box a jump: from the upper hole to the lower.".to_owned(),
        "A game descends from those above it, and is colored against its own parent. \
         The green rows did better than all above them."
            .to_owned(),
        format!(
            "The {line} has {}, {extent}. Exact copies are not counted.",
            counted(ancestors, "ancestor")
        ),
    ]
}

fn ruler(columns: &Columns, y: f64, remark: &str) -> String {
    let step = if columns.has_room_for_names() { 5 } else { 10 };
    let numbers = [1].into_iter().chain((step..=columns.jumps).step_by(step));
    let label =
        |number: usize| text(columns.middle(number - 1), y, "middle", remark, &number.to_string());
    text(SPINE, y, "end", remark, "Jump") + &numbers.map(label).collect::<String>()
}
