//! The one way in which a search uses several threads.

/// Does the same `work` with each of some workers, each on a thread of its own, and gives their
/// results in order. The first works on the caller's thread, so one worker needs no other.
pub fn on_threads<W: Send, R: Send>(
    workers: &mut [W],
    work: impl Fn(&mut W) -> R + Sync,
) -> Vec<R> {
    let Some((first, others)) = workers.split_first_mut() else { return Vec::new() };
    if others.is_empty() {
        return vec![work(first)];
    }
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(others.iter_mut().map(|other| scope.spawn(|| work(other))));
        let mut results = vec![work(first)];
        for thread in threads {
            results.push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
