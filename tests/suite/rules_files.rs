//! Colours, spare pieces and floors in files, and at the command line.

use std::fs;

use boxwright::internal::Symmetry;
use boxwright::internal::similar::Comparison;
use boxwright::{Board, Collection, Format, Level};
use serde_json::json;
use tempfile::tempdir;

use crate::rewriting::rewritten;
use crate::support::program::{run, run_in};
use crate::support::random_rules::small_level;
use crate::support::tally::Tally;
use crate::support::{at, case, read_file};

/// Without its ice it takes three moves.
const RINK: &str =
    r#"(version: 4, levels: [(title: "Rink", rows: ["@$--.-"], tiles: ["--~~--"])])"#;
const FORMATS: [Format; 5] = [Format::Ron, Format::Json, Format::Xsb, Format::Slc, Format::Grid];

#[test]
fn a_format_holds_all_of_a_level_or_refuses_it_by_name() {
    let tally = Tally::default();
    for seed in 0..300 {
        let fields = small_level(seed);
        let board = fields.board();
        assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        let mut level = Level::from(board);
        level.title = "Twist".to_owned();
        let collection = Collection::from(vec![level]);
        let is_only_coloured =
            fields.win.is_empty() && fields.tiles.concat().chars().all(|it| "-#".contains(it));
        for format in FORMATS {
            let holds = matches!(format, Format::Ron | Format::Json)
                || format == Format::Xsb && is_only_coloured;
            match boxwright::write(&collection, format) {
                Ok(written) => {
                    assert!(holds, "{}", written.text);
                    assert_eq!(
                        boxwright::read(written.text.as_bytes()).unwrap().collection,
                        collection
                    );
                    rewritten(written.text.as_bytes(), |edited| {
                        edited.levels[0].board = Symmetry::CLOCKWISE.board(&edited.levels[0].board);
                    });
                    tally.add(&format!("{format:?}"));
                }
                Err(error) => assert!(!holds && error.to_string().contains("Twist"), "{error}"),
            }
        }
    }
    tally.assert_at_least(&[("Ron", 300), ("Json", 300), ("Xsb", 10)]);
}

#[test]
fn a_wrong_field_is_an_error_with_its_line() {
    for (field, words) in [
        (r#"tiles: ["~----"]"#, "'~' at row 1, column 1 is under a wall"),
        (r#"tiles: ["--o--"]"#, "a piece stands on the hole at row 1, column 3"),
        (r#"tiles: ["----x"]"#, "'x' at row 1, column 5 is none of"),
        (r#"tiles: ["--~"]"#, "has 3 cells"),
        (r#"tiles: ["-----", "-----"]"#, "`tiles` has 2 rows"),
        ("box_colours: [1, 2]", "`box_colours` has 2 numbers, but the level has 1 box"),
        ("target_colours: [65536]", "colour 65536 is over 65535"),
        (r#"win: "both""#, "`win` is \"targets\" or \"boxes\""),
    ] {
        let run = run("solve", &format!("(version: 4, levels: [(\nrows: [\"#@$.-\"],\n{field})])"));
        assert!(run.status == 1 && run.errors.contains(words), "{}", run.errors);
        assert!(run.errors.contains("line 3"), "{}", run.errors);
    }
}

#[test]
fn a_draft_says_what_it_lacks() {
    for (fields, reason) in [
        (r#"rows: ["@$.-"], box_colours: [2]"#, "1 box but no target of colour 2"),
        (r#"rows: ["@$.-"], tiles: ["---B"]"#, "door B without a plate"),
        (r#"rows: ["@$$."], win: "boxes""#, "2 boxes but 1 target"),
        (r#"rows: ["@$.."], win: "targets""#, "1 box but 2 targets"),
        (r#"rows: ["@$$."], tiles: ["~---"]"#, "2 boxes but 1 target"),
    ] {
        let answer = &run("solve --json", &format!("(version: 4, levels: [({fields})])")).json()[0];
        assert!(answer["reason"].as_str().unwrap().contains(reason), "{answer}");
    }
}

#[test]
fn no_reader_takes_such_a_level_for_a_classic_one() {
    let coloured = "#######\n#@$.$.#\n#######\nboxorder: 1 2\ngoalorder: 2 1\n";
    let as_json = run("convert - - --to json", RINK).out;
    for (text, flags) in [
        (RINK.replace("version: 4", "version: 1"), ""),
        (RINK.replace("version: 4,", ""), ""),
        (as_json.replace("\"version\": 4,", ""), ""),
        (RINK.to_owned(), "--legend #-@$.*+"),
        (as_json, "--legend #-@$.*+"),
    ] {
        let run = run(&format!("solve {flags}"), &text);
        assert!(["1\n", "!\n", ""].contains(&run.out.as_str()), "{text} {flags}: {}", run.out);
        assert!(run.out == "1\n" || run.status == 1 && !run.errors.is_empty(), "{text} {flags}");
    }
    let open = "#######\n#@$ . #\n# $ . #\n#     #\n#     #\n#######\n";
    let swapped = format!("{open}boxorder: 1 2\ngoalorder: 2 1\n");
    assert_eq!(run("solve", coloured).out, "-1\n");
    assert_ne!(
        run(
            "solve --legend #_@$.*+",
            &swapped.replace(' ', "_").replace(":_1_", ": 1 ").replace(":_2_", ": 2 ")
        )
        .out,
        run("solve", open).out
    );
    assert_eq!(run("solve", &case("numbered-boxes.sok")).out, "14\n");
    assert_eq!(run("solve", &format!("{open}boxorder: 99 99\n")).out, run("solve", open).out);
}

#[test]
fn the_commands_answer_under_the_rules_or_say_why_not() {
    let folder = tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line, "");
    fs::write(folder.path().join("a.ron"), RINK).unwrap();
    assert_eq!(run("solve a.ron --save").out, "1\n");
    let level = &read_file(&folder.path().join("a.ron")).collection.levels[0];
    assert!(level.solution == "R" && !level.board.is_classic());
    assert_eq!(run("check a.ron --json").json()[0]["shortest_solutions"], 1);
    assert_eq!(run("rate a.ron --json").json()[0]["difficulty_unchecked"], json!(true));
    for output in ["a.png", "a.gif"] {
        assert_eq!(run(&format!("render a.ron {output}")).status, 0);
    }
    for (line, words) in [
        ("generate --from a.ron --aim intended", "only under the classic rules"),
        ("convert a.ron a.xsb", "Rink"),
        ("convert a.ron a.slc", "ice"),
    ] {
        let run = run(line);
        assert!(run.status == 1 && run.errors.contains(words), "{line}: {}", run.errors);
    }
    assert!(!folder.path().join("a.xsb").exists());
}

#[test]
fn levels_that_differ_only_in_their_rules_share_no_attempt_and_no_likeness() {
    let folder = tempdir().unwrap();
    let rows = r########"rows: ["#######", "#@$--.#", "#-----#", "#######"]"########;
    let tiles = r########"tiles: ["#######", "#--~~-#", "#-----#", "#######"]"########;
    fs::write(
        folder.path().join("a.ron"),
        format!("(version: 4, levels: [({rows}), ({rows}, {tiles})])"),
    )
    .unwrap();
    let run = |line: &str, input: &str| run_in(folder.path(), line, input);
    let board = "#######\n#@$--.#\n#-----#\n#######\n";
    for (rules, level, standing) in [("", 1, "open"), ("boxwright_rules: f2,4=ii;\n", 2, "won")] {
        let lines =
            run("attempts a.ron - --json", &format!("{board}{rules}\nSnapshot\nR\nPlayer: Bo\n"))
                .json();
        assert_eq!(
            (lines.len(), &lines[0]["level"], &lines[0]["result"]),
            (1, &json!(level), &json!(standing))
        );
    }
    assert!(
        run("similar a.ron --json", "")
            .json()
            .iter()
            .map(|it| &it["matches"])
            .eq(&[json!([]), json!([])])
    );
    assert!(!run("check a.ron --json", "").out.contains("duplicate"));
}

#[test]
fn a_variation_keeps_the_rules_and_moves_floors_unless_they_are_kept() {
    let source = r#"(version: 4, levels: [(win: "targets", box_colours: [1, 2], target_colours: [1],
        rows:  ["------", "-@$-.-", "------", "--$---", "------"],
        tiles: ["------", "---~--", "-a--A-", "------", "-->---"])])"#;
    let start = boxwright::read(source.as_bytes()).unwrap().collection.levels.remove(0).board;
    let floors =
        |board: &Board| Vec::from_iter(crate::support::cells(board).map(|at| board.floor(at)));
    let sorted = |board: &Board| {
        let mut names: Vec<String> =
            floors(board).iter().map(|it| format!("{it:?}")[..3].to_owned()).collect();
        names.extend(board.boxes().map(|at| format!("{:?}", board.box_colour(at))));
        names.sort();
        (names, board.win())
    };
    for (keep, stays) in [("floors", true), ("nothing", false)] {
        let run = run(
            &format!("generate --from - --keep {keep} --rounds 1500 --seed 1 --to ron"),
            source,
        );
        let level =
            boxwright::read(run.out.as_bytes()).expect(&run.errors).collection.levels.remove(0);
        assert_eq!(
            (sorted(&level.board), floors(&level.board) == floors(&start)),
            (sorted(&start), stays)
        );
        let mut game = boxwright::Game::new(level.board).unwrap();
        assert!(game.replay(&level.solution).is_ok() && game.is_won() && game.moves().len() > 10);
    }
}

#[test]
fn a_line_of_rules_that_a_chat_has_damaged_is_not_believed() {
    let solve = |line: &str| run("solve", &format!("#######\n#@$--.#\n#######\n{line}\n")).out;
    assert_eq!(solve("boxwright_rules: f2,4=ii;"), "1\n");
    for line in ["f2,4=i\ni;", "f2,4=;", "b2,3=1\nt2,6=1;"] {
        assert_eq!(solve(&format!("boxwright_rules: {line}")), "!\n", "{line}");
    }
}

#[test]
fn colours_above_the_first_board_go_to_no_level_even_when_files_are_joined() {
    let folder = tempdir().unwrap();
    let board = "#######\n#@$--.#\n#######\n";
    fs::write(
        folder.path().join("a.xsb"),
        format!("boxorder: 1\ngoalorder: 1\n\n{board}\n{board}"),
    )
    .unwrap();
    fs::write(folder.path().join("b.xsb"), board).unwrap();
    let run = |line: &str| run_in(folder.path(), line, "");
    assert!(run("solve a.xsb").errors.contains("or is not below it"));
    assert_eq!(run("convert b.xsb a.xsb c.ron").status, 0);
    assert_eq!(run("solve c.ron").out, "3\n!\n!\n");
}

#[test]
fn winning_moves_are_cut_from_the_notes_of_a_level_with_colours_read_or_not() {
    for (lines, moves) in [("boxorder: 1\ngoalorder: 1", "[rrrr]LLLL"), ("boxorder: 1 2", "RRRR")] {
        let text = format!("########\n#@$---.#\n########\nTry {moves} here.\n{lines}\n");
        let run = run("convert - - --to ron --no-solutions", &text);
        assert!(run.out.contains("Try … here."), "{}{}", run.out, run.errors);
    }
}

#[test]
fn versions_that_differ_in_their_rules_are_still_laid_on_each_other() {
    let old: Board = "######\n#@$-.#\n#--###\n######".parse().unwrap();
    let new = format!("{old}boxwright_rules: f2,4=i;").parse().unwrap();
    let turned = Symmetry::CLOCKWISE.board(&new);
    let comparison = Comparison::of_versions(&old, &turned);
    assert_eq!((comparison.is_turned, &comparison.differences[0][..]), (true, &[at(1, 3)][..]));
}

#[test]
fn a_hole_that_no_box_can_be_spared_for_is_given_as_the_reason() {
    let level = r#"(version: 4, levels: [(rows: ["@$--."], tiles: ["---o-"])])"#;
    let answer = &run("solve --json", level).json()[0];
    assert!(answer["reason"].as_str().unwrap().contains("dead square"), "{answer}");
}
