//! Counts the solvable clocks of an even size by a second method, which shares no code with `clock census`:
//!
//! ```text
//! cargo run --release --example census_check 14
//! ```
//!
//! It fixes the values of the even positions, lists every order of visiting that those allow, and marks the values
//! that each order needs at the odd positions. An order is listed as two halves that meet at one position.

use std::process::ExitCode;

use rayon::prelude::*;

/// Marks a position that may hold any value: the path's last.
const ANY: u32 = 7;

fn main() -> ExitCode {
    let size = std::env::args().nth(1).and_then(|word| word.parse().ok());
    let Some(size @ (4 | 6 | 8 | 10 | 12 | 14)) = size else {
        eprintln!("usage: census_check SIZE, an even size from 4 to 14");
        return ExitCode::from(2);
    };
    println!("{}", solvable_clocks(size));
    ExitCode::SUCCESS
}

fn solvable_clocks(size: usize) -> u64 {
    let half = size / 2;
    let count = |marker: &mut Marker, number: usize| {
        let evens: Vec<usize> = (0..half as u32).map(|place| 1 + number / half.pow(place) % half).collect();
        orbit_if_least(&evens).map_or(0, |orbit| orbit * marker.solvable_with(&evens))
    };
    (0..half.pow(half as u32)).into_par_iter().map_init(Marker::default, count).sum()
}

fn distance(from: usize, to: usize, size: usize) -> usize {
    ((from + size - to) % size).min((to + size - from) % size)
}

/// The number of images under the symmetries that keep even positions even, if none of them is less.
fn orbit_if_least(evens: &[usize]) -> Option<u64> {
    let (half, size) = (evens.len(), 2 * evens.len());
    let mut images = Vec::new();
    for factor in (1..size).filter(|factor| (1..size).any(|inverse| factor * inverse % size == 1)) {
        for turn in 0..half {
            let mut image = vec![0; half];
            for (place, value) in evens.iter().enumerate() {
                image[(factor * place + turn) % half] = distance(factor * value % size, 0, size);
            }
            if image[..] < *evens {
                return None;
            }
            images.push(image);
        }
    }
    images.sort();
    images.dedup();
    Some(images.len() as u64)
}

/// A code holds the odd positions' values less one, three bits each.
#[derive(Default)]
struct Marker {
    size: usize,
    /// For each position: those it may lead to, and what each such move adds to a code.
    targets: [u32; 16],
    codes: [[u32; 16]; 16],
    /// The codes of the second halves, by their first position and the set that they visit.
    second_halves: Vec<Vec<u32>>,
    marked: Vec<bool>,
}

impl Marker {
    fn solvable_with(&mut self, evens: &[usize]) -> u64 {
        let (half, size) = (evens.len(), 2 * evens.len());
        self.size = size;
        self.targets = [0; 16];
        for (from, to) in (0..size).flat_map(|from| (0..size).map(move |to| (from, to))).filter(|(a, b)| a != b) {
            let value = distance(from, to, size);
            self.targets[from] |= u32::from(from % 2 == 1 || value == evens[from / 2]) << to;
            self.codes[from][to] = digit(from, value as u32 - 1);
        }
        self.second_halves.resize_with(16 << size, Vec::new);
        self.second_halves.iter_mut().for_each(Vec::clear);
        self.marked.clear();
        self.marked.resize(1 << (3 * half), false);
        (0..size).for_each(|start| self.list_second_halves(start, start, 1 << start, 0));
        (0..size).for_each(|start| self.mark_from_first_halves(start, 1 << start, 0));
        count_marked(&mut self.marked, half)
    }

    fn list_second_halves(&mut self, start: usize, at: usize, seen: u32, code: u32) {
        if seen.count_ones() as usize == self.size / 2 + 1 {
            return self.second_halves[(seen as usize) << 4 | start].push(code + digit(at, ANY));
        }
        for to in members(self.targets[at] & !seen) {
            self.list_second_halves(start, to, seen | 1 << to, code + self.codes[at][to]);
        }
    }

    fn mark_from_first_halves(&mut self, at: usize, seen: u32, code: u32) {
        if seen.count_ones() as usize == self.size / 2 {
            let rest = ((1 << self.size) - 1) ^ seen as usize | 1 << at;
            return self.second_halves[rest << 4 | at].iter().for_each(|end| self.marked[(code + end) as usize] = true);
        }
        for to in members(self.targets[at] & !seen) {
            self.mark_from_first_halves(to, seen | 1 << to, code + self.codes[at][to]);
        }
    }
}

fn digit(position: usize, value: u32) -> u32 {
    if position % 2 == 1 { value << (3 * (position / 2)) } else { 0 }
}

fn members(set: u32) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)))
        .take_while(|&set| set != 0)
        .map(|set| set.trailing_zeros() as usize)
}

/// Counts the marked codes whose digits are all real values, spreading the marks of [`ANY`] over those.
fn count_marked(marked: &mut [bool], values: usize) -> u64 {
    let length = marked.len() / 8;
    let (real, any) = marked.split_at_mut(ANY as usize * length);
    let count = |part: &mut [bool]| {
        part.iter_mut().zip(&*any).for_each(|(mark, any)| *mark |= any);
        if length == 1 { u64::from(part[0]) } else { count_marked(part, values) }
    };
    real.chunks_mut(length).take(values).map(count).sum()
}

#[test]
fn it_matches_oeis_a206345() {
    assert_eq!([4, 6, 8, 10].map(solvable_clocks), [13, 507, 33_136, 3_426_518]);
}
