//! Answers all that is asked of one set, with the engine that was chosen.

use num_bigint::BigUint;

use super::graph::{BYTES_PER_GLYPH, Graph};
use super::trail::walk::Trails;
use super::trail::{count, masks};
use super::{Engine, GlyphSet, dp, obstacle, rules};
use crate::limit::Budget;
use crate::{Limit, Outcome};

/// A count that nobody asked for must cost next to nothing.
const UNASKED_BRANCHING: usize = 200;

#[derive(Clone, Copy, Default)]
pub(crate) struct Query {
    pub engine: Engine,
    pub game_rules: bool,
    /// Count the codewords, if the set has no more branching points than this.
    pub count: Option<usize>,
    /// List this many codewords.
    pub list: Option<u64>,
    /// If there is no codeword, find the chains and the reason.
    pub explain: bool,
    /// Find out whether the codeword has rivals, unless they are listed.
    pub rivals: bool,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Findings {
    pub word: Option<String>,
    pub count: Option<BigUint>,
    pub words: Vec<String>,
    /// Whether `words` was cut short.
    pub more: bool,
    pub chains: Vec<String>,
    /// Why there is no codeword.
    pub reason: Option<String>,
    /// If there are several codewords: how many, unless that is dear to find.
    pub rivals: Option<Option<BigUint>>,
    /// What ended the study. All that was found before it stands.
    pub limit: Option<Limit>,
}

pub(crate) fn study(set: &GlyphSet, query: &Query, budget: &Budget) -> Findings {
    let mut study = Study { set, query, budget, graph: None, found: Findings::default() };
    study.found.limit = study.run().err();
    study.found
}

impl Findings {
    pub fn status(&self) -> Outcome<()> {
        Outcome::of(self.limit.map_or(Ok(self.word.as_ref().map(drop)), Err))
    }

    /// Takes codewords in order, as far as the query needs them.
    fn take(&mut self, mut words: impl Iterator<Item = String>, query: &Query, budget: &Budget) -> Result<(), Limit> {
        self.word = words.next();
        if query.rivals && !query.game_rules && query.list.is_none() {
            self.rivals = words.next().map(|_| None);
        }
        let (Some(first), Some(limit), false) = (&self.word, query.list, query.game_rules) else { return Ok(()) };
        // Each word is held twice: here, and in the output.
        let word_bytes = 2 * first.len() as u64 + 48;
        let mut listed = vec![first.clone()];
        for word in words {
            self.more = listed.len() as u64 == limit;
            if self.more {
                break;
            }
            budget.check_time()?;
            budget.check_memory(word_bytes * (listed.len() as u64 + 1))?;
            listed.push(word);
        }
        self.words = listed;
        Ok(())
    }
}

struct Study<'a> {
    set: &'a GlyphSet,
    query: &'a Query,
    budget: &'a Budget,
    graph: Option<Graph>,
    found: Findings,
}

/// The graph, which is built when it is first needed.
fn built<'g>(graph: &'g mut Option<Graph>, set: &GlyphSet, budget: &Budget) -> Result<&'g Graph, Limit> {
    budget.check_memory(BYTES_PER_GLYPH * set.len() as u64)?;
    let graph = graph.get_or_insert_with(|| Graph::new(set));
    budget.check_time().map(|()| &*graph)
}

impl Study<'_> {
    fn run(&mut self) -> Result<(), Limit> {
        self.find_words()?;
        let Self { set, query, budget, graph, found } = self;
        // A codeword that obeys the game's rules is its set's only one, so the first decides.
        if let (true, Some(word)) = (query.game_rules, &found.word)
            && let Err(broken) = rules::check_game_rules(word)
        {
            (found.word, found.reason) = (None, Some(broken.cause().to_owned()));
        }
        let Some(word) = &found.word else {
            found.count = query.count.map(|_| BigUint::ZERO);
            if query.explain {
                let graph = built(graph, set, budget)?;
                found.chains = obstacle::chains(set, graph);
                found.reason.get_or_insert_with(|| obstacle::reason(set, graph));
            }
            return Ok(());
        };
        if query.game_rules {
            found.words.extend(query.list.map(|_| word.clone()));
            found.count = query.count.map(|_| 1u8.into());
        } else if let Some(max_branching) = query.count {
            found.count = Some(match query.engine {
                Engine::Dp => dp::overlaps(set)?.count_within(budget)?,
                Engine::Auto | Engine::Trail => count::count(built(graph, set, budget)?, max_branching, budget)?,
            });
        } else if let Some(rivals) = &mut found.rivals {
            *rivals = built(graph, set, budget).and_then(|graph| count::count(graph, UNASKED_BRANCHING, budget)).ok();
        }
        Ok(())
    }

    fn find_words(&mut self) -> Result<(), Limit> {
        let Self { set, query, budget, graph, found } = self;
        if query.engine == Engine::Dp {
            let overlaps = dp::overlaps(set)?;
            let spell = |path: Vec<usize>| set.spell(&path.into_iter().map(|glyph| glyph as u32).collect::<Vec<_>>());
            found.take(overlaps.paths_within(budget)?.map(spell), query, budget)
        } else if query.list.is_none() && !query.rivals && set.is_letter_pairs() {
            found.word = masks::first_word(set);
            Ok(())
        } else {
            let mut trails = Trails::new(built(graph, set, budget)?);
            found.take(std::iter::from_fn(|| trails.advance().map(|trail| set.spell(trail))), query, budget)
        }
    }
}
