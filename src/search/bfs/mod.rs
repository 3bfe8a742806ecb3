//! Frontier-parallel breadth-first search, for any puzzle whose state packs into an integer key and a bit.
//!
//! The search moves (key, mask) pairs, so one call of [`Space::successors`] advances every state that shares a key.
//! A puzzle with one state to a key always uses the mask `1`. The search notices that, and gives neighbouring keys
//! the bits of one mask. Seen states are kept in a hash table, and in plain arrays once that pays if the keys are
//! numbered (see [`Space::key_count`]).
//!
//! Each thread expands an equal share of the frontier and owns a part of the table. A move into another thread's part
//! goes there as mail, so no table needs a lock or atomics. Results depend on which states lie at which depth and
//! never on the order in which they were met, so they are the same for every thread count.
//!
//! Measure out 4 litres with jugs that hold 3 and 5:
//!
//! ```
//! use puzzlemill::Limits;
//! use puzzlemill::search::bfs::{Search, Space};
//!
//! /// The key is 10 times the litres in the small jug, plus those in the large one.
//! struct Jugs;
//!
//! impl Space for Jugs {
//!     type Key = u32;
//!     type Mask = u8;
//!
//!     fn key_count(&self) -> Option<usize> {
//!         Some(36)
//!     }
//!
//!     fn successors(&self, key: u32, mask: u8, mut emit: impl FnMut(u32, u8)) {
//!         let (small, large) = (key / 10, key % 10);
//!         let (up, down) = (small.min(5 - large), large.min(3 - small));
//!         let pours = [(small - up, large + up), (small + down, large - down)];
//!         for (small, large) in [(3, large), (small, 5), (0, large), (small, 0)].into_iter().chain(pours) {
//!             emit(10 * small + large, mask);
//!         }
//!     }
//! }
//!
//! let mut search = Search::new(Limits::default());
//! let path = search.shortest_path(&Jugs, [(0, 1)], |key| u8::from(key % 10 == 4), |_| {}).solved().unwrap();
//! assert_eq!(path.iter().map(|&(key, _bit)| key).collect::<Vec<_>>(), [0, 5, 32, 2, 20, 25, 34]);
//!
//! let layers = search.explore(&Jugs, [(0, 1)], |progress| eprintln!("{progress}"))?;
//! assert_eq!(layers.iter().sum::<u64>(), 16);
//! # Ok::<(), puzzlemill::Limit>(())
//! ```

mod dense;
mod depths;
mod frontier;
mod grouped;
mod hashed;
mod layers;
mod limits;
mod loops;
mod path;
mod search;
mod space;
mod store;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use self::loops::Backward;
pub(crate) use self::search::Scope;
pub use self::search::{Progress, Search};
pub use self::space::Space;
pub(crate) use self::store::Storage;
pub(crate) use self::words::bits;
pub use self::words::{Key, Mask};
