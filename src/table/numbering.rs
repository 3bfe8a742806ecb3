//! Tells whether the first column of a table without a header counts its rows.

use super::{List, fields};
use crate::error::{Error, Result, bail};

/// The chance below which rows that count up are not taken for an accident of a random corpus.
const LEAST_CHANCE: f64 = 1e-6;
const ADVICE: &str = "give ‹columns› 2- to leave it out, or ‹columns› 1- to read it as values";

/// Looks at the first `rows` of a file for as long as they count up. It fails once that cannot be chance, and gives a
/// warning if they all do.
pub(crate) fn numbering(list: &List, rows: impl Iterator<Item = String>) -> Result<Option<Error>> {
    let (mut first, mut count, mut chance, mut is_foreign) = (None, 0, 1.0, false);
    for row in rows {
        let mut cells = row.split(crate::text::is_filler).filter(|cell| !cell.is_empty());
        let cell = cells.next().unwrap_or_default();
        let (width, is_constant) = cells.fold((1, true), |(width, same), other| (width + 1, same && other == cell));
        let number = cell.parse::<usize>().ok().filter(|_| width > 2);
        let Some(number) = number.filter(|&number| number == *first.get_or_insert(number.min(1)) + count) else {
            return Ok(None);
        };
        // A random list draws its values from 1 to half its length, and is written with spaces or commas.
        count += 1;
        if count > 2 && (number > width / 2 || row.contains(['\t', ';'])) {
            chance = 0.0;
        } else if !is_constant {
            // A row of one value is no evidence, since a list of the constant clocks counts up in every column.
            chance *= 2.0 / width as f64;
        }
        is_foreign |= !(list.is_value)(cell) || fields(&row).any(|field| field.is_err());
        if count > 1 && (is_foreign || chance < LEAST_CHANCE) {
            bail!("the first column counts the rows: {ADVICE}");
        }
    }
    Ok((count > 1)
        .then(|| Error::new(format!("the first column may count the rows, but it is read as values: {ADVICE}"))))
}
