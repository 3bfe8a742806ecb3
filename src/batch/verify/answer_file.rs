//! A file of results, read in step with the puzzles.

use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::batch::chunk::Record;
use crate::batch::layout::Layout;
use crate::batch::reader::{Event, Reader};
use crate::batch::selection::Selection;
use crate::batch::source::Source;
use crate::error::{Context, Error, Result, bail};

pub(super) struct Answer {
    pub index: u64,
    /// Its JSON, if it claims to be a solution.
    pub solved: Option<String>,
}

pub(super) struct AnswerFile {
    reader: Reader,
    ahead: VecDeque<Answer>,
    last_index: Option<u64>,
}

impl AnswerFile {
    pub fn new(mut source: Source) -> Self {
        source.may_have_title = false;
        let reader = Reader::new(vec![source], Layout::JSON_LINES, Selection::default());
        Self { reader, ahead: VecDeque::new(), last_index: None }
    }

    pub fn take_below(&mut self, end: u64) -> Result<Vec<Answer>> {
        let mut answers = Vec::new();
        while self.peek()?.is_some_and(|index| index < end) {
            answers.extend(self.ahead.pop_front());
        }
        Ok(answers)
    }

    pub fn peek(&mut self) -> Result<Option<u64>> {
        while self.ahead.is_empty() {
            match self.reader.next(u64::MAX) {
                Some(Event::Puzzles(chunk)) => chunk.records().try_for_each(|record| {
                    self.add(&record).map_err(|error| record.describe(Error::new(error.to_string())))
                })?,
                Some(Event::Title(cause) | Event::Failure(cause)) => bail!("{cause}"),
                None => break,
            }
        }
        Ok(self.ahead.front().map(|answer| answer.index))
    }

    fn add(&mut self, record: &Record<'_>) -> Result<()> {
        #[derive(Deserialize)]
        struct Head<'a> {
            index: Option<u64>,
            status: Option<&'a str>,
            #[serde(borrow)]
            shard: Option<&'a RawValue>,
        }
        const WANTED: &str = "this is no record of `solve ‹format› jsonl`";
        let json = str::from_utf8(record.text).context(WANTED)?.trim_matches(crate::text::is_space);
        let (index, status) = match serde_json::from_str(json).context(WANTED)? {
            Head { index: Some(index), status: Some(status), .. } => (index, status),
            Head { shard: Some(_), .. } => return Ok(()),
            Head { .. } => bail!("{WANTED}: it needs an index and a status"),
        };
        if !["solved", "unsolvable", "unknown", "invalid"].contains(&status) {
            bail!("{} is no status", crate::text::quoted(status));
        }
        if let Some(last) = self.last_index.replace(index).filter(|&last| last >= index) {
            bail!("index {index} comes after {last}: the answers must be in order (‹merge› joins shards)");
        }
        self.ahead.push_back(Answer { index, solved: (status == "solved").then(|| json.to_owned()) });
        Ok(())
    }
}
