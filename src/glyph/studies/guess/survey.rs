//! Finds the templates depth first, and then the words that fill each. A gap carries the set of letters that may stand
//! in it, so it costs one step and not 26, and a position that led nowhere is remembered and never searched again.

use ahash::AHashSet;

use super::tablet::Tablet;
use super::template::Template;
use super::{Listing, Query};
use crate::Limit;
use crate::bits::members;
use crate::glyph::engine::repeats::{Before, Repeats};
use crate::limit::Budget;

pub(super) const TOO_LONG: Limit = Limit::new("the search under the game's rules ran out of steps; raise ‹max_steps›");
const DEAD_END_BYTES: u64 = 32;
const LISTED_BYTES: u64 = 2 * 96;

/// Why a search ended early.
enum Stop {
    Enough,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// A template or a word that is being written, with the table that its [`Repeats`] need.
#[derive(Default)]
struct Draft {
    template: Template,
    before: Before,
}

struct Survey<'a> {
    tablet: &'a Tablet,
    query: Query,
    budget: &'a Budget,
    steps_left: u64,
    /// The states that lead nowhere, each as a place, its letters and the glyphs that are left.
    dead_ends: AHashSet<(u8, u32, u32)>,
    /// The words and the templates are each listed up to one past the limit.
    words: Vec<String>,
    templates: Vec<String>,
    /// The words met. Once they are more than `enough`, only one is sought for each further template.
    total: u64,
    enough: u64,
}

/// Lists the words or else the templates. It also counts the words, exactly unless they are more than `enough`.
pub(super) fn survey(tablet: &Tablet, query: Query, enough: u64, budget: &Budget) -> Result<(u64, Listing), Limit> {
    let is_crowded = |glyphs: &u32| glyphs.count_ones() > 2;
    if query.game_rules && tablet.leaving.iter().chain(&tablet.entering).any(is_crowded) {
        return Ok((0, Listing::Words(Vec::new())));
    }
    let steps_left = if query.game_rules { query.max_steps } else { u64::MAX };
    let (dead_ends, words, templates) = Default::default();
    let mut survey = Survey { tablet, query, budget, steps_left, dead_ends, words, templates, total: 0, enough };
    let left = tablet.all_glyphs();
    match survey.place_from(&mut Draft::default(), 0, tablet.landings(0, left), left, Repeats::default()) {
        Err(Stop::Limit(limit)) => Err(limit),
        Err(Stop::Enough) | Ok(_) => Ok((survey.total, survey.listing())),
    }
}

impl Survey<'_> {
    #[inline]
    fn step(&mut self) -> Result<(), Limit> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(TOO_LONG)?;
        if self.steps_left.is_multiple_of(4096) { self.budget.check_time() } else { Ok(()) }
    }

    /// Goes on from `place`, where one of `letters` stands. Returns false if that is a dead end whatever came before,
    /// which a path cut by the game's rules does not show.
    fn place_from(
        &mut self,
        draft: &mut Draft,
        place: usize,
        letters: u32,
        left: u32,
        repeats: Repeats,
    ) -> Result<bool, Stop> {
        let (tablet, position) = (self.tablet, (place as u8, letters, left));
        if letters == 0 || self.dead_ends.contains(&position) {
            return Ok(false);
        }
        self.step()?;
        self.budget.check_memory(DEAD_END_BYTES * self.dead_ends.len() as u64)?;
        draft.template.letters[place] = letters;
        if place + 1 == tablet.length {
            return self.add(draft.template.narrowed(tablet)).map(|()| true);
        }
        let mut is_alive = false;
        draft.template.glyph_ends |= 2 << place;
        for glyph in members(left).filter(|&glyph| letters >> tablet.glyphs[glyph].0 & 1 == 1) {
            let ((first, second), left) = (tablet.glyphs[glyph], left ^ 1 << glyph);
            draft.template.letters[place] = 1 << first;
            let next = if self.query.game_rules {
                draft.after_glyph(tablet, place, glyph, left, repeats)
            } else {
                Some(repeats)
            };
            is_alive |= match next {
                Some(repeats) => self.place_from(draft, place + 1, 1 << second, left, repeats)?,
                None => true,
            };
        }
        draft.template.glyph_ends ^= 2 << place;
        draft.template.letters[place] = letters;
        is_alive |=
            self.place_from(draft, place + 1, tablet.after(letters) & tablet.landings(place + 1, left), left, repeats)?;
        if !is_alive {
            self.dead_ends.insert(position);
        }
        Ok(is_alive)
    }

    /// Takes in the words that fill `template`, and the template itself if there is one.
    fn add(&mut self, template: Template) -> Result<(), Stop> {
        let (before, length, limit) = (self.total, self.tablet.length, self.query.limit);
        let open = if self.query.game_rules { self.obedient(template)? } else { template };
        if !open.letters[..length].contains(&0) {
            let mut word = Draft { template: open, before: Before::default() };
            if let Err(Stop::Limit(limit)) = self.fill_from(&mut word, 0, Repeats::default()) {
                return Err(limit.into());
            }
        }
        if self.total > before && self.templates.len() as u64 <= limit {
            self.templates.push(template.spell(length));
        }
        if self.total > self.enough && self.templates.len() as u64 > limit { Err(Stop::Enough) } else { Ok(()) }
    }

    /// Keeps only the letters that obey the game's rules beside the certain ones. Otherwise a late gap that nothing
    /// fits would be found anew for every way to fill the earlier ones.
    fn obedient(&mut self, mut template: Template) -> Result<Template, Limit> {
        let (length, mut before) = (self.tablet.length, Before::default());
        for place in (0..length).rev() {
            let mut kept = template.letters[place];
            for letter in members(if kept.is_power_of_two() { 0 } else { kept }) {
                self.step()?;
                template.letters[place] = 1 << letter;
                if !template.obeys(length, 0, Repeats::default(), &mut before) {
                    kept ^= 1 << letter;
                }
            }
            template.letters[place] = kept;
            if kept == 0 {
                return Ok(template);
            }
        }
        Ok(template.narrowed(self.tablet))
    }

    /// Takes in each way to fill the gaps of `word` from `place` on.
    fn fill_from(&mut self, word: &mut Draft, place: usize, repeats: Repeats) -> Result<(), Stop> {
        let length = self.tablet.length;
        if place == length {
            self.total += 1;
            if self.total <= self.query.limit {
                self.words.push(word.template.spell(length));
            }
            self.budget.check_memory(LISTED_BYTES * (self.words.len() + self.templates.len()) as u64)?;
            return if self.total > self.enough { Err(Stop::Enough) } else { Ok(()) };
        }
        let open = word.template.letters[place];
        let mut choices = open;
        if place > 0 && word.template.glyph_ends >> place & 1 == 0 {
            choices &= self.tablet.after(word.template.letters[place - 1]);
        }
        for letter in members(choices & !repeats.spent) {
            self.step()?;
            word.template.letters[place] = 1 << letter;
            let next =
                if self.query.game_rules { word.after_letter(length, place, letter, repeats) } else { Some(repeats) };
            if let Some(next) = next {
                self.fill_from(word, place + 1, next)?;
            }
        }
        word.template.letters[place] = open;
        Ok(())
    }

    fn listing(mut self) -> Listing {
        if self.total <= self.query.limit.min(self.enough) {
            self.words.sort_unstable();
            return Listing::Words(self.words);
        }
        let more = self.templates.len() as u64 > self.query.limit;
        self.templates.truncate(self.templates.len() - usize::from(more));
        self.templates.sort_unstable();
        Listing::Templates { templates: self.templates, more }
    }
}

impl Draft {
    /// The repeats after `glyph`, unless it breaks a rule or spends a letter that the glyphs `left` need.
    fn after_glyph(
        &mut self,
        tablet: &Tablet,
        place: usize,
        glyph: usize,
        left: u32,
        mut repeats: Repeats,
    ) -> Option<Repeats> {
        let (first, second) = tablet.glyphs[glyph];
        if self.template.glyph_ends >> place & 1 == 0 {
            repeats = repeats.then(first, &mut self.before)?;
        }
        repeats = repeats.then(second, &mut self.before)?;
        let needing =
            |letter: usize| tablet.entering[letter] | if letter == second { 0 } else { tablet.leaving[letter] };
        members(repeats.spent).all(|letter| needing(letter) & left == 0).then_some(repeats)
    }

    /// The repeats after `letter`, unless it breaks a rule by itself or with the certain letters after it.
    fn after_letter(&mut self, length: usize, place: usize, letter: usize, repeats: Repeats) -> Option<Repeats> {
        let next = repeats.then(letter, &mut self.before)?;
        self.template.obeys(length, place + 1, next, &mut self.before).then_some(next)
    }
}
