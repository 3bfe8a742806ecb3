//! The glyphs as edges between their overlaps: `ABC` leads from `AB` to `BC`. A codeword walks every edge once.
//!
//! The glyphs are sorted, so those that leave one node are consecutive. Their ends form one sorted run for each
//! first letter, so merging runs numbers the nodes in character order, in linear time and with no hashing.

use std::ops::Range;

use super::GlyphSet;
use super::key::Key;

/// What the graph and one walk of it hold for each glyph, at most.
pub(super) const BYTES_PER_GLYPH: u64 = 64;

pub(super) struct Graph {
    /// By glyph, the node that it leaves.
    pub from: Vec<u32>,
    /// By glyph, the node that it enters.
    pub to: Vec<u32>,
    /// By node, with one more at the end: the first glyph that leaves it.
    first_out: Vec<u32>,
    /// By node. At most 36, one for each character.
    pub in_degree: Vec<u8>,
}

/// Where the counts of glyphs in and out let a codeword begin and end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ends {
    Open {
        start: usize,
        end: usize,
    },
    /// At any node, and it ends there too.
    Closed,
}

impl Graph {
    pub fn new(set: &GlyphSet) -> Self {
        let (letters, width, glyphs) = (set.letters(), set.width(), set.len());
        let overlap = |glyph: usize, offset| Key::new(&letters[glyph * width + offset..][..width - 1]);
        let mut by_end: Vec<u32> = (0..glyphs as u32).collect();
        by_end.sort_by_key(|&glyph| overlap(glyph as usize, 1));
        let mut starts = (0..glyphs).map(|glyph| overlap(glyph, 0)).peekable();
        let mut ends = by_end.iter().map(|&glyph| (overlap(glyph as usize, 1), glyph as usize)).peekable();
        let (mut from, mut to) = (Vec::with_capacity(glyphs), vec![0; glyphs]);
        let (mut first_out, mut in_degree) = (Vec::with_capacity(glyphs + 2), Vec::with_capacity(glyphs + 1));
        first_out.push(0);
        while let Some(&name) = starts.peek().into_iter().chain(ends.peek().map(|(name, _)| name)).min() {
            let (node, mut entering) = (in_degree.len() as u32, 0);
            while starts.next_if_eq(&name).is_some() {
                from.push(node);
            }
            while let Some((_, glyph)) = ends.next_if(|&(end, _)| end == name) {
                to[glyph] = node;
                entering += 1;
            }
            first_out.push(from.len() as u32);
            in_degree.push(entering);
        }
        Self { from, to, first_out, in_degree }
    }

    pub fn nodes(&self) -> usize {
        self.in_degree.len()
    }

    pub fn glyphs(&self) -> usize {
        self.to.len()
    }

    /// The glyphs that leave `node`.
    #[inline]
    pub fn out(&self, node: usize) -> Range<usize> {
        self.first_out[node] as usize..self.first_out[node + 1] as usize
    }

    /// The nodes that more glyphs leave than enter, or fewer, and by how many.
    pub fn surpluses(&self) -> impl Iterator<Item = (usize, isize)> {
        let surplus = |node| (node, self.out(node).len() as isize - isize::from(self.in_degree[node]));
        (0..self.nodes()).map(surplus).filter(|&(_, surplus)| surplus != 0)
    }

    /// None if the glyphs are out of balance.
    pub fn ends(&self) -> Option<Ends> {
        let mut uneven = self.surpluses();
        match (uneven.next(), uneven.next(), uneven.next()) {
            (None, ..) => Some(Ends::Closed),
            (Some((start, 1)), Some((end, -1)), None) | (Some((end, -1)), Some((start, 1)), None) => {
                Some(Ends::Open { start, end })
            }
            _ => None,
        }
    }
}
