//! `peglab.compare`, in this process or on an executor's workers.

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use anyhow::ensure;
use pyo3::prelude::*;

use super::call::{Call, CallingThread};
use super::errors::{Error, refusal};
use super::flags::Flags;
use super::own::{Functions, operators};
use crate::cli::{Compare, Report, SettingsFlags, caller, note};
use crate::evolution::{Interpreter, Settings, Strategy};
use crate::experiment::batch::{self, Batch, Workers};
use crate::experiment::{Entry, RunRow};

/// A strategy's name, the flags that are its alone, its Python functions, and their fingerprint.
type Named = (String, Vec<OsString>, Functions, Option<String>);

/// `distribute` is that of `peglab._batches`, with its executor.
#[pyfunction]
pub fn compare(
    arguments: Vec<OsString>,
    strategies: Option<Vec<Named>>,
    distribute: Option<Py<PyAny>>,
    console: &Bound<PyAny>,
) -> PyResult<(String, String)> {
    let flags = Flags::parse("compare", arguments)?;
    let command: Compare = flags.get()?;
    let named = strategies
        .map(|all| all.into_iter().map(entry).collect::<PyResult<Vec<_>>>())
        .transpose()?;
    let work = move || {
        let sweep = &command.settings.0;
        ensure!(
            named.is_none() || sweep.values("strategy").is_empty(),
            "name the strategies in the dictionary or with `strategy`, not both"
        );
        let entries = named.map_or_else(|| sweep.entries(), Ok)?;
        entries.iter().filter_map(reminder).for_each(note);
        command.compare(&entries, distribute.map(workers).as_deref())
    };
    let (_, output) = Call::run(console, flags.threads(), work)?;
    Ok((output.json, output.text))
}

#[pyfunction]
pub fn report(arguments: Vec<OsString>, console: &Bound<PyAny>) -> PyResult<()> {
    let flags = Flags::parse("report", arguments)?;
    let command: Report = flags.get()?;
    Call::run(console, flags.threads(), move || command.run()).map(drop)
}

fn entry((name, arguments, functions, fingerprint): Named) -> PyResult<Entry> {
    let mut flags: SettingsFlags = Flags::parse("strategy", arguments)?.get()?;
    let mut operators = operators(&name, functions);
    if let Some(own) = &mut operators {
        own.fingerprint = fingerprint;
    }
    // A whole algorithm may be the user's copy of a rival. Other names choose their strategy.
    let is_algorithm =
        operators.as_ref().is_some_and(|own| own.description().strategy() == Strategy::Own);
    if !is_algorithm
        && flags.0.values("strategy").is_empty()
        && Settings::with("strategy", &name).is_ok()
    {
        flags.0.0.insert(0, ("strategy", vec![name.clone()]));
    }
    let entry = flags.entry(operators.as_ref()).map_err(refusal)?;
    let is_alias = operators.is_none() && name != entry.strategy.to_string();
    Ok(Entry { alias: is_alias.then_some(name), ..entry })
}

/// A name with nothing beside it may be a misspelled strategy.
fn reminder(entry: &Entry) -> Option<String> {
    let name = entry.alias.as_ref().filter(|_| entry.settings.given().next().is_none())?;
    Some(format!(
        "{name:?} is no built-in strategy and has no settings, so it runs as {}",
        entry.strategy
    ))
}

fn workers(distribute: Py<PyAny>) -> Box<Workers> {
    let distribute = Arc::new(distribute);
    Box::new(move |batches| {
        let (distribute, (finished, receiver)) = (distribute.clone(), channel());
        let job = move || _ = Call::attempt(|py| collect(distribute.bind(py), batches, &finished));
        CallingThread.submit(Box::new(job));
        receiver
    })
}

/// Passes on each batch that finishes, for as long as they are wanted.
fn collect(
    distribute: &Bound<PyAny>,
    batches: Vec<Batch>,
    finished: &Sender<(usize, Vec<RunRow>)>,
) -> PyResult<()> {
    let jobs: Vec<_> = batches.iter().map(|batch| (&batch.strategy, &batch.plan)).collect();
    let replies = distribute.call1((jobs,))?;
    let pass_on = || {
        for reply in replies.try_iter()? {
            if let Some((index, rows)) = reply?.extract::<Option<(usize, String)>>()? {
                let rows = serde_json::from_str(&rows).map_err(|error| {
                    Error::new_err(format!("a worker has another version of peglab: {error}"))
                })?;
                if finished.send((batches[index].group, rows)).is_err() {
                    break;
                }
            }
            if CallingThread.has_failed() {
                break;
            }
        }
        Ok(())
    };
    let passed = pass_on();
    // This cancels the batches that have not begun.
    passed.and(replies.call_method0("close").map(drop))
}

/// Makes some of a batch's runs. It gives them as JSON, and the plan of any that are left.
#[pyfunction]
pub fn run_batch(
    plan: String,
    name: &str,
    functions: Functions,
    console: &Bound<PyAny>,
) -> PyResult<(String, Option<String>)> {
    let operators = operators(name, functions);
    let work = move || {
        let (rows, rest) = batch::run_batch(&plan, operators, &caller::monitor())?;
        Ok((serde_json::to_string(&rows)?, rest))
    };
    Ok(Call::run(console, 1, work)?.0)
}
