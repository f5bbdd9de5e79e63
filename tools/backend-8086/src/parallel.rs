//! Work on independent items, on every core.

use std::sync::Mutex;
use std::{panic, thread};

/// Deep enough for compiling a long chain of calls, callees first.
const STACK_BYTES: usize = 16 << 20;

/// The results are in the order of the items, however the work was shared out.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let queue = Mutex::new(items.into_iter().enumerate());
    let take = || queue.lock().ok()?.next();
    let worker = || Vec::from_iter(std::iter::from_fn(take).map(|(at, item)| (at, work(item))));
    let mut results: Vec<_> = thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let helpers: Vec<_> = (1..cores).flat_map(start).collect();
        let own = worker();
        let joined = helpers.into_iter().map(|helper| helper.join());
        joined.flat_map(|it| it.unwrap_or_else(|it| panic::resume_unwind(it))).chain(own).collect()
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
