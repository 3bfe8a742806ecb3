//! The report of `world stats`.

use serde_json::{Map, Value, json};

use super::Stats;
use super::bias::Bias;
use super::counts::Counts;
use super::settings::span;
use crate::batch::Format;
use crate::batch::part::Tally;
use crate::batch::shard::Report;
use crate::batch::table::{self, rounded};
use crate::text::{counted, printable};

/// The failing indices, and by default the biases, that the text lists.
const LISTED: usize = 10;

/// Gives the settings in a message the front end's names.
type Word<'a> = &'a dyn Fn(&str) -> String;

fn share(count: f64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { rounded(count / whole as f64, 4) }
}

fn percent(share: &Value) -> String {
    format!("{:.1}%", 100.0 * share.as_f64().unwrap_or(0.0))
}

impl Stats {
    fn needed_rows(&self) -> Vec<Value> {
        let beatable = self.counts.depth.count();
        let row =
            |(item, count): (&str, u64)| json!({"item": item, "count": count, "share": share(count as f64, beatable)});
        self.needed().into_iter().map(row).collect()
    }

    fn bias_rows(&self, by_default: usize) -> Vec<Value> {
        let row = |Bias { location, item, count, expected, z }| {
            json!({
                "item": item,
                "location": location,
                "count": count,
                "share": share(count as f64, self.counts.placed),
                "even_share": share(expected, self.counts.placed),
                "z": (z * 10.0).round() / 10.0 + 0.0,
            })
        };
        self.biases().take(self.top.unwrap_or(by_default)).map(row).collect()
    }

    fn setting_rows(&self) -> Vec<Value> {
        let options = self.counts.settings.iter().flat_map(|settings| &settings.bins);
        let rows = options.flat_map(|(option, bins)| bins.values().map(move |bin| (option, bin))).map(|(option, bin)| {
            let (value, rate) = (span(&bin.ends.0, &bin.ends.1), share(bin.failed as f64, bin.placements));
            json!({"option": option, "value": value, "placements": bin.placements, "failed": bin.failed, "failure_rate": rate})
        });
        rows.collect()
    }

    fn failure_rows(&self, word: Word<'_>) -> Vec<Value> {
        let object = |pairs: Vec<(String, String)>| {
            pairs.into_iter().map(|(name, value)| (name, value.into())).collect::<Map<_, _>>()
        };
        let rows = self.failing_settings().into_iter().take(self.top.unwrap_or(usize::MAX)).map(|failure| {
            json!({
                "count": failure.count,
                "cause": word(&failure.cause),
                "shared": object(failure.shared),
                "index": failure.index,
                "options": object(failure.options),
                "command": failure.command,
            })
        });
        rows.collect()
    }

    fn write_failures(&self, word: Word<'_>, out: &mut Vec<u8>) {
        let (all, listed) = (self.failing_settings(), self.top.unwrap_or(LISTED));
        for failure in all.iter().take(listed) {
            let shared: Vec<_> = failure.shared.iter().map(|(name, values)| format!("{name}={values}")).collect();
            let when = if shared.is_empty() { String::new() } else { format!(", all with {}", shared.join(" ")) };
            let lines = [format!("{} failed{when}", failure.count), format!("  {}", word(&failure.cause))];
            out.push(b'\n');
            for line in lines.into_iter().chain(failure.command.iter().map(|command| format!("  {command}"))) {
                out.extend(printable(&line).bytes().chain([b'\n']));
            }
        }
        if all.len() > listed {
            out.extend(format!("\nand {}\n", counted(all.len() - listed, "more cause")).bytes());
        }
    }

    /// All the figures, as one JSON object.
    pub fn to_json(&self) -> Value {
        self.figures(&str::to_owned)
    }

    fn figures(&self, word: Word<'_>) -> Value {
        let Counts { passed, failed, invalid, retried, failing, first_failure, depth, .. } = &self.counts;
        let mut figures = json!({
            "total": passed + failed + invalid,
            "passed": passed,
            "failed": failed,
            "invalid": invalid,
            "retried": retried,
            "failure_rate": share(*failed as f64, passed + failed),
            "failing": failing,
            "first_failure": first_failure.as_ref().map(|(_, why)| word(why)),
            "depth": {
                "min": depth.min(), "median": depth.percentile(50), "mean": depth.mean(), "p95": depth.percentile(95),
                "max": depth.max(), "histogram": depth.bins().collect::<Vec<_>>(),
            },
            "needed": self.needed_rows(),
            "biases": self.bias_rows(usize::MAX),
        });
        if self.counts.settings.is_some() {
            (figures["failures"], figures["settings"]) = (self.failure_rows(word).into(), self.setting_rows().into());
        }
        if self.is_partial {
            figures["partial"] = true.into();
        }
        figures
    }

    fn headline(&self, word: Word<'_>) -> String {
        let Counts { passed, failed, invalid, retried, failing, first_failure, .. } = &self.counts;
        let rate = rounded(100.0 * share(*failed as f64, passed + failed), 3);
        let first = if self.is_partial { "only the first " } else { "" };
        let mut text = format!("{first}{}: {failed} failed ({rate}%)", counted(passed + failed + invalid, "placement"));
        for (count, what) in [(invalid, "invalid"), (retried, "took more than one attempt")] {
            text.extend((*count > 0).then(|| format!(", {count} {what}")));
        }
        if let (Some((index, why)), None) = (first_failure, &self.counts.settings) {
            let listed: Vec<_> = failing.iter().take(LISTED).map(u64::to_string).collect();
            let more = if failing.len() > LISTED { ",..." } else { "" };
            text += &format!("\nfailing: {}{more}\nplacement {index}: {}", listed.join(","), printable(&word(why)));
        }
        text + "\n"
    }

    fn write_text(&self, word: Word<'_>, out: &mut Vec<u8>) {
        out.extend(self.headline(word).bytes());
        self.write_failures(word, out);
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
        let tables: [Vec<_>; 3] = [depths.collect(), needed.collect(), biases.collect()];
        for rows in tables.iter().filter(|rows| !rows.is_empty()) {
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
        self.write_worded(format, &str::to_owned, out);
    }

    fn write_worded(&self, format: Format, word: Word<'_>, out: &mut Vec<u8>) {
        match format {
            Format::Text => self.write_text(word, out),
            Format::Jsonl => table::push_json_line(out, &self.figures(word)),
            Format::Csv if self.counts.settings.is_some() => table::write(format, &self.setting_rows(), out),
            Format::Csv => table::write(format, &self.bias_rows(usize::MAX), out),
        }
    }
}
