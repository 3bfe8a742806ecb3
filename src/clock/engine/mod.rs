//! The engines behind one face, and the sizes at which `auto` changes between them.

pub(super) mod components;
pub(super) mod groups;
pub(super) mod luck;
pub(super) mod moves;
pub(super) mod portfolio;
pub(super) mod proof;
pub(super) mod reduced;
pub(super) mod sat;
pub(super) mod search;
pub(super) mod structure;
pub(super) mod sweep;
pub(super) mod turn;
pub(super) mod walk;

use std::ops::ControlFlow;

use self::luck::Chances;
use self::moves::{Gather, Moves, SmallMoves, stop_if};
use self::structure::cuckoo::{self, Wanted};
use crate::limit::Budget;
use crate::search::dp::Graph;
use crate::simd::Simd;
use crate::{BigUint, Limit};

/// Up to this size, `auto` gives the first path in order.
const MOST_IN_ORDER: usize = 26;
/// Up to this size, search is the quicker way to that path.
const MOST_BY_SEARCH: usize = 22;
/// What listing costs for each position of each path: its number, and its text.
const LISTED_BYTES: u64 = 16;

const TOO_LARGE: Limit = Limit::new("search and dp take at most 64 positions; use ‹engine› structure");

/// The method of solving. All are exact, and differ only in speed and in which path they find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest for the size.
    #[default]
    Auto,
    /// Pruned depth-first search on bit masks, for up to 64 positions.
    Search,
    /// The parallel DP over (visited set, last position), for up to 64 positions.
    Dp,
    /// Finds the few real choices that a clock leaves, and searches only those. For any size. Where they are many,
    /// a sweep round the dial, a local search and a SAT solver take turns at them.
    Structure,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Listing {
    pub paths: Vec<Vec<u32>>,
    /// Whether the list was cut short.
    pub more: bool,
}

impl Engine {
    /// Whether it gives the first path in order for a clock of `size`, by a search that may run in lanes.
    pub(crate) fn searches_in_order(self, size: usize) -> bool {
        self == Self::Search || self == Self::Auto && size <= MOST_IN_ORDER
    }

    fn takes_turns(self, moves: &Moves) -> bool {
        self == Self::Structure || self == Self::Auto && moves.size() > MOST_IN_ORDER
    }

    pub(crate) fn find(self, moves: &Moves, budget: &Budget) -> Result<Option<Vec<u32>>, Limit> {
        let wanted = if self.searches_in_order(moves.size()) { Wanted::First } else { Wanted::Any };
        if (self == Self::Structure || self == Self::Auto && moves.size() > MOST_BY_SEARCH)
            && let Some(small) = SmallMoves::narrow(moves)
            && let Some(found) = cuckoo::find(&small, wanted, Simd::current())
        {
            return Ok(found.path.map(|path| widen(&path[..small.size])));
        }
        let mut first = None;
        self.gather(moves, 1, budget, &mut |_, path| {
            first = Some(path());
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// The number of paths, or `most` if there are more. `most` is not 0.
    pub(crate) fn count(self, moves: &Moves, most: u64, budget: &Budget) -> Result<u64, Limit> {
        Ok(u64::try_from(self.count_enough(moves, most, budget)?).map_or(most, |count| count.min(most)))
    }

    pub(crate) fn count_wide(self, moves: &Moves, budget: &Budget) -> Result<BigUint, Limit> {
        self.count_enough(moves, u64::MAX, budget)
    }

    /// [`Engine::count_wide`] and [`Engine::find`] together, which the DP can often get from one pass.
    pub(crate) fn count_and_find(self, moves: &Moves, budget: &Budget) -> Result<(BigUint, Option<Vec<u32>>), Limit> {
        if self != Self::Dp {
            let count = self.count_wide(moves, budget)?;
            let first = if count == BigUint::ZERO { None } else { self.find(moves, budget)? };
            return Ok((count, first));
        }
        let graph = graph(moves)?;
        let (total, first) = graph.paths_within(budget).map(|mut paths| (paths.total(), paths.next()))?;
        let count = match total {
            Some(total) => total.into(),
            None if first.is_none() => BigUint::ZERO,
            None => graph.count_within(budget)?,
        };
        Ok((count, first.map(|path| path.into_iter().map(|at| at as u32).collect())))
    }

    /// Counts the paths. The count may stop once it has reached `enough`, unless that is `u64::MAX`.
    fn count_enough(self, moves: &Moves, enough: u64, budget: &Budget) -> Result<BigUint, Limit> {
        if self == Self::Dp {
            return graph(moves)?.count_within(budget);
        }
        if let Some(small) = SmallMoves::narrow(moves).filter(|_| self != Self::Search)
            && let Some(found) = cuckoo::find(&small, Wanted::Count, Simd::current())
        {
            return Ok(found.count.into());
        }
        if self.takes_turns(moves) {
            return portfolio::count(moves, enough, budget);
        }
        let mut count = 0;
        search::each_path(&SmallMoves::narrow(moves).ok_or(TOO_LARGE)?, budget, |_| {
            count += 1;
            stop_if(count == enough)
        })?;
        Ok(count.into())
    }

    pub(super) fn chances(self, moves: &Moves, budget: &Budget) -> Result<Chances, Limit> {
        let mut chances = Chances::default();
        self.gather(moves, u64::MAX, budget, &mut |starts_afresh, path| {
            if starts_afresh {
                chances = Chances::default();
            }
            chances.add(moves, &path());
            ControlFlow::Continue(())
        })?;
        Ok(chances)
    }

    /// The positions at which some path starts.
    pub(super) fn starts(self, moves: &Moves, budget: &Budget) -> Result<Vec<usize>, Limit> {
        let Some(shape) = structure::analyse(moves, budget)? else { return Ok(Vec::new()) };
        let (period, mut works) = (moves.period(), vec![!shape.has_tree(); moves.size()]);
        shape.tree.iter().for_each(|&start| works[start as usize] = true);
        for (start, works) in works[..period].iter_mut().enumerate().filter(|(_, may_work)| **may_work) {
            budget.check_time()?;
            *works = self.find(&moves.clone().after(&[start]), budget)?.is_some();
        }
        Ok((0..moves.size()).filter(|start| works[start % period]).collect())
    }

    /// Up to `most` paths, sorted by start and then clockwise first.
    pub(crate) fn list(self, moves: &Moves, most: usize, budget: &Budget) -> Result<Listing, Limit> {
        let (mut paths, mut more, mut room) = (Vec::new(), false, Ok(()));
        self.gather(moves, (most as u64).saturating_add(1), budget, &mut |starts_afresh, path| {
            if starts_afresh {
                paths.clear();
            }
            more = paths.len() == most;
            if !more {
                room = budget.check_memory((paths.len() as u64 + 1) * moves.size() as u64 * LISTED_BYTES);
                paths.push(path());
            }
            stop_if(more || room.is_err())
        })?;
        room?;
        paths.sort_unstable_by(|one, other| {
            let fork = one.iter().zip(other).take_while(|(a, b)| a == b).count();
            let rank = |path: &[u32]| match fork {
                0 => path[0],
                _ => u32::from(path.get(fork) != Some(&moves.0[path[fork - 1] as usize][0])),
            };
            rank(one).cmp(&rank(other))
        });
        Ok(Listing { paths, more })
    }

    /// Gives paths to `add` until it has had enough, which it must by the path numbered `most`.
    fn gather(self, moves: &Moves, most: u64, budget: &Budget, add: Gather<'_>) -> Result<(), Limit> {
        if self.takes_turns(moves) {
            return portfolio::gather(moves, most, budget, add);
        } else if self != Self::Dp {
            let moves = SmallMoves::narrow(moves).ok_or(TOO_LARGE)?;
            return search::each_path(&moves, budget, |path| add(false, &|| widen(&path[..moves.size])));
        }
        for (listed, path) in graph(moves)?.paths_within(budget)?.enumerate() {
            if add(false, &|| path.iter().map(|&at| at as u32).collect()).is_break() {
                break;
            } else if listed % 1024 == 1023 {
                budget.check_time()?;
            }
        }
        Ok(())
    }
}

fn graph(moves: &Moves) -> Result<Graph, Limit> {
    Graph::new(moves.0.iter().map(|targets| targets.map(|to| to as usize))).map_err(|_| TOO_LARGE)
}

pub(super) fn widen(path: &[u8]) -> Vec<u32> {
    path.iter().map(|&at| at.into()).collect()
}
