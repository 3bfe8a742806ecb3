//! Draws a level and its solution: labelled boards for the terminal, or a picture.

mod panel;
mod svg;

pub(crate) use self::svg::picture;
use super::model::{Level, Move, Position};
use super::parse::notation::{column_name, spoken};
use crate::error::ensure;
use crate::picture::{Ink, Pen};
use crate::text::counted;
use crate::{Error, Outcome};

const MAX_DRAWN_SIDE: usize = 64;

/// Refuses a level that no screen would hold.
pub(crate) fn check_size(level: &Level) -> Result<(), Error> {
    ensure!(
        level.width().max(level.height()) <= MAX_DRAWN_SIDE,
        "a board of over {MAX_DRAWN_SIDE} squares a side is too large to draw"
    );
    Ok(())
}

/// The board with its pieces at `position`, under column letters and beside row numbers.
fn board(level: &Level, position: &Position, pen: Pen) -> String {
    let (cell_width, margin) = (column_name(level.width() - 1).len() + 1, level.height().to_string().len());
    let letters: String = (0..level.width()).map(|column| format!("{:>cell_width$}", column_name(column))).collect();
    let mut text = format!("{:margin$}{}", "", pen.paint(Ink::Faint, letters));
    for row in 0..level.height() {
        text += &format!("\n{}", pen.paint(Ink::Faint, format_args!("{:margin$}", row + 1)));
        for cell in row * level.width()..(row + 1) * level.width() {
            let mark = level.mark(position, cell);
            let ink = match mark {
                '.' => Ink::Plain,
                '#' => Ink::Faint,
                'P' | 'p' => Ink::Start,
                'S' | 'O' | 'C' | 'A' => Ink::Path,
                _ => Ink::Goal,
            };
            text += &pen.paint(ink, format_args!("{mark:>cell_width$}"));
        }
    }
    text
}

/// The board at the start and after each move.
pub(crate) fn frames(level: &Level, moves: &[Move], pen: Pen) -> String {
    let frame = |(played, position)| format!("{}\n{}", caption(moves, played), board(level, position, pen));
    positions(level, moves).iter().enumerate().map(frame).collect::<Vec<_>>().join("\n\n")
}

/// The board, or with `steps` every frame, and then the solution.
pub(crate) fn terminal(level: &Level, outcome: &Outcome<Vec<Move>>, steps: bool, pen: Pen) -> String {
    let Outcome::Solved(moves) = outcome else {
        return format!("{}\n\n{}", board(level, &level.start, pen), pen.paint(Ink::Alert, verdict(outcome)));
    };
    let boards = if steps { frames(level, moves, pen) } else { board(level, &level.start, pen) };
    format!("{boards}\n\n{}: {}", verdict(outcome), pen.paint(Ink::Path, spoken(moves)))
}

/// The start, and the position after each of `moves`, which are allowed.
pub(crate) fn positions(level: &Level, moves: &[Move]) -> Vec<Position> {
    let mut positions = vec![level.start.clone()];
    level.replay(moves, |position| positions.push(position.clone())).expect("a solution follows the rules");
    positions
}

/// `3. up`, or `start`.
fn caption(moves: &[Move], played: usize) -> String {
    played.checked_sub(1).map_or("start".to_owned(), |last| format!("{played}. {}", moves[last]))
}

fn verdict(outcome: &Outcome<Vec<Move>>) -> String {
    match outcome {
        Outcome::Solved(moves) => format!("solved in {}", counted(moves.len(), "move")),
        other => other.word().to_owned(),
    }
}
