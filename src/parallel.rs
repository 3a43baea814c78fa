//! Work on every thread of the current rayon pool.
//!
//! Each use of a parallel iterator compiles its own copy of rayon's scheduler, and the searches
//! would need a hundred. All of them go through the one loop here instead.

use std::sync::Mutex;

use rayon::prelude::*;

/// The result of `work` for each item, in their order. Each item is a job of its own.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    const ONCE: &str = "each job is done once, by one thread";
    let jobs: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    for_each_index(jobs.len(), &|index| {
        let (item, result) = &mut *jobs[index].lock().expect(ONCE);
        *result = item.take().map(&work);
    });
    jobs.into_iter().map(|job| job.into_inner().ok().and_then(|job| job.1).expect(ONCE)).collect()
}

/// The same for work that can fail. It gives the error of the first item that failed.
pub(crate) fn try_map<T: Send, R: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    map(items, work).into_iter().collect()
}

#[inline(never)]
fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}
