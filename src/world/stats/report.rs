//! The report of `world stats`. It carries the world's names, since `merge` has no world to look them up in.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::bias::{Bias, biases};
use super::counts::Counts;
use crate::batch::Format;
use crate::batch::part::Tally;
use crate::batch::shard::Report;
use crate::batch::table::{self, rounded};
use crate::text::{counted, printable};
use crate::world::World;
use crate::world::model::Id;

/// The failing indices, and by default the biases, that the text lists.
const LISTED: usize = 10;

/// How a world fills: its failures, its depth, the items that it needs, and its biases.
#[derive(Serialize, Deserialize)]
pub struct Stats {
    pub(super) items: Vec<String>,
    pub(super) locations: Vec<Place>,
    pub(super) counts: Counts,
    top: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Place {
    pub name: String,
    pub is_free: bool,
    pub forbidden: Vec<Id>,
}

fn share(count: f64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { rounded(count / whole as f64, 4) }
}

fn percent(share: &Value) -> String {
    format!("{:.1}%", 100.0 * share.as_f64().unwrap_or(0.0))
}

impl Stats {
    pub(super) fn new(world: &World, counts: Counts) -> Self {
        let place = |(at, name): (Id, &str)| Place {
            name: name.to_owned(),
            is_free: world.is_free(at),
            forbidden: world.forbidden_at(at).to_vec(),
        };
        let locations = (0..).zip(world.locations()).map(place).collect();
        Self { items: world.items().map(str::to_owned).collect(), locations, counts, top: None }
    }

    /// Lists just this many of the strongest biases. By default text lists 10, and other formats all.
    #[must_use]
    pub fn with_top(self, top: Option<usize>) -> Self {
        Self { top, ..self }
    }

    pub(super) fn item(&self, item: Id) -> &str {
        self.items.get(item as usize).map_or("", String::as_str)
    }

    pub(super) fn location(&self, location: Id) -> &str {
        self.locations.get(location as usize).map_or("", |place| &place.name)
    }

    fn needed_rows(&self) -> Vec<Value> {
        let mut needed: Vec<_> = self.counts.needed.iter().collect();
        needed.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let beatable = self.counts.depth.count();
        let row = |(&item, &count): (&Id, &u64)| json!({"item": self.item(item), "count": count, "share": share(count as f64, beatable)});
        needed.into_iter().map(row).collect()
    }

    fn bias_rows(&self, by_default: usize) -> Vec<Value> {
        let row = |Bias { location, item, count, expected, z }| {
            json!({
                "item": self.item(item),
                "location": self.location(location),
                "count": count,
                "share": share(count as f64, self.counts.placed),
                "even_share": share(expected, self.counts.placed),
                "z": (z * 10.0).round() / 10.0 + 0.0,
            })
        };
        biases(self).into_iter().take(self.top.unwrap_or(by_default)).map(row).collect()
    }

    /// All the figures, as one JSON object.
    pub fn to_json(&self) -> Value {
        let Counts { passed, failed, invalid, retried, failing, first_failure, depth, .. } = &self.counts;
        json!({
            "total": passed + failed + invalid,
            "passed": passed,
            "failed": failed,
            "invalid": invalid,
            "retried": retried,
            "failure_rate": share(*failed as f64, passed + failed),
            "failing": failing,
            "first_failure": first_failure.as_ref().map(|(_, why)| why),
            "depth": {
                "min": depth.min(), "median": depth.percentile(50), "mean": depth.mean(), "p95": depth.percentile(95),
                "max": depth.max(), "histogram": depth.bins().collect::<Vec<_>>(),
            },
            "needed": self.needed_rows(),
            "biases": self.bias_rows(usize::MAX),
        })
    }

    fn headline(&self) -> String {
        let Counts { passed, failed, invalid, retried, failing, first_failure, .. } = &self.counts;
        let rate = rounded(100.0 * share(*failed as f64, passed + failed), 3);
        let mut text = format!("{}: {failed} failed ({rate}%)", counted(passed + failed + invalid, "placement"));
        for (count, what) in [(invalid, "invalid"), (retried, "took more than one attempt")] {
            text.extend((*count > 0).then(|| format!(", {count} {what}")));
        }
        if let Some((index, why)) = first_failure {
            let listed: Vec<_> = failing.iter().take(LISTED).map(u64::to_string).collect();
            let more = if failing.len() > LISTED { ",..." } else { "" };
            text += &format!("\nfailing: {}{more}\nplacement {index}: {}", listed.join(","), printable(why));
        }
        text + "\n"
    }

    fn write_text(&self, out: &mut Vec<u8>) {
        out.extend(self.headline().bytes());
        let depth = &self.counts.depth;
        let depths = depth.bins().map(|(spheres, count)| {
            json!({"depth": spheres, "placements": count, "share": percent(&share(count as f64, depth.count()).into())})
        });
        let needed =
            self.needed_rows().into_iter().map(|row| json!({"item": row["item"], "needed": percent(&row["share"])}));
        let biases = self.bias_rows(LISTED).into_iter().map(|row| {
            let (share, even) = (percent(&row["share"]), percent(&row["even_share"]));
            json!({"item": row["item"], "location": row["location"], "share": share, "even": even, "z": row["z"]})
        });
        for rows in
            [depths.collect::<Vec<_>>(), needed.collect(), biases.collect()].iter().filter(|rows| !rows.is_empty())
        {
            out.push(b'\n');
            table::write(Format::Text, rows, out);
        }
    }
}

impl Report for Stats {
    const KIND: &str = "world stats";

    fn join(&mut self, other: Self) {
        self.counts.absorb(other.counts);
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        match format {
            Format::Text => self.write_text(out),
            Format::Jsonl => table::push_json_line(out, &self.to_json()),
            Format::Csv => table::write(format, &self.bias_rows(usize::MAX), out),
        }
    }
}
