//! Writes a finished comparison's summary, plots and page.

use rayon::prelude::*;

use super::html::{self, Exhibit};
use super::ioh::write_ioh;
use super::plots::plots;
use super::sample::Sample;
use super::summary::best_sample;
use super::tables::{comparison_rows, group_rows, impossible_notes, method};
use super::{ExperimentError, Folder, Results, Summary};
use crate::evolution::{Settings, evolve};
use crate::record::evolve_command;
use crate::render::chart::Figure;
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
    let exhibits: Vec<_> =
        problems.map(|problem| exhibit(results, problem)).collect::<Result<_, _>>()?;
    draft.write("report.html", html::page(&results.plan, summary, &plots, &exhibits))?;
    if folder.ioh {
        write_ioh(&mut draft, results)?;
    }
    // An earlier export is of these same runs.
    Ok(draft.publish(|_| true)?)
}

/// A problem's best run, bred again from its seed.
fn exhibit(results: &Results, problem: usize) -> Result<Exhibit, ExperimentError> {
    let plan = &results.plan;
    let bests = plan.settings.iter().zip(&results.samples[problem * plan.settings.len()..]);
    let bests = bests.map(|(settings, samples)| (settings, best_sample(samples)));
    let cost = |(settings, sample): &(&Settings, &Sample)| {
        (sample.best().0, settings.evaluations(sample.best().1))
    };
    let (settings, sample) = bests.min_by_key(cost).expect("a plan has settings");
    let (problem, generations) = (&plan.problems[problem], sample.best().1);
    let game = evolve(problem, Settings { generations, ..*settings }, sample.seed)?.game;
    Ok(Exhibit {
        name: problem.name().to_owned(),
        gif: gif(&game, &Look { size: 360, ..Look::default() })?,
        caption: format!("{} Found in generation {generations}.", verdict(&game)),
        command: to_type(&evolve_command(problem, settings, sample.seed)),
    })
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
    let mut blocks =
        vec!["# Generations to solution\n".to_owned(), table(group_rows(&results.plan, summary))];
    blocks
        .extend(impossible_notes(summary).iter().map(|note| format!("Note: {}\n", markdown(note))));
    if !summary.comparisons.is_empty() {
        blocks.extend(["## Comparisons\n".to_owned(), table(comparison_rows(summary))]);
    }
    blocks.push("## Method\n".to_owned());
    blocks.extend(method(&results.plan).map(|paragraph| paragraph + "\n"));
    blocks.push(format!(
        "To repeat it, in the folder of this report:\n\n```sh\n{}\n```\n",
        results.plan.commands_to_type()
    ));
    blocks.join("\n")
}
