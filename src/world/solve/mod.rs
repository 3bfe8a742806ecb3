//! Solving placements, one at a time or in bulk.

pub(super) mod route;

use super::engine::needed::playthrough;
use super::engine::spheres::Spheres;
use super::model::json_names::close;
use super::model::{Id, JsonNames, Placement, World};
use super::parse::json::options_of_line;
use super::{judge, picture};
use crate::batch::answers::Answers;
use crate::batch::chunk::{Chunk, Record};
use crate::batch::fields::push_json;
use crate::batch::{Batch, Claim, Fields, Judgement, Layout, Picture, Solve, Task, Verdict};
use crate::error::Error;
use crate::{Limits, Medium, Outcome, Size, text};

/// One JSON object a line.
pub(super) const LAYOUT: Layout =
    Layout { is_puzzle: |line| line.contains('{'), continues_answer: judge::continues, ..Layout::LINES };

/// The spheres of a playthrough, if one was asked for.
type Route = Outcome<Option<Vec<Vec<Id>>>>;

/// Finds the spheres of placements for a [`Runner`](crate::batch::Runner). One of another world is invalid.
///
/// ```
/// use puzzlemill::batch::{Corpus, Input, Runner};
/// use puzzlemill::world::{self, Filler, Solver};
///
/// let isle = world::example();
/// let filler = Filler::new(&isle, Default::default())?;
/// let summary = Runner::new().summarise(&Solver::new(&isle), Input::drawn(&filler, Corpus::new(1, 50, 1)))?;
/// assert_eq!(summary.overall().solved, 50);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub struct Solver<'w> {
    pub(super) world: &'w World,
    /// The world, and then the same under the other options that placements of this run were made with.
    worlds: Vec<(&'w World, JsonNames)>,
    playthrough: bool,
}

/// What a [`Solver`] found of one placement.
#[derive(Debug)]
pub struct Answer<'w> {
    solution: Solution<'w>,
    route: Route,
}

impl<'w> Answer<'w> {
    /// Solved if the goal can be reached; unknown if a limit stopped the playthrough.
    pub fn status(&self) -> Outcome<()> {
        self.route.status()
    }

    /// The spheres of the placement, and what is out of reach.
    pub fn solution(&self) -> &Solution<'w> {
        &self.solution
    }

    /// The spheres of a route from which no location can be left out, if that was asked for.
    pub fn playthrough(&self) -> Option<Vec<Vec<&'w str>>> {
        Some(self.route.clone().solved()??.iter().map(|sphere| self.solution.names(sphere)).collect())
    }
}

impl<'w> Solver<'w> {
    /// A solver for the placements of `world`.
    pub fn new(world: &'w World) -> Self {
        Self { world, worlds: vec![(world, JsonNames::of(world))], playthrough: false }
    }

    /// Also takes the placements of `others`, which are the same world under other options.
    pub(super) fn with_others(mut self, others: impl Iterator<Item = &'w World>) -> Self {
        self.worlds.extend(others.map(|world| (world, JsonNames::of(world))));
        self
    }

    fn names(&self, world: &World) -> Option<&JsonNames> {
        self.worlds.iter().find(|(own, _)| std::ptr::eq(*own, world)).map(|(_, names)| names)
    }

    /// Whether to cut each route down to the items that the goal needs.
    #[must_use]
    pub fn with_playthrough(self, playthrough: bool) -> Self {
        Self { playthrough, ..self }
    }

    fn sweep(&self, placement: &Placement<'w>, spheres: &mut Spheres<'w>, task: &mut Task<'_>) -> Route {
        if let Some(warning) = placement.misplaced() {
            task.warn("misplaced", || warning);
        }
        spheres.find(placement);
        if task.wants_answer() {
            spheres.sort();
        }
        match self.playthrough && task.wants_answer() {
            true => Outcome::of(playthrough(placement, spheres, &task.limits().start())).map(Some),
            false => Outcome::of(Ok(spheres.is_beatable().then_some(None))),
        }
    }

    /// One placement of a run, in buffers that serve the next too.
    fn answer(
        &self,
        record: &Record<'_>,
        placement: &Placement<'w>,
        spheres: &mut Spheres<'w>,
        answers: &mut Answers<'_, Answer<'w>>,
    ) {
        let route = self.sweep(placement, spheres, &mut answers.task(record, u64::MAX));
        answers.answer(
            record,
            self.verdict_of(spheres, &route),
            |out| write_route(placement, spheres, &route, out),
            |fields| self.write_record(placement, spheres, &route, fields),
        );
        answers.keep(record, || {
            let spheres = std::mem::replace(spheres, Spheres::new(self.world));
            Answer { solution: Solution { placement: placement.clone(), spheres }, route }
        });
    }

    fn verdict_of(&self, spheres: &Spheres<'_>, route: &Route) -> Verdict {
        Verdict::new(route.status(), Size::of(spheres.world.location_names.len()), spheres.depth())
    }

    fn write_record(&self, placement: &Placement<'_>, spheres: &Spheres<'_>, route: &Route, fields: &mut Fields<'_>) {
        let names = self.names(placement.world).expect("a placement of another world is not solved");
        fields.optional("depth", spheres.depth());
        fields.raw("spheres", |out| {
            write_list(spheres.iter(), out, |sphere, out| names.write_locations(sphere.iter().copied(), out));
        });
        fields.raw("unreachable", |out| names.write_locations(spheres.unreachable(), out));
        fields.raw("lacks", |out| {
            let (mut lacks, mut text) = (None, String::new());
            names.write_by_location(spheres.unreachable(), out, |location, out| {
                text.clear();
                lacks.get_or_insert_with(|| spheres.lacks()).write(location, &mut text);
                push_json(out, &text);
            });
        });
        if let Outcome::Solved(Some(cut)) = route {
            let item = |at, out: &mut Vec<u8>| {
                push_json(out, &placement.item_at(at).map(|id| placement.world.item_names.get(id)))
            };
            fields.raw("playthrough", |out| {
                write_list(cut.iter(), out, |sphere, out| names.write_by_location(sphere.iter().copied(), out, item));
            });
        }
    }
}

fn write_list<T>(elements: impl Iterator<Item = T>, out: &mut Vec<u8>, write: impl Fn(T, &mut Vec<u8>)) {
    out.push(b'[');
    for element in elements {
        write(element, out);
        out.push(b',');
    }
    close(b']', out);
}

fn write_route(placement: &Placement<'_>, spheres: &Spheres<'_>, route: &Route, out: &mut Vec<u8>) {
    let mut text = String::new();
    match route {
        Outcome::Unknown(_) => text.push_str("unknown"),
        Outcome::Solved(Some(cut)) => route::write(placement, spheres, cut.iter().map(Vec::as_slice), &mut text),
        _ => route::write(placement, spheres, spheres.iter(), &mut text),
    }
    out.extend_from_slice(text.as_bytes());
}

impl<'w> Solve for Solver<'w> {
    type Puzzle = Placement<'w>;
    type Answer = Answer<'w>;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn parse(&self, json: &str) -> Result<Placement<'w>, Error> {
        let recorded = if self.worlds.len() > 1 { options_of_line(json) } else { Default::default() };
        let fitting = self.worlds.iter().map(|(world, _)| *world).find(|world| world.check_options(&recorded).is_ok());
        fitting.unwrap_or(self.world).parse_placement(json)
    }

    fn solve(&self, placement: &Placement<'w>, task: &mut Task<'_>) -> Result<Answer<'w>, Error> {
        if self.names(placement.world).is_none() {
            placement.belongs_to(self.world)?;
        }
        let mut spheres = Spheres::new(placement.world);
        let route = self.sweep(placement, &mut spheres, task);
        Ok(Answer { solution: Solution { placement: placement.clone(), spheres }, route })
    }

    fn verdict(&self, _: &Placement<'w>, answer: &Answer<'w>) -> Verdict {
        self.verdict_of(&answer.solution.spheres, &answer.route)
    }

    fn write_text(&self, placement: &Placement<'w>, answer: &Answer<'w>, out: &mut Vec<u8>) {
        write_route(placement, &answer.solution.spheres, &answer.route, out);
    }

    fn columns(&self) -> Vec<&'static str> {
        let always = ["depth", "spheres", "unreachable", "lacks"];
        always.into_iter().chain(self.playthrough.then_some("playthrough")).collect()
    }

    fn write_fields(&self, placement: &Placement<'w>, answer: &Answer<'w>, fields: &mut Fields<'_>) {
        self.write_record(placement, &answer.solution.spheres, &answer.route, fields);
    }

    fn measure(&self) -> Option<&'static str> {
        Some("depth")
    }

    fn judge(&self, placement: &Placement<'w>, claim: Claim<'_>) -> Result<Judgement, Error> {
        Ok(judge::judge(placement, claim))
    }

    fn picture(&self, placement: &Placement<'w>, medium: Medium, task: &mut Task<'_>) -> Result<Picture, Error> {
        let spheres = Spheres::sorted(placement);
        let route = Outcome::of(playthrough(placement, &spheres, &task.limits().start()));
        let (status, needed) = (route.status(), route.solved().unwrap_or_default().concat());
        Ok(Picture::new(picture::draw(placement, &spheres, &needed, medium)?, status))
    }

    fn shared_memory(&self) -> u64 {
        u64::MAX
    }

    fn read(&self, record: &Record<'_>) -> Result<Placement<'w>, Error> {
        self.parse(text::utf8(record.text)?)
    }

    fn solve_batch(&self, batch: Batch<'_, '_, Placement<'w>, Answer<'w>>) -> Result<(), Error> {
        if self.worlds.len() > 1 {
            return batch.solve_each(self);
        }
        batch.by_form(&mut |chunk, answers| self.solve_text(chunk, answers), &mut |values, answers| {
            self.solve_values(values, answers)
        })
    }
}

impl<'w> Solver<'w> {
    fn solve_text(&self, chunk: &Chunk, answers: &mut Answers<'_, Answer<'w>>) {
        let (mut placement, mut spheres) = (Placement::bare(self.world), Spheres::new(self.world));
        for record in chunk.records() {
            match text::utf8(record.text).and_then(|json| placement.read_json(json)) {
                Ok(()) => self.answer(&record, &placement, &mut spheres, answers),
                Err(error) => answers.invalid(&record, error),
            }
        }
    }

    fn solve_values(&self, placements: &[(Record<'_>, &Placement<'w>)], answers: &mut Answers<'_, Answer<'w>>) {
        let mut spheres = Spheres::new(self.world);
        for (record, placement) in placements {
            match placement.belongs_to(self.world) {
                Ok(()) => self.answer(record, placement, &mut spheres, answers),
                Err(error) => answers.invalid(record, error),
            }
        }
    }
}

/// All that can be reached in a placement.
#[derive(Debug)]
pub struct Solution<'w> {
    placement: Placement<'w>,
    pub(crate) spheres: Spheres<'w>,
}

impl<'w> Solution<'w> {
    /// Whether the goal can be reached.
    pub fn is_beatable(&self) -> bool {
        self.spheres.is_beatable()
    }

    /// The locations that the starting items open, then those that the items there add, and so on.
    pub fn spheres(&self) -> Vec<Vec<&'w str>> {
        self.spheres.iter().map(|sphere| self.names(sphere)).collect()
    }

    /// Each location that is in no sphere, with what it lacks.
    pub fn unreachable(&self) -> Vec<(&'w str, String)> {
        let lacks = self.spheres.lacks();
        self.spheres.unreachable().map(|at| (self.placement.world.location_names.get(at), lacks.of(at))).collect()
    }

    /// The spheres of a route to the goal from which no location can be left out.
    pub fn playthrough(&self, limits: &Limits) -> Outcome<Vec<Vec<&'w str>>> {
        let route = Outcome::of(playthrough(&self.placement, &self.spheres, &limits.start()));
        route.map(|spheres| spheres.iter().map(|sphere| self.names(sphere)).collect())
    }

    fn names(&self, locations: &[Id]) -> Vec<&'w str> {
        locations.iter().map(|&at| self.placement.world.location_names.get(at)).collect()
    }
}

/// Finds the spheres of a placement, in time proportional to the size of the world.
///
/// ```
/// let isle = puzzlemill::world::example();
/// let solution = puzzlemill::world::solve(&isle.own_placement().unwrap());
/// assert_eq!(solution.spheres()[0], ["Doorstep", "Market stall"]);
/// ```
pub fn solve<'w>(placement: &Placement<'w>) -> Solution<'w> {
    Solution { placement: placement.clone(), spheres: Spheres::sorted(placement) }
}
