//! The runs that gather statistics. Once cancelled, a `_so_far` function gives the figures of the first placements.

use super::Stats;
use super::counts::{Analyser, Counts};
use crate::batch::chunk::{Chunk, Record};
use crate::batch::input::Supply;
use crate::batch::part::Part;
use crate::batch::{Corpus, Input, Runner};
use crate::error::{Context, Error, Result};
use crate::text;
use crate::world::engine::fill::{ATTEMPTS, Accessibility, Failure, FillOptions, Plan, Scratch};
use crate::world::generate::{CANNOT_FILL, Filler};
use crate::world::model::{Placement, World};
use crate::world::parse::draft::Loaded;
use crate::world::parse::files::WorldFile;
use crate::world::parse::findings::Level;

/// A fault that this many drawings of the options share is taken to be the world's own.
const TRIAL_DRAWINGS: u64 = 32;

/// Makes and examines one placement. It fails with a proof that there is none.
fn add_fill<'w>(
    plan: &Plan<'w>,
    (scratch, analyser): &mut (Scratch<'w>, Analyser<'w>),
    (seed, index): (u64, u64),
    part: &mut Part<Counts>,
) -> Result<()> {
    match plan.fill(seed, index, scratch) {
        Ok(attempts) => {
            part.tally.retried += u64::from(attempts > 1);
            analyser.add(index, scratch.placement(), part);
        }
        Err(Failure::Impossible(proof)) => return Err(proof),
        Err(Failure::GaveUp(limit, story)) => {
            part.tally.fail(index, || story);
            // Running out of attempts is what is being measured; running out of time is not.
            if limit != ATTEMPTS {
                part.notes.limit_reached(limit);
            }
        }
    }
    Ok(())
}

fn buffers<'w>(plan: &Plan<'w>) -> (Scratch<'w>, Analyser<'w>) {
    (plan.scratch(), Analyser::new(plan.world, plan.options.accessibility, plan.options.limits.clone()))
}

impl Stats {
    /// Examines the placements that `filler` makes for `corpus`. A fill that runs out of attempts counts as a failure. So
    /// does a seed of a Manual world whose random starting items or `place_item` choices leave no placement, since Manual
    /// draws those just once. The call fails if the world is proved to have no placement.
    ///
    /// ```
    /// use puzzlemill::batch::{Corpus, Runner};
    /// use puzzlemill::world::{self, Filler, Stats};
    ///
    /// let isle = world::example();
    /// let stats = Stats::of_fills(&Runner::new(), &Filler::new(&isle, Default::default())?, &Corpus::new(1, 100, 1))?;
    /// assert_eq!((stats.passed(), stats.needed()[0]), (100, ("Lantern", 100)));
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn of_fills(runner: &Runner, filler: &Filler<'_>, corpus: &Corpus) -> Result<Self> {
        Self::of_fills_so_far(runner, filler, corpus)?.whole()
    }

    pub(crate) fn of_fills_so_far(runner: &Runner, filler: &Filler<'_>, corpus: &Corpus) -> Result<Self> {
        let drawing = filler.plan.world.as_manual_draws();
        let once = drawing.as_ref().map(|world| Plan::drawing_once(world, filler.plan.options.clone()));
        let once = once.transpose().context(CANNOT_FILL)?;
        let plan = once.as_ref().unwrap_or(&filler.plan);
        let work = |chunk: &Chunk, part: &mut Part<Counts>| {
            let buffers = &mut buffers(plan);
            let done =
                chunk.stride().indices().try_for_each(|index| add_fill(plan, buffers, (corpus.seed, index), part));
            done.unwrap_or_else(|proof| part.notes.fail(proof.within(CANNOT_FILL)));
        };
        Ok(Self::new(plan.world, runner.run_so_far(Filler::feed(corpus), &work)?))
    }

    /// Examines given placements of `world`. A placement fails unless its goal, and all that `accessibility` asks, can be reached.
    ///
    /// ```
    /// use puzzlemill::batch::{Input, Runner};
    /// use puzzlemill::world::{self, Accessibility, Stats};
    ///
    /// let empty = Input::text(r#"{"placement": {}}"#);
    /// let stats = Stats::of_placements(&Runner::new(), &world::example(), Accessibility::Beatable, empty)?;
    /// assert_eq!(stats.failing(), [0]);
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn of_placements<'w>(
        runner: &Runner,
        world: &'w World,
        accessibility: Accessibility,
        input: Input<'_, Placement<'w>>,
    ) -> Result<Self> {
        Self::of_placements_so_far(runner, world, accessibility, input)?.whole()
    }

    pub(crate) fn of_placements_so_far<'w>(
        runner: &Runner,
        world: &'w World,
        accessibility: Accessibility,
        input: Input<'_, Placement<'w>>,
    ) -> Result<Self> {
        let (feed, supply) = input.open(crate::world::solve::LAYOUT)?;
        let work = |chunk: &Chunk, part: &mut Part<Counts>| {
            let mut analyser = Analyser::new(world, accessibility, runner.limits().clone());
            let mut add = |record: &Record<'_>, placement: Result<&Placement<'w>>| match placement
                .and_then(|placement| placement.belongs_to(world).map(|()| placement))
            {
                Ok(placement) => {
                    if let Some(warning) = placement.misplaced() {
                        part.notes.warn(record, "misplaced", || warning);
                    }
                    analyser.add(record.index, placement, part);
                }
                Err(error) => {
                    part.notes.invalid(record, error);
                    part.tally.invalid += 1;
                }
            };
            if let Supply::Text = supply {
                let mut placement = Placement::bare(world);
                for record in chunk.records() {
                    let read = text::utf8(record.text).and_then(|json| placement.read_json(json));
                    add(&record, read.map(|()| &placement));
                }
                return;
            }
            let read = |record: &Record<'_>| world.parse_placement(text::utf8(record.text)?);
            supply.each(chunk, &read, &mut add).unwrap_or_else(|error| part.notes.fail(error));
        };
        Ok(Self::new(world, runner.run_so_far(feed, &work)?))
    }

    /// Examines a Manual world whose options are drawn anew for each placement, as its player file says or else evenly.
    /// A world that then does not load or cannot be filled is a failure: see [`Stats::failing_settings`].
    ///
    /// It fails for a world of another form, or one with a fault that no setting cures. Archipelago by default asks for
    /// [`Accessibility::All`], and so does the command.
    pub fn of_random_options(runner: &Runner, file: &WorldFile, options: FillOptions, corpus: &Corpus) -> Result<Self> {
        Self::of_drawings_so_far(runner, file, &|_| options.clone(), corpus)?.whole()
    }

    /// As [`Stats::of_random_options`], with the options of a fill for each drawing of the world.
    pub(crate) fn of_drawings_so_far(
        runner: &Runner,
        file: &WorldFile,
        options: &(dyn Fn(&World) -> FillOptions + Sync),
        corpus: &Corpus,
    ) -> Result<Self> {
        file.say_warnings(runner);
        let Some(manual) = &file.manual else {
            file.check(runner)?;
            return Err(Error::new(format!("‹random_options› is for Manual worlds, and {} is none", file.name)));
        };
        let load = |index| manual.load(Some(corpus.seed), Some(index), &Default::default());
        let shares_fault = |index| load(index).faults.iter().any(|fault| file.loaded.faults.contains(fault));
        if !file.hooks().is_empty() || (0..TRIAL_DRAWINGS).all(shares_fault) {
            file.check(runner)?;
        }
        let known: Vec<_> = file.loaded.findings.causes(Level::Refusal).map(|(cause, _)| cause).collect();
        let work = |chunk: &Chunk, whole: &mut Part<Counts>| {
            for index in chunk.stride().indices() {
                if let Err(limit) = runner.limits().start().check_time() {
                    return whole.notes.limit_reached(limit);
                }
                let (Loaded { world, faults, findings }, mut part) = (load(index), Part::<Counts>::new(false));
                let refusal =
                    findings.causes(Level::Refusal).find(|(cause, _)| !known.contains(cause)).map(|(_, error)| error);
                let is_refusal = faults.is_empty() && refusal.is_some();
                let drawing = faults.is_empty().then(|| world.as_manual_draws()).flatten();
                let plan = match (faults.into_iter().next().or(refusal), &drawing) {
                    (Some(error), _) => Err(error),
                    (None, Some(drawing)) => Plan::drawing_once(drawing, options(&world)),
                    (None, None) => Plan::new(&world, options(&world)),
                };
                if let Err(why) =
                    plan.and_then(|plan| add_fill(&plan, &mut buffers(&plan), (corpus.seed, index), &mut part))
                {
                    part.tally.fail(index, || runner.worded(why));
                }
                whole.notes.0.append(&mut part.notes.0);
                whole.tally.add_drawing(drawing.as_ref().unwrap_or(&world), index, is_refusal, part.tally);
            }
        };
        Ok(Self::new(&World::default(), runner.run_so_far(Filler::feed(corpus), &work)?))
    }
}
