//! `peglab report`, and the end of `peglab compare`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::board_argument::expanded;
use super::flags::{self, Force, Threads};
use super::{Status, progress, terminal};
use crate::experiment::{Folder, Plan, Results, Summary, Wishes, merge, overview, write_report};
use crate::words::fingerprint;

/// Rebuild a report, or merge comparisons that differ only in their seeds
#[derive(Args)]
#[command(after_help = "Example:\n  peglab report parts/* --out merged")]
pub struct Report {
    /// Folders that `peglab compare` has finished
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the report [default: DIR if there is one, or else one under output/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
}

impl Report {
    pub fn run(self) -> Result<Status> {
        self.report.threads.start()?;
        let folders: Vec<_> =
            self.folders.iter().flat_map(|path| expanded(path.as_os_str())).collect();
        let results = merge(&folders)?;
        let path = self.out.unwrap_or_else(|| match &folders[..] {
            [only] => only.clone(),
            _ => usual_folder(&results.plan),
        });
        let folder = self.report.claim(&path, &results.plan)?;
        if !folders.contains(&path) {
            // Runs that are there are replaced only if peglab wrote them.
            folder.resume(&results.plan)?;
        }
        folder.save(&results)?;
        self.report.publish(&folder, &results)
    }
}

/// The same plan gets the same folder, so that a repeated command carries on.
pub fn usual_folder(plan: &Plan) -> PathBuf {
    Path::new("output").join(format!("compare-{}", fingerprint(&plan.to_json())))
}

#[derive(Args)]
pub struct ReportFlags {
    /// Also export the runs in the IOHprofiler layout, into ioh/
    #[arg(long)]
    ioh: bool,
    /// Open the report when it is written
    #[arg(long)]
    open: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    force: Force,
}

impl ReportFlags {
    pub fn claim(&self, path: &Path, plan: &Plan) -> Result<Folder> {
        progress::catch_ctrl_c();
        flags::note_if_named_as_a_file(path);
        Ok(Folder::claim(path, plan, Wishes { ioh: self.ioh, force: self.force.force })?)
    }

    pub fn publish(&self, folder: &Folder, results: &Results) -> Result<Status> {
        let write = || -> Result<Summary> {
            let summary = Summary::of(results);
            write_report(folder, results, &summary)?;
            Ok(summary)
        };
        let summary = progress::watch(|| "writing the report".to_owned(), write)?;
        let page = folder.path().join("report.html");
        if self.open {
            terminal::open(&page);
        }
        let whereabouts = terminal::whereabouts("Report", &page);
        if self.json {
            terminal::tell(whereabouts);
            terminal::print_json(&summary)?;
        } else {
            terminal::print(format!("{}\n\n{whereabouts}", overview(&summary, terminal::table)))?;
        }
        Ok(Status::Done)
    }
}
