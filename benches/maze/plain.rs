//! The baseline: a byte for each tile and a flag for each square, swept one tile at a time under the default pattern.

const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const UP: u8 = 4;
const DOWN: u8 = 8;

#[derive(Clone)]
pub struct Maze {
    tiles: Vec<u8>,
    width: usize,
}

pub fn parse(text: &str) -> Maze {
    let openings = |tile| match tile {
        '═' => LEFT | RIGHT,
        '║' => UP | DOWN,
        '╔' => RIGHT | DOWN,
        '╗' => LEFT | DOWN,
        '╚' => RIGHT | UP,
        '╝' => LEFT | UP,
        '╠' => RIGHT | UP | DOWN,
        '╣' => LEFT | UP | DOWN,
        '╦' => LEFT | RIGHT | DOWN,
        '╩' => LEFT | RIGHT | UP,
        _ => LEFT | RIGHT | UP | DOWN,
    };
    let tiles: Vec<u8> = text.lines().flat_map(str::chars).map(openings).collect();
    Maze { width: tiles.len() / text.lines().count(), tiles }
}

impl Maze {
    /// The fewest steps, if there is a way of at most `most`.
    pub fn fewest_steps(mut self, shifts: bool, most: u64) -> Option<u64> {
        let (width, exit) = (self.width, self.tiles.len() - 1);
        let (mut now, mut next) = (vec![false; exit + 1], vec![false; exit + 1]);
        now[0] = true;
        for step in 0..most as usize {
            // Without shifts the reached squares are kept, so that the search ends when they stop growing.
            if shifts {
                next.fill(false)
            } else {
                next.copy_from_slice(&now)
            }
            self.spread(&now, &mut next);
            if shifts && !next[exit] {
                shift(&mut self.tiles, width, step);
                shift(&mut next, width, step);
            }
            if next[exit] {
                return Some(step as u64 + 1);
            } else if if shifts { !next.contains(&true) } else { next == now } {
                break;
            }
            std::mem::swap(&mut now, &mut next);
        }
        None
    }

    fn spread(&self, now: &[bool], next: &mut [bool]) {
        let (tiles, width) = (&self.tiles, self.width);
        for (y, row) in now.chunks(width).enumerate() {
            for x in (0..width).filter(|&x| row[x]) {
                let at = y * width + x;
                let mut visit = |to: usize, out, back| next[to] |= (tiles[at] & out != 0) & (tiles[to] & back != 0);
                (x > 0).then(|| visit(at - 1, LEFT, RIGHT));
                (x + 1 < width).then(|| visit(at + 1, RIGHT, LEFT));
                (y > 0).then(|| visit(at - width, UP, DOWN));
                (at + width < tiles.len()).then(|| visit(at + width, DOWN, UP));
            }
        }
    }
}

fn shift<T>(squares: &mut [T], width: usize, step: usize) {
    let height = squares.len() / width;
    if step.is_multiple_of(2) {
        squares[step % height * width..][..width].rotate_right(1);
    } else {
        (1..height).rev().map(|y| y * width + step % width).for_each(|at| squares.swap(at, at - width));
    }
}
