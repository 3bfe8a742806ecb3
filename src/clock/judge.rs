//! Judges a claim about a clock by the plain rules.

use ahash::AHashSet;
use serde::Deserialize;

use crate::Error;
use crate::batch::claim::{Claim, Judgement, read_claim};
use crate::clock::labels::Labels;
use crate::clock::{self, Clock, rules};

#[derive(Deserialize)]
struct Answer {
    size: Option<usize>,
    path: Vec<usize>,
    #[serde(default)]
    paths: Vec<Vec<usize>>,
}

pub(super) fn judge(clock: &Clock, claim: Claim<'_>) -> Judgement {
    match claim {
        Claim::Typed(text) => {
            let labels = Labels::of_whole_path(text);
            labels.read(text).and_then(|path| rules::replay_all(clock, &path, labels)).into()
        }
        Claim::Record(json) => read_claim(json).and_then(|answer| replay(clock, &answer)).into(),
    }
}

fn replay(clock: &Clock, answer: &Answer) -> Result<(), Error> {
    if let Some(size) = answer.size.filter(|&size| size != clock.size()) {
        return Err(Error::new(format!("the answer is for {size} positions, and the clock has {}", clock.size())));
    }
    clock::verify(clock, &answer.path)?;
    let mut seen = AHashSet::new();
    answer.paths.iter().try_for_each(|path| match seen.insert(path) {
        true => clock::verify(clock, path),
        false => Err(Error::new("a path is listed twice")),
    })
}
