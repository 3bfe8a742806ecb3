//! What the command does alike for every puzzle.

#[path = "../common/mod.rs"]
mod common;

mod census;
mod everyday_files;
mod mutations;
mod output;
mod records;
mod shards;
mod stored;
#[cfg(unix)]
mod streams;
