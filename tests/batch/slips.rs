//! No answer to a puzzle that was not meant, and no lost output.

use crate::common::Folder;

#[test]
fn what_is_no_puzzle_is_never_skipped_or_solved() {
    let folder = Folder::new();
    assert_eq!(folder.run("clock solve", "22I132\n1 1\n").exits(2).stdout, "invalid\na → b\n");
    assert_eq!(folder.run("maze solve", "ü\n").exits(2).says("`ü`").stdout, "invalid\ninvalid\n");
    assert_eq!(folder.run("clock solve", b"x\x01\x02\n\n11\n\x03\0\n").exits(2).says("binary").stdout, "invalid\n");
    folder.run("clock solve", b"BZh91AY&SY\n11\n").exits(2).says("bzip2");
    folder.run("glyph solve", b"\xFD7zXZ\0\nAB\n").exits(2).says("xz");
    folder.write("earlier", "kept\n").write("sets1", "AB BC\n");
    folder.run("clock solve -o earlier", "junk x\n").exits(2).says("only the line `junk x`");
    assert_eq!(folder.read("earlier"), "kept\n");
    for missing in ["corpus", "my-sets", "sets1 sets2"] {
        assert_eq!(folder.run(&format!("glyph solve {missing}"), "").exits(2).says("cannot read").stdout, "");
    }
    folder.run("clock solve - -", "1 1\n").exits(2).says("named twice");
}

#[test]
fn a_table_says_what_was_left_out() {
    let folder = Folder::new();
    let done =
        folder.run("clock solve", ",0,1\n0,1,1\n").exits(0).says("left out the header `,0,1`, and the first column");
    assert_eq!(done.stdout, "a → b\n");
    assert_eq!(folder.run("glyph solve", ",0,1\n10,BC,AB\n").exits(0).stdout, "ABC\n");
    for table in ["\"V1\",\"V2\"\n\"BC\",\"AB\"\n", "2\nBC AB\n", "array(['BC', 'AB'], dtype='<U2')\n"] {
        assert_eq!(folder.run("glyph solve", table).exits(0).stdout, "ABC\n", "{table}");
    }
    folder.run("clock solve 6 2 2 1 1 3 2", "").exits(0).says("if it is the size, leave it out");
    let numbered = "1;1;1\n2;1;1\n3;1;1\n";
    folder.run("clock solve", numbered).exits(2).says("give --row-numbers yes");
    assert_eq!(folder.run("clock solve --row-numbers yes", numbered).exits(0).stdout, "a → b\n".repeat(3));
    folder.run("maze solve --row-numbers yes", "").exits(2).says("clocks or glyphs");
}

#[test]
fn boards_are_read_back_from_records() {
    let folder = Folder::new();
    for puzzle in ["maze", "golem"] {
        let solved = |format| {
            let corpus =
                folder.run(&format!("{puzzle} generate --size 4 -n 300 --seed 1 -f {format}"), "").exits(0).stdout;
            assert_eq!(corpus.starts_with(['{', 'i']), format != "text");
            folder.run(&format!("{puzzle} solve"), corpus).exits(0).stdout
        };
        assert_eq!([solved("jsonl"), solved("csv")], [solved("text"), solved("text")]);
    }
}

#[test]
fn every_destination_is_checked_before_any_work() {
    let folder = Folder::new();
    folder.write("x", "kept").write("clocks", "1 1\n");
    for (flags, cause) in [
        ("-o x --svg x", "is the output too"),
        ("-o new --svg ./new", "is the output too"),
        ("-o new --svg no/x", "cannot write"),
        ("--svg clocks", "both an input"),
    ] {
        let done = folder.run(&format!("clock solve clocks --summary {flags}"), "").exits(2).says(cause);
        assert_eq!((done.stdout.as_str(), std::fs::read_dir(folder.0.path()).unwrap().count()), ("", 2), "{flags}");
    }
    folder.run("clock show --example --svg y -o x", "").exits(2).says("leave out --output");
    assert_eq!([folder.read("x"), folder.read("clocks")], ["kept", "1 1\n"]);
}

#[cfg(target_os = "linux")]
mod in_a_shell {
    use std::process::Command;

    use crate::common::{BINARY, Folder};

    /// Runs `script` with the command as `$P`, and gives its exit status.
    fn shell(folder: &Folder, script: &str) -> Option<i32> {
        Command::new("bash")
            .args(["-c", script])
            .env("P", BINARY)
            .current_dir(folder.0.path())
            .output()
            .unwrap()
            .status
            .code()
    }

    #[test]
    fn the_file_behind_a_descriptor_is_never_replaced() {
        let folder = Folder::new();
        for ending in
            ["/dev/stderr 2>> log", "/dev/fd/3 3>> log", "/proc/self/fd/1 >> log", "link 4>> log", "log 2>> log"]
        {
            folder.write("log", "earlier\n");
            assert_eq!(shell(&folder, &format!("ln -sfn /dev/fd/4 link; \"$P\" clock solve 1 1 -o {ending}")), Some(0));
            assert_eq!(folder.read("log"), "earlier\na → b\n", "{ending}");
        }
        assert_eq!(shell(&folder, "\"$P\" clock solve 1 1 --summary --svg x > x"), Some(2));
    }

    #[test]
    fn a_run_that_draws_refuses_piped_puzzles_but_leaves_a_loop_its_input() {
        let folder = Folder::new();
        folder.write("sizes", "4\n5\n");
        for job in ["clock solve", "maze solve", "maze stress", "golem solve", "golem explore", "glyph solve"] {
            folder.run(&format!("{job} --size 5 -n 1 --seed 1"), "1 1\n").exits(2).says("leave out --size");
        }
        assert_eq!(shell(&folder, r#""$P" clock solve --size 4 --seed 1 < sizes; exit $?"#), Some(2));
        let each = r#"while read -r n; do "$P" clock solve --size $n --seed 1 >> out || exit; done"#;
        assert_eq!(shell(&folder, &format!("{each} < sizes; cat sizes | {each}")), Some(0));
        assert_eq!(folder.read("out").lines().count(), 4);
    }

    #[test]
    fn under_nohup_a_hangup_is_ignored_and_sigterm_stops_cleanly() {
        let script = r#"nohup "$P" clock generate -n 99999999999 --seed 1 -j 1 -o out 2> log &
            until [ -s out.*.partial ]; do sleep 0.01; done; kill -HUP $!; sleep 0.1; kill -0 $! || exit 9; kill -TERM $!; wait $!"#;
        let folder = Folder::new();
        assert_eq!(shell(&folder, script), Some(130));
        assert!(folder.read("log").contains("the results so far are in"));
    }

    #[test]
    fn more_shards_merge_than_files_may_be_open() {
        let script = r#"job() { "$P" clock solve --size 6 -n 99 --seed 1 -f jsonl -j 1 "$@"; }
            for k in {0..39}; do job --shard $k/40 > $k.jsonl; done; job > whole; ulimit -n 24; "$P" merge *.jsonl | cmp - whole"#;
        assert_eq!(shell(&Folder::new(), script), Some(0));
    }
}
