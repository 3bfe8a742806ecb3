//! The records of `world solve`, and the drawing of `world show`.

use std::sync::Arc;

use super::placements;
use crate::batch::answers::{Answers, Solver, Verdict};
use crate::batch::chunk::Chunk;
use crate::batch::fields::{Fields, push_json};
use crate::batch::layout::Layout;
use crate::cli::show::Drawing;
use crate::draw::Medium;
use crate::size::Size;
use crate::world::model::Id;
use crate::world::spelling::{Spelling, close};
use crate::world::spheres::Spheres;
use crate::world::{self, Placement, World, route};
use crate::{Error, Limits, Outcome};

pub(super) struct Sweeps {
    world: Arc<World>,
    spelling: Spelling,
    playthrough: bool,
    limits: Limits,
}

impl Sweeps {
    pub fn new(world: Arc<World>, playthrough: bool, limits: Limits) -> Self {
        Self { spelling: Spelling::json(&world), world, playthrough, limits }
    }

    fn write_spheres(&self, spheres: &Spheres<'_>, fields: &mut Fields<'_>) {
        fields.optional("depth", spheres.depth());
        fields.raw("spheres", |out| {
            write_list(spheres.iter(), out, |sphere, out| self.spelling.write_locations(sphere.iter().copied(), out));
        });
        fields.raw("unreachable", |out| self.spelling.write_locations(spheres.unreachable(), out));
        fields.raw("lacks", |out| {
            let (mut lacks, mut text) = (None, String::new());
            self.spelling.write_by_location(spheres.unreachable(), out, |location, out| {
                text.clear();
                lacks.get_or_insert_with(|| spheres.lacks()).write(location, &mut text);
                push_json(out, &text);
            });
        });
    }

    fn write_playthrough(&self, placement: &Placement<'_>, route: &[Vec<Id>], out: &mut Vec<u8>) {
        let item =
            |at, out: &mut Vec<u8>| push_json(out, &placement.item_at(at).map(|id| self.world.item_names.get(id)));
        write_list(route.iter(), out, |sphere, out| self.spelling.write_by_location(sphere.iter().copied(), out, item));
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

impl Solver for Sweeps {
    fn layout(&self) -> Layout {
        Layout::JSON_LINES
    }

    fn columns(&self) -> Vec<&'static str> {
        ["depth", "spheres", "unreachable", "lacks"]
            .into_iter()
            .chain(self.playthrough.then_some("playthrough"))
            .collect()
    }

    fn measure(&self) -> Option<&'static str> {
        Some("depth")
    }

    fn solve(&self, chunk: &Chunk, answers: &mut Answers<'_>) {
        let (mut placement, mut spheres) = (Placement::bare(&self.world), Spheres::new(&self.world));
        for record in chunk.records() {
            if let Err(error) = placements::read(&record, &mut placement) {
                answers.invalid(&record, error);
                continue;
            }
            if let Some(warning) = placement.misplaced() {
                answers.part.warn(&record, "misplaced", || warning);
            }
            spheres.find(&placement);
            if answers.are_printed() {
                spheres.sort();
            }
            let route = match self.playthrough && answers.are_printed() {
                true => Outcome::of(spheres.playthrough(&placement, &self.limits.start())).map(Some),
                false => Outcome::of(Ok(spheres.is_beatable().then_some(None))),
            };
            let size = Size::of(self.world.location_names.len());
            let verdict = Verdict { status: route.status(), size, measure: spheres.depth() };
            let text = |out: &mut Vec<u8>| {
                let mut text = String::new();
                match &route {
                    Outcome::Unknown(_) => text.push_str("unknown"),
                    Outcome::Solved(Some(cut)) => {
                        route::write(&placement, &spheres, cut.iter().map(Vec::as_slice), &mut text)
                    }
                    _ => route::write(&placement, &spheres, spheres.iter(), &mut text),
                }
                out.extend_from_slice(text.as_bytes());
            };
            answers.answer(&record, verdict, text, |fields| {
                self.write_spheres(&spheres, fields);
                if let Outcome::Solved(Some(cut)) = &route {
                    fields.raw("playthrough", |out| self.write_playthrough(&placement, cut, out));
                }
            });
        }
    }
}

pub(super) fn draw(placement: &Placement<'_>, limits: &Limits, medium: Medium) -> Result<Drawing, Error> {
    let mut spheres = Spheres::of(placement);
    spheres.sort();
    let route = Outcome::of(spheres.playthrough(placement, &limits.start()));
    let status = route.status();
    let text = world::draw::draw(placement, &spheres, &route.solved().unwrap_or_default().concat(), medium)?;
    Ok(Drawing { text, status })
}
