//! An overlay: what a world's Python hooks do, said in TOML.

use std::collections::BTreeMap;

use ahash::AHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::data::Data;
use super::entry::{Object, flag, name, strings};
use super::given::ManualOptions;
use super::options::{Options, evaluate};
use crate::error::{Error, Result};
use crate::text::quoted;
use crate::world::model::names::unknown;
use crate::world::parse::draft::Draft;
use crate::world::parse::native::parse_toml;

const ITEM_FIELDS: &str =
    "count category progression progression_skip_balancing useful trap value classification_count";
const LOCATION_FIELDS: &str =
    "region category requires victory place_item place_item_category dont_place_item dont_place_item_category";
const EVENT_FIELDS: &str = "region category requires copy_location location_name visible";
const REGION_FIELDS: &str = "starting connects_to requires entrance_requires exit_requires";
const BLOCK_FIELDS: &str = "items item_categories random if_previous_item";
const OPTION_FIELDS: &str = "type default values aliases range_start range_end display_name description";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Overlay {
    /// What messages call the file.
    #[serde(skip)]
    pub name: String,
    /// The files or functions that it stands for.
    pub hooks: Vec<String>,
    pub functions: BTreeMap<String, String>,
    pub options: Object,
    items: Vec<Object>,
    locations: Vec<Object>,
    events: Vec<Object>,
    regions: Vec<Object>,
    starting_items: Option<Vec<Object>>,
}

fn check_fields(entry: &Object, known: &str) -> Result<(), String> {
    let stray = entry.keys().find(|key| !known.split(' ').any(|field| field == *key));
    stray.map_or(Ok(()), |key| Err(unknown("field", key, &mut known.split(' '))))
}

impl Overlay {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let in_file = |error| Error::new(format!("{name}: {error}"));
        let (overlay, _): (Self, _) = parse_toml(text, ManualOptions::MAX_FILE_MIB).map_err(in_file)?;
        for (option, fields) in &overlay.options {
            let fields = fields.as_object().ok_or_else(|| "it must be a table".to_owned());
            let checked = fields.and_then(|fields| check_fields(fields, OPTION_FIELDS));
            checked.map_err(|cause| Error::new(format!("{name}: option {}: {cause}", quoted(option))))?;
        }
        Ok(Self { name: name.to_owned(), ..overlay })
    }

    /// The `victory` locations that it may make.
    pub fn goal_names(&self) -> Vec<String> {
        let goals = self.locations.iter().filter(|step| flag(step, "victory"));
        goals.flat_map(|step| strings(step, "add").chain(strings(step, "change"))).map(str::to_owned).collect()
    }

    pub fn changes_data(&self) -> bool {
        self.starting_items.is_some()
            || [&self.items, &self.locations, &self.events, &self.regions].iter().any(|steps| !steps.is_empty())
    }

    pub fn apply(&self, draft: &mut Draft, options: &Options, data: &mut Data) -> Result<()> {
        for (kind, fields, steps, entries) in [
            ("item", ITEM_FIELDS, &self.items, &mut data.items),
            ("location", LOCATION_FIELDS, &self.locations, &mut data.locations),
            ("event", EVENT_FIELDS, &self.events, &mut data.events),
            ("region", REGION_FIELDS, &self.regions, &mut data.regions),
        ] {
            let mut list = List::new(kind, entries);
            for (n, step) in (1..).zip(steps) {
                draft.enter(format!("{}: entry {n} of `{kind}s`", self.name), None)?;
                let done = settle(draft, options, step, &format!("add change drop {fields}"))
                    .and_then(|(applies, fields)| list.apply(step, applies, fields));
                draft.note(done);
            }
            list.finish();
        }
        let Some(blocks) = &self.starting_items else { return Ok(()) };
        let mut kept = Vec::new();
        for (n, block) in (1..).zip(blocks) {
            draft.enter(format!("{}: entry {n} of `starting_items`", self.name), None)?;
            let settled = settle(draft, options, block, BLOCK_FIELDS);
            kept.extend(draft.note(settled).filter(|&(applies, _)| applies).map(|(_, block)| Value::from(block)));
        }
        data.game.insert("starting_items".to_owned(), kept.into());
        Ok(())
    }
}

/// Whether a step's `when` holds, and its fields with their sums worked out.
fn settle(draft: &mut Draft, options: &Options, step: &Object, known: &str) -> Result<(bool, Object), String> {
    check_fields(step, &format!("when {known}"))?;
    let mut applies = true;
    for condition in draft.names(step, "when") {
        applies &= match condition.contains(['=', '<', '>']) {
            true => options.compare(draft, condition)?,
            false => (options.value(condition.trim_start_matches('!'))? > 0) != condition.starts_with('!'),
        };
    }
    let mut fields = step.clone();
    fields.retain(|key, _| key != "when" && !VERBS.contains(&key.as_str()));
    for (key, value) in fields.iter_mut().filter(|_| applies) {
        if let ("count" | "random", Some(sum)) = (key.as_str(), value.as_str()) {
            *value = evaluate(sum, options)?.into();
        }
    }
    Ok((applies, fields))
}

const VERBS: [&str; 3] = ["add", "change", "drop"];

/// The entries of one file. Those that are dropped stay until the end, so that a later step may still name them.
struct List<'a> {
    kind: &'static str,
    entries: &'a mut Vec<Object>,
    places: AHashMap<String, Vec<usize>>,
    is_dropped: Vec<bool>,
}

impl<'a> List<'a> {
    fn new(kind: &'static str, entries: &'a mut Vec<Object>) -> Self {
        let mut places: AHashMap<String, Vec<usize>> = AHashMap::new();
        entries.iter().enumerate().for_each(|(at, entry)| places.entry(name(entry).to_owned()).or_default().push(at));
        Self { kind, is_dropped: vec![false; entries.len()], entries, places }
    }

    fn finish(self) {
        let mut is_dropped = self.is_dropped.into_iter();
        self.entries.retain(|_| is_dropped.next() == Some(false));
    }

    /// The entries that a name or an `@Category` stands for.
    fn find(&self, target: &str) -> Result<Vec<usize>, String> {
        if let Some(places) = self.places.get(target) {
            return Ok(places.clone());
        }
        let category =
            target.strip_prefix('@').ok_or_else(|| unknown(self.kind, target, &mut self.entries.iter().map(name)))?;
        let is_member = |&at: &usize| strings(&self.entries[at], "category").any(|own| own == category);
        let members: Vec<usize> = (0..self.entries.len()).filter(is_member).collect();
        match members[..] {
            [] => Err(format!("no {} has the category {}", self.kind, quoted(category))),
            _ => Ok(members),
        }
    }

    /// `fields` are those of the step that an entry takes.
    fn apply(&mut self, step: &Object, applies: bool, mut fields: Object) -> Result<(), String> {
        let verbs: Vec<_> = VERBS.into_iter().filter(|verb| strings(step, verb).next().is_some()).collect();
        let [verb] = verbs[..] else {
            return Err("it needs just one of `add`, `change` and `drop`, with a name".to_owned());
        };
        if verb == "drop" && !fields.is_empty() {
            return Err("`drop` takes no field but `when`".to_owned());
        }
        // A rule may still name an item that is not in the pool.
        let is_item = self.kind == "item";
        if is_item && (verb == "drop" || (verb == "add" && !applies)) {
            fields.insert("count".to_owned(), 0.into());
            fields.shift_remove("classification_count");
        }
        for target in strings(step, verb).filter(|_| applies || (is_item && verb == "add")) {
            if verb == "add" {
                if self.places.insert(target.to_owned(), vec![self.entries.len()]).is_some() {
                    return Err(format!("there is already such an entry as {}: use `change`", quoted(target)));
                }
                self.entries.push([("name".to_owned(), target.into())].into_iter().chain(fields.clone()).collect());
                self.is_dropped.push(false);
                continue;
            }
            for at in self.find(target)? {
                let entry = &mut self.entries[at];
                self.is_dropped[at] |= verb == "drop" && !is_item;
                if fields.contains_key("count") {
                    entry.shift_remove("classification_count");
                }
                entry.extend(fields.clone());
            }
        }
        Ok(())
    }
}
