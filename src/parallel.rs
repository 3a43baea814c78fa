//! Work on every thread of the current rayon pool.
//!
//! Each use of a parallel iterator compiles its own copy of rayon's scheduler, and the searches
//! would need a hundred. All of them go through the one loop here instead.

use rayon::prelude::*;

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// The result of `work` for each item, in their order. Each item is a job of its own.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = Vec::from_iter(items);
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let (work, mut jobs) = (&work, Vec::<Job>::new());
    for (item, result) in items.into_iter().zip(&mut results) {
        jobs.push(Box::new(move || *result = Some(work(item))));
    }
    run_all(jobs);
    results.into_iter().map(|result| result.expect("every job has run")).collect()
}

/// The same for work that can fail. It gives the error of the first item that failed.
pub(crate) fn try_map<T: Send, R: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    map(items, work).into_iter().collect()
}

#[inline(never)]
fn run_all(jobs: Vec<Job>) {
    jobs.into_par_iter().with_max_len(1).for_each(|job| job());
}
