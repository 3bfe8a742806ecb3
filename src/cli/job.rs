//! The options by which the shards of one job know each other.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

/// Flags that cannot change a result that is reached, so shards of one job may differ in them.
const INCIDENTAL: &[&str] = &["threads", "simd", "quiet", "output", "timeout", "max_memory", "shard"];

/// Trailers of format version 1 hold the defaults of these flags. Any other counts only if it is given, so that a
/// new flag does not part new shards from old ones.
const STORED_DEFAULTS: &[&str] = &[
    "engine",
    "labels",
    "limit",
    "format",
    "pattern",
    "max-steps",
    "max-branching",
    "length",
    "shifts",
    "rank",
    "fill",
    "accessibility",
];

pub(super) fn options(verb: &Command, given: &ArgMatches) -> Vec<(String, Vec<String>)> {
    let mut options = Vec::new();
    for argument in verb.get_arguments().filter(|argument| !INCIDENTAL.contains(&argument.get_id().as_str())) {
        let id = argument.get_id().as_str();
        let name = argument.get_long().unwrap_or(id);
        // A file counts by its content, which is in the digest, and not by the path it has on one machine.
        let is_path = argument.get_value_parser().type_id() == clap::value_parser!(std::path::PathBuf).type_id();
        let (false, Ok(Some(values))) = (is_path, given.try_get_raw(id)) else { continue };
        let is_stored =
            STORED_DEFAULTS.contains(&name) || (verb.get_name() == "stress" && matches!(name, "count" | "kind"));
        if is_stored || given.value_source(id) != Some(ValueSource::DefaultValue) {
            options.push((name.to_owned(), values.map(|value| value.to_string_lossy().into_owned()).collect()));
        }
    }
    options
}
