//! What can be said of a set with no codeword: why, and which glyphs are certain to be neighbours.

use smallvec::SmallVec;

use super::graph::{Graph, Numbers};
use crate::glyph::model::GlyphSet;
use crate::glyph::model::answer::Words;
use crate::text::push_number;

/// Enough for every letter and digit.
const MOST_NAMED: usize = 36;
const NONE: u32 = u32::MAX;

/// Strings that hold each glyph once, joined just where one alone ends and one alone begins. They come in order.
pub(crate) fn chains(set: &GlyphSet, graph: &Graph) -> Words {
    let (letters, width, glyphs) = (set.letters(), set.width(), set.len());
    // By node, the glyph with which a chain must go on.
    let forced = |node| {
        if (graph.in_degree[node] == 1) & (graph.out(node).len() == 1) { graph.out(node).start as u32 } else { NONE }
    };
    let (onward, mut used): (Numbers, SmallVec<[bool; 64]>) =
        ((0..graph.nodes()).map(forced).collect(), SmallVec::from_elem(false, glyphs));
    let (from, to, onward, used) = (&graph.from[..], &graph.to[..], &onward[..], &mut used[..]);
    let mut text = Vec::with_capacity(letters.len() + glyphs);
    let mut follow = |mut glyph: usize, used: &mut [bool]| {
        letters[glyph * width..][..width - 1].iter().for_each(|&letter| text.push(letter));
        while used.get_mut(glyph).is_some_and(|used| !std::mem::replace(used, true)) {
            text.push(letters[(glyph + 1) * width - 1]);
            glyph = onward[to[glyph] as usize] as usize;
        }
        text.push(b' ');
    };
    // Chains differ in their first glyphs, so these are in order.
    (0..glyphs).filter(|&glyph| onward[from[glyph] as usize] == NONE).for_each(|glyph| follow(glyph, used));
    if !used.contains(&false) {
        return Words::from_spaced(text);
    }
    // What is left is rings, each of which is cut before its lowest glyph.
    for glyph in 0..glyphs {
        if !used[glyph] {
            follow(glyph, used);
        }
    }
    let mut chains: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b' ').collect();
    chains.sort_unstable();
    Words::from_spaced(chains.concat())
}

/// Why there is no codeword.
pub(crate) fn reason(set: &GlyphSet, graph: &Graph) -> String {
    let mut reason = Vec::with_capacity(256);
    if let groups @ 2.. = groups(graph) {
        reason.extend_from_slice(b"disconnected, in ");
        push_number(&mut reason, groups as u64);
        reason.extend_from_slice(b" groups");
    }
    if graph.ends().is_none() {
        if !reason.is_empty() {
            reason.extend_from_slice(b", and ");
        }
        push_imbalance(set, graph, &mut reason);
    }
    String::from_utf8(reason).expect("glyphs are ASCII")
}

fn push_imbalance(set: &GlyphSet, graph: &Graph, reason: &mut Vec<u8>) {
    // By node, a place among the letters at which its name stands.
    let mut names = Numbers::from_elem(0, graph.nodes());
    let (names, width) = (&mut names[..], set.width());
    for ((&from, &to), start) in graph.from.iter().zip(&graph.to).zip((0..).step_by(width)) {
        (names[from as usize], names[to as usize]) = (start, start + 1);
    }
    reason.extend_from_slice(b"out of balance (starts minus ends):");
    let uneven = graph.uneven();
    for &node in uneven.iter().take(MOST_NAMED) {
        let (node, surplus) = (node as usize, graph.surplus(node as usize));
        reason.push(b' ');
        set.letters()[names[node] as usize..][..width - 1].iter().for_each(|&letter| reason.push(letter));
        reason.push(b"-+"[usize::from(surplus > 0)]);
        push_number(reason, surplus.unsigned_abs() as u64);
    }
    if let more @ 1.. = uneven.len().saturating_sub(MOST_NAMED) {
        reason.extend_from_slice(format!(" and {more} more").as_bytes());
    }
}

fn groups(graph: &Graph) -> usize {
    let edges = graph.from.iter().zip(&graph.to);
    if let Ok(nodes @ ..=64) = u8::try_from(graph.nodes()) {
        // With so few, to rename a whole group at each edge takes a few vector operations and no branch.
        let mut names: [u8; 64] = std::array::from_fn(|node| node as u8);
        return edges.fold(nodes.into(), |groups, (&from, &to)| {
            let (old, new) = (names[from as usize % 64], names[to as usize % 64]);
            names.iter_mut().for_each(|name| *name = if *name == old { new } else { *name });
            groups - usize::from(old != new)
        });
    }
    let mut parents: Vec<u32> = (0..graph.nodes() as u32).collect();
    edges.fold(graph.nodes(), |groups, (&from, &to)| {
        let [a, b] = [from, to].map(|mut node| {
            while parents[node as usize] != node {
                parents[node as usize] = parents[parents[node as usize] as usize];
                node = parents[node as usize];
            }
            node
        });
        parents[a.max(b) as usize] = a.min(b);
        groups - usize::from(a != b)
    })
}
