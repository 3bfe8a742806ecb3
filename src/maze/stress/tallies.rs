//! Runs every pattern on a chunk of mazes. The figures add up in any order, so each pattern has one set of them,
//! which all threads share: memory does not grow with the chunks that are in flight.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;

use super::report::Figures;
use crate::batch::fields::Fields;
use crate::batch::part::Part;
use crate::batch::runner::lock;
use crate::batch::{Format, Runner};
use crate::maze::engine::Search;
use crate::maze::grid::Grid;
use crate::maze::solver::push_steps;
use crate::maze::{Maze, Pattern, Rules};
use crate::{Limit, Outcome};

/// The columns of the rows for each maze, after `index`.
const COLUMNS: &[&str] = &["status", "pattern", "static", "shifting", "reason", "error"];

pub(super) struct Tallies {
    /// All but the pattern.
    pub rules: Rules,
    runner: Runner,
    patterns: Vec<PatternTally>,
    /// The format of the rows for each maze.
    rows: Option<Format>,
    keeps_hardest: bool,
}

struct PatternTally {
    name: String,
    rules: Rules,
    /// With the hardest maze, if it is kept.
    figures: Mutex<(Figures, Option<Arc<Maze>>)>,
}

impl Tallies {
    pub fn new(
        patterns: Vec<Pattern>,
        rules: Rules,
        runner: Runner,
        rows: Option<Format>,
        keeps_hardest: bool,
    ) -> Self {
        let tally = |pattern: Pattern| PatternTally {
            name: pattern.to_string(),
            figures: Mutex::new((Figures { pattern: pattern.to_string(), ..Figures::default() }, None)),
            rules: rules.clone().with_pattern(pattern),
        };
        Self { patterns: patterns.into_iter().map(tally).collect(), rules, runner, rows, keeps_hardest }
    }

    /// What comes before the rows of the rows for each maze.
    pub fn header(&self) -> String {
        match self.rows {
            Some(Format::Csv) => format!("index,{}\n", COLUMNS.join(",")),
            Some(Format::Text) => "index\tpattern\tstatic\tshifting\n".to_owned(),
            Some(Format::Jsonl) | None => String::new(),
        }
    }

    /// `entries` has each record's index, and its error if it is not among `grids`.
    pub fn run(&self, grids: &[Grid<'_>], entries: impl Iterator<Item = (u64, Option<String>)>, part: &mut Part<()>) {
        let entries: Vec<_> = entries.collect();
        let indices: Vec<u64> = entries.iter().filter(|(_, error)| error.is_none()).map(|&(index, _)| index).collect();
        let search = Search::new(&self.rules, self.runner.limits());
        let fixed = search.fixed(grids);
        let no_first_move = grids.iter().filter(|&&grid| search.has_no_first_move(grid)).count() as u64;
        let copies: Vec<OnceLock<Arc<Maze>>> = grids.iter().map(|_| OnceLock::new()).collect();
        let try_pattern = |tally: &PatternTally| {
            let shifting = Search { rules: &tally.rules, ..search }.shifting_beside(grids, &fixed);
            let (figures, kept) = &mut *lock(&tally.figures);
            figures.no_first_move += no_first_move;
            figures.invalid += (entries.len() - grids.len()) as u64;
            let mut limits: Vec<Limit> = Vec::new();
            for (n, outcome) in shifting.iter().enumerate() {
                if figures.add(indices[n], &fixed[n], outcome) && self.keeps_hardest {
                    *kept = Some(copies[n].get_or_init(|| Arc::new(grids[n].to_maze())).clone());
                }
                match outcome {
                    Outcome::Unknown(limit) if !limits.contains(limit) => limits.push(*limit),
                    _ => {}
                }
            }
            (limits, if self.rows.is_some() { shifting } else { Vec::new() })
        };
        let (limits, shifting): (Vec<_>, Vec<_>) = self.patterns.par_iter().map(try_pattern).unzip();
        limits.into_iter().flatten().for_each(|limit| part.notes.limit_reached(limit));
        let Some(format) = self.rows else { return };
        let mut n = 0;
        for (index, error) in &entries {
            for (tally, shifting) in self.patterns.iter().zip(&shifting) {
                let result = error.as_deref().map_or_else(|| Ok([&fixed[n], &shifting[n]]), Err);
                write_row(&self.runner, &mut part.bytes, format, *index, &tally.name, result);
            }
            n += usize::from(error.is_none());
        }
    }

    /// The figures of each pattern, and the mazes that were kept, by index.
    pub fn finish(self) -> (Vec<Figures>, BTreeMap<u64, Arc<Maze>>) {
        let mut hardest = BTreeMap::new();
        let take = |tally: &PatternTally| {
            let (figures, kept) = std::mem::take(&mut *lock(&tally.figures));
            hardest.extend(figures.hardest.map(|hardest| hardest.index).zip(kept));
            figures
        };
        (self.patterns.iter().map(take).collect(), hardest)
    }
}

fn write_row(
    runner: &Runner,
    out: &mut Vec<u8>,
    format: Format,
    index: u64,
    pattern: &str,
    result: Result<[&Outcome<u64>; 2], &str>,
) {
    if format == Format::Text {
        out.extend_from_slice(format!("{index}\t{pattern}").as_bytes());
        for column in 0..2 {
            out.push(b'\t');
            match result {
                Ok(steps) => push_steps(out, steps[column]),
                Err(_) => out.extend_from_slice(b"invalid"),
            }
        }
        return out.push(b'\n');
    }
    let mut fields = Fields::start(out, (format == Format::Csv).then_some(COLUMNS), index);
    fields.word("status", result.map_or("invalid", |[_, shifting]| shifting.word()).as_bytes());
    fields.text("pattern", pattern);
    match result {
        Err(error) => fields.text("error", error),
        Ok([fixed, shifting]) => {
            fields.optional("static", fixed.clone().solved());
            fields.optional("shifting", shifting.clone().solved());
            if let Outcome::Unknown(limit) = shifting {
                fields.text("reason", &runner.worded(limit));
            }
        }
    }
    fields.finish();
}
