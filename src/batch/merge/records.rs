//! Puts the records of all shards back in the order of their indices.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::error::{Error, Result};

use super::shard_file::{Lines, ShardFile};
use crate::batch::runner::{Output, Runner};

pub(super) const WRITE_BYTES: usize = 256 << 10;

pub(super) fn interleave(runner: &Runner, shards: &[ShardFile], out: &mut Output<'_>) -> Result<()> {
    let open = |shard: &ShardFile| Ok(Cursor { lines: Lines::open(runner, &shard.path)?, left: shard.records });
    let mut cursors: Vec<Cursor> = shards.iter().map(open).collect::<Result<_>>()?;
    let mut queue = BinaryHeap::new();
    for (number, cursor) in cursors.iter_mut().enumerate() {
        queue.extend(cursor.next_index()?.map(|index| Reverse((index, number))));
    }
    let mut bytes = Vec::new();
    while let Some(Reverse((_, number))) = queue.pop() {
        bytes.extend_from_slice(&cursors[number].lines.line);
        queue.extend(cursors[number].next_index()?.map(|index| Reverse((index, number))));
        if bytes.len() >= WRITE_BYTES || queue.is_empty() {
            out.write(&bytes)?;
            bytes.clear();
        }
    }
    Ok(())
}

struct Cursor {
    lines: Lines,
    left: u64,
}

impl Cursor {
    fn next_index(&mut self) -> Result<Option<u64>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.lines.advance()?;
        let index = self.lines.line.strip_prefix(br#"{"index":"#).and_then(|rest| {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            str::from_utf8(&rest[..digits]).ok()?.parse().ok()
        });
        index.map(Some).ok_or_else(|| Error::new("a shard changed while it was being merged"))
    }
}
