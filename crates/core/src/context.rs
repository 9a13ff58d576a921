use std::{
    fmt,
    sync::atomic::{AtomicUsize, Ordering},
};

use crate::Seed;

/// Hears how far long work has come. Libraries never print; a closure is an observer.
pub trait Observer: Sync {
    /// `done` of the `total` parts of `task` are finished. It may be called from any thread.
    fn progress(&self, task: &str, done: usize, total: usize);
}

impl<F: Fn(&str, usize, usize) + Sync> Observer for F {
    fn progress(&self, task: &str, done: usize, total: usize) {
        self(task, done, total);
    }
}

/// What a job needs beside its data and settings: a seed, and perhaps an observer.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    seed: Seed,
    observer: Option<&'a dyn Observer>,
}

impl<'a> Context<'a> {
    /// A context with the given seed and no observer.
    pub fn seeded(seed: impl Into<Seed>) -> Self {
        Self { seed: seed.into(), observer: None }
    }

    /// Reports progress to `observer`.
    #[must_use]
    pub fn observed_by(self, observer: &'a dyn Observer) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// The seed for this job's own draws.
    pub fn seed(self) -> Seed {
        self.seed
    }

    /// The context for one part of the job: the same observer, and a seed of its own.
    #[must_use]
    pub fn derive(self, index: usize) -> Self {
        Self { seed: self.seed.derive(index), ..self }
    }

    /// The same seed with no observer, for parts too small to report on.
    #[must_use]
    pub fn quiet(self) -> Self {
        Self::seeded(self.seed)
    }

    /// Starts a task of `total` parts.
    pub fn start(self, task: &'a str, total: usize) -> Progress<'a> {
        let progress = Progress { context: self, task, done: AtomicUsize::new(0), total };
        progress.report(0);
        progress
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("seed", &self.seed).finish_non_exhaustive()
    }
}

/// Counts the finished parts of a task, across threads. Dropping it ends the task.
#[derive(Debug)]
pub struct Progress<'a> {
    context: Context<'a>,
    task: &'a str,
    done: AtomicUsize,
    total: usize,
}

impl Progress<'_> {
    /// One more part is finished.
    pub fn advance(&self) {
        self.report(self.done.fetch_add(1, Ordering::Relaxed) + 1);
    }

    fn report(&self, done: usize) {
        if let Some(observer) = self.context.observer {
            observer.progress(self.task, done, self.total);
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        if *self.done.get_mut() < self.total {
            self.report(self.total);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn a_task_that_stops_early_still_ends() {
        let heard = Mutex::new(Vec::new());
        let observer = |_: &str, done, _| heard.lock().unwrap().push(done);
        Context::default().observed_by(&observer).start("epochs", 5).advance();
        assert_eq!(heard.into_inner().unwrap(), [0, 1, 5]);
    }
}
