//! The three loops that call a [`Space`], compiled for it at each vector level.
//!
//! The rest of the search takes them as a trait object, once for a slice of pairs or a part of the table. So that rest
//! is compiled once for each type of key and mask, and not once for each space.

use super::dense::Window;
use super::frontier::{Piece, send};
use super::hashed::Shard;
use super::space::{Space, moves};
use super::words::{Key, Mask};
use crate::simd::Simd;

/// A space as the search sees it.
pub(crate) trait Loops<K, M>: Sync {
    /// [`Space::key_count`].
    fn keys(&self) -> Option<usize>;

    /// [`Space::ALTERNATES`].
    fn alternates(&self) -> bool;

    /// Makes the moves from `pairs`. Those that do not land in the `window` of a dense table go to `post`.
    fn expand(&self, simd: Simd, pairs: &[(K, M)], window: Option<&mut Window<'_, M>>, post: &mut Vec<(K, M)>);

    /// [`Window::settle`].
    fn settle(&self, simd: Simd, window: &mut Window<'_, M>, piece: &mut Piece<K, M>);

    /// [`Shard::receive`].
    fn receive(&self, simd: Simd, shard: &mut Shard<K, M>, mail: &[(K, M)], depth: usize);
}

impl<K: Key, M: Mask, S: Space<Key = K, Mask = M>> Loops<K, M> for S {
    fn keys(&self) -> Option<usize> {
        self.key_count()
    }

    fn alternates(&self) -> bool {
        S::ALTERNATES
    }

    fn expand(&self, simd: Simd, pairs: &[(K, M)], window: Option<&mut Window<'_, M>>, post: &mut Vec<(K, M)>) {
        expand::<false, K, M>(self, simd, pairs, window, post);
    }

    fn settle(&self, simd: Simd, window: &mut Window<'_, M>, piece: &mut Piece<K, M>) {
        simd.run_on(
            self,
            #[inline(always)]
            |space| window.settle(space, piece),
        );
    }

    fn receive(&self, simd: Simd, shard: &mut Shard<K, M>, mail: &[(K, M)], depth: usize) {
        simd.run_on(
            self,
            #[inline(always)]
            |space| shard.receive(space, mail, depth),
        );
    }
}

/// A space that has [`Space::predecessors`], with its moves reversed. It shares the loops that make no move.
pub(crate) struct Backward<'a, S>(pub &'a S);

impl<K: Key, M: Mask, S: Space<Key = K, Mask = M>> Loops<K, M> for Backward<'_, S> {
    fn keys(&self) -> Option<usize> {
        self.0.key_count()
    }

    fn alternates(&self) -> bool {
        false
    }

    fn expand(&self, simd: Simd, pairs: &[(K, M)], window: Option<&mut Window<'_, M>>, post: &mut Vec<(K, M)>) {
        expand::<true, K, M>(self.0, simd, pairs, window, post);
    }

    fn settle(&self, simd: Simd, window: &mut Window<'_, M>, piece: &mut Piece<K, M>) {
        Loops::settle(self.0, simd, window, piece);
    }

    fn receive(&self, simd: Simd, shard: &mut Shard<K, M>, mail: &[(K, M)], depth: usize) {
        Loops::receive(self.0, simd, shard, mail, depth);
    }
}

fn expand<const BACKWARD: bool, K: Key, M: Mask>(
    space: &impl Space<Key = K, Mask = M>,
    simd: Simd,
    pairs: &[(K, M)],
    window: Option<&mut Window<'_, M>>,
    post: &mut Vec<(K, M)>,
) {
    match window {
        Some(window) => simd.run_on(
            space,
            #[inline(always)]
            |space| window.expand::<BACKWARD, K>(space, pairs, post),
        ),
        None => simd.run_on(
            space,
            #[inline(always)]
            |space| post_all::<BACKWARD, K, M>(space, pairs, post),
        ),
    }
}

/// With a hashed table every move is posted, since look-ups overlap better in a loop of their own.
#[inline(always)]
fn post_all<const BACKWARD: bool, K: Key, M: Mask>(
    space: &impl Space<Key = K, Mask = M>,
    pairs: &[(K, M)],
    post: &mut Vec<(K, M)>,
) {
    for &(key, mask) in pairs {
        moves::<BACKWARD, _>(
            space,
            key,
            mask,
            #[inline(always)]
            |key, mask| send(post, key, mask),
        );
    }
}
