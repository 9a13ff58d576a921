//! Progress bars, on standard error if that is a terminal.

use std::{collections::BTreeMap, sync::Mutex};

use fitprint::{Context, core::Observer};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

/// A bar for each task under way.
#[derive(Debug, Default)]
pub(crate) struct Bars {
    all: MultiProgress,
    open: Mutex<BTreeMap<String, ProgressBar>>,
}

impl Bars {
    /// A context that reports here.
    pub(crate) fn context(&self, seed: u64) -> Context<'_> {
        Context::seeded(seed).observed_by(self)
    }
}

impl Observer for Bars {
    fn progress(&self, task: &str, done: usize, total: usize) {
        let Ok(mut open) = self.open.lock() else { return };
        if done == 0 && total > 0 {
            let style = ProgressStyle::with_template("{msg:24} {wide_bar} {pos}/{len}")
                .expect("a valid template");
            let bar = self.all.add(
                ProgressBar::new(total as u64).with_style(style).with_message(task.to_owned()),
            );
            bar.tick();
            open.insert(task.to_owned(), bar);
        } else if done >= total {
            open.remove(task).inspect(|bar| bar.finish_and_clear());
        } else if let Some(bar) = open.get(task) {
            bar.set_position(bar.position().max(done as u64));
        }
    }
}
