//! The static way through one maze. Its frontier is thin and may wind for millions of steps, so a plain
//! breadth-first search, which touches each tile once, beats sweeping the planes.

use bitvec::bitvec;

use crate::Limit;
use crate::limit::Budget;
use crate::maze::model::{Grid, Rules, Way};

pub(super) fn fewest_steps(grid: Grid<'_>, rules: &Rules, budget: Budget) -> Result<Option<u64>, Limit> {
    let (size, exit) = (grid.size, rules.exit(grid.size));
    let seen_bytes = size.width * size.height / 8;
    budget.check_memory(seen_bytes as u64)?;
    let mut seen = bitvec![0; size.width * size.height];
    seen.set(rules.start.index(size), true);
    let (mut frontier, mut next, mut steps) = (vec![rules.start], Vec::new(), 0);
    while !frontier.is_empty() {
        steps += 1;
        if steps % 64 == 0 {
            budget.check_time()?;
            budget.check_memory((seen_bytes + 2 * size_of_val(&frontier[..])) as u64)?;
        }
        for at in frontier.drain(..) {
            for to in Way::ALL.into_iter().filter_map(|way| grid.through(at, way)) {
                if to == exit {
                    return Ok(Some(steps));
                } else if !seen.replace(to.index(size), true) {
                    next.push(to);
                }
            }
        }
        std::mem::swap(&mut frontier, &mut next);
    }
    Ok(None)
}
