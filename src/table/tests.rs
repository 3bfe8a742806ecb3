use std::io;

use crate::batch::{Format, Input, Runner, Source};
use crate::clock;
use crate::testing::Trickle;

const ONE: &str = "2 2 1 1 3 2\n";
const TWO: &str = "2 2 1 1 3 2\n1 3 3 2 1 3\n";
const ELEVEN: &str = "2 3 1 4 5 2 3 1 1 2 4\n";

/// Each record's puzzle and line, or its error.
fn read(source: Source) -> Result<Vec<(String, u64)>, String> {
    let (mut out, records) = (Vec::new(), crate::batch::Records::from(Format::Jsonl).with_echo(true));
    let runner = Runner::new().with_threads(1);
    runner
        .write_records(&clock::Solver::default(), Input::sources([source]), records, &mut out)
        .map_err(|error| error.to_string())?;
    let entry = |record: serde_json::Value| {
        let puzzle = || clock::parse(record["puzzle"].as_str().unwrap()).unwrap().to_string();
        (record["error"].as_str().map_or_else(puzzle, str::to_owned), record["line"].as_u64().unwrap())
    };
    Ok(serde_json::Deserializer::from_slice(&out).into_iter().map(|record| entry(record.unwrap())).collect())
}

fn whole(text: &str) -> Source {
    Source::reader("f", io::Cursor::new(text.to_owned()))
}

#[test]
fn tables_sizes_and_wrapped_lists_read_as_the_clean_file() {
    let cases = [
        ("level,clock\n1,\"2 2 1 1 3 2\"\n2,\"1,3,3,2,1,3\"\n", TWO),
        ("note;puzzle\n\"two\n\nlines\";221132\nnote;puzzle\nx;1 3 3 2 1 3\n", TWO),
        ("Index of the clocks I tried\n2 2 1 1 3 2\n", ONE),
        ("My clocks, sorted\n2,2,1,1,3,2\n", ONE),
        ("value,value.1,value.2,value.3,value.4,value.5\n2,2,1,1,3,2\n", ONE),
        ("top,ne,se,bot,sw,nw,id\n\n2,2,1,1,3,2,1\n\n1,3,3,2,1,3,2\n", TWO),
        ("#,p1,p2,p3,p4,p5,p6\n1,2,2,1,1,3,2\n2,1,3,3,2,1,3\n", TWO),
        ("# id p1 p2 p3 p4 p5 p6\n1 2 2 1 1 3 2\n", ONE),
        ("# 1 2 3 4\n1 1 1 1\n2 2 1 1 3 2\n", "1 1 1 1\n2 2 1 1 3 2\n"),
        ("clock,p1,p2,p3,note\n11,1,1,1,easy\n", "1 1 1\n"),
        (
            "{\"0\":1,\"1\":1.0,\"2\":null}\n{\"size\": 6, \"puzzle\": \"221132\"}\n{\"clock\":[1,1]}\n",
            "1 1\n2 2 1 1 3 2\n1 1\n",
        ),
        ("{\n  \"index\": 0,\n  \"puzzle\": \"2 2 1 1 3 2\"\n}\n", ONE),
        ("index,clock\n", ""),
        ("clock\n[2 3 1 4 5 2\n 3 1 1\n 2 4]\n", ELEVEN),
        ("1 1\n[1] 1 1 # note\n\n[3] 1 1\n", "1 1\n1 1 1 1\n"),
        ("[2,\n 2,\n 1,\n 1,\n 3,\n 2]\n", ONE),
        ("[\n 2,\n 2,\n 1,\n 1,\n 3,\n 2\n]\n", ONE),
        ("1 1 1 1\n2 1 1 1\n1 1 1 1\n", "1 1 1 1\n2 1 1 1\n1 1 1 1\n"),
        (",0,1,2,3,4,5\n0,2,2,1,1,3,2\n1,1,3,3,2,1,3\n", TWO),
        ("\t0\t1\t2\t3\t4\t5\n7\t2\t2\t1\t1\t3\t2\n3\t1\t3\t3\t2\t1\t3\n", TWO),
        (";a;b;c;d;e;f\n0;2;2;1;1;3;2\n1;1;3;3;2;1;3\n", TWO),
        ("0,1,2,3,4,5\n2,2,1,1,3,2\n1,3,3,2,1,3\n", TWO),
        ("1,2,3,4,5,6\n2,2,1,1,3,2\n1,3,3,2,1,3\n", TWO),
        ("   0  1  2  3  4  5\n0  2  2  1  1  3  2\n1  1  3  3  2  1  3\n", TWO),
        (",0,1,2,3,4,5\n0,2,2,1,1,3,2\n1,1,1.0,,,,\n", "2 2 1 1 3 2\n1 1\n"),
        ("\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\",\"V6\"\n\"1\",2,2,1,1,3,2\n\"2\",1,3,3,2,1,3\n", TWO),
        ("\"V1\" \"V2\" \"V3\" \"V4\" \"V5\" \"V6\"\n\"1\" 2 2 1 1 3 2\n\"b c\" 1 3 3 2 1 3\n", TWO),
        ("  V1 V2 V3 V4 V5 V6\n1  2  2  1  1  3  2\n2  1  3  3  2  1  3\n", TWO),
        (
            "     [,1] [,2] [,3] [,4] [,5] [,6]\n[1,]    2    2    1    1    3    2\n[2,]    1    3    3    2    1    3\n",
            TWO,
        ),
        ("My clocks\n\nid,size,p0,p1,p2,p3,p4,p5,solutions\n1,6,2,2,1,1,3,2,3\n2,6,1,3,3,2,1,3,0\n", TWO),
        ("id,top,right,bottom,left\n1,1,1,1,1\n", "1 1 1 1\n"),
        ("v1,v2,v3,v4\n1,1,1,1\n2,1,1,1\n", "1 1 1 1\n2 1 1 1\n"),
        ("Some clocks of my own\n1 1 1 1 1 1\n", "1 1 1 1 1 1\n"),
        ("6\n2 2 1 1 3 2\n\n6\n133213\n", TWO),
        ("11\n2 3 1 4 5 2 3 1 1 2 4\n", ELEVEN),
        ("11\n111\n221132\n", "1 1\n1 1 1\n2 2 1 1 3 2\n"),
        ("11\n", "1 1\n"),
        ("array([[2, 2, 1, 1, 3, 2],\n       [1, 3, 3, 2, 1, 3]], dtype=uint8)\n", TWO),
        ("array([2, 2, 1,\n       1, 3, 2],\n      dtype=uint8)\n", ONE),
        ("[[2, 2, 1, 1, 3, 2], [1, 3, 3, 2, 1, 3]]\n", TWO),
        ("[(2,2,1,1,3,2),(1,3,3,2,1,3)]\n", TWO),
        ("[1] 2 2 1 1 3 2\n[1] 1 3 3 2 1 3\n", TWO),
        (" [1] 2 3 1 4 5\n [6] 2 3 1 1 2\n[11] 4\n", ELEVEN),
        ("1. 2 2 1 1 3 2\n2. 133213\n", TWO),
        ("[2 3 1 4\n 5 2 3\n 1 1 2 4]\n", ELEVEN),
        ("[[2 2 1\n  1 3 2]\n [1 3 3 # note\n  2 1 3]]\n", TWO),
        ("[\n  [\n    2,\n    2,\n 1,1,3,2\n  ]\n]\n", ONE),
    ];
    for (text, clean) in cases {
        for source in [whole(text), Source::reader("f", Trickle(io::Cursor::new(text.into()), 1))] {
            let found: String = read(source).unwrap().into_iter().map(|(clock, _)| clock + "\n").collect();
            assert_eq!(found, clean, "{text}");
        }
    }
}

#[test]
fn lines_and_columns_keep_their_numbers() {
    let found = read(whole("[1 1\n 1 1]\n\n1 1\n")).unwrap();
    assert_eq!(found.iter().map(|(_, line)| *line).collect::<Vec<_>>(), [1, 4]);
    assert!(read(whole(",0,1\n0,1,1\n1,1,x\n2,,\n")).unwrap()[1].0.starts_with("f: line 3, column 5: `x`"));
    assert_eq!(read(whole(",0,1\n0,1,1\n2,,\n")).unwrap().len(), 2);
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause() {
    let numbered = "1 1 1 1 1\n2 1 1 1 1\n3 1 1 1 1\n4 1 1 1 1\n";
    let chosen = |text, columns: &str| read(whole(text).with_columns(columns.parse().unwrap())).unwrap();
    for (text, cause, last) in [
        (numbered, "‹columns› 2-", "1 1 1 1"),
        ("0,2,1,1,1\n1,1,1,1,1\n", "‹columns› 2-", "1 1 1 1"),
        ("     1\t2 2 1 1\n     2\t1 1 1 2\n", "‹columns› 2-", "1 1 1 2"),
        ("when,u,v,w,seen\n3,1,2,1,1\n", "‹columns› 2-4", "1 2 1"),
        ("grade,values\n1,\"2 1 1 1\"\n", "‹columns› 2", "2 1 1 1"),
        ("v1,v10,v2,v3,v4,v5,v6,v7,v8,v9\n1,2,1,1,1,1,1,1,1,1\n", "‹columns› 1,3-10,2", "1 1 1 1 1 1 1 1 1 2"),
    ] {
        for source in [whole(text), Source::reader("f", Trickle(io::Cursor::new(text.into()), 1))] {
            assert!(read(source).unwrap_err().contains(cause), "{text}");
        }
        assert_eq!(chosen(text, cause.split_once(' ').unwrap().1).pop().unwrap().0, last);
    }
    assert_eq!(chosen(numbered, "1-")[2].0, "3 1 1 1 1");
    assert_eq!(chosen("when,u,v,w\n3,1,1,2\n", "w,u,v")[0].0, "2 1 1");
    for wrapped in
        ["     [,1] [,2]\n[1,]    1    1\n     [,3] [,4]\n[1,]    1    1\n", "   0  1  \\\n0  1  1\n\n   2\n0  1\n"]
    {
        assert!(read(whole(wrapped)).unwrap_err().contains("wrapped"), "{wrapped}");
    }
    for (text, cause) in [
        ("11\n2 2 1 1 3 2\n", "may be a size"),
        ("11\n23145231124\n", "may be a size"),
        ("[2 2 1\n1 1\n", "never closed"),
        ("p1,p2,p3,p4\n2,2,1,1,3,2\n", "but its header has 4"),
        ("[\"2 2 1 1 3 2\", \"1 3 3 2 1 3\"]\n", "the separator changes"),
        ("1,1,1,1,#NV,2\n", "`#NV` is no value"),
        ("  2\n1   1\n  2\n", "one value a line"),
        ("2\n3\n11\n", "one value a line"),
        ("[1] 1 1\n[5] 1 1\n", "does not follow"),
        ("clock\n[1 1\n", "never closed"),
        ("id,clock\n1,\"1 1\n2,1 1\n", "never closed"),
    ] {
        let found = read(whole(text)).unwrap();
        assert!(
            found[0].0.contains(cause) && (found.len() == 2 || found.iter().all(|(error, _)| error.contains(cause))),
            "{found:?}"
        );
    }
}
