//! `puzzlemill maze`, as a user runs it.

mod common;

use common::{Folder, output, run};
use puzzlemill::maze::{Kind, generate};
use serde_json::{Value, json};

const SMALL: &str = "╔═╗║\n╠╗╠║\n╬╬╣╬\n╚╩╩═\n";

fn records(arguments: &str, stdin: &str) -> Vec<Value> {
    run(&format!("{arguments} --format jsonl"), stdin).exits(0).records()
}

#[test]
fn answers_in_each_format() {
    let mazes = format!("{SMALL}\n╝╝\n╝╝\n\n╬\n");
    assert_eq!(output("maze solve", &mazes), "6\n4\nunsolvable\nunsolvable\n0\n0\n");
    assert_eq!(output("maze solve --format csv", SMALL), "index,status,static,shifting,reason,error\n0,solved,6,4,,\n");
    let found = records("maze solve --path", &mazes);
    assert_eq!(found[1], json!({"index": 1, "status": "unsolvable", "static": null, "shifting": null}));
    assert_eq!(found[2], json!({"index": 2, "status": "solved", "static": 0, "shifting": 0, "moves": ""}));
}

#[test]
fn bad_mazes_are_named_and_the_rest_solved() {
    let done = run("maze solve --to 2,2", format!("╔═╗\n╠x╗\n\n╔╗\n╚╝\n\n{SMALL}")).exits(2);
    assert_eq!(done.stdout, "invalid\n".repeat(4) + &output("maze solve --to 2,2", SMALL));
    done.says("line 2, column 2: `x` is no tile").says("line 4: the exit 2,2 is outside this 2x2 maze");
    run("maze solve --example --pattern rt+,r+", "").exits(2).says("line 1, column 6");
    run("maze generate --size 4097", "").exits(2).says("4096");
    run("maze solve", SMALL.replace('\n', "\n\n")).exits(0).says("empty line after each row");
}

#[test]
fn a_step_limit_leaves_the_static_answer() {
    assert_eq!(run("maze solve --example --max-steps 10", "").exits(3).says("--max-steps").stdout, "44\nunknown\n");
}

#[test]
fn what_solve_prints_can_be_verified() {
    let verdict = |answer: &str, status| {
        run(&format!("maze verify --format jsonl --answer '{answer}'"), SMALL).exits(status).records().pop().unwrap()
    };
    assert_eq!(verdict(&output("maze solve --path", SMALL), 0)["correct"], 1);
    assert_eq!(verdict(&output("maze solve", SMALL), 0)["unchecked"], 1);
    assert_eq!(verdict(&output("maze solve --path", SMALL).replace('4', "3"), 1)["rejected"], 1);
    assert_eq!(verdict("up, up", 1)["rejected"], 1);
    output("maze verify --pattern . --answer 'right -> r, ↓ DOWN d→'", SMALL);
}

#[test]
fn the_command_and_the_library_generate_alike() {
    for (name, kind) in [("uniform", Kind::Uniform), ("planted", Kind::Planted)] {
        let printed = output(&format!("maze generate --size 9x4 --kind {name} --count 9 --seed 3 --index 7"), "");
        assert_eq!(printed, format!("{}\n\n", generate(kind, 9, 4, 3, 7).unwrap()));
    }
}

#[test]
fn the_stress_report_sums_up_what_solve_finds() {
    let corpus = output("maze generate --size 3..5 --count 400 --seed 1", "");
    let report = records("maze stress --pattern c1- --pattern infi", &corpus);
    assert_eq!(report, records("maze stress --size 3..5 --count 400 --seed 1 -p c1- -p infi --threads 3", ""));
    let rows = records("maze stress --pattern c1- --pattern infi --per-maze", &corpus);
    for (n, pattern) in ["c1-", "rt+,ct+"].into_iter().enumerate() {
        let figures = |record: &Value| (record["static"].as_u64(), record["shifting"].as_u64());
        let solved: Vec<_> = records(&format!("maze solve --pattern {pattern}"), &corpus).iter().map(figures).collect();
        assert_eq!(rows[n..].iter().step_by(2).map(figures).collect::<Vec<_>>(), solved);
        let mut steps: Vec<u64> = solved.iter().filter_map(|&(_, shifting)| shifting).collect();
        steps.sort_unstable();
        let wanted = json!({
            "pattern": pattern, "solved": steps.len(), "unsolvable": 1200 - steps.len(), "unknown": 0,
            "min": steps[0], "median": steps[steps.len().div_ceil(2) - 1],
            "p95": steps[(steps.len() * 95).div_ceil(100) - 1], "max": steps.last(),
            "mean": (steps.iter().sum::<u64>() as f64 / steps.len() as f64 * 1000.0).round() / 1000.0,
            "hardest": solved.iter().position(|(_, shifting)| shifting.as_ref() == steps.last()),
            "beats_static": solved.iter().filter(|(fixed, shifting)| shifting.is_some() && shifting < fixed).count(),
            "only_shifting": solved.iter().filter(|(fixed, shifting)| shifting.is_some() && fixed.is_none()).count(),
            "no_first_move": corpus.split_terminator("\n\n").filter(|maze| has_no_first_move(maze)).count(),
            "invalid": 0,
        });
        assert_eq!(report[n], wanted);
    }
}

fn has_no_first_move(maze: &str) -> bool {
    let is = |x, y, tiles: &str| tiles.contains(maze.lines().nth(y).unwrap().chars().nth(x).unwrap());
    !(is(0, 0, "═╔╚╠╦╩╬") && is(1, 0, "═╗╝╣╦╩╬") || is(0, 0, "║╔╗╠╣╦╬") && is(0, 1, "║╚╝╠╣╩╬"))
}

#[test]
fn stress_shards_merge() {
    let folder = Folder::new();
    for view in ["", "--per-maze"] {
        let job = format!("maze stress --size 5 --count 200 --seed 2 --random 4 --format jsonl {view}");
        for shard in 0..3 {
            folder.run(&format!("{job} --shard {shard}/3 --output {shard}.jsonl"), "").exits(0);
        }
        assert_eq!(folder.run("merge 2.jsonl 0.jsonl 1.jsonl", "").exits(0).stdout, output(&job, ""));
    }
}

#[test]
fn patterns_come_from_every_source_in_order() {
    let folder = Folder::new();
    folder.write("mine.txt", "# tried so far\r\n\"r1+,c1+\"\r\n\r\ninfi\r\n").write("bad.txt", "r1+\n\nr1+,c1\n");
    let job =
        "maze stress --example -f jsonl -p c2- --patterns mine.txt --up-to 1 --random 1 --length 2 --shifts . --seed 1";
    let names: Vec<_> = folder.run(job, "").exits(0).records().iter().map(|row| row["pattern"].clone()).collect();
    assert_eq!(names, ["c2-", "r1+,c1+", "rt+,ct+", ".", ".,."]);
    folder.run("maze stress --example --patterns bad.txt", "").exits(2).says("bad.txt: line 3, column 7");
    run("maze stress --example --up-to 9", "").exits(2).says("100000 patterns");
}

#[test]
fn the_table_is_ranked_by_the_chosen_key() {
    let first = |flags: &str| {
        let report = output(&format!("maze stress --example -p . -p infi {flags}"), "");
        report.lines().nth(3).unwrap().split(' ').next().unwrap().to_owned()
    };
    assert_eq!([first(""), first("--reverse"), first("--rank solved")], ["rt+,ct+", ".", "."]);
}

#[test]
fn the_hardest_maze_is_saved_and_can_be_brought_back() {
    let folder = Folder::new();
    let job = "maze stress --size 6 --count 300 --seed 4 --pattern r0+,ct- --wait";
    let [row] = &records(job, "")[..] else { panic!("one pattern gives one row") };
    let report = folder.run(&format!("{job} --save-hardest hard"), "").exits(0).stdout;
    let (generate, show) = report.lines().last().unwrap().split_once(" | puzzlemill ").unwrap();
    let maze = output(generate.trim().strip_prefix("puzzlemill ").unwrap(), "");
    assert_eq!(folder.read(&format!("hard/maze-{}.txt", row["hardest"])).trim(), maze.trim());
    assert!(output(show, &maze).contains(&format!("shifting: {} steps", row["max"])));
}

#[test]
fn drawings() {
    let frames = output("maze show --frames", SMALL);
    assert_eq!((frames.matches('@').count(), frames.matches("\nstep ").count()), (5, 4));
    let folder = Folder::new();
    folder.run("maze show --example --svg maze.svg", "").exits(0);
    let picture = folder.read("maze.svg");
    let picture = roxmltree::Document::parse(&picture).unwrap();
    assert_eq!(picture.descendants().filter(|node| node.has_tag_name("use")).count(), 2 * 400);
    let walker = picture.descendants().rfind(|node| node.has_tag_name("animateTransform")).unwrap();
    assert!(walker.attribute("values").is_some_and(|places| places.starts_with("0 0;") && places.ends_with(";19 19")));
    run("maze show", "═".repeat(201)).exits(2).says("too large to draw");
}

#[test]
fn a_chart_is_drawn_even_if_nothing_is_solved() {
    let folder = Folder::new();
    for mazes in [SMALL, "╝╝\n╝╝\n", "╬\n"] {
        folder.run("maze stress -p r0+,c1- -p . --svg chart.svg", mazes).exits(0);
        let chart = folder.read("chart.svg");
        assert!(roxmltree::Document::parse(&chart).is_ok() && chart.contains("r0+,c1-"));
    }
}
