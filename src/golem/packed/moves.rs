//! Moves on packed positions. The four moves are worked out side by side, in lanes that compile to one vector.

use super::{Lanes, NOWHERE, Packed, Word};
use crate::golem::level::Move;
use crate::golem::tile::Tile;
use crate::search::bfs::Space;

#[inline(always)]
fn lanes<V>(lane: impl Fn(usize) -> V) -> [V; 4] {
    [lane(0), lane(1), lane(2), lane(3)]
}

/// All ones if `holds`, so that conditions combine without branches.
#[inline(always)]
fn flag(holds: bool) -> u32 {
    u32::from(holds).wrapping_neg()
}

impl<K: Word, T: Tile, const G: usize> Packed<K, T, G> {
    #[inline(always)]
    fn unpack(&self, key: K) -> [u32; G] {
        let mut squares = [0; G];
        for (golem, square) in squares.iter_mut().enumerate().take(self.golems()) {
            *square = self.square_in(key, golem);
        }
        squares
    }

    #[inline(always)]
    fn is_tiled(&self) -> bool {
        T::REPEATS && self.zones.len() > 2
    }

    /// The squares of `zone` on which no golem stands.
    #[inline(always)]
    fn vacant(&self, zone: u32, squares: &[u32; G]) -> T {
        let mut vacant = self.zones[zone as usize].floor;
        let standing = squares[..self.golems()].iter().map(|&square| &self.squares[square as usize]);
        if self.is_tiled() {
            for square in standing {
                vacant = vacant.without(square.bit_in[zone.wrapping_sub(square.first_zone).min(2) as usize]);
            }
        } else {
            for square in standing {
                vacant = vacant.without(square.bit_in[zone as usize % 2]);
            }
        }
        vacant
    }

    /// Where the golems land. One that aims at its own square stays, like one that is blocked.
    #[inline(always)]
    fn jump(&self, from: &[Lanes; G], aims: &[Lanes; G]) -> [Lanes; G] {
        let mut blocked = [[0; 4]; G];
        for one in 1..self.golems() {
            for other in 0..one {
                let clash = lanes(|n| flag(aims[one][n] == aims[other][n]));
                blocked[one] = lanes(|n| blocked[one][n] | clash[n] | flag(aims[one][n] == from[other][n]));
                blocked[other] = lanes(|n| blocked[other][n] | clash[n] | flag(aims[other][n] == from[one][n]));
            }
        }
        let mut landed = *aims;
        for golem in 0..self.golems() {
            landed[golem] = lanes(|n| from[golem][n] & blocked[golem][n] | aims[golem][n] & !blocked[golem][n]);
        }
        landed
    }

    /// Each lane's key without its zone, with the golems of each kind sorted.
    #[inline(always)]
    fn keys(&self, mut squares: [Lanes; G]) -> [K; 4] {
        for golem in 1..self.golems() {
            for high in (1..golem + 1).rev().take_while(|&high| self.kinds[high - 1] == self.kinds[high]) {
                let (left, right) = (squares[high - 1], squares[high]);
                (squares[high - 1], squares[high]) =
                    (lanes(|n| left[n].min(right[n])), lanes(|n| left[n].max(right[n])));
            }
        }
        let mut keys = [K::default(); 4];
        for (squares, &shift) in squares.iter().zip(&self.shifts).take(self.golems()) {
            keys = lanes(|n| keys[n] | K::from(squares[n]) << shift);
        }
        keys
    }
}

/// Runs `$body` for each move, as a constant, so that its shifts are fixed.
macro_rules! for_each_move {
    ($step:ident => $body:block) => {
        for_each_move!($step in Left Right Up Down => $body)
    };
    ($step:ident in $($name:ident)* => $body:block) => {$({
        let $step = Move::$name;
        $body
    })*};
}

impl<K: Word, T: Tile, const G: usize> Space for Packed<K, T, G> {
    type Key = K;
    type Mask = T;

    const ALTERNATES: bool = true;

    /// A golem that lands on the player is left to [`Space::allowed`].
    #[inline(always)]
    fn successors(&self, key: K, mask: T, mut emit: impl FnMut(K, T)) {
        let (squares, zone) = (self.unpack(key), self.zone_in(key));
        let (mut from, mut aims) = ([[0; 4]; G], [[0; 4]; G]);
        for golem in 0..self.golems() {
            (from[golem], aims[golem]) = ([squares[golem]; 4], self.squares[squares[golem] as usize].aims[golem]);
        }
        // Unless the keys are stored, the compiler takes the lanes apart early and does the rest four times over.
        let keys = self.keys(self.jump(&from, &aims));
        let keys = std::hint::black_box(lanes(|n| self.in_zone(keys[n], zone ^ 1)));
        let (colour, vacant) = (zone as usize % 2, self.vacant(zone ^ 1, &squares));
        for_each_move!(step => {
            emit(keys[step as usize], mask.stepped(step, colour).and(vacant));
        });
        if self.is_tiled() {
            for_each_move!(step => {
                let beyond = self.zones[zone as usize].beyond[step as usize];
                if beyond != NOWHERE {
                    let spilled = mask.spilled(step, colour).and(self.vacant(beyond, &squares));
                    emit(keys[step as usize] ^ K::from(zone ^ 1 ^ beyond) << self.zone_shift, spilled);
                }
            });
        }
    }

    /// Each golem either jumped or stayed. Every such guess is played forward, and kept if it leads here.
    #[inline(always)]
    fn predecessors(&self, key: K, mask: T, mut emit: impl FnMut(K, T)) -> bool {
        let (squares, zone) = (self.unpack(key), self.zone_in(key));
        for jumpers in 0..1usize << self.golems() {
            let (mut from, mut aims, mut fits) = ([[0; 4]; G], [[0; 4]; G], [!0; 4]);
            for golem in 0..self.golems() {
                let (here, ahead) = ([squares[golem]; 4], self.squares[squares[golem] as usize].aims[golem]);
                (from[golem], aims[golem]) = (here, ahead);
                if jumpers >> golem & 1 == 1 {
                    // Lanes 0 and 1 are opposite moves, as are 2 and 3.
                    (from[golem], aims[golem]) = (lanes(|n| ahead[n ^ 1]), here);
                    fits = lanes(|n| fits[n] & flag(from[golem][n] != here[n]));
                }
                for other in 0..golem {
                    fits = lanes(|n| fits[n] & flag(from[golem][n] != from[other][n]));
                }
            }
            let landed = self.jump(&from, &aims);
            for golem in 0..self.golems() {
                fits = lanes(|n| fits[n] & flag(landed[golem][n] == squares[golem]));
            }
            let mut lanes_left = fits[0] & 1 | fits[1] & 2 | fits[2] & 4 | fits[3] & 8;
            if lanes_left == 0 {
                continue;
            }
            let keys = self.keys(from);
            while lanes_left != 0 {
                let lane = lanes_left.trailing_zeros() as usize % 4;
                lanes_left &= lanes_left - 1;
                let (back, colour) = (Move::ALL[lane ^ 1], zone as usize % 2);
                let entered = mask.and(self.vacant(zone, &std::array::from_fn(|golem| from[golem][lane])));
                emit(self.in_zone(keys[lane], zone ^ 1), entered.stepped(back, colour));
                let beyond = self.zones[zone as usize].beyond[back as usize];
                if T::REPEATS && beyond != NOWHERE {
                    emit(self.in_zone(keys[lane], beyond), entered.spilled(back, colour));
                }
            }
        }
        true
    }

    fn key_count(&self) -> Option<usize> {
        self.squares.len().checked_mul(1usize.checked_shl(self.shifts[self.golems() - 1])?)
    }

    #[inline(always)]
    fn allowed(&self, key: K) -> T {
        self.vacant(self.zone_in(key), &self.unpack(key))
    }
}
