//! A seeded search for clocks that are slow to decide.
//!
//!     cargo run --release --example slow_clocks -- SEED TRIES MOST_POSITIONS MILLISECONDS
//!
//! It draws regular clocks of several families, and prints each that takes longer than MILLISECONDS as a line of a
//! corpus, with its recipe, status and time as a comment. A clock is given up at twenty times that.

use std::time::{Duration, Instant};

use puzzlemill::clock::{self, Clock, Engine};
use puzzlemill::{Limits, Rng};

/// Any numbers, and how they were made. Those out of range are brought into it afterwards.
fn family(rng: &mut Rng, size: usize) -> (Vec<usize>, String) {
    let most = if rng.below(4) == 0 { 3 + rng.below(12) } else { size / 2 };
    let pattern: Vec<usize> = (0..2 + rng.below(7)).map(|_| 1 + rng.below(most)).collect();
    let (period, [a, b]) = (pattern.len(), [pattern[0], pattern[1]]);
    match rng.below(16) {
        0 => (short_steps(rng, size, 2 + period / 2), format!("steps up to {}", 2 + period / 2)),
        1 => ((0..size).map(|at| a * at + b).collect(), format!("{a}i + {b}")),
        2 => ((0..size).map(|at| pattern[at * period / size]).collect(), format!("runs of {pattern:?}")),
        3 => ((0..size).map(|_| pattern[rng.below(2)]).collect(), format!("{a} or {b}")),
        4 => ((0..size).map(|at| pattern[at % period]).collect(), format!("{pattern:?} repeated and cut")),
        _ => (pattern.repeat(size / period), format!("{pattern:?} repeated")),
    }
}

/// A path that goes round the dial, shuffled within short blocks.
fn short_steps(rng: &mut Rng, size: usize, most: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < size {
        let first = order.len();
        let mut block: Vec<usize> = (first..size.min(first + 1 + rng.below(most + 1))).collect();
        rng.shuffle(&mut block);
        if block[0] - order[first - 1] <= most && block[block.len() - 1] + most >= first + block.len() {
            order.extend(block);
        }
    }
    let mut values = vec![1; size];
    order.windows(2).for_each(|step| values[step[0]] = step[0].abs_diff(step[1]));
    values
}

fn draw(rng: &mut Rng, most_positions: usize) -> Result<(Clock, String), puzzlemill::Error> {
    let size = 60 + rng.below(most_positions.saturating_sub(59).max(1));
    // Sizes with many divisors give the most rings.
    let size = if rng.below(2) == 0 { size / 60 * 60 } else { size };
    let (mut values, mut recipe) = family(rng, size);
    let (size, most) = (values.len(), values.iter().fold(1, |most, &value| most.max(value)));
    for _ in 0..rng.below(6).div_ceil(4) {
        let (at, value) = (rng.below(size), 1 + rng.below(most.min(size / 2)));
        values[at] = value;
        recipe += &format!(", {value} at {at}");
    }
    let in_range = |value: usize| (value % size).min(size - value % size).max(1) as u32;
    Ok((Clock::new(values.into_iter().map(in_range).collect::<Vec<_>>())?, format!("{size} positions, {recipe}")))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<Vec<u64>, _>>();
    let Ok(&[seed, tries, most_positions, milliseconds]) = numbers.as_deref() else {
        return Err("usage: slow_clocks SEED TRIES MOST_POSITIONS MILLISECONDS".into());
    };
    let slow = Duration::from_millis(milliseconds);
    for index in 0..tries {
        let (clock, recipe) = draw(&mut Rng::new(seed, index), most_positions as usize)?;
        let start = Instant::now();
        let outcome = clock::solve(&clock, Engine::Auto, &Limits::default().with_timeout(20 * slow));
        let (time, status) = (start.elapsed(), outcome.word());
        outcome.solved().map_or(Ok(()), |path| clock::verify(&clock, &path))?;
        if time > slow {
            println!("{clock} # {recipe}: {status} in {} ms", time.as_millis());
        }
    }
    Ok(())
}
