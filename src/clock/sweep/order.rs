//! The order in which the sweep takes the nodes. Its cost grows steeply with the width of the frontier: the nodes
//! that a move already chosen and a move still to choose both touch.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::clock::reduced::Node;

/// A node and its targets, each once.
pub(super) fn touched(nodes: &[Node], at: u32) -> impl Iterator<Item = u32> + use<> {
    std::iter::once(at).chain(nodes[at as usize].targets().filter(move |&to| to != at))
}

/// Takes next the node that widens the frontier least. That goes round the dial where values are small, and finds the
/// like order where they lie near half the size or near multiples of one number. None if it grows wider than `most`.
pub(super) fn narrow(nodes: &[Node], most: usize) -> Option<Vec<u32>> {
    let mut touching = vec![smallvec::SmallVec::<[u32; 4]>::new(); nodes.len()];
    for at in 0..nodes.len() as u32 {
        touched(nodes, at).for_each(|node| touching[node as usize].push(at));
    }
    let mut left: Vec<usize> = touching.iter().map(|nodes| nodes.len()).collect();
    let (mut order, mut is_taken, mut width) = (Vec::with_capacity(nodes.len()), vec![false; nodes.len()], 0);
    // A node's growth only falls, so its newest entry comes out first. The oldest of equals wins.
    let (mut queue, mut queued, mut unqueued) = (BinaryHeap::new(), 0u32, 0..nodes.len() as u32);
    while let Some(at) = queue.pop().map(|Reverse((_, _, at))| at).or_else(|| unqueued.next()) {
        if std::mem::replace(&mut is_taken[at as usize], true) {
            continue;
        }
        order.push(at);
        let is_new = |left: &[usize], node: u32| left[node as usize] == touching[node as usize].len();
        width += touched(nodes, at).filter(|&node| is_new(&left, node)).count();
        if width > most {
            return None;
        }
        for node in touched(nodes, at) {
            let was_new = is_new(&left, node);
            left[node as usize] -= 1;
            width -= usize::from(left[node as usize] == 0);
            if !was_new && left[node as usize] != 1 {
                continue;
            }
            for &other in touching[node as usize].iter().filter(|&&other| !is_taken[other as usize]) {
                let growth = |node| i8::from(is_new(&left, node)) - i8::from(left[node as usize] == 1);
                queued += 1;
                queue.push(Reverse((touched(nodes, other).map(growth).sum::<i8>(), queued, other)));
            }
        }
    }
    Some(order)
}
