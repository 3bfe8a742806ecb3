//! `golem explore`.

use clap::Args;
use num_bigint::BigUint;

use super::levels::{LAYOUT, Searcher};
use crate::batch::answers::{Answers, Solver, Verdict};
use crate::batch::chunk::Chunk;
use crate::batch::fields::Fields;
use crate::batch::layout::Layout;
use crate::batch::table::rounded;
use crate::golem::Level;
use crate::golem::engine::{Engine, Reach, Retrospect, Watch};
use crate::text::counted;
use crate::{Limit, Outcome};

/// The figures that take a search of their own.
#[derive(Args, Clone, Copy)]
pub(in crate::cli) struct Extras {
    /// Count the shortest solutions
    #[arg(long)]
    count_solutions: bool,
    /// Count the reachable positions that can no longer be won
    #[arg(long)]
    dead: bool,
    /// Find the placement of the pieces with the longest solution
    #[arg(long)]
    hardest: bool,
}

pub(super) struct Explorer {
    pub searcher: Searcher,
    pub extras: Extras,
}

struct Findings {
    reach: Reach,
    /// The moves of a shortest solution if there is one, and the number of such solutions.
    solutions: Option<(Option<usize>, BigUint)>,
    dead: Option<u64>,
    retrospect: Option<Retrospect>,
}

impl Solver for Explorer {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn columns(&self) -> Vec<&'static str> {
        let Extras { count_solutions, dead, hardest } = self.extras;
        let groups: [(bool, &[&str]); 5] = [
            (true, &["states", "depth", "layers"]),
            (count_solutions, &["shortest", "count"]),
            (dead, &["dead", "dead_share"]),
            (dead || hardest, &["placements", "winnable"]),
            (hardest, &["hardest", "hardest_moves"]),
        ];
        groups.into_iter().filter(|group| group.0).flat_map(|group| group.1).copied().collect()
    }

    fn measure(&self) -> Option<&'static str> {
        Some("depth")
    }

    fn solve(&self, chunk: &Chunk, answers: &mut Answers<'_>) {
        let search = |engine: &mut dyn Engine, watch: Watch<'_>| self.search(engine, watch);
        self.searcher.each_level(chunk, answers, search, |record, level, result, answers| {
            let status = Outcome::of(result.as_ref().map(|found| found.reach.has_win.then_some(())).map_err(|&l| l));
            let found = result.as_ref().ok();
            if status == Outcome::Unsolvable {
                self.searcher.explain_loss(record, answers);
            }
            let measure = found.filter(|found| found.reach.has_win).map(Findings::depth);
            let text = |out: &mut Vec<u8>| {
                out.extend(found.map_or("unknown".to_owned(), |found| found.text(level, self.extras)).bytes());
            };
            answers.answer(record, Verdict { status, size: level.size(), measure }, text, |fields| {
                found.into_iter().for_each(|found| found.write(level, self.extras, fields));
            });
        });
    }
}

impl Explorer {
    fn search(&self, engine: &mut dyn Engine, watch: Watch<'_>) -> Result<Findings, Limit> {
        let mut found = Findings { reach: engine.explore(watch)?, solutions: None, dead: None, retrospect: None };
        if self.extras.dead {
            let (retrospect, dead) = engine.retrospect_with_dead(watch)?;
            (found.retrospect, found.dead) = (Some(retrospect), Some(dead));
        } else if self.extras.hardest {
            found.retrospect = Some(engine.retrospect(watch)?);
        }
        if self.extras.count_solutions {
            let solutions = if found.reach.has_win { engine.count_solutions(watch)? } else { None };
            found.solutions = Some(solutions.map_or((None, BigUint::ZERO), |(moves, count)| (Some(moves), count)));
        }
        Ok(found)
    }
}

impl Findings {
    fn states(&self) -> u64 {
        self.reach.layers.iter().sum()
    }

    fn depth(&self) -> u64 {
        self.reach.layers.len() as u64 - 1
    }

    fn share(&self, states: u64) -> f64 {
        states as f64 / self.states() as f64
    }

    fn text(&self, level: &Level, extras: Extras) -> String {
        let verdict = if self.reach.has_win { "solvable" } else { "unsolvable" };
        let layers: Vec<String> = self.reach.layers.iter().map(u64::to_string).collect();
        let mut text = format!("{}, depth {}, {verdict}", counted(self.states(), "state"), self.depth());
        text += &format!("\n  by depth: {}", layers.join(" "));
        if let Some((moves, count)) = &self.solutions {
            let length = moves.map(|moves| format!(", of {}", counted(moves, "move"))).unwrap_or_default();
            text += &format!("\n  shortest solutions: {count}{length}");
        }
        if let Some(dead) = self.dead {
            text += &format!("\n  can no longer be won: {dead} ({:.1}%)", 100.0 * self.share(dead));
        }
        if let Some(Retrospect { winnable, hardest: (position, moves) }) = &self.retrospect {
            text += &format!("\n  placements that can be won: {winnable} of {}", level.placements());
            if extras.hardest {
                text += &format!("\n  hardest: {}, in {}", level.spots(position), counted(*moves, "move"));
            }
        }
        text
    }

    fn write(&self, level: &Level, extras: Extras, fields: &mut Fields<'_>) {
        fields.number("states", self.states());
        fields.number("depth", self.depth());
        fields.value("layers", &self.reach.layers);
        if let Some((moves, count)) = &self.solutions {
            fields.optional("shortest", moves.map(|moves| moves as u64));
            fields.word("count", count.to_string().as_bytes());
        }
        if let Some(dead) = self.dead {
            fields.number("dead", dead);
            fields.value("dead_share", &rounded(self.share(dead), 4));
        }
        if let Some(Retrospect { winnable, hardest: (position, moves) }) = &self.retrospect {
            fields.value("placements", &level.placements());
            fields.number("winnable", *winnable);
            if extras.hardest {
                fields.text("hardest", &level.spots(position));
                fields.number("hardest_moves", *moves as u64);
            }
        }
    }
}
