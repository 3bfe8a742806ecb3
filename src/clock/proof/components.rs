//! The strong components of the moves, by Tarjan's method with a stack of its own.

use crate::Limit;
use crate::clock::moves::Moves;
use crate::limit::Budget;

const UNSEEN: u32 = u32::MAX;

/// For each position its component, and how many there are. No move leads to a component of a higher number.
pub(super) fn strong_components(moves: &Moves, budget: &Budget) -> Result<(Vec<u32>, usize), Limit> {
    let (mut component, mut count) = (vec![UNSEEN; moves.size()], 0);
    // The lowest place in `open` to which each of its positions is known to lead.
    let (mut open, mut low) = (Vec::new(), vec![UNSEEN; moves.size()]);
    // A position, its place in `open`, and the moves tried from it.
    let mut stack: Vec<(u32, u32, u8)> = Vec::new();
    let mut entered = 0u32;
    for root in 0..moves.size() as u32 {
        let mut next = Some(root).filter(|&root| low[root as usize] == UNSEEN);
        loop {
            if let Some(at) = next.take() {
                low[at as usize] = open.len() as u32;
                stack.push((at, open.len() as u32, 0));
                open.push(at);
                entered += 1;
                if entered.is_multiple_of(1 << 14) {
                    budget.check_time()?;
                }
            }
            let Some((at, place, tried)) = stack.last_mut() else { break };
            let at = *at as usize;
            match moves.0[at].get(usize::from(*tried)) {
                Some(&to) if low[to as usize] == UNSEEN => next = Some(to),
                Some(&to) => {
                    if component[to as usize] == UNSEEN {
                        low[at] = low[at].min(low[to as usize]);
                    }
                    *tried += 1;
                }
                None => {
                    if low[at] == *place {
                        open.drain(*place as usize..).for_each(|member| component[member as usize] = count);
                        count += 1;
                    }
                    stack.pop();
                }
            }
        }
    }
    Ok((component, count as usize))
}
