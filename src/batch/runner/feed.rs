//! What a run goes through: the puzzles of text, or bare indices.

use crate::batch::chunk::Numbering;
use crate::batch::corpus::Corpus;
use crate::batch::layout::Layout;
use crate::batch::pace::Grain;
use crate::batch::selection::IndexList;
use crate::batch::source::Source;
use crate::error::{Error, Result};

pub(crate) struct Feed {
    pub(super) content: Content,
    pub layout: Layout,
    pub indices: Option<IndexList>,
    /// What progress counts.
    pub noun: &'static str,
    /// What messages call bare indices.
    pub name: String,
}

pub(super) enum Content {
    Text(Vec<Source>),
    Indices(u64, Numbering),
}

impl Feed {
    fn new(content: Content, layout: Layout) -> Self {
        Self { content, layout, indices: None, noun: "puzzles", name: "the corpus".to_owned() }
    }

    pub fn of_text(sources: Vec<Source>, layout: Layout) -> Self {
        Self::new(Content::Text(sources), layout)
    }

    /// The indices below `total`.
    pub fn of_indices(total: u64, noun: &'static str) -> Self {
        Self { noun, ..Self::new(Content::Indices(total, Numbering::Indices), Layout::LINES) }
    }

    pub fn of_corpus(corpus: &Corpus, layout: Layout) -> Result<Self> {
        let total = corpus.sizes.count().checked_mul(corpus.count);
        let total = total.ok_or_else(|| Error::new("‹count› times the sizes is too large"))?;
        Ok(Self::new(Content::Indices(total, Numbering::Corpus(corpus.clone())), layout)
            .with_indices(corpus.indices.clone()))
    }

    pub fn with_indices(self, indices: Option<IndexList>) -> Self {
        Self { indices, ..self }
    }

    /// For work that has no lanes to fill.
    pub fn any_grain(mut self) -> Self {
        self.layout.grain = Grain::ANY;
        self
    }
}
