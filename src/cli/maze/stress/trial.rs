//! Runs every pattern on a chunk of mazes. The figures add up in any order, so each pattern has one set of them,
//! which all threads share: memory does not grow with the chunks that are in flight.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;

use super::findings::Figures;
use crate::batch::Format;
use crate::batch::fields::Fields;
use crate::batch::part::Part;
use crate::cli::console::lock;
use crate::cli::maze::solver::push_steps;
use crate::maze::engine::Search;
use crate::maze::grid::Grid;
use crate::maze::{Maze, Pattern, Rules};
use crate::{Limit, Limits, Outcome};

/// The columns of `--per-maze`, after `index`.
const COLUMNS: &[&str] = &["status", "pattern", "static", "shifting", "reason", "error"];

pub(super) struct Trial {
    /// All but the pattern.
    pub rules: Rules,
    limits: Limits,
    entrants: Vec<Entrant>,
    /// The format of `--per-maze`.
    rows: Option<Format>,
    keeps_hardest: bool,
}

struct Entrant {
    name: String,
    rules: Rules,
    /// With the hardest maze, if it is kept.
    figures: Mutex<(Figures, Option<Arc<Maze>>)>,
}

impl Trial {
    pub fn new(
        patterns: Vec<Pattern>,
        rules: Rules,
        limits: Limits,
        rows: Option<Format>,
        keeps_hardest: bool,
    ) -> Self {
        let entrant = |pattern: Pattern| Entrant {
            name: pattern.to_string(),
            figures: Mutex::new((Figures { pattern: pattern.to_string(), ..Figures::default() }, None)),
            rules: rules.clone().with_pattern(pattern),
        };
        Self { entrants: patterns.into_iter().map(entrant).collect(), rules, limits, rows, keeps_hardest }
    }

    /// What comes before the rows of `--per-maze`.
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
        let search = Search::new(&self.rules, &self.limits);
        let fixed = search.fixed(grids);
        let no_first_move = grids.iter().filter(|&&grid| search.has_no_first_move(grid)).count() as u64;
        let copies: Vec<OnceLock<Arc<Maze>>> = grids.iter().map(|_| OnceLock::new()).collect();
        let try_pattern = |entrant: &Entrant| {
            let shifting = Search { rules: &entrant.rules, ..search }.shifting_beside(grids, &fixed);
            let (figures, kept) = &mut *lock(&entrant.figures);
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
        let (limits, shifting): (Vec<_>, Vec<_>) = self.entrants.par_iter().map(try_pattern).unzip();
        limits.into_iter().flatten().for_each(|limit| part.limit_reached(limit));
        let Some(format) = self.rows else { return };
        let mut n = 0;
        for (index, error) in &entries {
            for (entrant, shifting) in self.entrants.iter().zip(&shifting) {
                let result = error.as_deref().map_or_else(|| Ok([&fixed[n], &shifting[n]]), Err);
                write_row(&mut part.bytes, format, *index, &entrant.name, result);
            }
            n += usize::from(error.is_none());
        }
    }

    /// The figures of each pattern, and the mazes that were kept, by index.
    pub fn finish(self) -> (Vec<Figures>, BTreeMap<u64, Arc<Maze>>) {
        let mut hardest = BTreeMap::new();
        let take = |entrant: &Entrant| {
            let (figures, kept) = std::mem::take(&mut *lock(&entrant.figures));
            hardest.extend(figures.hardest.map(|hardest| hardest.index).zip(kept));
            figures
        };
        (self.entrants.iter().map(take).collect(), hardest)
    }
}

fn write_row(out: &mut Vec<u8>, format: Format, index: u64, pattern: &str, result: Result<[&Outcome<u64>; 2], &str>) {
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
                fields.text("reason", limit.reason());
            }
        }
    }
    fields.finish();
}
