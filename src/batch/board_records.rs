//! Corpora of boards as records, which the reader takes back as boards.

use std::io::Write;

use super::chunk::Chunk;
use super::corpus::Corpus;
use super::fields::Fields;
use super::format::Format;
use super::generate::{Generate, checked_feed, write_each};
use super::part::Part;
use super::runner::Runner;
use crate::error::Result;

impl Runner {
    /// [`Runner::generate`], in any format. A record has the `index`, and the puzzle's text in `field`. Boards are
    /// read back from a field named `maze`, `level` or `puzzle`.
    pub fn generate_records(
        &self,
        generator: &impl Generate,
        corpus: &Corpus,
        field: &'static str,
        format: Format,
        mut out: impl Write + Send,
    ) -> Result<()> {
        if format == Format::Text {
            return self.generate(generator, corpus, out);
        }
        let (feed, mut out, columns) = (checked_feed(corpus, generator)?.any_grain(), self.output(&mut out), [field]);
        if format == Format::Csv {
            out.write(format!("index,{field}\n").as_bytes())?;
        }
        let work = |chunk: &Chunk, part: &mut Part<()>| {
            let written = write_each(corpus, chunk, &mut part.bytes, |draw, out| {
                let (index, puzzle) = (draw.index, generator.draw(draw)?.to_string());
                let mut fields = Fields::start(out, (format == Format::Csv).then_some(&columns[..]), index);
                fields.text(field, puzzle.trim_end_matches('\n'));
                fields.finish();
                Ok(())
            });
            written.unwrap_or_else(|error| part.notes.fail(error));
        };
        self.run(feed, &work, &mut out)
    }
}
