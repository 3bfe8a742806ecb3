//! What can be said of a set with no codeword: why, and which glyphs are certain to be neighbours.

use super::GlyphSet;
use super::graph::Graph;

/// Enough for every letter and digit.
const MOST_NAMED: usize = 36;

/// Strings that hold each glyph once, joined just where one alone ends and one alone begins. They come in order.
pub(super) fn chains(set: &GlyphSet, graph: &Graph) -> Vec<String> {
    let is_forced = |node: u32| graph.in_degree[node as usize] == 1 && graph.out(node as usize).len() == 1;
    let (mut chains, mut used, mut run) = (Vec::new(), vec![false; set.len()], Vec::with_capacity(set.len()));
    // What the open chains leave is rings, each of which is cut before its lowest glyph.
    let openings = (0..set.len()).filter(|&glyph| !is_forced(graph.from[glyph]));
    for mut glyph in openings.chain(0..set.len()) {
        run.clear();
        while !std::mem::replace(&mut used[glyph], true) {
            run.push(glyph as u32);
            if is_forced(graph.to[glyph]) {
                glyph = graph.out(graph.to[glyph] as usize).start;
            }
        }
        if !run.is_empty() {
            chains.push(set.spell(&run));
        }
    }
    chains.sort_unstable();
    chains
}

/// Why there is no codeword.
pub(super) fn reason(set: &GlyphSet, graph: &Graph) -> String {
    let mut reason = match groups(graph) {
        1 => String::new(),
        groups => format!("disconnected, in {groups} groups"),
    };
    if graph.ends().is_some() {
        return reason;
    }
    let mut names = vec![""; graph.nodes()];
    for (number, glyph) in set.glyphs().enumerate() {
        names[graph.from[number] as usize] = &glyph[..glyph.len() - 1];
        names[graph.to[number] as usize] = &glyph[1..];
    }
    reason.reserve(256);
    reason.push_str(if reason.is_empty() { "" } else { ", and " });
    reason.push_str("out of balance (starts minus ends):");
    let mut uneven = graph.surpluses();
    for (node, surplus) in uneven.by_ref().take(MOST_NAMED) {
        reason.extend([" ", names[node], if surplus > 0 { "+" } else { "" }, itoa::Buffer::new().format(surplus)]);
    }
    if let more @ 1.. = uneven.count() {
        reason += &format!(" and {more} more");
    }
    reason
}

fn groups(graph: &Graph) -> usize {
    let (mut parents, mut groups): (Vec<u32>, _) = ((0..graph.nodes() as u32).collect(), graph.nodes());
    for (&from, &to) in graph.from.iter().zip(&graph.to) {
        let [a, b] = [from, to].map(|mut node| {
            while parents[node as usize] != node {
                parents[node as usize] = parents[parents[node as usize] as usize];
                node = parents[node as usize];
            }
            node
        });
        parents[a.max(b) as usize] = a.min(b);
        groups -= usize::from(a != b);
    }
    groups
}
