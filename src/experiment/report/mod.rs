//! Writes a finished comparison's summary, plots and page.

mod html;
mod plots;
mod tables;

use rayon::prelude::*;

use self::html::Exhibit;
use self::plots::plots;
pub use self::tables::overview;
use self::tables::{BY_PROGRAM, comparison_rows, group_rows, impossible_notes, method};
use super::ioh::write_ioh;
use super::sample::Sample;
use super::summary::best_sample;
use super::{Contender, ExperimentError, Folder, Results, Summary};
use crate::record::evolve_command;
use crate::render::figure::Figure;
use crate::render::{Look, gif, verdict};
use crate::words::{markdown, markdown_table, to_type};

pub fn write_report(
    folder: &Folder,
    results: &Results,
    summary: &Summary,
) -> Result<(), ExperimentError> {
    let json = serde_json::to_string_pretty(summary)
        .expect("a summary has only text and numbers for keys");
    let mut draft = folder.draft()?;
    draft.write("summary.json", json + "\n")?;
    draft.write("summary.md", summary_markdown(results, summary))?;
    let plots = plots(results, summary);
    for plot in &plots {
        draft.write(plot.file, Figure::grid(plot.title, &plot.panels, 3).svg())?;
    }
    let problems = (0..results.plan.problems.len()).into_par_iter();
    let exhibits: Vec<_> = problems
        .filter_map(|problem| exhibit(results, problem).transpose())
        .collect::<Result<_, _>>()?;
    draft.write("report.html", html::page(&results.plan, summary, &plots, &exhibits))?;
    if folder.ioh {
        write_ioh(&mut draft, results)?;
    }
    // An earlier export is of these same runs.
    Ok(draft.publish(|_| true)?)
}

/// A problem's best run, bred again from its seed, unless it needs operators that are not at hand.
fn exhibit(results: &Results, problem: usize) -> Result<Option<Exhibit>, ExperimentError> {
    let plan = &results.plan;
    let bests = plan.contenders.iter().zip(&results.samples[problem * plan.contenders.len()..]);
    let bests = bests.map(|(contender, samples)| (contender, best_sample(samples)));
    let cost = |(contender, sample): &(&Contender, &Sample)| {
        (sample.best().0, contender.settings.evaluations(sample.best().1))
    };
    let (contender, sample) = bests.min_by_key(cost).expect("a plan has contenders");
    let (problem, generations) = (&plan.problems[problem], sample.best().1);
    let Some(evolution) = contender.evolution(problem, generations, sample.seed) else {
        return Ok(None);
    };
    let game = evolution.run_to_end().game;
    let source = match &contender.own {
        Some(own) => format!("{}, seed {}", own.name, sample.seed),
        None => to_type(&evolve_command(problem, &contender.settings, sample.seed)),
    };
    Ok(Some(Exhibit {
        name: problem.name().to_owned(),
        gif: gif(&game, &Look { size: 360, ..Look::default() })?,
        caption: format!("{} Found in generation {generations}.", verdict(&game)),
        source,
    }))
}

fn summary_markdown(results: &Results, summary: &Summary) -> String {
    let table = |rows: Vec<Vec<String>>| {
        markdown_table(
            &rows
                .iter()
                .map(|row| row.iter().map(|cell| markdown(cell)).collect())
                .collect::<Vec<_>>(),
        )
    };
    let mut blocks = vec!["# Generations to solution\n".to_owned(), table(group_rows(summary))];
    blocks
        .extend(impossible_notes(summary).iter().map(|note| format!("Note: {}\n", markdown(note))));
    if !summary.pairs.is_empty() {
        blocks.extend(["## Comparisons\n".to_owned(), table(comparison_rows(summary))]);
    }
    blocks.push("## Method\n".to_owned());
    blocks.extend(method(&results.plan, markdown).map(|paragraph| paragraph + "\n"));
    blocks.push(match results.plan.commands_to_type() {
        Some(commands) => {
            format!("To repeat it, in the folder of this report:\n\n```sh\n{commands}\n```\n")
        }
        None => format!("{BY_PROGRAM}\n"),
    });
    blocks.join("\n")
}
