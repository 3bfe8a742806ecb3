//! The rules, written with no bit planes and no period: it remembers every state that it has seen.

use std::collections::{BTreeSet, HashMap};

type Square = (usize, usize);

pub const TILES: &str = "║═╔╗╚╝╠╣╦╩╬";

/// Rotates line `slope * t + offset`.
#[derive(Clone, Debug)]
pub struct Shift {
    pub is_row: bool,
    pub slope: i64,
    pub offset: i64,
    pub forward: bool,
    pub stride: usize,
}

impl Shift {
    fn by_one(&self, step: usize, rows: &mut [Vec<char>], walkers: &mut BTreeSet<Square>) {
        let (width, height) = (rows[0].len(), rows.len());
        let line = |lines: usize| (self.slope * step as i64 + self.offset).rem_euclid(lines as i64) as usize;
        let mut squares: Vec<Square> = match self.is_row {
            true => (0..width).map(|x| (x, line(height))).collect(),
            false => (0..height).map(|y| (line(width), y)).collect(),
        };
        if !self.forward {
            squares.reverse();
        }
        let lifted: Vec<_> = squares.iter().map(|&(x, y)| (rows[y][x], walkers.remove(&(x, y)))).collect();
        for (n, (tile, has_walker)) in lifted.into_iter().enumerate() {
            let (x, y) = squares[(n + 1) % squares.len()];
            rows[y][x] = tile;
            walkers.extend(has_walker.then_some((x, y)));
        }
    }
}

pub fn spelt(pattern: &[Vec<Shift>]) -> String {
    let shift = |&Shift { is_row, slope, offset, forward, stride }: &Shift| {
        format!(":{}({slope}t{offset:+}){}{stride}", if is_row { 'r' } else { 'c' }, if forward { '+' } else { '-' })
    };
    let step = |shifts: &Vec<Shift>| format!(".{}", String::from_iter(shifts.iter().map(shift)));
    pattern.iter().map(step).collect::<Vec<_>>().join(",")
}

#[derive(Clone, Debug)]
pub struct Game {
    pub pattern: Vec<Vec<Shift>>,
    pub wait: bool,
    pub start: Square,
    pub exit: Square,
}

/// The fewest steps, if there is a way of at most `most`.
pub fn fewest_steps(text: &str, game: &Game, most: usize) -> Option<u64> {
    let mut rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    let (width, height) = (rows[0].len(), rows.len());
    let cycle = num_integer::lcm(game.pattern.len(), num_integer::lcm(width, height));
    let mut seen: HashMap<Vec<Vec<char>>, BTreeSet<Square>> = HashMap::new();
    let mut walkers = BTreeSet::from([game.start]);
    for step in 0..=most {
        if walkers.contains(&game.exit) {
            return Some(step as u64);
        }
        if step % cycle == 0 {
            let earlier = seen.entry(rows.clone()).or_default();
            walkers.retain(|&at| earlier.insert(at));
        }
        if walkers.is_empty() || step == most {
            break;
        }
        let across =
            |x: usize, y: usize| x + 1 < width && "═╔╚╠╦╩╬".contains(rows[y][x]) && "═╗╝╣╦╩╬".contains(rows[y][x + 1]);
        let down =
            |x: usize, y: usize| y + 1 < height && "║╔╗╠╣╦╬".contains(rows[y][x]) && "║╚╝╠╣╩╬".contains(rows[y + 1][x]);
        let moves = |&(x, y): &Square| {
            [
                across(x, y).then_some((x + 1, y)),
                down(x, y).then_some((x, y + 1)),
                (x > 0 && across(x - 1, y)).then(|| (x - 1, y)),
                (y > 0 && down(x, y - 1)).then(|| (x, y - 1)),
                game.wait.then_some((x, y)),
            ]
        };
        walkers = walkers.iter().flat_map(moves).flatten().collect();
        if !walkers.contains(&game.exit) {
            for shift in game.pattern[step % game.pattern.len()].iter() {
                (0..shift.stride).for_each(|_| shift.by_one(step, &mut rows, &mut walkers));
            }
        }
    }
    None
}
