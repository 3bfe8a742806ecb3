//! Depth-first search on bit masks. It never passes over a position that has no other entry left, which forces most
//! moves, and it tries only the starts that the clock's structure allows.
//!
//! In `2 2 1 1 3 2`, nothing leads to `a`, so it is the only start. It leads to `c` or `e`, and as `c` and `e` can both
//! be entered from `d` too, that is a real choice. At `b`, which leads to `d` or `f`, there is none: only `b` leads to
//! `f`. Position `p` is bit `p` of a set, so the test for that is `entries[f] & left == 0`.

pub(crate) mod lanes;

use std::ops::ControlFlow;

use super::moves::{SmallMoves, SmallPath};
use super::structure::cuckoo;
use crate::Limit;
use crate::bits::members;
use crate::limit::Budget;

const FORKS_BETWEEN_TIME_CHECKS: u32 = 1 << 14;

/// Visits the paths in order.
pub(crate) fn each_path(
    moves: &SmallMoves,
    budget: &Budget,
    mut visit: impl FnMut(&SmallPath) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let entries = moves.entries();
    let (mut path, mut forks) = ([0; 64], 0u32);
    // The counter-clockwise moves that are still to try: the depth, the position, and the positions left before it.
    let (mut turns, mut open) = ([(0u8, 0u8, 0u64); 64], 0);
    for start in members(cuckoo::starts(moves, &entries)).filter(|&start| reaches_all(moves, start)) {
        let (mut depth, mut at, mut left) = (0, start, moves.everywhere());
        loop {
            path[depth & 63] = at as u8;
            (depth, left) = (depth + 1, left ^ 1 << at);
            let [ahead, behind] = moves.targets(at);
            let is_open = |to: usize| left >> to & 1 == 1;
            let is_last_chance = |to: usize| is_open(to) & (entries[to] & left == 0) & (ahead != behind);
            let may_go_ahead = is_open(ahead) & !is_last_chance(behind);
            let may_go_behind = is_open(behind) & !is_last_chance(ahead) & (ahead != behind);
            turns[open & 63] = (depth as u8, behind as u8, left);
            open += usize::from(may_go_ahead & may_go_behind);
            if may_go_ahead | may_go_behind {
                at = std::hint::select_unpredictable(may_go_ahead, ahead, behind);
                continue;
            }
            if left == 0 && visit(&path).is_break() {
                return Ok(());
            }
            let Some(last) = open.checked_sub(1) else { break };
            let turn = turns[last & 63];
            (open, depth, at, left) = (last, turn.0.into(), turn.1.into(), turn.2);
            forks = forks.wrapping_add(1);
            if forks.is_multiple_of(FORKS_BETWEEN_TIME_CHECKS) {
                budget.check_time()?;
            }
        }
    }
    Ok(())
}

/// Regular clocks often fall apart into pieces, each of which is slow to search through.
fn reaches_all(moves: &SmallMoves, start: usize) -> bool {
    let (mut reached, mut fresh) = (0, 1u64 << start);
    while fresh != 0 {
        reached |= fresh;
        let targets = members(fresh).map(|from| moves.targets(from));
        fresh = targets.fold(0, |set, [ahead, behind]| set | 1 << ahead | 1 << behind) & !reached;
    }
    reached == moves.everywhere()
}
