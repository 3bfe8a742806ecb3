//! The batch runner: decode, cut into chunks, work in parallel, write in order. It knows no puzzle.

pub(crate) mod answers;
pub(crate) mod chunk;
pub(crate) mod decode;
pub(crate) mod fields;
pub(crate) mod histogram;
pub(crate) mod layout;
mod line_counts;
mod line_ends;
pub(crate) mod ordered;
pub(crate) mod pace;
pub(crate) mod part;
pub(crate) mod reader;
pub(crate) mod recycle;
pub(crate) mod selection;
pub(crate) mod shard;
pub(crate) mod summary;
pub(crate) mod table;

/// The forms that results are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Text,
    /// One JSON object a line
    Jsonl,
    /// A header, then one row a line
    Csv,
}
