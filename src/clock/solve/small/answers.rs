//! Solves a batch as the solver's options ask, and turns what was found into answers.

use crate::batch::answers::Answers;
use crate::batch::chunk::Record;
use crate::batch::fields::push_json;
use crate::batch::summary::Lucks;
use crate::batch::{Verdict, work};
use crate::bits::members;
use crate::clock::engine::moves::{Moves, SmallMoves};
use crate::clock::engine::search::lanes::{self, Batch, Goal, MAX_SIZE, Play};
use crate::clock::engine::structure::cuckoo::{self, Wanted};
use crate::clock::judge::proof::push_unentered;
use crate::clock::solve::answer::Extras;
use crate::clock::solve::write::STARTS;
use crate::clock::solve::{Answer, Solver};
use crate::clock::{Clock, Engine, Labels, Luck, Proof};
use crate::simd::Simd;
use crate::text::push_number;
use crate::{Limits, Outcome, Size};

/// The clocks of a solved batch that still need an answer each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unanswered {
    All,
    Open,
    None,
}

/// A clock that a batch has decided.
#[derive(Clone, Copy, Default)]
struct Decided<'a> {
    size: usize,
    /// The number of solutions, if they are counted. Otherwise it only tells an unsolvable clock, by being 0.
    count: u32,
    path: &'a [u8],
    play: Play,
    /// The proof, if one is wanted: two positions that nothing leads to.
    unentered: Option<[u8; 2]>,
}

impl Solver {
    /// Whether a batch can give all that it wants.
    pub(crate) fn takes_batches(&self) -> bool {
        self.engine != Engine::Dp && self.list.is_none() && !self.steps
    }

    #[inline(always)]
    fn has_extras(&self) -> bool {
        self.grade | self.starts | self.explain
    }

    /// Leaves open just the clocks that need [`work::answer`].
    pub(super) fn solve_batch(&self, batch: &mut Batch, wants_path: bool, limits: &Limits) {
        let (size, simd) = (batch.size, Simd::current());
        let (in_order, plays) = (self.engine.searches_in_order(size), self.grade || self.starts && wants_path);
        batch.solve(
            Goal { search: in_order, path: wants_path, count: self.count || plays, plays },
            &self.opening,
            simd,
        );
        if self.engine == Engine::Search || size > MAX_SIZE {
            return;
        }
        let (open, mut clock) = (std::mem::take(&mut batch.open), Clock::blank());
        let mut decide = |number: usize| -> Option<()> {
            batch.copy_to(number, &mut clock);
            let moves = match self.opening.is_empty() {
                true => SmallMoves::of(&clock)?,
                false => SmallMoves::narrow(&Moves::of(&clock).after(&self.opening))?,
            };
            let find = |wanted| cuckoo::find(&moves, wanted, simd);
            let mut count = if self.count && !plays { find(Wanted::Count)?.count } else { 1 };
            if count > 0 && (wants_path || plays || !self.count) {
                match find(if in_order && wants_path && !plays { Wanted::First } else { Wanted::Any })?.path {
                    // A play needs every solution, which this method does not visit.
                    Some(_) if plays => return None,
                    Some(path) if wants_path => batch.paths[number * size..][..size].copy_from_slice(&path[..size]),
                    Some(_) => {}
                    None => count = 0,
                }
            }
            batch.counts[number] = count as u32;
            Some(())
        };
        for &number in open.iter().take_while(|_| !limits.is_cancelled()) {
            decide(number as usize);
        }
        batch.open = open;
    }

    /// Adds solved batches to a summary, as far as they need no answers for that.
    pub(super) fn tally(&self, batches: &[Batch], answers: &mut Answers<'_, Answer>) -> Unanswered {
        // A clock that is alone may be given advice.
        let is_many = batches.iter().map(|batch| batch.counts.len()).sum::<usize>() > 1;
        let (suffices, mut has_open) = (is_many && answers.are_only_counted() && !self.count, false);
        for batch in batches.iter().filter(|batch| !batch.counts.is_empty()) {
            if self.grade {
                answers.add_lucks(Size::of(batch.size), || self.lucks(batch));
            }
            if suffices {
                let having = |count| batch.counts.iter().map(|&own| u32::from(own == count)).sum::<u32>();
                let (unsolvable, open) = (u64::from(having(0)), u64::from(having(Batch::OPEN)));
                answers.count(Size::of(batch.size), batch.counts.len() as u64 - unsolvable - open, unsolvable);
                has_open |= open > 0;
            }
        }
        match (suffices, has_open) {
            (false, _) => Unanswered::All,
            (true, true) => Unanswered::Open,
            (true, false) => Unanswered::None,
        }
    }

    /// The lucks of the clocks that the batch has solved, if there are any.
    fn lucks(&self, batch: &Batch) -> Option<Lucks> {
        let solved = batch.counts.iter().zip(&batch.plays).filter(|(count, _)| (1..Batch::OPEN).contains(count));
        let wins = solved.map(|(_, play)| u128::from(play.wins));
        let luck = |wins: u128| Luck::new(wins.into(), batch.size, self.start_choices(batch.size));
        Some(Lucks { least: luck(wins.clone().min()?), most: luck(wins.clone().max()?), sum: luck(wins.sum()) })
    }

    /// Answers a clock of a solved batch, if it is one of the `unanswered`.
    #[inline(always)]
    pub(super) fn answer_from(
        &self,
        (batch, number): (&Batch, usize),
        unanswered: Unanswered,
        record: &Record<'_>,
        answers: &mut Answers<'_, Answer>,
    ) {
        let of_size = Decided { size: batch.size, ..Decided::default() };
        match batch.counts[number] {
            Batch::OPEN => self.answer_open(batch, number, record, answers),
            _ if unanswered != Unanswered::All => {}
            _ if self.has_extras() => self.answer_with_extras(batch, number, record, answers),
            0 => self.answer_decided::<false>(record, of_size, answers),
            count => {
                self.answer_decided::<false>(record, Decided { count, path: batch.path(number), ..of_size }, answers)
            }
        }
    }

    #[inline(never)]
    fn answer_with_extras(&self, batch: &Batch, number: usize, record: &Record<'_>, answers: &mut Answers<'_, Answer>) {
        let (size, count) = (batch.size, batch.counts[number]);
        let needs_proof = self.explain && count == 0 && answers.are_wanted();
        // Most unsolvable clocks have this proof, and it is the one that the full search for a proof prefers.
        let unentered = (needs_proof && size <= MAX_SIZE).then(|| lanes::two_missed(batch.row(number))).flatten();
        if needs_proof && unentered.is_none() {
            return self.answer_open(batch, number, record, answers);
        }
        let path = if count > 0 { batch.path(number) } else { &[] };
        let play = batch.plays.get(number).copied().unwrap_or_default();
        self.answer_decided::<true>(record, Decided { size, count, path, play, unentered }, answers);
    }

    #[inline(never)]
    fn answer_open(&self, batch: &Batch, number: usize, record: &Record<'_>, answers: &mut Answers<'_, Answer>) {
        // Nothing of a cancelled chunk is passed on.
        if !answers.limits().is_cancelled() {
            let mut clock = Clock::blank();
            batch.copy_to(number, &mut clock);
            work::answer(self, record, &clock, answers);
        }
    }

    /// Answers a clock that is in no batch, and has no value above half its size. `entered` is a buffer.
    #[inline(never)]
    pub(super) fn answer_alone(
        &self,
        record: &Record<'_>,
        clock: &Clock,
        entered: &mut Vec<u8>,
        answers: &mut Answers<'_, Answer>,
    ) {
        let is_plain = self.engine != Engine::Search && !self.has_extras() && self.opening.is_empty();
        match is_plain && lanes::misses_two(clock.values(), entered) {
            true => self.answer_decided::<false>(record, Decided { size: clock.size(), ..Decided::default() }, answers),
            false => work::answer(self, record, clock, answers),
        }
    }

    /// Writes what [`Solver::write_solution`] and its kin would, with no allocation. The usual run has no `EXTRAS`: no
    /// luck, starts or proof.
    #[inline(always)]
    fn answer_decided<const EXTRAS: bool>(
        &self,
        record: &Record<'_>,
        decided: Decided<'_>,
        answers: &mut Answers<'_, Answer>,
    ) {
        let Decided { size, count, path, play, unentered } = decided;
        let (grade, starts) = (EXTRAS && self.grade, EXTRAS && self.starts);
        let status = || if count > 0 { Outcome::Solved(()) } else { Outcome::Unsolvable };
        let counted = self.count.then_some(u64::from(count));
        // Only a clock of up to 32 positions has any wins here.
        let games = || (self.start_choices(size) as u64) << size.min(32);
        let push_starts = |out: &mut Vec<u8>, labels: Labels, separator: u8| {
            for (nth, start) in members(play.starts).enumerate() {
                out.extend((nth > 0).then_some(separator));
                labels.push(out, start);
            }
        };
        if count == 0 {
            answers.part.notes.advise(record, || self.advice());
        }
        answers.answer(
            record,
            Verdict::new(status(), Size::of(size), counted),
            #[inline(always)]
            |out| {
                if count == 0 {
                    out.extend_from_slice(b"unsolvable");
                    if let Some(pair) = unentered {
                        out.extend_from_slice(b": ");
                        push_unentered(out, pair, self.labels);
                    }
                    return;
                }
                self.as_text.push(out, path);
                let mut before_note: &[u8] = b" (";
                if self.count {
                    out.extend_from_slice(std::mem::replace(&mut before_note, b", "));
                    push_number(out, count);
                    out.extend_from_slice(if count == 1 { b" solution" } else { b" solutions" });
                }
                if grade {
                    out.extend_from_slice(std::mem::replace(&mut before_note, b", "));
                    out.extend_from_slice(b"luck ");
                    Luck::push_rounded(out, play.wins, games());
                }
                if starts {
                    out.extend_from_slice(before_note);
                    out.extend_from_slice(STARTS.as_bytes());
                    push_starts(out, self.labels, b' ');
                }
                if self.count || grade || starts {
                    out.push(b')');
                }
            },
            #[inline(always)]
            |fields| {
                fields.number("size", size as u64);
                if count > 0 {
                    fields.small_numbers("path", path);
                }
                if self.count {
                    fields.word("count", itoa::Buffer::new().format(count).as_bytes());
                }
                if grade {
                    fields.raw("luck", |out| push_json(out, &(play.wins as f64 / games() as f64)));
                }
                if starts {
                    fields.list("starts", |out| {
                        out.push(b'[');
                        push_starts(out, Labels::FromZero, b',');
                        out.push(b']');
                    });
                }
                if let Some(pair) = unentered {
                    fields.value("proof", &Proof::Crowded(pair.map(usize::from).into()));
                }
            },
        );
        answers.keep(record, || {
            let extras = (grade || starts || unentered.is_some()).then(|| {
                Box::new(Extras {
                    listing: None,
                    luck: grade.then(|| Luck::new(play.wins.into(), size, self.start_choices(size))),
                    starts: starts.then(|| members(play.starts).map(|start| start as u32).collect()),
                    proof: unentered.map(|pair| Proof::Crowded(pair.map(usize::from).into())),
                })
            });
            let path = path.iter().map(|&at| u32::from(at)).collect();
            Answer { status: status(), path, count: counted.map(Into::into), extras }
        });
    }
}
