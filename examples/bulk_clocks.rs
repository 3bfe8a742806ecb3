//! Counts the solvable clocks of a file, on all cores: `cargo run --release --example bulk_clocks FILE`.

use puzzlemill::batch::{Input, Runner, Source};
use puzzlemill::{Error, clock};

fn main() -> Result<(), String> {
    let file = std::env::args_os().nth(1).ok_or("usage: bulk_clocks FILE")?;
    count(file.as_ref()).map_err(|error| error.to_string())
}

fn count(file: &std::path::Path) -> Result<(), Error> {
    let clocks = Input::sources([Source::file(file)?]);
    let counts = Runner::new().summarise(&clock::Solver::default(), clocks)?.overall();
    println!("{} of {} clocks are solvable; {} lines are no clock", counts.solved, counts.total(), counts.invalid);
    Ok(())
}
