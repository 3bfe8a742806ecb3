use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::batch::layout::Shape;
use crate::testing::{Trickle, seeded};
use crate::text::lines::{MAX_RECORD_BYTES, OVERSIZED, refused};

fn layout(shape: Shape) -> Layout {
    Layout { shape, is_puzzle: |line| !line.contains("notes"), is_heading: |line| line == "a,b", ..Layout::LINES }
}

/// The line and text of each puzzle, and how many titles were skipped.
fn read(stream: impl Read + Send + 'static, shape: Shape, most: u64) -> (Vec<(u64, String)>, usize) {
    let source = Source::reader("test", stream);
    let mut reader = Reader::new(vec![source], layout(shape), Selection::default());
    let (mut puzzles, mut titles) = (Vec::new(), 0);
    while let Some(event) = reader.next(most) {
        match event {
            Ok(chunk) => chunk.records().for_each(|record| {
                assert_eq!(record.index, puzzles.len() as u64);
                assert!(record.padded().len() > record.text.len() + PADDING);
                puzzles.push((record.line(), String::from_utf8(record.text.to_vec()).unwrap()));
            }),
            Err(Note::Failure(cause)) => panic!("{cause}"),
            Err(_) => titles += 1,
        }
    }
    assert_eq!(reader.seen, puzzles.len() as u64);
    (puzzles, titles)
}

const CONTENT: [&str; 5] =
    ["1", "╔═╗", "12 34 56 78 90 12 34 56 78 90 12 34 56 78 90 12 34 56 78 90 12 34", " 7", "[8]"];
const EMPTY: [&str; 4] = ["", " \t", ",,;", "\u{A0}\u{202F}"];
const COMMENTS: [&str; 2] = ["# 1", "  #"];

fn plain_puzzles(lines: &[&str], shape: Shape) -> Vec<(u64, String)> {
    let numbered: Vec<(u64, &str)> = (1..).zip(lines.iter().copied()).collect();
    let groups: Vec<&[(u64, &str)]> = match shape {
        Shape::Lines => numbered.chunks(1).collect(),
        Shape::Blocks => numbered.split(|(_, line)| EMPTY.contains(line)).collect(),
    };
    let puzzle = |group: &[(u64, &str)]| {
        let is_content = |(_, line): &(u64, &str)| CONTENT.contains(line);
        let group = &group[group.iter().position(is_content)?..=group.iter().rposition(is_content)?];
        Some((group[0].0, group.iter().map(|&(_, line)| line).collect::<Vec<_>>().join("\n")))
    };
    groups.into_iter().filter_map(puzzle).collect()
}

fn any_lines() -> impl Strategy<Value = Vec<&'static str>> {
    let (clean, boards) = (&CONTENT[..3], [&CONTENT[..3], &EMPTY[..1]].concat());
    let untidy = [&CONTENT[..], &EMPTY, &COMMENTS].concat();
    prop_oneof![vec(select(clean), 0..900), vec(select(boards), 0..900), vec(select(untidy), 0..90)]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn puzzles_are_cut_as_the_plain_rules_say(
        lines in any_lines(),
        shape in select(&[Shape::Lines, Shape::Blocks][..]),
        ending in select(&["\n", "\r\n", "\r"][..]),
        closed: bool,
        read_bytes in select(&[7, 64, 1000, 1 << 20][..]),
        most in select(&[1, 5, u64::MAX][..]),
    ) {
        let text = lines.join(ending) + if closed { ending } else { "" };
        let stream = Trickle(io::Cursor::new(text.into_bytes()), read_bytes);
        prop_assert_eq!(read(stream, shape, most), (plain_puzzles(&lines, shape), 0));
    }

    #[test]
    fn every_vector_path_counts_alike(lines in any_lines(), shape in select(&[Shape::Lines, Shape::Blocks][..])) {
        let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        for simd in Simd::available() {
            let survey = layout(shape).survey(text.as_bytes(), simd);
            prop_assert_eq!([survey.lines, survey.records], [lines.len(), plain_puzzles(&lines, shape).len()].map(|n| n as u64));
        }
    }
}

#[test]
fn a_title_is_a_first_line_that_is_no_puzzle_and_stands_apart() {
    let cases: [(&str, &[u64], usize); 6] = [
        ("my notes\n\n1\nmore notes\n\n", &[3, 4], 1),
        ("\n# first\nmy notes\n,,\n1", &[5], 1),
        ("my notes\n1\n", &[1, 2], 0),
        ("my notes", &[1], 0),
        ("AB BC\n\n1\n", &[1, 3], 0),
        ("a,b\n1\na,b\n", &[2, 3], 1),
    ];
    for (text, lines, titles) in cases {
        for read_bytes in [1, 99] {
            let (puzzles, skipped) = read(Trickle(io::Cursor::new(text.into()), read_bytes), Shape::Lines, 9);
            assert_eq!(
                (&puzzles.iter().map(|&(line, _)| line).collect::<Vec<_>>()[..], skipped),
                (lines, titles),
                "{text:?}"
            );
        }
    }
}

#[test]
fn the_puzzles_after_an_oversized_one_keep_their_places() {
    for (shape, last) in [(Shape::Lines, vec![(4, "2"), (6, "3")]), (Shape::Blocks, vec![(6, "3")])] {
        let long = io::repeat(b'7').take(MAX_RECORD_BYTES as u64 + (1 << 20));
        let (puzzles, _) = read(b"1\n\n".chain(long).chain(&b"\n2\n\n3\n"[..]), shape, 9);
        let found: Vec<_> =
            puzzles.iter().map(|(line, text)| (*line, refused(text.as_bytes()).unwrap_or(text))).collect();
        assert_eq!(found, [vec![(1, "1"), (3, OVERSIZED)], last].concat());
    }
}
