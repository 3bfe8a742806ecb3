//! Judges a claim about a set by the plain rules.

use serde::Deserialize;

use super::{GlyphSet, rules};
use crate::batch::claim::{Claim, Judgement, read_claim};
use crate::text;

pub(super) fn judge(set: &GlyphSet, claim: Claim<'_>, game_rules: bool) -> Judgement {
    #[derive(Deserialize)]
    struct Answer {
        word: String,
        #[serde(default)]
        words: Vec<String>,
    }
    let check = |word: &str| {
        rules::verify(set, word)?;
        if game_rules { rules::check_game_rules(&word.to_ascii_uppercase()) } else { Ok(()) }
    };
    match claim {
        Claim::Record(json) => read_claim(json)
            .and_then(|Answer { word, words }| [word].iter().chain(&words).try_for_each(|word| check(word)))
            .into(),
        Claim::Typed(typed) => {
            let listed = typed.split_once(" (").map_or(typed, |(listed, _count)| listed);
            let mut words = listed.split(text::is_filler).filter(|word| !matches!(*word, "" | "..."));
            check(words.next().unwrap_or_default()).and_then(|()| words.try_for_each(check)).into()
        }
    }
}
