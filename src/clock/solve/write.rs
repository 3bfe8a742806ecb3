//! An answer as text, and as a record.

use serde_json::{Value, json};

use super::Solver;
use super::answer::Answer;
use crate::Outcome;
use crate::batch::Fields;
use crate::batch::fields::push_json;
use crate::clock::engine::Listing;
use crate::clock::judge::proof::NO_PROOF;
use crate::clock::model::labels::{ARROW, Labels};
use crate::clock::{Clock, picture, rules, widen};
use crate::text::counted;

/// What stands before the starts that win, in text.
pub(super) const STARTS: &str = "winning starts ";

impl Solver {
    /// The step at which the player stands now.
    fn first_step(&self) -> usize {
        self.opening.len().saturating_sub(1)
    }

    pub(super) fn write_failure(&self, clock: &Clock, found: &Answer, out: &mut Vec<u8>) {
        out.extend_from_slice(found.status.word().as_bytes());
        if self.explain && found.status == Outcome::Unsolvable {
            out.extend(format!(": {}", self.explanation(clock, found)).bytes());
        }
    }

    /// Why `answer`, which must be this solver's `unsolvable` for `clock`, is so: the sentence of its
    /// [`proof`](Answer::proof), or else that a full search found no path.
    pub fn explanation(&self, clock: &Clock, answer: &Answer) -> String {
        let scope = if self.opening.is_empty() { "" } else { " that begins so" };
        answer.proof().map_or_else(|| [NO_PROOF, scope].concat(), |proof| proof.sentence(clock, self.labels))
    }

    pub(super) fn write_solution(&self, clock: &Clock, found: &Answer, out: &mut Vec<u8>) {
        let solutions = |count| match u64::try_from(count) {
            Ok(count) => counted(count, "solution"),
            Err(_) => format!("{count} solutions"),
        };
        let starts = found.starts().map(|starts| {
            let mut text = STARTS.as_bytes().to_vec();
            self.labels.push_path(&mut text, starts, " ");
            String::from_utf8_lossy(&text).into_owned()
        });
        let play: Vec<String> = found.luck().map(|luck| format!("luck {luck:.4}")).into_iter().chain(starts).collect();
        let bracketed =
            |notes: &[String]| if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
        if let Some(Listing { paths, more }) = found.listing() {
            let listed = counted(paths.len(), "solution");
            let heading = match (more, &found.count) {
                (false, _) => listed,
                (true, Some(count)) => format!("{} of {}", paths.len(), solutions(count)),
                (true, None) => {
                    format!("{listed}, and more past {}", self.limit_name.as_deref().unwrap_or("the limit"))
                }
            };
            out.extend(format!("{heading}{}:", bracketed(&play)).bytes());
            for path in paths {
                out.extend_from_slice(b"\n  ");
                self.labels.push_path(out, path, ARROW);
            }
            return;
        }
        if self.steps {
            out.extend(picture::steps(clock, &widen(found.path.to_vec()), self.first_step(), self.labels).bytes());
        } else {
            self.labels.push_path(out, &found.path, ARROW);
        }
        let notes: Vec<String> = found.count.as_ref().map(solutions).into_iter().chain(play).collect();
        out.extend(bracketed(&notes).bytes());
    }

    pub(super) fn write_record(&self, clock: &Clock, found: &Answer, fields: &mut Fields<'_>) {
        fields.number("size", clock.size() as u64);
        if !found.path.is_empty() {
            fields.list("path", |out| {
                out.push(b'[');
                Labels::FromZero.push_path(out, &found.path, ",");
                out.push(b']');
            });
        }
        if self.steps && !found.path.is_empty() {
            let path = &found.path[self.first_step()..];
            let step = |(step, &at): (usize, &u32)| {
                let way = path.get(step + 1).and_then(|&to| rules::direction(clock, at as usize, to as usize));
                json!({"position": at, "value": clock.values()[at as usize], "direction": way.map(|way| way.name())})
            };
            fields.value("steps", &path.iter().enumerate().map(step).collect::<Vec<Value>>());
        }
        if let Some(count) = &found.count {
            match u64::try_from(count) {
                Ok(count) => fields.word("count", itoa::Buffer::new().format(count).as_bytes()),
                Err(_) => fields.word("count", count.to_string().as_bytes()),
            }
        }
        if let Some(Listing { paths, more }) = found.listing() {
            fields.value("paths", paths);
            if *more {
                fields.value("more", more);
            }
        }
        if let Some(luck) = found.luck() {
            fields.raw("luck", |out| out.extend(luck.to_string().bytes()));
        }
        if let Some(starts) = found.starts() {
            fields.list("starts", |out| push_json(out, starts));
        }
        match found.proof() {
            Some(proof) => fields.value("proof", proof),
            None if self.explain && found.status == Outcome::Unsolvable => fields.optional("proof", None),
            None => {}
        }
    }
}
