//! From one layer to the next.

use super::board::{Board, CELLS, Effect, MAX_SIDE};
use crate::bits::members;
use crate::simd::Words;

/// Rows are taken as arrays of one length, whose ends may lie in another row, where masks hide them.
type Row = [u64; CELLS];

/// All ones but for the middle word. A window of it clears any one lane.
static LANE_CLEARER: [u64; 3 * CELLS] = {
    let mut words = [!0; 3 * CELLS];
    words[CELLS + MAX_SIDE] = 0;
    words
};

/// The words before a layer, as far as a jump reaches, and after the last, for the end of a [`Row`].
pub(super) const PADDING: (usize, usize) = (MAX_SIDE, CELLS + MAX_SIDE);

#[inline(always)]
fn row(words: &[u64], start: usize) -> &Row {
    words[start..].first_chunk().expect("layers are padded")
}

/// Zero at `lane`, which may be a jump off the board, and ones elsewhere.
#[inline(always)]
fn all_but(lane: isize) -> &'static Row {
    row(&LANE_CLEARER, (CELLS + MAX_SIDE).wrapping_add_signed(-lane))
}

/// Adds to `arrived` what one move makes of the rows of `players`, in the layer that starts at `layer` of `words`.
/// `IS_BACK` is whether the last golem jumps to a lower cell. Returns the player's new squares.
#[inline(always)]
pub(super) fn spread<V: Words, const IS_BACK: bool>(
    board: &Board,
    effect: &Effect,
    (words, layer): (&[u64], usize),
    players: u64,
    arrived: &mut [u64],
) -> u64 {
    let ([step, first, last], [[neither, last_only], [first_only, both]]) = (effect.offsets, &effect.masks);
    let (vectors, shift) = (board.lanes.min(CELLS) / V::LANES, last.unsigned_abs() % CELLS);
    for player in members(players & effect.exits) {
        let (from, to) = (layer + board.row(player), player.wrapping_add_signed(step) % CELLS);
        let (stayed, jumped) = (row(words, from), row(words, from.wrapping_add_signed(-first)));
        // The player cannot enter a golem's square. A golem that stays there is left to `settle`.
        let (first_elsewhere, last_elsewhere) = (all_but(to as isize + first), V::splat(!(1 << to)));
        let into: &mut Row = arrived[board.row(to)..].first_chunk_mut().expect("layers are padded");
        for vector in 0..vectors {
            let at = vector * V::LANES;
            let (stayed, jumped) = (V::load(&stayed[at..]), V::load(&jumped[at..]) & V::load(&first_elsewhere[at..]));
            let staying = stayed & V::load(&neither.0[at..]) | jumped & V::load(&first_only.0[at..]);
            let jumping = (stayed & V::load(&last_only.0[at..]) | jumped & V::load(&both.0[at..])) & last_elsewhere;
            let landed = if IS_BACK { jumping >> shift } else { jumping << shift };
            (V::load(&into[at..]) | staying | landed).store(&mut into[at..]);
        }
    }
    (players & effect.exits).rotate_left(step as u32)
}

/// Writes the rows of `players` in the layer at `layer`: what has `arrived` with no golem on the player, and what the
/// layer two before has in the rows of `earlier`. It empties `arrived`, and returns whether anything was new.
#[inline(always)]
pub(super) fn settle<V: Words>(
    board: &Board,
    (words, layer): (&mut [u64], usize),
    [earlier, players]: [u64; 2],
    arrived: &mut [u64],
) -> bool {
    let (before, next) = words.split_at_mut(layer);
    let (vectors, mut new) = (board.lanes.min(CELLS) / V::LANES, V::splat(0));
    for player in members(players) {
        let start = board.row(player);
        let old = match earlier >> player & 1 {
            1 => &before[layer - 2 * board.layer_words() + start..],
            _ => &[0; CELLS],
        };
        let (first_elsewhere, last_elsewhere) =
            (all_but(if board.is_pair { player as isize } else { -1 }), V::splat(!(1 << player)));
        let (old, arrived, next) =
            (&old[..vectors * V::LANES], &mut arrived[start..][..CELLS], &mut next[start..][..CELLS]);
        for vector in 0..vectors {
            let at = vector * V::LANES;
            let (old, found) =
                (V::load(&old[at..]), V::load(&arrived[at..]) & V::load(&first_elsewhere[at..]) & last_elsewhere);
            new = new | found.without(old);
            (old | found).store(&mut next[at..]);
            V::splat(0).store(&mut arrived[at..]);
        }
    }
    !new.is_zero()
}
