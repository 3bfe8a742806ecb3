//! The layers of a search.

use super::board::{Board, CELLS};
use super::sweep::{PADDING, settle, spread};
use crate::bits::members;
use crate::limit::Budget;
use crate::simd::Words;

/// A search that goes so deep is left to the general one, which needs less.
const MOST_BYTES: u64 = 4 << 20;
const CACHE_LINE_WORDS: usize = 8;

/// The buffers that the next search reuses.
#[derive(Default)]
pub(in crate::golem) struct Layers {
    /// The layers end to end, with padding around them. Only the rows of `players` hold anything.
    words: Vec<u64>,
    /// Where the first layer starts.
    origin: usize,
    /// For each layer, the squares that the player may have got to.
    players: Vec<u64>,
    /// Where the next layer is gathered. It is all zeros in between.
    arrived: Vec<u64>,
}

/// The first place in `words` that starts a cache line. A vector that straddles two costs double.
fn aligned(words: &[u64]) -> usize {
    (words.as_ptr().addr() / 8).wrapping_neg() % CACHE_LINE_WORDS
}

/// Those that make a layer give `None` at a limit.
impl Layers {
    /// Makes the start the only layer.
    #[inline(always)]
    pub(super) fn begin(&mut self, board: &Board, budget: &Budget) -> Option<()> {
        self.players.clear();
        self.arrived.resize(self.arrived.len().max(CACHE_LINE_WORDS + board.layer_words() + CELLS), 0);
        self.origin = aligned(&self.words) + PADDING.0;
        let start = self.make_room(board, budget)? + board.row(board.player);
        self.words[start..][..board.lanes].fill(0);
        board.orders(board.golems).for_each(|(lane, bit)| self.words[start + lane] |= 1 << bit);
        self.players.push(1 << board.player);
        Some(())
    }

    /// Adds a layer, unless it would hold nothing new. Returns whether it did.
    #[inline(always)]
    pub(super) fn advance<V: Words>(&mut self, board: &Board, budget: &Budget) -> Option<bool> {
        let next = self.make_room(board, budget)?;
        let (layer, now) = ((&self.words[..], next - board.layer_words()), self.players[self.depth()]);
        let (skipped, [left, right, up, down]) = (aligned(&self.arrived), &board.effects);
        let arrived = &mut self.arrived[skipped..];
        let earlier = self.players.len().checked_sub(2).map_or(0, |depth| self.players[depth]);
        let mut players = earlier;
        for (back, forth) in [(left, right), (up, down)] {
            players |= spread::<V, true>(board, back, layer, now, arrived);
            players |= spread::<V, false>(board, forth, layer, now, arrived);
        }
        let is_new = settle::<V>(board, (&mut self.words, next), [earlier, players], arrived);
        self.players.extend(is_new.then_some(players));
        Some(is_new)
    }

    /// Where the next layer starts.
    #[inline(always)]
    fn make_room(&mut self, board: &Board, budget: &Budget) -> Option<usize> {
        let layers = self.players.len() + 1;
        let (bytes, words) = (8 * (layers * board.layer_words()) as u64, self.start(board, layers) + PADDING.1);
        budget.capped(MOST_BYTES).check_memory(bytes).and_then(|()| budget.check_time()).ok()?;
        if self.words.len() < words {
            self.words.resize(words, 0);
        }
        Some(self.start(board, layers - 1))
    }

    #[inline(always)]
    fn start(&self, board: &Board, depth: usize) -> usize {
        self.origin + depth * board.layer_words()
    }

    #[inline(always)]
    pub(super) fn depth(&self) -> usize {
        self.players.len() - 1
    }

    /// The squares that the player may have got to at `depth`.
    #[inline(always)]
    pub(super) fn players(&self, depth: usize) -> u64 {
        self.players[depth]
    }

    /// The last golem's cells at `depth`, with the player on one of those squares. `lane` is at most a jump off the
    /// board, where the word is junk.
    #[inline(always)]
    pub(super) fn word(&self, board: &Board, depth: usize, player: usize, lane: isize) -> u64 {
        self.words[(self.start(board, depth) + board.row(player)).wrapping_add_signed(lane)]
    }

    /// The positions in the last layer.
    #[inline(always)]
    pub(super) fn count(&self, board: &Board) -> u64 {
        let mut count = 0;
        for player in members(self.players[self.depth()]) {
            for word in &self.words[self.start(board, self.depth()) + board.row(player)..][..board.lanes] {
                count += u64::from(word.count_ones());
            }
        }
        count >> u8::from(board.are_alike)
    }

    /// The squares on which the player stands in the last layer, with the golems at this lane and bit.
    #[inline(always)]
    pub(super) fn players_with(&self, board: &Board, (lane, bit): (usize, usize)) -> u64 {
        let mut found = 0;
        for player in members(self.players[self.depth()]) {
            found |= (self.word(board, self.depth(), player, lane as isize) >> bit & 1) << player;
        }
        found
    }
}
