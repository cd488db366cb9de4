//! The commands: their output, their messages and their exit statuses.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use serde_json::json;
use tempfile::tempdir;

use crate::support::program::{program, run, run_in};
use crate::support::{CORNER, UNPROVABLE, level, oracle, project_file, ron, rows};

const MIXED: &str = "1 3\nX*@\n1 3\nX@*\n1 3\nX*.\n1 3\nX*\n";

fn pack(levels: &[&str]) -> String {
    let levels: Vec<boxwright::Level> = levels.iter().map(|rows| level(rows)).collect();
    boxwright::write(&levels.into(), boxwright::Format::Ron).unwrap().text
}

#[test]
fn solve_prints_one_line_for_each_level() {
    let samples = run("solve tests/fixtures/exercise.txt", "");
    assert_eq!((samples.status, samples.out.as_str(), samples.errors.as_str()), (0, "3\n11\n", ""));
    let mixed = run("solve", MIXED);
    assert_eq!((mixed.status, mixed.out.as_str()), (1, "1\n-1\n!\n!\n"));
    assert!(
        mixed.errors.contains("level 3: The level is a draft: 1 box but no target.")
            && mixed.errors.contains("level 4: line 8")
    );
    let one = run("solve - --level 2", MIXED);
    assert_eq!((one.status, one.out.as_str()), (0, "-1\n"));
    let open = run("solve --time 0.05", &pack(&["@.$", UNPROVABLE, CORNER]));
    assert_eq!((open.status, open.out.as_str()), (3, "-1\n?\n11\n"));
}

#[test]
fn solve_as_json() {
    let line = r#"{"level":2,"title":"","status":"optimal","moves":11,"pushes":3,"solution":"rruuulllDDD"}"#;
    assert_eq!(run("solve --json --level 2 tests/fixtures/exercise.txt", "").out.trim_end(), line);
    let mixed = run("solve --json", MIXED);
    assert_eq!(mixed.errors, "");
    assert!(mixed.json()[1]["reason"].as_str().unwrap().contains("row 1, column 3"));
    assert_eq!(mixed.json()[3]["status"], "invalid");
    assert_eq!(
        run("solve --json --time 0", &ron(CORNER)).json(),
        [json!({"level": 1, "title": "", "status": "unknown", "at_least": 0, "limit": "time"})]
    );
    let stored = &run("solve --json --time 0 --level 2 levels/classic.ron", "").json()[0];
    assert_eq!((&stored["status"], &stored["moves"]), (&json!("solvable"), &json!(11)));
}

#[test]
fn failures_and_wrong_usage() {
    for (arguments, input, status, cause) in [
        ("solve missing.ron", "", 1, "missing.ron"),
        ("solve", "", 1, "no level"),
        ("solve --level 9", MIXED, 1, "no level 9"),
        ("check", "(version: 1, levels: [", 1, "line 1"),
        ("solve --level 0", MIXED, 2, "--level"),
        ("solve --time=-1", MIXED, 2, "seconds"),
        ("solve --threads 0", MIXED, 2, "--threads"),
        ("render - out.jpg", MIXED, 2, ".png"),
        ("solv levels/classic.ron", "", 2, "'solve'"),
        ("generate --size 0x9", "", 2, "256"),
        ("generate --moves 9..3", "", 2, "40..60"),
        ("generate --size 2x2", "", 1, "no room"),
        ("generate --size 3x3 --moves 90..99 --rounds 5", "", 3, "0 of 1"),
    ] {
        let run = run(arguments, input);
        assert_eq!((run.status, run.out.as_str()), (status, ""), "{arguments}");
        assert!(run.errors.contains(cause), "{arguments}: {}", run.errors);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_it_points_to_solve() {
    let run = run("", "");
    assert_eq!((run.status, run.errors.lines().count()), (1, 1));
    assert!(
        run.errors.contains("no display") && run.errors.contains("boxwright solve"),
        "{}",
        run.errors
    );
}

#[test]
fn a_finished_line_does_not_wait_and_a_closed_pipe_is_no_error() {
    let start = |arguments: &str, input: &str| {
        let mut child = program(&project_file(""), arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        (child, first)
    };
    let (mut slow, first) = start("solve --time 600", &pack(&["@$.- -$.-", UNPROVABLE]));
    assert!(first == "4" && slow.try_wait().unwrap().is_none());
    slow.kill().unwrap();
    slow.wait().unwrap();
    let output = start("solve --json", &"1 3\nX*@\n".repeat(20_000)).0.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn check_warns_and_counts() {
    let text =
        pack(&["@$. ---", "-@ -$ -.", "@*-- ----", "@$.### ####*# ######", "@-- --$ --- --."])
            .replacen("rows", "solution: \"d\", rows", 1);
    let checked = run("check --json", &text);
    let warnings: Vec<String> =
        checked.json().iter().map(|line| line["warnings"].to_string()).collect();
    for (warning, expected) in
        warnings.iter().zip(["does not replay", "repeats level 1", "starts solved", "[]", "[]"])
    {
        assert!(warning.contains(expected), "{warning}");
    }
    assert!(run("check", &pack(&["@$.#.# ####$#"])).out.contains("cannot reach the pieces at"));
    let last = &checked.json()[4];
    assert_eq!(
        [&last["width"], &last["height"], &last["boxes"], &last["shortest_solutions"]],
        [3, 4, 1, 1]
    );
    assert_eq!((checked.status, run("check --deny-warnings", &text).status), (0, 1));
    assert!(run("check", &text).out.ends_with("5 levels: 5 optimal; 3 warnings\n"));
    assert_eq!(
        [run("check", &ron("@.$")).status, run("check --time 0", &ron(CORNER)).status],
        [1, 3]
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let text = ron("@$.").replace("rows", "title: \"a\\u{1b}[2J\\u{9b}b\", rows");
    for arguments in ["check", "check --json", "solve --json"] {
        assert!(!run(arguments, &text).out.contains(['\u{1b}', '\u{9b}']));
    }
    assert_eq!(run("solve --json", &text).json()[0]["title"], "a\u{1b}[2J\u{9b}b");
}

#[test]
fn convert_writes_what_it_could_read_but_never_over_a_partly_read_input() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("in.txt"), MIXED).unwrap();
    let partly = run_in(folder.path(), "convert in.txt out.slc", "");
    assert!(partly.status == 1 && partly.errors.contains("level 4"));
    assert_eq!(
        run_in(folder.path(), "convert out.slc - --to grid --level 2", "").out.trim_end(),
        "1 3\nX@*"
    );
    assert_eq!(run_in(folder.path(), "convert in.txt ./in.txt", "").status, 1);
    assert_eq!(fs::read_to_string(folder.path().join("in.txt")).unwrap(), MIXED);
}

#[test]
fn convert_never_writes_over_a_file_that_it_took_only_boards_from() {
    let folder = tempdir().unwrap();
    for (name, text, options) in [
        ("a.json", r#"{"by": "Ann", "levels": [{"rows": ["@$.#"]}]}"#, ""),
        ("b.txt", "By Ann\n\nWWWWW\nWSBTW\nWWWWW\n", "--legend W.SBT"),
        ("c.txt", "Ann wrote:\n> #####\n> #@$.#\n> #####\n", ""),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        let convert =
            |to: &str| run_in(folder.path(), &format!("convert {name} {to} {options}"), "");
        assert_eq!(convert(&format!("{name}.ron")).status, 0, "{name}");
        let refused = convert(name);
        assert!(refused.status == 1 && refused.errors.contains("not replaced"), "{name}");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn render_draws_a_png_and_a_frame_for_each_move() {
    let folder = tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "render - a.png --tile 10", &ron("@$. ###")).status, 0);
    let mut png =
        png::Decoder::new(std::io::Cursor::new(fs::read(folder.path().join("a.png")).unwrap()))
            .read_info()
            .unwrap();
    let mut pixels = vec![0; 30 * 20 * 4];
    assert_eq!(
        png.next_frame(&mut pixels).map(|frame| (frame.width, frame.height)).unwrap(),
        (30, 20)
    );
    let centre = |column: usize| &pixels[(5 * 30 + column * 10 + 5) * 4..][..4];
    assert!(centre(0) != centre(1) && centre(1) != centre(2) && centre(1)[3] == 255);

    let longest = fs::read_to_string(project_file("levels/one-box.ron")).unwrap();
    assert_eq!(run_in(folder.path(), "render - a.gif --level 11", &longest).status, 0);
    let bytes = fs::read(folder.path().join("a.gif")).unwrap();
    assert!(bytes.len() < 1_000_000);
    assert_eq!(gif::Decoder::new(&bytes[..]).unwrap().into_iter().count(), 168);

    assert!(
        run_in(folder.path(), "render - b.png --tile 9000", &longest)
            .errors
            .contains("1024 is the most")
    );
    assert_eq!(run_in(folder.path(), "render - b.gif --time 0", &ron(CORNER)).status, 3);
    assert_eq!(run_in(folder.path(), "render - b.gif", &ron("@.$")).status, 1);
}

#[test]
fn generate_repeats_on_any_threads_and_proves_its_levels() {
    for shape in ["--size 6x7", "--size 5x5 --boxes 2", "--size 21x21", "--from levels/classic.ron"]
    {
        let arguments = format!("generate {shape} --seed 7 --rounds 40 --count 3 --moves 8..30");
        let made = run(&format!("{arguments} --threads 1"), "");
        assert_eq!(
            (made.status, &made.out),
            (0, &run(&format!("{arguments} --threads 3"), "").out),
            "{shape}"
        );
        assert_eq!(run("check --deny-warnings --time 0", &made.out).status, 0);
        let levels = boxwright::read(made.out.as_bytes()).unwrap().collection.levels;
        assert_eq!(levels.len(), 3, "{shape}");
        for level in levels {
            assert_eq!(Some(level.solution.len()), oracle(&level.board));
            assert!((8..=30).contains(&level.solution.len()));
        }
    }
    let short = run("generate --size 1x3 --count 4 --rounds 4", "");
    assert_eq!((short.status, short.out.matches("rows").count()), (3, 1));
}

#[test]
fn a_level_made_harder_keeps_its_outer_wall() {
    let room = "-######- ##----## #@-$---# #-----.# ########";
    let made = run("generate --from - --seed 1 --rounds 30", &ron(room));
    let board = &boxwright::read(made.out.as_bytes()).unwrap().collection.levels[0].board;
    assert!(oracle(board) > oracle(&level(room).board));
    let mut outline = room.chars().zip(rows(board).chars().collect::<Vec<char>>()).enumerate();
    assert!(outline.all(|(index, (old, new))| old == new || old != '#' && index > 8));
}
