//! Joins the shards of `generate`. They hold puzzles only, so their lengths are all that can be checked.

use std::path::Path;

use crate::error::{Result, ensure};

use super::records::WRITE_BYTES;
use super::shard_file::Lines;
use crate::batch::layout::Shape;
use crate::batch::runner::{Output, Runner};

/// Shard K of N holds puzzles K, K + N and so on, so one is taken from each in turn.
pub(super) fn interleave(runner: &Runner, files: &[&Path], shape: Shape, out: &mut Output<'_>) -> Result<()> {
    let (mut counts, mut bytes) = (Vec::new(), Vec::new());
    for file in files {
        let (mut lines, mut count) = (Lines::open(runner, file)?, 0u64);
        while copy_puzzle(&mut lines, shape, &mut bytes)? {
            bytes.clear();
            count += 1;
        }
        ensure!(
            counts.last().is_none_or(|&before| count <= before && counts[0] <= count + 1),
            "{} holds {count} puzzles, which does not fit the shards before it: give them all, whole and in order",
            file.display()
        );
        counts.push(count);
    }
    let mut shards: Vec<Lines> = files.iter().map(|file| Lines::open(runner, file)).collect::<Result<_>>()?;
    for _ in 0..counts[0] {
        for lines in &mut shards {
            copy_puzzle(lines, shape, &mut bytes)?;
            if bytes.len() >= WRITE_BYTES {
                out.write(&bytes)?;
                bytes.clear();
            }
        }
    }
    out.write(&bytes)?;
    Ok(())
}

fn copy_puzzle(lines: &mut Lines, shape: Shape, out: &mut Vec<u8>) -> Result<bool> {
    let start = out.len();
    while lines.advance()? {
        out.extend_from_slice(&lines.line);
        if shape == Shape::Lines || lines.line == b"\n" {
            break;
        }
    }
    Ok(out.len() > start)
}
