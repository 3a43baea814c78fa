//! Runs slow work off the server's thread, within caps, and stops it when nobody is waiting.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::solver::{Limits, Monitor};
use crate::web::reply::Refusal;

pub(super) const MEMORY: usize = 256 << 20;
const AT_ONCE: usize = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(super) struct Searches(Arc<Semaphore>);

/// The server drops a request's future when its client leaves.
struct CancelOnDrop(Monitor);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Searches {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(AT_ONCE)))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Limits) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let Ok(Ok(permit)) =
            tokio::time::timeout(LONGEST_WAIT, self.0.clone().acquire_owned()).await
        else {
            return Err(Refusal::new(503, "too many searches are running; try again"));
        };
        let limits = Limits { memory: MEMORY, ..Limits::default() };
        let _cancel = CancelOnDrop(limits.monitor.clone());
        let task = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            work(&limits)
        });
        task.await.map_err(|error| Refusal::new(500, error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_search_is_cancelled_and_gives_its_place_back() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let searches = Searches::new();
        let endless = |limits: &Limits| {
            while !limits.monitor.is_cancelled() {
                std::thread::yield_now();
            }
        };
        runtime.block_on(async {
            for _ in 0..2 * AT_ONCE {
                let search = searches.run(endless);
                assert!(tokio::time::timeout(Duration::from_millis(20), search).await.is_err());
            }
            assert_eq!(searches.run(|_| 7).await, Ok(7));
        });
    }
}
