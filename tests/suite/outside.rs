//! Published collections and tables of answers, from the folder in `BOXWRIGHT_DATA`.

use std::fs;
use std::path::PathBuf;

use boxwright::{Board, Direction, Format, Level};
use serde_json::Value;

use crate::support::cells;
use crate::support::program::run_in;

fn folder() -> PathBuf {
    std::env::var_os("BOXWRIGHT_DATA").expect("BOXWRIGHT_DATA names the folder of test data").into()
}

fn levels(name: &str) -> Vec<Level> {
    boxwright::read(&fs::read(folder().join(name)).unwrap()).unwrap().collection.levels
}

/// The rows of a table, without its heading.
fn table(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(folder().join(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

fn replays(board: &Board, lurd: &str) -> bool {
    let mut board = board.clone();
    let mut step = |letter: char| {
        let direction = Direction::ALL["lurd".find(letter.to_ascii_lowercase()).unwrap()];
        board.step(direction).is_some_and(|made| made.pushes == letter.is_uppercase())
    };
    lurd.chars().all(&mut step) && board.is_solved()
}

/// The program's answers, every solution of which has been replayed here.
fn answers(command: &str, name: &str) -> Vec<Value> {
    let (answers, levels) =
        (run_in(&folder(), &format!("{command} --json {name}"), "").json(), levels(name));
    assert_eq!(answers.len(), levels.len());
    for (answer, level) in answers.iter().zip(levels) {
        if let Some(lurd) = answer["solution"].as_str() {
            assert!(
                replays(&level.board, lurd) && answer["moves"] == lurd.len(),
                "{name}: {answer}"
            );
        }
    }
    answers
}

fn fewest(answer: &Value) -> String {
    match answer["status"].as_str().unwrap() {
        "optimal" => answer["moves"].to_string(),
        "unsolvable" => "-1".to_owned(),
        _ => panic!("not proved: {answer}"),
    }
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn one_box_answers_are_exact() {
    for name in ["one-box/small", "one-box/long"] {
        let expected = fs::read_to_string(folder().join(format!("{name}.answers"))).unwrap();
        assert_eq!(run_in(&folder(), &format!("solve {name}.txt"), "").out, expected);
        assert!(answers("solve", &format!("{name}.txt")).iter().map(fewest).eq(expected.lines()));
    }
    for row in table("one-box/large/answers.tsv") {
        assert_eq!(fewest(&answers("solve", &format!("one-box/large/{}", row[0]))[0]), row[1]);
    }
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn small_levels_have_their_minima_and_counts() {
    for (answer, row) in
        answers("check", "many-box/small.xsb").iter().zip(table("many-box/small.tsv"))
    {
        assert_eq!(fewest(answer), row[1]);
        assert!(
            row[1] == "-1" || answer["shortest_solutions"].as_u64() == row[2].parse().ok(),
            "{answer}"
        );
    }
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn no_answer_contradicts_the_known_bounds() {
    for name in ["microban-1", "microban-2", "sasquatch-1", "boxoban-hard-000"] {
        for (answer, row) in answers("solve --time 0.5", &format!("many-box/{name}.txt"))
            .iter()
            .zip(table(&format!("many-box/{name}.tsv")))
        {
            let (least, most): (u64, u64) =
                (row[1].parse().unwrap(), row[2].parse().unwrap_or(u64::MAX));
            let bound = answer["at_least"].as_u64().or(answer["moves"].as_u64());
            assert!(bound.is_some_and(|bound| bound <= most), "{name}: {answer}");
            assert!(
                answer["moves"].as_u64().is_none_or(|moves| moves >= least),
                "{name}: {answer}"
            );
        }
    }
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn published_files_are_read_whole_and_survive_every_format() {
    for (name, level_count, box_count) in [
        ("many-box/microban-1.txt", 155, 608),
        ("many-box/microban-2.txt", 135, 688),
        ("many-box/sasquatch-1.txt", 50, 772),
        ("many-box/boxoban-hard-000.txt", 1000, 4000),
        ("files/ExtremelyEasy.sok", 10, 55),
        ("files/TianLang.sok", 10, 460),
        ("files/BoxWorld_100.xsb", 100, 1025),
        ("files/phil_shapiro.txt", 61, 342),
        ("files/Escapology.xsb", 15, 100),
        ("files/Soloban.slc", 8, 8),
        ("files/Patera.slc", 10, 69),
    ] {
        let reading = boxwright::read(&fs::read(folder().join(name)).unwrap()).unwrap();
        let levels = &reading.collection.levels;
        let boxes: usize = levels
            .iter()
            .map(|level| cells(&level.board).filter(|&at| level.board.has_box(at)).count())
            .sum();
        assert_eq!(
            (levels.len(), boxes, reading.bad_levels.len()),
            (level_count, box_count, 0),
            "{name}"
        );
        for format in [Format::Ron, Format::Xsb, Format::Slc] {
            let text = boxwright::write(&reading.collection, format).unwrap().text;
            assert!(
                boxwright::read(text.as_bytes()).unwrap().collection == reading.collection,
                "{name} as {format}"
            );
        }
    }
    assert!(levels("files/TianLang.sok")[0].title.starts_with("初涉江湖"));
    let moves: Vec<String> = answers("solve", "files/Soloban.slc").iter().map(fewest).collect();
    assert_eq!(moves.join(" "), "169 92 215 449 163 348 179 1316");
}
