//! A sixth puzzle: a row of Lights Out. Pressing a light flips it and its neighbours, and all must go dark.
//!
//! Filling in [`Solve`] and [`Generate`] gives it corpora, records, summaries and shards.

use std::{fmt, fs::File, io::stdout};

use puzzlemill::batch::{Corpus, Draw, Fields, Format, Generate, Input, Layout, Runner, Shard, Solve, Task, Verdict};
use puzzlemill::{Error, Outcome, Size, Sizes};

/// Written as in `01101`, with 1 for a light that is on.
struct Row(Vec<bool>);

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&is_on| write!(f, "{}", u8::from(is_on)))
    }
}

impl Row {
    /// Once the first press is chosen, each later one is forced: only it can still put out the light before it.
    fn chase(&self, presses_first: bool) -> Option<Vec<usize>> {
        let (mut pressed, mut presses) = ([false, presses_first], Vec::new());
        for (at, &is_on) in self.0.iter().enumerate() {
            presses.extend(pressed[1].then_some(at));
            pressed = [pressed[1], is_on ^ pressed[0] ^ pressed[1]];
        }
        (!pressed[1]).then_some(presses)
    }
}

struct LightsOut;

impl Solve for LightsOut {
    type Puzzle = Row;
    type Answer = Option<Vec<usize>>;

    fn layout(&self) -> Layout {
        Layout::LINES
    }

    fn parse(&self, text: &str) -> Result<Row, Error> {
        let light = |(at, mark): (usize, char)| match mark {
            '0' | '1' => Ok(mark == '1'),
            _ => Err(Error::new("a light is 0 or 1").at(1, at + 1)),
        };
        text.trim_end().chars().enumerate().map(light).collect::<Result<_, _>>().map(Row)
    }

    fn solve(&self, row: &Row, _: &mut Task<'_>) -> Result<Self::Answer, Error> {
        Ok([false, true].into_iter().filter_map(|first| row.chase(first)).min_by_key(Vec::len))
    }

    fn verdict(&self, row: &Row, presses: &Self::Answer) -> Verdict {
        let count = presses.as_ref().map(|presses| presses.len() as u64);
        Verdict::new(Outcome::of(Ok(count)).status(), Size::of(row.0.len()), count)
    }

    fn write_text(&self, _: &Row, presses: &Self::Answer, out: &mut Vec<u8>) {
        out.extend(presses.as_ref().map_or("unsolvable".to_owned(), |presses| format!("press {presses:?}")).bytes());
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["presses"]
    }

    fn write_fields(&self, _: &Row, presses: &Self::Answer, fields: &mut Fields<'_>) {
        presses.iter().for_each(|presses| fields.value("presses", presses));
    }

    fn measure(&self) -> Option<&'static str> {
        Some("presses")
    }
}

impl Generate for LightsOut {
    type Puzzle = Row;

    fn layout(&self) -> Layout {
        Layout::LINES
    }

    fn check(&self, size: Size) -> Result<(), Error> {
        size.length().filter(|length| (1..=1000).contains(length)).map(drop).ok_or(Error::new("give 1 to 1000 lights"))
    }

    fn draw(&self, mut draw: Draw) -> Result<Row, Error> {
        Ok(Row((0..draw.size.width).map(|_| draw.rng.below(2) == 1).collect()))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (runner, few) = (Runner::new(), Corpus::new(5, 3, 1));
    runner.generate(&LightsOut, &few, stdout())?;
    runner.write_records(&LightsOut, Input::drawn(&LightsOut, few), Format::Jsonl, stdout())?;

    // Each shard could run on a machine of its own.
    let (many, folder) = (Corpus::new("3..8".parse::<Sizes>()?, 100_000, 1), tempfile::tempdir()?);
    let files = ["0.jsonl", "1.jsonl"].map(|name| folder.path().join(name));
    for (number, file) in (0..).zip(&files) {
        let shard = runner.clone().with_shard(Shard::new(number, 2)?, "lights out", []);
        let summary = shard.summarise(&LightsOut, Input::drawn(&LightsOut, many.clone()))?;
        shard.write_report(&summary, Format::Jsonl, File::create(file)?)?;
    }
    Ok(runner.merge(&files, &[], Format::Text, stdout())?)
}

#[test]
fn chasing_finds_the_fewest_presses() {
    let solve = |text| LightsOut.solve(&LightsOut.parse(text)?, &mut Task::new(Default::default()));
    assert_eq!(["0111", "10", "101"].map(solve), [Ok(Some(vec![2])), Ok(None), Ok(Some(vec![0, 2]))]);
    main().unwrap();
}
