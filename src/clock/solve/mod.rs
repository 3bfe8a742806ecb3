//! Clocks in bulk, of any size, with counts, lists, steps, grades, proofs and moves already made.

mod answer;
mod small;
mod write;

pub use self::answer::Answer;
use super::model::labels::{Labels, PathWriter};
use super::parse::clean;
use super::{Clock, Engine, Luck, judge, parse, picture, rules, widen};
use crate::batch::summary::SOLUTIONS;
use crate::batch::work::Puzzles;
use crate::batch::{Batch, Claim, Fields, Judgement, Layout, Picture, Record, Solve, Task, Verdict};
use crate::{Error, Medium, Outcome, Size};

const SLIP: &str = "the game's clocks can always be solved, so check this one for a slip: \
    start at the top, go clockwise, and leave no number out";

/// Solves clocks for a [`Runner`](crate::batch::Runner). By default it finds one path, with [`Engine::Auto`].
///
/// ```
/// use puzzlemill::batch::{Input, Runner};
/// use puzzlemill::clock::{self, Solver};
///
/// let (clocks, mut counts) = ([clock::parse("221132")?, clock::parse("2222")?], Vec::new());
/// Runner::new().solve(&Solver::default().with_count(true), Input::slice(&clocks), |_, answer| {
///     counts.extend(answer.unwrap().count());
/// })?;
/// assert_eq!(counts, [3u8.into(), 0u8.into()]);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    engine: Engine,
    labels: Labels,
    count: bool,
    list: Option<u64>,
    /// What the text of a list that is cut short calls its limit, if not "the limit".
    pub(super) limit_name: Option<String>,
    steps: bool,
    grade: bool,
    starts: bool,
    explain: bool,
    opening: Vec<usize>,
    as_text: PathWriter,
}

impl Solver {
    /// What to tell a player whose only clock is unsolvable.
    #[cold]
    fn advice(&self) -> Option<String> {
        let dead_end = "no solution begins with these moves: solve without ‹after› to start afresh";
        Some(if self.opening.is_empty() { SLIP } else { dead_end }.to_owned())
    }

    /// The starts among which a random player chooses.
    fn start_choices(&self, size: usize) -> usize {
        if self.opening.is_empty() { size } else { 1 }
    }

    fn check_opening(&self, clock: &Clock) -> Result<(), Error> {
        if self.opening.is_empty() {
            return Ok(());
        }
        rules::replay(clock, &self.opening, self.labels)
            .map_err(|error| Error::new(format!("‹after›: {}", error.cause())))
    }

    /// Searches with `engine`.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Names positions by `labels` in text.
    #[must_use]
    pub fn with_labels(self, labels: Labels) -> Self {
        Self { labels, as_text: PathWriter::new(labels), ..self }
    }

    /// Whether to count every solution.
    #[must_use]
    pub fn with_count(self, count: bool) -> Self {
        Self { count, ..self }
    }

    /// Lists up to this many solutions, if a number is given.
    #[must_use]
    pub fn with_list(self, list: Option<u64>) -> Self {
        Self { list, ..self }
    }

    /// Whether to write out each move, with its direction.
    #[must_use]
    pub fn with_steps(self, steps: bool) -> Self {
        Self { steps, ..self }
    }

    /// Whether to find each clock's [`Luck`]. After an opening, that is the chance from there on.
    #[must_use]
    pub fn with_grade(self, grade: bool) -> Self {
        Self { grade, ..self }
    }

    /// Whether to find the positions at which some solution starts.
    #[must_use]
    pub fn with_starts(self, starts: bool) -> Self {
        Self { starts, ..self }
    }

    /// Whether to give an unsolvable clock a [`Proof`](super::Proof), where one exists.
    #[must_use]
    pub fn with_explain(self, explain: bool) -> Self {
        Self { explain, ..self }
    }

    /// Solves on from these positions, already visited. A clock on which they break the rules is invalid.
    #[must_use]
    pub fn with_opening(self, opening: Vec<usize>) -> Self {
        Self { opening, ..self }
    }
}

impl Solve for Solver {
    type Puzzle = Clock;
    type Answer = Answer;

    fn layout(&self) -> Layout {
        parse::LAYOUT
    }

    fn parse(&self, text: &str) -> Result<Clock, Error> {
        parse::parse(text)
    }

    fn solve(&self, clock: &Clock, task: &mut Task<'_>) -> Result<Answer, Error> {
        if let Some(warning) = wide_value(clock) {
            task.warn("a value above half the size", || warning);
        }
        self.check_opening(clock)?;
        let found = self.find(clock, task.wants_answer(), &task.limits().start());
        let answer = found.unwrap_or_else(|limit| Answer::of(Outcome::Unknown(limit)));
        if answer.status == Outcome::Unsolvable {
            task.advise(|| self.advice());
        }
        Ok(answer)
    }

    fn verdict(&self, clock: &Clock, answer: &Answer) -> Verdict {
        Verdict::new(answer.status(), Size::of(clock.size()), None).with_count(answer.count.as_ref())
    }

    fn write_text(&self, clock: &Clock, answer: &Answer, out: &mut Vec<u8>) {
        match answer.path.is_empty() {
            true => self.write_failure(clock, answer, out),
            false => self.write_solution(clock, answer, out),
        }
    }

    fn columns(&self) -> Vec<&'static str> {
        let lists = self.list.is_some();
        let optional = [
            ("steps", self.steps),
            ("count", self.count),
            ("paths", lists),
            ("more", lists),
            ("luck", self.grade),
            ("starts", self.starts),
            ("proof", self.explain),
        ];
        ["size", "path"].into_iter().chain(optional.into_iter().filter_map(|(name, on)| on.then_some(name))).collect()
    }

    fn write_fields(&self, clock: &Clock, answer: &Answer, fields: &mut Fields<'_>) {
        self.write_record(clock, answer, fields);
    }

    fn measure(&self) -> Option<&'static str> {
        self.count.then_some(SOLUTIONS)
    }

    fn luck<'a>(&self, answer: &'a Answer) -> Option<&'a Luck> {
        answer.luck().filter(|_| answer.status == Outcome::Solved(()))
    }

    fn judge(&self, clock: &Clock, claim: Claim<'_>) -> Result<Judgement, Error> {
        self.check_opening(clock).map(|()| judge::judge(clock, &self.opening, claim))
    }

    fn picture(&self, clock: &Clock, medium: Medium, task: &mut Task<'_>) -> Result<Picture, Error> {
        picture::check(clock, medium)?;
        let plain =
            Self { count: false, list: None, steps: false, grade: false, starts: false, explain: true, ..self.clone() };
        let answer = plain.solve(clock, &mut Task::new(task.limits().clone()))?;
        let (path, mut caption) = (&widen(answer.path.to_vec()), Vec::new());
        plain.write_text(clock, &answer, &mut caption);
        let caption = &String::from_utf8_lossy(&caption);
        let dial = picture::Dial { clock, path, labels: self.labels, proof: answer.proof(), caption };
        let text = match medium {
            Medium::Terminal(pen) => dial.lines(pen),
            Medium::Svg => dial.picture(),
        };
        Ok(Picture::new(text, answer.status()))
    }

    /// A million positions need less. The DP is handed back sooner, since it can use every thread.
    fn shared_memory(&self) -> u64 {
        if self.engine == Engine::Dp { 4 << 20 } else { 64 << 20 }
    }

    fn read(&self, record: &Record<'_>) -> Result<Clock, Error> {
        let mut clock = Clock::blank();
        match clean::any_line(record.padded(), record.text.len(), &mut clock) {
            true => Ok(clock),
            false => parse::parse(&record.decoded()),
        }
    }

    fn solve_batch(&self, batch: Batch<'_, '_, Clock, Answer>) -> Result<(), Error> {
        match batch.puzzles {
            _ if !self.takes_batches() => batch.solve_each(self),
            Puzzles::Generated(generator, draws) => self.generate_and_solve(generator, draws, batch.answers),
            _ => batch.by_form(&mut |chunk, answers| self.solve_lines(chunk, answers), &mut |clocks, answers| {
                self.solve_clocks(clocks, answers)
            }),
        }
    }
}

fn wide_value(clock: &Clock) -> Option<Error> {
    let size = clock.size();
    let value = *clock.values().iter().find(|&&value| value as usize > size / 2)?;
    let equal = size - value as usize;
    let advice = if equal == 1 && clock.values()[0] == value { "; if it is the size, leave it out" } else { "" };
    Some(Error::new(format!(
        "the value {value} is over half of the {size} positions, which the game never shows; it leads where {equal} \
         does{advice}"
    )))
}
