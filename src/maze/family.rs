//! Families of patterns to try: listed in a file, drawn at random, or all up to a length.

use super::Pattern;
use super::pattern::Term;
use crate::random::Rng;
use crate::{Error, text};

/// The most patterns in one run.
pub const MAX_PATTERNS: usize = 100_000;

fn too_many() -> Error {
    Error::new(format!("that is more than the limit of {MAX_PATTERNS} patterns"))
}

/// Reads one pattern a line; `#` starts a comment.
pub fn listed(list: &str) -> Result<Vec<Pattern>, Error> {
    let mut patterns = Vec::new();
    for (number, line) in (1..).zip(list.lines()) {
        let line = line.split('#').next().unwrap_or(line).trim_end_matches(text::is_filler);
        if patterns.len() == MAX_PATTERNS && !line.is_empty() {
            return Err(too_many().at_line(number as usize));
        } else if !line.is_empty() {
            // A spreadsheet quotes a cell that has commas. Spaces in place of quotes keep the columns right.
            patterns.push(line.replace(text::is_quote, " ").parse().map_err(|e: Error| e.in_text_from(number))?);
        }
    }
    if patterns.is_empty() { Err(Error::new("there is no pattern here")) } else { Ok(patterns) }
}

fn distinct(shifts: &Pattern) -> Vec<Term> {
    let mut terms = Vec::new();
    for term in &shifts.0 {
        if !terms.contains(term) {
            terms.push(term.clone());
        }
    }
    terms
}

/// Every pattern of up to `longest` of `shifts`, shortest first, except those that repeat a shorter one.
pub fn every(shifts: &Pattern, longest: usize) -> Result<Vec<Pattern>, Error> {
    let terms = distinct(shifts);
    let (mut patterns, mut words) = (Vec::new(), vec![Vec::new()]);
    for length in 1..=longest {
        if words.len().saturating_mul(terms.len()) > 2 * MAX_PATTERNS {
            return Err(too_many());
        }
        words = words
            .iter()
            .flat_map(|word| terms.iter().map(move |term| [&word[..], std::slice::from_ref(term)].concat()))
            .collect();
        let repeats = |word: &[Term]| (1..length).any(|n| length % n == 0 && word[n..] == word[..length - n]);
        patterns.extend(words.iter().filter(|word| !repeats(word)).cloned().map(Pattern));
    }
    if patterns.len() > MAX_PATTERNS { Err(too_many()) } else { Ok(patterns) }
}

/// Pattern `index` of a seeded draw: `length` of `shifts`, each as likely as any other.
pub fn drawn(shifts: &Pattern, length: usize, seed: u64, index: u64) -> Pattern {
    // Mazes take their streams from index 0 up, so patterns take theirs from the top down.
    let mut rng = Rng::new(seed, !index);
    Pattern((0..length).map(|_| shifts.0[rng.below(shifts.0.len())].clone()).collect())
}
