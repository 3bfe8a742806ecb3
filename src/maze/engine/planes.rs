//! Searches one shifting maze of any size. A shift changes one line, so the connections between tiles are kept
//! from step to step and mended along that line; a move then reads two planes, not four. With bit 0 on the right:
//!
//! ```text
//! row, as it is drawn   ══╗║
//! links to the right    0011      opens right & opens left >> 1
//! frontier              0010
//! after a move          0101      (frontier & links) << 1 | frontier >> 1 & links
//! ```

use std::ops::Range;

use super::frontier::Frontier;
use super::shape::Shape;
use super::{STEP_LIMIT, Search};
use crate::Limit;
use crate::limit::Budget;
use crate::maze::model::{Axis, Grid, Point, Rules, Shift, Way};
use crate::simd::Simd;

/// A maze at some step. Shifts can be undone, so it can be taken to any other.
pub(super) struct Board<'a> {
    pub shape: Shape,
    pub step: u64,
    rules: &'a Rules,
    simd: Simd,
    /// The tiles that open each way.
    openings: [Vec<u64>; 4],
    /// The squares that connect to the one on their right, and to the one below.
    links: [Vec<u64>; 2],
    spare: Frontier,
    /// Room for a copy of one strip.
    column: Vec<u64>,
    /// The steps after which the pattern repeats, and the period once a search has lasted that long.
    cycle: u64,
    period: Option<u64>,
}

impl<'a> Board<'a> {
    /// The planes that it holds.
    pub const PLANES: u64 = 7;

    pub fn new(grid: Grid<'_>, Search { rules, simd, .. }: Search<'a>) -> Self {
        let shape = Shape::of(grid.size);
        let openings = Way::ALL.map(|way| {
            let mut plane = shape.plane();
            for (strip, rows) in grid.words.chunks_exact(grid.size.height).enumerate() {
                plane[shape.word(strip, 0)..].iter_mut().zip(rows).for_each(|(word, row)| *word = row[way as usize]);
            }
            plane
        });
        let (links, spare) = ([shape.plane(), shape.plane()], Frontier::at(rules.start, shape));
        let (column, cycle) = (vec![0; grid.size.height], rules.pattern.cycle(grid.size));
        let mut board = Self { shape, step: 0, rules, simd, openings, links, spare, column, cycle, period: None };
        board.link(0..shape.strips, 0..grid.size.height);
        board
    }

    #[inline(always)]
    fn link(&mut self, strips: Range<usize>, rows: Range<usize>) {
        let ([left, right, up, down], [rightward, downward]) = (&self.openings, &mut self.links);
        for strip in strips {
            let (at, count) = (self.shape.word(strip, rows.start), rows.len());
            let (left, next_left) = (&left[at..][..count], &left[at + self.shape.stride..][..count]);
            let (right, down, next_up) = (&right[at..][..count], &down[at..][..count], &up[at + 1..][..count]);
            let (rightward, downward) = (&mut rightward[at..][..count], &mut downward[at..][..count]);
            for y in 0..count {
                rightward[y] = right[y] & (left[y] >> 1 | next_left[y] << 63);
                downward[y] = down[y] & next_up[y];
            }
        }
    }

    #[inline(always)]
    fn shift(&mut self, shift: Shift) {
        for plane in &mut self.openings {
            self.shape.shift(plane, shift, &mut self.column);
        }
        let (before, line) = (shift.line.saturating_sub(1), shift.line);
        match shift.axis {
            Axis::Row => self.link(0..self.shape.strips, before..line + 1),
            Axis::Column => self.link(before / 64..line / 64 + 1, 0..self.shape.size.height),
        }
    }

    /// Takes one step with `frontier`, and tells whether a walker reached the exit. Such a walker leaves it.
    #[inline(never)]
    pub fn advance(&mut self, frontier: &mut Frontier) -> bool {
        let (shape, rules) = (self.shape, self.rules);
        self.simd.run(
            #[inline(always)]
            || {
                self.spare.spread_from(frontier, [&self.links[0], &self.links[1]], rules.wait, shape);
                std::mem::swap(frontier, &mut self.spare);
                let walked_out = frontier.take(rules.exit(shape.size), shape);
                for shift in rules.pattern.shifts(self.step, shape.size) {
                    self.shift(shift);
                    frontier.shift(shift, shape, &mut self.column);
                }
                self.step += 1;
                walked_out | frontier.take(rules.exit(shape.size), shape)
            },
        )
    }

    /// Undoes one step. `goals` becomes the squares from which that step can lead to one of them or to the exit.
    #[inline(never)]
    fn retreat(&mut self, goals: &mut Frontier) {
        let (shape, rules) = (self.shape, self.rules);
        self.simd.run(
            #[inline(always)]
            || {
                self.step -= 1;
                goals.add(rules.exit(shape.size), shape);
                for shift in rules.pattern.shifts(self.step, shape.size).rev() {
                    self.shift(shift.reversed());
                    goals.shift(shift.reversed(), shape, &mut self.column);
                }
                goals.add(rules.exit(shape.size), shape);
                self.spare.spread_from(goals, [&self.links[0], &self.links[1]], rules.wait, shape);
                std::mem::swap(goals, &mut self.spare);
            },
        )
    }

    /// Takes `squares` from step `from` to step `to`, by advancing or by retreating.
    pub fn carried(&mut self, mut squares: Frontier, from: u64, to: u64, budget: &Budget) -> Result<Frontier, Limit> {
        self.seek(from, budget)?;
        while self.step != to {
            if from < to {
                self.advance(&mut squares);
            } else {
                self.retreat(&mut squares);
            }
            if self.step.is_multiple_of(64) {
                budget.check_time()?;
            }
        }
        Ok(squares)
    }

    /// Whether `steps` are a whole number of periods. A search asks this at each step, and many end within the first
    /// cycle of the pattern, before the period has to be worked out.
    #[inline]
    pub fn has_come_round(&mut self, steps: u64, budget: &Budget) -> Result<bool, Limit> {
        if steps == self.cycle {
            self.period = self.rules.periods.get(&self.rules.pattern, self.shape.size, budget)?;
        }
        Ok(steps > 0 && self.period.is_some_and(|period| steps.is_multiple_of(period)))
    }

    /// The fewest further steps from any square of `frontier` to the exit.
    pub fn search(&mut self, mut frontier: Frontier, budget: &Budget) -> Result<Option<u64>, Limit> {
        let (mut seen, mut steps) = (frontier.plane.clone(), 0);
        loop {
            if self.has_come_round(steps, budget)? {
                frontier.prune(&mut seen, self.shape);
            }
            if frontier.is_empty() {
                return Ok(None);
            } else if steps == self.rules.max_steps {
                return Err(STEP_LIMIT);
            }
            steps += 1;
            if self.advance(&mut frontier) {
                return Ok(Some(steps));
            } else if steps.is_multiple_of(64) {
                budget.check_time()?;
            }
        }
    }

    /// A square of `frontier` whose tile now connects to none.
    pub fn dead_end(&self, frontier: &Frontier) -> Option<Point> {
        let ([right, down], stride) = (&self.links, self.shape.stride);
        let linked = |at: usize| right[at] | right[at] << 1 | right[at - stride] >> 63 | down[at] | down[at - 1];
        frontier.first_outside(linked, self.shape)
    }

    /// Shifts the tiles, forward or back, to where they lie when `step` begins.
    pub fn seek(&mut self, step: u64, budget: &Budget) -> Result<(), Limit> {
        self.simd.run(
            #[inline(always)]
            || {
                while self.step != step {
                    let back = self.step > step;
                    let mut shifts = self.rules.pattern.shifts(self.step - u64::from(back), self.shape.size);
                    while let Some(shift) = if back { shifts.next_back().map(Shift::reversed) } else { shifts.next() } {
                        self.shift(shift);
                    }
                    self.step = if back { self.step - 1 } else { self.step + 1 };
                    if self.step.is_multiple_of(64) {
                        budget.check_time()?;
                    }
                }
                Ok(())
            },
        )
    }

    /// The square beside `at`, if the two tiles connect now.
    pub fn through(&self, at: Point, way: Way) -> Option<Point> {
        let opens = |at, way: Way| self.shape.has(&self.openings[way as usize], at);
        way.beside(at, self.shape.size).filter(|&next| opens(at, way) && opens(next, way.back()))
    }
}

impl Search<'_> {
    /// The squares on which the walker could stand, at the start and after each of `steps`.
    pub fn frontier_sizes(self, grid: Grid<'_>, steps: u64) -> Result<Vec<u32>, Limit> {
        let (mut board, budget) = (Board::new(grid, self), self.limits.start());
        let (mut frontier, mut sizes) = (Frontier::at(self.rules.start, board.shape), vec![1]);
        while board.step < steps {
            budget.check_time()?;
            board.advance(&mut frontier);
            sizes.push(frontier.plane.iter().map(|word| word.count_ones()).sum());
        }
        Ok(sizes)
    }
}

pub(super) fn fewest_steps(grid: Grid<'_>, search: Search<'_>) -> Result<Option<u64>, Limit> {
    let (rules, budget, shape) = (search.rules, search.limits.start(), Shape::of(grid.size));
    budget.check_memory((Board::PLANES + 2) * shape.plane_bytes())?;
    Board::new(grid, search).search(Frontier::at(rules.start, shape), &budget)
}
