//! Decides where a level of a corpus is searched: one to a core, or alone on the whole pool.

use std::cell::Cell;

use super::engine::{Effort, Engine, Watch, Workspace};
use super::{Level, Start, parse};
use crate::Error;
use crate::batch::Task;
use crate::search::bfs::{Scope, Storage};

/// What a level may take while others are being searched beside it.
const SHARING: Scope = Scope::Core { pairs: 1 << 21, bytes: 32 << 20 };
/// A search of fewer positions is over before its progress could be read.
const LEAST_WATCHED: u64 = 1 << 22;

/// Lends `work` this thread's buffers.
pub(super) fn with_workspace<T>(work: impl FnOnce(&mut Workspace) -> T) -> T {
    thread_local!(static SPARE: Cell<Workspace> = Cell::default());
    let mut workspace = SPARE.take();
    let result = work(&mut workspace);
    workspace.unload();
    SPARE.set(workspace);
    result
}

pub(super) fn search<T>(
    level: &Level,
    storage: Storage,
    task: &Task<'_>,
    search: impl FnOnce(&mut dyn Engine, Watch<'_>) -> T,
) -> T {
    // With one thread a level has the machine to itself already.
    let scope = if task.is_alone() || rayon::current_num_threads() == 1 { Scope::Pool } else { SHARING };
    let watch: Watch<'_> = &|progress| {
        if scope == Scope::Pool && progress.states >= LEAST_WATCHED {
            task.detail(|| progress.to_string());
        }
    };
    let effort = Effort { scope, storage, ..Effort::on_pool(task.limits()) };
    with_workspace(|workspace| search(workspace.load(level, effort), watch))
}

/// Says what may lie behind a level that cannot be won.
pub(super) fn explain_loss(start: &Start, task: &mut Task<'_>) {
    if !task.text().is_empty() && parse::looks_spaced_out(task.text()) {
        let cause = "a space is a gap, so no two squares of a row touch: write them with nothing between";
        task.warn("spaced", || Error::new(cause));
    }
    task.advise(|| start.is_given().then(|| "this position can no longer be won: start the level again".to_owned()));
}
