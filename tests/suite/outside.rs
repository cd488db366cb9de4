//! Published collections and tables of answers, from the folder in `BOXWRIGHT_DATA`.

use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use boxwright::internal::{
    Command, Engines, FileCommand, Meter, OpenCommand, Progress, Puzzle, Sharing, Symmetry, Team,
    search_by,
};
use boxwright::{Board, Budget, Direction, Format, Goal, Level, Outcome, Solution};
use serde_json::Value;

use crate::goals::{budget_for, check_bounds_along, check_relaxed_bounds, for_work};
use crate::rewriting::{difference, rewritten};
use crate::support::program::run_in;
use crate::support::tally::Tally;
use crate::support::{cells, editor_on, level, rows, wait_until};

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
    let large = table("one-box/large/answers.tsv");
    assert_eq!(large.len(), 15);
    for row in large {
        assert_eq!(fewest(&answers("solve", &format!("one-box/large/{}", row[0]))[0]), row[1]);
    }
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn small_levels_have_their_minima_and_counts() {
    let tally = Tally::default();
    for (answer, row) in
        answers("check", "many-box/small.xsb").iter().zip(table("many-box/small.tsv"))
    {
        // The table takes a level that starts solved for won.
        if row[1] == "0" {
            continue;
        }
        assert_eq!(fewest(answer), row[1]);
        assert!(
            row[1] == "-1" || answer["shortest_solutions"].as_u64() == row[2].parse().ok(),
            "{answer}"
        );
        tally.add(if row[1] == "-1" { "unsolvable" } else { "solvable" });
    }
    tally.assert_at_least(&[("solvable", 231), ("unsolvable", 75)]);
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn levels_with_other_rules_have_their_minima() {
    let (moves, rows) = (answers("solve", "rules/small.json"), table("rules/small.tsv"));
    assert!(rows.len() == 480 && moves.iter().map(fewest).eq(rows.iter().map(|it| &*it[1])));
    for (answer, row) in answers("solve --goal pushes", "rules/small.json").iter().zip(&rows) {
        assert_eq!(answer["pushes"].as_u64(), row[2].parse().ok(), "{answer}");
    }
    let tally = Tally::default();
    for (answer, row) in
        answers("solve --time 0.2", "rules/sokomind.sok").iter().zip(table("rules/sokomind.tsv"))
    {
        assert_ne!(answer["status"], "unsolvable", "{answer}");
        if let Some(known) = row[1..].iter().find(|it| it.parse::<usize>().is_ok())
            && answer["status"] == "optimal"
        {
            assert_eq!(&fewest(answer), known);
            tally.add("proved");
        }
    }
    tally.assert_at_least(&[("proved", 60)]);
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn no_answer_contradicts_the_known_bounds() {
    let tally = Tally::default();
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
            tally.add("levels");
            tally.add_if("solved", answer["moves"].is_u64());
        }
    }
    // How many are solved depends on the machine.
    tally.assert_at_least(&[("levels", 1340), ("solved", 1200)]);
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn no_answer_contradicts_the_known_pushes() {
    let tally = Tally::default();
    for name in ["many-box/microban-1", "many-box/microban-2"] {
        let answers = answers("solve --goal pushes --time 0.3", &format!("{name}.txt"));
        for row in table(&format!("{name}.pushes.tsv")) {
            let (answer, Ok(fewest)) =
                (&answers[row[0].parse::<usize>().unwrap() - 1], row[1].parse::<u64>())
            else {
                continue;
            };
            let bound = answer["at_least"].as_u64().or(answer["pushes"].as_u64());
            assert!(
                bound.is_some_and(|it| it <= fewest)
                    && answer["pushes"].as_u64().is_none_or(|it| it >= fewest),
                "{name}: {answer}"
            );
            tally.add("levels");
            tally.add_if("solved", answer["pushes"].is_u64());
        }
    }
    // How many are solved depends on the machine.
    tally.assert_at_least(&[("levels", 261), ("solved", 230)]);
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn no_relaxed_level_needs_more_than_the_known_pushes() {
    let tally = Tally::default();
    for (file, known, column) in [
        ("many-box/microban-1.txt", "many-box/microban-1.pushes.tsv", 1),
        ("many-box/microban-2.txt", "many-box/microban-2.pushes.tsv", 1),
        ("full-size/xsokoban.xsb", "full-size/xsokoban.known.tsv", 2),
    ] {
        let levels = levels(file);
        for row in table(known) {
            let Ok(pushes) = row[column].parse::<usize>() else { continue };
            let board = &levels[row[0].parse::<usize>().unwrap() - 1].board;
            let mut bounds = check_relaxed_bounds(board, pushes, 300_000);
            bounds.dedup();
            for (kind, bound) in bounds {
                tally.add_if(kind, bound == pushes);
            }
        }
    }
    // How often each bound was the known number, and so could not have been any higher.
    let whole = [("whole, pushing", 210), ("whole, pulling", 150)];
    tally.assert_at_least(&[("pushing", 100), ("pulling", 45), ("split", 80), whole[0], whole[1]]);
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn the_fewest_pushes_are_proved_on_full_size_levels() {
    let (levels, budget) =
        (levels("full-size/xsokoban.xsb"), for_work(budget_for(Goal::Pushes, 1), 300_000));
    let tally = Tally::default();
    for row in table("full-size/xsokoban.known.tsv").into_iter().step_by(4) {
        let level = levels[row[0].parse::<usize>().unwrap() - 1].board.clone().into();
        if let (Outcome::Optimal(solution), Ok(known)) =
            (boxwright::solve(&level, &budget).unwrap(), row[2].parse())
        {
            assert!(solution.pushes() <= known, "level {}", row[0]);
            tally.add("proved");
        }
    }
    tally.assert_at_least(&[("proved", 12)]);
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn boxes_are_brought_past_the_targets_before_those_are_filled() {
    let board = &levels("full-size/xsokoban.xsb")[49].board;
    let (budget, progress) = (for_work(budget_for(Goal::Any, 1), 1_000_000), Progress::default());
    let supplying = Engines::Styles(Sharing::among(Team::Supplying.styles()));
    let outcome =
        search_by(supplying, Puzzle::new(board).unwrap(), &Meter::start(&budget, &progress));
    assert!(check_bounds_along(board, outcome.solution().unwrap()) > 300);
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn no_rule_cuts_off_a_solution_of_a_large_level() {
    let mut budget = budget_for(Goal::Any, 2);
    budget.time = std::time::Duration::from_millis(150);
    let large =
        levels("full-size/xsokoban.xsb").into_iter().chain(levels("full-size/sasquatch-2.xsb"));
    let checked = large.filter_map(|level| {
        let outcome = boxwright::solve(&level, &budget).unwrap();
        assert_ne!(outcome, Outcome::Unsolvable);
        Some(check_bounds_along(&level.board, outcome.solution()?))
    });
    assert!(checked.sum::<usize>() > 1000);
}

/// The level that begins after so many moves of `solution`, with its targets where the boxes are after more.
fn part_of(board: &Board, solution: &Solution, moves: Range<usize>) -> Level {
    let after = |count: usize| {
        let mut board = board.clone();
        solution.moves()[..count]
            .iter()
            .for_each(|made| assert!(board.step(made.direction).is_some()));
        rows(&board)
    };
    let sign = |(first, last): (char, char)| {
        let signs = ["-.", "$*", "@+", "##", "  "].into_iter().find(|signs| signs.contains(first));
        signs.unwrap().chars().nth("$*".contains(last).into()).unwrap()
    };
    let mut part = level(&String::from_iter(
        after(moves.start).chars().zip(after(moves.end).chars()).map(sign),
    ));
    part.solution = solution.to_string()[moves].to_owned();
    part
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn no_rule_cuts_off_a_part_of_a_solution() {
    let (options, none) =
        (for_work(budget_for(Goal::Any, 1), 60_000), for_work(budget_for(Goal::Any, 1), 0));
    let large =
        ["xsokoban", "sasquatch-4", "grigr-2001"].map(|it| levels(&format!("full-size/{it}.xsb")));
    let (mut checked, mut relaxed) = (0, 0);
    for Level { board, .. } in large.into_iter().flatten() {
        let outcome = boxwright::solve(&board.clone().into(), &options).unwrap();
        let Some(solution) = outcome.solution() else { continue };
        let fifth = solution.moves().len() / 5;
        for (first, last) in [(0, 2), (1, 4), (2, 3), (3, 5)] {
            let part = part_of(&board, solution, first * fifth..last * fifth);
            if !part.board.is_solved() {
                let afresh = boxwright::solve(&part.board.clone().into(), &options).unwrap();
                assert_ne!(afresh, Outcome::Unsolvable, "{}", part.board);
                let known = boxwright::solve(&part, &none).unwrap();
                let known = known.solution().unwrap();
                checked += check_bounds_along(&part.board, known);
                relaxed += check_relaxed_bounds(&part.board, known.pushes(), 30_000).len();
            }
        }
    }
    assert!(checked > 10_000 && relaxed > 3000, "{checked}, {relaxed}");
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
    let as_gbk = run_in(&folder(), "convert files/TianLang.sok - --encoding gbk --level 1", "");
    assert!(as_gbk.out.contains("title: \"初涉江湖"), "{}", as_gbk.errors);
    let round_trip = |level: usize| {
        let command = format!("solve --json --time 120 --level {level} files/Escapology.xsb");
        fewest(&run_in(&folder(), &command, "").json()[0])
    };
    assert_eq!([1, 2, 3, 4, 5].map(round_trip), ["104", "80", "45", "51", "74"]);
    let moves: Vec<String> = answers("solve", "files/Soloban.slc").iter().map(fewest).collect();
    assert_eq!(moves.join(" "), "169 92 215 449 163 348 179 1316");
}

/// A file without the lines that hold only moves.
fn without_moves(bytes: &[u8]) -> Vec<u8> {
    let is_moves = |line: &[u8]| {
        let moves = line.strip_prefix(b"Solution:").unwrap_or(line).trim_ascii();
        !moves.is_empty() && moves.iter().all(|sign| b"lurdLURD".contains(sign))
    };
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.filter(|line| !is_moves(line)).flatten().copied().collect()
}

#[test]
#[ignore = "needs BOXWRIGHT_DATA"]
fn saving_a_published_file_changes_only_what_was_edited() {
    let paths = ["files", "many-box", "full-size"]
        .into_iter()
        .flat_map(|name| fs::read_dir(folder().join(name)).unwrap());
    let paths = paths
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it != "tsv" && it != "pushes"));
    let (mut files, mut faults, tally) = (0, Vec::new(), Tally::default());
    for path in paths {
        let bytes = fs::read(&path).unwrap();
        let (scratch, mut editor) =
            (tempfile::tempdir().unwrap(), editor_on(Budget::default(), None));
        let copy = scratch.path().join(path.file_name().unwrap());
        fs::write(&copy, &bytes).unwrap();
        for command in [Command::Open(OpenCommand::File(copy.clone())), FileCommand::Save.into()] {
            editor.apply(command);
            wait_until("the file", || {
                editor.poll();
                editor.file_activity().is_none()
            });
        }
        assert!(
            editor.message().starts_with("Saved") && fs::read(copy).unwrap() == bytes,
            "{path:?}"
        );
        let levels = boxwright::read(&bytes).unwrap().collection.levels;
        for index in [0, 1, levels.len() / 2, levels.len() - 1] {
            let board = &levels[index].board;
            let mirrored = rewritten(&bytes, |pack| {
                pack.levels[index] = Symmetry::MIRROR_TOP_BOTTOM.level(&levels[index])
            });
            let renamed = rewritten(&bytes, |pack| pack.levels[index].title = "Né".to_owned());
            let lines = |changed: &[u8]| {
                difference(&bytes, changed).map(|it| it.lines().count()).into_iter().max()
            };
            // A solution is mirrored with its board, so its moves may change too.
            let (kind, changed) = if levels[index].solution.is_empty() {
                ("without a solution", lines(&mirrored))
            } else {
                let changed = difference(&without_moves(&bytes), &without_moves(&mirrored));
                ("with a solution", changed.map(|it| it.lines().count()).into_iter().max())
            };
            tally.add_if(kind, changed > Some(0));
            if changed > Some(board.rows()) {
                faults.push(format!("{path:?} {index}: {:?}", difference(&bytes, &mirrored)));
            }
            assert!(
                lines(&renamed) <= Some(2),
                "{path:?} {index}: {:?}",
                difference(&bytes, &renamed)
            );
            rewritten(&bytes, |pack| pack.levels.swap(0, index));
            rewritten(&bytes, |pack| drop(pack.levels.remove(index)));
            rewritten(&bytes, |pack| pack.levels.insert(index, level("@$.")));
        }
        files += 1;
    }
    assert_eq!(files, 19);
    tally.assert_at_least(&[("with a solution", 2), ("without a solution", 65)]);
    assert!(faults.is_empty(), "mirroring changed other lines:\n{}", faults.join("\n"));
}
