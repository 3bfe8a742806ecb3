//! What the engines work on: where each position leads, clockwise first.

use std::ops::ControlFlow;

use crate::clock::Clock;

/// The two targets of each position. They are equal where there is only one; a position with none targets itself.
#[derive(Clone, Debug)]
pub(crate) struct Moves(pub(crate) Vec<[u32; 2]>);

impl Moves {
    pub fn of(clock: &Clock) -> Self {
        let size = clock.size() as u32;
        let wrap = |position: u32| position.min(position.wrapping_sub(size));
        Self((0..size).zip(clock.values()).map(|(at, value)| [wrap(at + value), wrap(at + size - value)]).collect())
    }

    /// Leaves just the paths that begin with `opening`, which must follow the rules.
    pub fn after(mut self, opening: &[usize]) -> Self {
        if opening.is_empty() {
            return self;
        }
        let mut visited = vec![false; self.size()];
        opening.iter().for_each(|&position| visited[position] = true);
        for (at, targets) in (0..).zip(&mut self.0) {
            let mut open = targets.iter().copied().filter(|&to| !visited[to as usize]);
            let first = open.next().unwrap_or(at);
            *targets = [first, open.next().unwrap_or(first)];
        }
        opening.windows(2).for_each(|step| self.0[step[0]] = [step[1] as u32; 2]);
        self
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The least rotation of the dial that leaves every move as it is. It divides the size.
    pub(crate) fn period(&self) -> usize {
        let size = self.size();
        let repeats_after = |turn: usize| {
            let turned = |targets: [u32; 2]| targets.map(|to| ((to as usize + turn) % size) as u32);
            self.0
                .iter()
                .zip(&self.0[turn..])
                .all(|(&one, &[ahead, behind])| [[ahead, behind], [behind, ahead]].contains(&turned(one)))
        };
        let mut period = size;
        for factor in 2..=size {
            while period.is_multiple_of(factor) && repeats_after(period / factor) {
                period /= factor;
            }
        }
        period
    }
}

/// Called for each solution, with the means to write out its path: a count need not pay for that.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&dyn Fn() -> Vec<u32>) -> ControlFlow<()>;

/// Called as [`Visit`] is, but first with whether to drop the paths so far, since another engine starts afresh.
pub(crate) type Gather<'a> = &'a mut dyn FnMut(bool, &dyn Fn() -> Vec<u32>) -> ControlFlow<()>;

/// Tells a search to stop if `enough`.
pub(crate) fn stop_if(enough: bool) -> ControlFlow<()> {
    if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// [`Moves`] for up to 64 positions, so that a set of them is one word.
pub(crate) struct SmallMoves {
    pub(crate) size: usize,
    pub(crate) targets: [[u8; 64]; 2],
}

/// Positions in the order of their visits. Only as many count as the clock has.
pub(crate) type SmallPath = [u8; 64];

impl SmallMoves {
    pub const MAX_SIZE: usize = 64;

    #[inline(always)]
    pub fn of(clock: &Clock) -> Option<Self> {
        let mut values = [0; 64];
        values.get_mut(..clock.size())?.iter_mut().zip(clock.values()).for_each(|(byte, &value)| *byte = value as u8);
        let (size, mut targets) = (clock.size() as u8, [[0; 64]; 2]);
        let wrap = |position: u8| position.min(position.wrapping_sub(size));
        for (at, value) in values.into_iter().enumerate() {
            (targets[0][at], targets[1][at]) = (wrap(at as u8 + value), wrap(at as u8 + size - value));
        }
        Some(Self { size: size.into(), targets })
    }

    pub(crate) fn narrow(moves: &Moves) -> Option<Self> {
        let side = |side: usize| std::array::from_fn(|at| moves.0.get(at).map_or(0, |targets| targets[side] as u8));
        (moves.size() <= Self::MAX_SIZE).then(|| Self { size: moves.size(), targets: [side(0), side(1)] })
    }

    #[inline(always)]
    pub(crate) fn targets(&self, from: usize) -> [usize; 2] {
        [usize::from(self.targets[0][from & 63] & 63), usize::from(self.targets[1][from & 63] & 63)]
    }

    #[inline(always)]
    pub(crate) fn everywhere(&self) -> u64 {
        u64::MAX >> (64 - self.size)
    }

    /// For each position, the set of those that lead to it.
    #[inline(always)]
    pub(crate) fn entries(&self) -> [u64; 64] {
        let mut entries = [0; 64];
        for from in 0..self.size {
            let [ahead, behind] = self.targets(from);
            entries[ahead] |= 1 << from;
            entries[behind] |= 1 << from;
        }
        entries
    }
}
