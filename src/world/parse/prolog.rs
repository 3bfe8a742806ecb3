//! Completionist's fact files: worlds, and placements as `contains` facts.

use std::borrow::Cow;

use ahash::{AHashMap, AHashSet};

use super::draft::{Draft, Loaded};
use super::limits::{MAX_FILE_MIB, checked};
use super::prolog_directives;
use super::prolog_words::{Word, Words, atom};
use crate::error::{Error, ensure};
use crate::text::quoted;
use crate::world::model::names::{nearest, suggestion, unknown};
use crate::world::model::{Id, Placement, Rule, World};

const FACTS: [&str; 6] = ["location", "rq", "terminal_location", "items", "contains", "start"];

/// The comment that opens each of several placements in one file.
const HEADING: &str = "% placement ";

/// Reads what is between the brackets of a fact. It is given the fact's name, its line, and whether it goes before the
/// others of its name.
type ReadFact<'f, 'a> = dyn FnMut(&str, (usize, bool), &mut Words<'a>) -> Result<(), Error> + 'f;

/// Calls `fact` on each known fact. Other clauses go to `foreign`.
fn read_facts<'a>(
    mut words: Words<'a>,
    fact: &mut ReadFact<'_, 'a>,
    foreign: &mut dyn FnMut(&str, usize),
) -> Result<(), Error> {
    let mut first_lines = [None; FACTS.len()];
    let mut known_fact = |name: &str, goes_first: bool, words: &mut Words<'a>| {
        let (line, known) = (words.line(), FACTS.iter().position(|fact| *fact == name));
        if let Some(known) = known {
            first_lines[known].get_or_insert(line);
            words.expect('(')?;
            fact(name, (line, goes_first), words)?;
            words.expect(')')?;
        }
        Ok(known.is_some())
    };
    // What the directives name, the line of each foreign predicate, and whether any of those can change the facts.
    let (mut called, mut exported, mut defined, mut has_change) = (Vec::new(), None, AHashMap::new(), false);
    loop {
        match words.next()? {
            Word::End => break,
            Word::Atom(name) if name == "end_of_file" && words.peek()? == Some('.') => break,
            Word::Mark('?' | ':') if words.peek()? == Some('-') => {
                match prolog_directives::read(&mut words, &mut known_fact)? {
                    atoms if atoms.first().is_some_and(|goal| goal == "module") => exported = Some(atoms),
                    atoms => called.extend(atoms),
                }
            }
            Word::Atom(name) if known_fact(&name, false, &mut words)? => words.expect('.')?,
            // To skip a misspelt fact would change the world.
            Word::Atom(name) if nearest(&name, &mut FACTS.into_iter()).is_some() => {
                return Err(words.error(unknown("fact", &name, &mut FACTS.into_iter())));
            }
            Word::Atom(name) if words.peek()?.is_some_and(|c| "(.:".contains(c)) => {
                // Completionist runs in the module `user`, so that prefix changes nothing.
                if !words.take(":-") && words.take(":") {
                    if name == "user" {
                        continue;
                    }
                    let cause = format!("Completionist does not see a clause of the module {}", quoted(&name));
                    return Err(words.error(cause));
                }
                defined.insert(name.clone(), words.line());
                foreign(&name, words.line());
                has_change |= name == "term_expansion";
                words.skip_clause(|goal| has_change |= prolog_directives::is_change(goal))?;
            }
            other => return Err(words.unexpected("a fact such as `location(cave).`", &other)),
        }
    }
    called.push("term_expansion".into());
    if let Some((name, &line)) = called.iter().find_map(|name| defined.get_key_value(name)).filter(|_| has_change) {
        let cause = format!(
            "{} runs as the file loads and can change the facts, but is not run here: write them out",
            quoted(name)
        );
        return Err(Error::new(cause).at_line(line));
    }
    let is_hidden =
        |fact: &str| fact != "start" && exported.as_ref().is_some_and(|names| !names.iter().any(|name| name == fact));
    match FACTS.iter().zip(first_lines).find_map(|(fact, line)| Some((fact, line?)).filter(|_| is_hidden(fact))) {
        Some((fact, line)) => {
            Err(Error::new(format!("the file's module does not export `{fact}`, so Completionist does not see it"))
                .at_line(line))
        }
        None => Ok(()),
    }
}

fn pair<'a>(words: &mut Words<'a>) -> Result<[Cow<'a, str>; 2], Error> {
    let location = words.name()?;
    words.expect(',')?;
    Ok([location, words.name()?])
}

pub(crate) fn load(text: &str) -> Loaded {
    Draft::read(&|draft| {
        let text = checked(text, MAX_FILE_MIB)?;
        // Facts come in any order, so the names are read first, and the file again for what refers to them.
        let mut skipped = Vec::new();
        let foreign = &mut |name: &str, line| skipped.extend((skipped.len() < 100).then(|| (quoted(name), line)));
        let words = || Words::of_world(text);
        read_facts(words(), &mut |fact, (line, _), words| declare(draft, fact, line, words), foreign)?;
        for (name, line) in skipped {
            draft.enter("", Some(line))?;
            draft.warn(format!("{name} is no fact of a world, and is skipped"));
        }
        let mut linker = Linker { draft, goal: None, ruled: AHashSet::new(), placed: AHashMap::new(), strays: 0 };
        read_facts(words(), &mut |fact, place, words| linker.link(fact, place, words), &mut |_, _| {})?;
        let Linker { goal, placed, .. } = linker;
        let goal = goal.ok_or_else(|| Error::new("the world has no goal: add a fact `terminal_location(L).`"))?;
        goal.into_iter().for_each(|goal| draft.set_goal(goal));

        draft.world.own_placement = (!placed.is_empty()).then(|| placed.into_iter().collect());
        Ok(())
    })
}

fn declare(draft: &mut Draft, fact: &str, line: usize, words: &mut Words<'_>) -> Result<(), Error> {
    draft.enter(fact, Some(line))?;
    match fact {
        "location" => match words.name()? {
            name if draft.world.location_names.find(&name).is_some() => {
                draft.warn(format!("{} is repeated", quoted(&name)))
            }
            name => drop(draft.add_location(&name)?),
        },
        "items" => words.list(|words| {
            let item = draft.item_or_new(&words.name()?)?;
            let item = &mut draft.world.items[item as usize];
            (item.copies, item.loose) = (item.copies + 1, item.loose + 1);
            draft.count_copies(1)
        })?,
        "start" => {
            let item = draft.item_or_new(&words.name()?)?;
            draft.world.start_inventory.push(item);
        }
        "rq" => {
            words.name()?;
            words.expect(',')?;
            words.list(|words| words.list(|words| words.name().map(drop)))?;
        }
        "contains" => drop(pair(words)?),
        _ => drop(words.name()?),
    }
    Ok(())
}

struct Linker<'a> {
    draft: &'a mut Draft,
    /// The goal that was named, if it is a location.
    goal: Option<Option<Id>>,
    /// The locations that have had an `rq`.
    ruled: AHashSet<Id>,
    placed: AHashMap<Id, Id>,
    strays: usize,
}

impl Linker<'_> {
    fn link(&mut self, fact: &str, (line, goes_first): (usize, bool), words: &mut Words<'_>) -> Result<(), Error> {
        self.draft.enter(fact, Some(line))?;
        match fact {
            "terminal_location" => {
                if self.goal.replace(self.draft.location(&words.name()?)).is_some() {
                    self.draft.fault("a world has one goal, and this is a second");
                }
            }
            "rq" => {
                let location = self.draft.location(&words.name()?);
                words.expect(',')?;
                let rule = self.ways(words)?;
                let Some(at) = location else { return Ok(()) };
                let is_first = self.ruled.insert(at);
                if is_first || goes_first {
                    self.draft.world.locations[at as usize].rule = rule;
                }
                if !is_first {
                    let name = self.draft.world.location_names.quoted(at);
                    self.draft.warn(format!("as in Completionist, only the first `rq` of {name} counts"));
                }
            }
            "contains" => {
                let [location, item] = pair(words)?;
                let item = self.item(&item)?;
                if self.draft.location(&location).is_some_and(|at| self.placed.insert(at, item).is_some()) {
                    self.draft.fault(format!("{} is given an item twice", quoted(&location)));
                }
            }
            "items" => words.list(|words| words.name().map(drop))?,
            _ => drop(words.name()?),
        }
        Ok(())
    }

    fn ways(&mut self, words: &mut Words<'_>) -> Result<Rule, Error> {
        let mut ways = None;
        words.list(|words| {
            let mut way = Rule::ALWAYS;
            words.list(|words| {
                way = std::mem::replace(&mut way, Rule::ALWAYS).and(Rule::item(self.item(&words.name()?)?, 1));
                Ok(())
            })?;
            ways = Some(ways.take().unwrap_or(Rule::NEVER).or(way));
            Ok(())
        })?;
        Ok(ways.unwrap_or(Rule::ALWAYS))
    }

    /// An item outside the pool is allowed, since a placement may start with it, but is more likely a slip.
    fn item(&mut self, name: &str) -> Result<Id, Error> {
        const MOST_NAMED: usize = 100;
        if self.strays < MOST_NAMED && self.draft.world.item_names.find(name).is_none() {
            self.strays += 1;
            let advice = suggestion(name, &mut self.draft.world.items());
            self.draft.warn(format!("{} is not among the `items`{advice}", quoted(name)));
        }
        self.draft.item_or_new(name)
    }
}

/// The placement that the `contains` and `start` facts of `text` make. The facts of a world may stand beside them.
pub(crate) fn read_placement<'w>(world: &'w World, text: &str) -> Result<Placement<'w>, Error> {
    let (mut placement, mut start, mut facts) = (Placement::bare(world), Vec::new(), 0);
    placement.clear();
    let read = &mut |fact: &str, (line, _), words: &mut Words<'_>| {
        facts += usize::from(matches!(fact, "contains" | "start"));
        let result = match fact {
            "contains" => pair(words).map(|[location, item]| placement.set(&location, &item))?,
            "start" => world.item_names.require("item", &words.name()?).map(|item| start.push(item)),
            _ => {
                while words.peek()?.is_some_and(|c| c != ')') {
                    words.next()?;
                }
                Ok(())
            }
        };
        result.map_err(|cause| Error::new(cause).at_line(line))
    };
    read_facts(Words::new(text), read, &mut |_, _| {})?;
    ensure!(facts > 0 || text.starts_with(HEADING), "there is no `contains` fact, and so no placement");
    placement.complete();
    if !start.is_empty() {
        placement.start = start;
    }
    Ok(placement)
}

/// The text of each placement in a file, with its first line. There is one, unless headings part several.
pub(crate) fn sections(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let is_heading = |&at: &usize| {
        let number = text[at + HEADING.len()..].lines().next().unwrap_or_default();
        (at == 0 || text[..at].ends_with('\n')) && number.trim().parse::<u64>().is_ok()
    };
    let ends = text.match_indices(HEADING).map(|(at, _)| at).filter(is_heading).skip(1).chain([text.len()]);
    ends.scan((1, 0), |(line, start), end| {
        let (first_line, section) = (*line, &text[std::mem::replace(start, end)..end]);
        *line += section.matches('\n').count() as u64;
        Some((first_line, section))
    })
}

/// Placement `index` of a corpus, under its heading.
pub(crate) fn facts(placement: &Placement<'_>, index: u64) -> String {
    let mut out = format!("{HEADING}{index}\n");
    placement.start().for_each(|item| out.extend(["start(", &atom(item), ").\n"]));
    placement.iter().for_each(|(at, item)| out.extend(["contains(", &atom(at), ", ", &atom(item), ").\n"]));
    out
}
