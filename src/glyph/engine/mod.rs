//! Answers all that is asked of one set, with the engine that was chosen.
//!
//! A glyph is an edge from its first k-1 characters to its last k-1, so a codeword is an Eulerian trail, which `trail`
//! finds in linear time. `dp` takes the glyphs as vertices and looks for a Hamiltonian path instead. That is
//! exponential and slower at every size, so it only serves as a second opinion.

pub(super) mod graph;
pub(super) mod obstacle;
pub(super) mod repeats;
pub(super) mod trail;

use self::graph::{BYTES_PER_GLYPH, Graph};
use self::trail::walk::Trails;
use self::trail::{count, masks};
use super::model::GlyphSet;
use super::model::answer::{Answer, Words};
use super::rules;
use crate::limit::Budget;
use crate::search::dp;
use crate::{BigUint, Limit};

/// A count that nobody asked for must cost next to nothing.
const UNASKED_BRANCHING: usize = 200;
const TOO_MANY: Limit = Limit::new("the dp engine takes up to 64 glyphs; use ‹engine› trail");

/// How to search. Every engine gives the same codeword.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest for the set. That is [`Engine::Trail`] at every size measured.
    #[default]
    Auto,
    /// The codeword as an Eulerian trail, in linear time.
    Trail,
    /// The bitmask DP of [`crate::search::dp`], over up to 64 glyphs.
    Dp,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Query {
    pub engine: Engine,
    pub game_rules: bool,
    /// Count the codewords, if the set has no more branching points than this.
    pub count: Option<usize>,
    /// List this many codewords.
    pub list: Option<u64>,
    /// Whether to find the chains and the reason when there is no codeword.
    pub explain: bool,
    /// Find out whether there are other codewords, unless they are listed.
    pub others: bool,
}

pub(crate) fn study(set: &GlyphSet, query: &Query, budget: &Budget) -> Answer {
    let mut found = Answer::empty();
    found.limit = fill(&mut found, set, query, budget).err();
    found
}

fn fill(found: &mut Answer, set: &GlyphSet, query: &Query, budget: &Budget) -> Result<(), Limit> {
    // The total is the number of codewords, if finding the first has counted them.
    let (mut graph, mut total) = (None, None);
    if query.engine == Engine::Dp {
        let overlaps = overlaps(set)?;
        let paths = overlaps.paths_within(budget)?;
        total = paths.total();
        let mut paths = paths.map(|path| Vec::from_iter(path.into_iter().map(|glyph| glyph as u32)));
        take(found, |word| paths.next().map(|path| set.spell(&path, word)).is_some(), query, budget)?;
    } else if query.list.is_none() && !query.others && set.width() == 2 {
        found.word = masks::first_word(set);
    } else {
        let mut trails = Trails::new(built(&mut graph, set, budget)?);
        take(found, |word| trails.advance().map(|trail| set.spell(trail, word)).is_some(), query, budget)?;
    }
    // A codeword that obeys the game's rules is its set's only one, so the first decides.
    if let (true, Some(word)) = (query.game_rules, &found.word)
        && let Err(broken) = rules::check_game_rules(word)
    {
        (found.word, found.reason) = (None, Some(broken.cause().to_owned()));
    }
    let Some(word) = &found.word else {
        found.count = query.count.map(|_| BigUint::ZERO);
        if query.explain {
            let graph = built(&mut graph, set, budget)?;
            found.chains = obstacle::chains(set, graph);
            found.reason.get_or_insert_with(|| obstacle::reason(set, graph));
        }
        return Ok(());
    };
    if query.game_rules {
        found.words = query.list.map(|_| Words::from_spaced(format!("{word} ").into())).unwrap_or_default();
        found.count = query.count.map(|_| 1u8.into());
    } else if let Some(max_branching) = query.count {
        found.count = Some(match (total, query.engine) {
            (Some(total), _) => total.into(),
            (None, Engine::Dp) => overlaps(set)?.count_within(budget)?,
            (None, Engine::Auto | Engine::Trail) => {
                count::count(built(&mut graph, set, budget)?, max_branching, budget)?
            }
        });
    } else if let Some(several) = &mut found.several {
        *several = built(&mut graph, set, budget).and_then(|graph| count::count(graph, UNASKED_BRANCHING, budget)).ok();
    }
    Ok(())
}

/// Takes codewords in order, as far as the query needs them. `next` appends one, unless there are no more.
fn take(
    found: &mut Answer,
    mut next: impl FnMut(&mut Vec<u8>) -> bool,
    query: &Query,
    budget: &Budget,
) -> Result<(), Limit> {
    let mut text = Vec::with_capacity(64);
    if !next(&mut text) {
        return Ok(());
    }
    let Some(limit) = query.list.filter(|_| !query.game_rules) else {
        found.several = (query.others && !query.game_rules && next(&mut Vec::new())).then_some(None);
        found.word = String::from_utf8(text).ok();
        return Ok(());
    };
    found.word = String::from_utf8(text.clone()).ok();
    // Each word is held twice: here, and in the output.
    let word_bytes = 2 * (text.len() as u64 + 3);
    for listed in 1.. {
        text.push(b' ');
        if listed == limit {
            found.more = next(&mut Vec::new());
        }
        if listed == limit || !next(&mut text) {
            break;
        }
        budget.check_time()?;
        budget.check_memory(word_bytes * (listed + 1))?;
    }
    found.words = Words::from_spaced(text);
    Ok(())
}

/// The graph, which is built when it is first needed.
fn built<'g>(graph: &'g mut Option<Graph>, set: &GlyphSet, budget: &Budget) -> Result<&'g Graph, Limit> {
    budget.check_memory(BYTES_PER_GLYPH * set.len() as u64)?;
    let graph = graph.get_or_insert_with(|| Graph::new(set));
    budget.check_time().map(|()| &*graph)
}

/// The `dp` engine's view of a set. The glyphs are in character order, so its paths come in the order of their codewords.
fn overlaps(set: &GlyphSet) -> Result<dp::Graph, Limit> {
    let follows = |a: &str, b: &str| a[1..].bytes().eq(b[..b.len() - 1].bytes());
    dp::Graph::new(set.glyphs().map(|glyph| (0..set.len()).filter(move |&next| follows(glyph, set.glyph(next)))))
        .map_err(|_| TOO_MANY)
}
