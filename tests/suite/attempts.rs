//! Other people's games: finding them, judging them, and showing them to the author.

use std::fs;
use std::path::Path;

use boxwright::internal::attempts::{Attempt, SentGame, Standing, judge};
use boxwright::internal::{
    AnalysisCommand, Cancel, ClipboardCommand, Command, EditCommand, Editor, FileToOpen, Input,
    Intent, OpenCommand, Puzzle, Reply, Symmetry,
};
use boxwright::{Board, Direction, Game};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::app::Window;
use crate::support::program::run_in;
use crate::support::tally::check_cases;
use crate::support::{
    budget, editor_in, level, oracle, perform, random_rows, read_file, restore_store,
};

fn can_be_won(game: &Game) -> bool {
    game.is_won() || oracle(game.board()).is_some()
}

#[test]
fn the_losing_move_is_the_oracles() {
    let walks = prop::collection::vec(prop::collection::vec(0..4_usize, 0..30), 6);
    let minimums = [
        ("lost by a push", 200),
        ("not plainly", 3),
        ("open", 100),
        ("won", 10),
        ("unsolvable", 100),
    ];
    check_cases(400, &minimums, (random_rows(4..=5, 1..=3), walks), |(rows, walks), tally| {
        let board = level(&rows).board;
        let play = |steps: &Vec<usize>| {
            let mut game = Game::new(board.clone()).unwrap();
            steps
                .iter()
                .for_each(|&step| _ = (!game.is_won()).then(|| game.step(Direction::ALL[step])));
            game
        };
        let games: Vec<Game> = walks.iter().map(play).collect();
        let attempt = |game: &Game| {
            let moves = game.moves().iter().map(ToString::to_string).collect();
            Attempt::on(&board, SentGame { moves, ..SentGame::default() })
        };
        let (attempts, mut standings): (Vec<Attempt>, _) =
            (games.iter().map(attempt).collect(), vec![Standing::Unknown; games.len()]);
        let limits = (&budget(1), &Cancel::default());
        judge(Puzzle::new(&board).unwrap(), &attempts, &[], limits, |index, it| {
            standings[index] = it
        });
        for (mut game, standing) in games.into_iter().zip(standings) {
            match standing {
                Standing::Won => prop_assert!(game.is_won()),
                Standing::Open => prop_assert!(!game.is_won() && can_be_won(&game)),
                Standing::Lost(None) => prop_assert_eq!(oracle(&board), None),
                Standing::Lost(Some(loss)) => {
                    (loss.at..game.moves().len()).for_each(|_| _ = game.undo());
                    prop_assert!(!can_be_won(&game));
                    tally.add_if("not plainly", !game.is_plainly_lost());
                    prop_assert_eq!(game.board().player(), Some(loss.push.from));
                    game.undo();
                    let better =
                        crate::support::pushes::after_pushes(game.board(), &[loss.instead])
                            .unwrap();
                    prop_assert!(better.is_solved() || oracle(&better).is_some());
                }
                Standing::Unknown | Standing::Broken => prop_assert!(false, "{standing:?}"),
            }
            tally.add(match standing {
                Standing::Won => "won",
                Standing::Open => "open",
                Standing::Lost(None) => "unsolvable",
                _ => "lost by a push",
            });
        }
        Ok(())
    });
}

/// The author goes round by the lower row, and three pushes along the middle one are enough.
const PACK: &str = r#"(version: 1, title: "Cellar", levels: [
    (title: "Hall", rows: ["@-$."]),
    (title: "Room", solution: "urDldRRRdrU", rows: ["------", "@$--.-", "------", "------"]),
])"#;
const ROOM: &str = "########\n#      #\n#@$  . #\n#      #\n#      #\n########\n";

fn games(board: &str, player: &str, games: &[&str]) -> String {
    let game = |moves: &&str| format!("\nSnapshot\n{moves}\nPlayer: {player}\n");
    board.to_owned() + &games.iter().map(game).collect::<String>()
}

fn folder_with_pack() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack.ron"), PACK).unwrap();
    folder
}

#[test]
fn games_are_found_in_any_turn_and_listed_by_level_in_the_order_read() {
    let folder = folder_with_pack();
    let run = |line: &str| run_in(folder.path(), line, "");
    fs::create_dir(folder.path().join("in")).unwrap();
    let others = format!(
        "{ROOM}\nFirst\ndrU\n\nSolution\n3R\n\nSnapshot\nu*r\n\nWrong\nRLll\n\n#####\n#@$.#\n#####\n\nSolution\nR\n"
    );
    fs::write(folder.path().join("in/a.sok"), others).unwrap();
    let board: Board = ROOM.parse().unwrap();
    for (place, symmetry) in Symmetry::all().enumerate() {
        let player = if place == 0 { "Al" } else { "Bo" };
        let text = games(&symmetry.board(&board).to_string(), player, &[&symmetry.lurd("RurDDl")]);
        fs::write(folder.path().join(format!("in/b{place}.sok")), text).unwrap();
    }
    fs::write(folder.path().join("in/c.sok"), games("######\n#@ $.#\n######\n", "Cy", &["rR"]))
        .unwrap();
    let listed = run("attempts pack.ron in --json");
    assert_eq!((listed.status, &*listed.errors), (0, "Left out 1 game on other boards.\n"));
    let lines = listed.json();
    let file = Path::new("in").join("c.sok");
    assert_eq!(
        lines[0],
        json!({"level": 1, "title": "Hall", "player": "Cy", "file": file, "game": "Snapshot", "moves": 2, "pushes": 1, "result": "won"})
    );
    let brief =
        |line: &Value| json!([line["game"], line["moves"], line["result"], line["lost_at"]]);
    let expected = [
        json!(["First", 3, "lost", 3]),
        json!(["Solution", 3, "won", null]),
        json!(["Snapshot", 1, "open", null]),
        json!(["Wrong", 4, "broken", null]),
    ];
    // Bo's seven are one game.
    let turned = vec![json!(["Snapshot", 6, "lost", 5]); 2];
    assert_eq!(
        lines[1..].iter().map(brief).collect::<Vec<Value>>(),
        [&expected[..], &turned].concat()
    );
    let table = run("attempts pack.ron in").out;
    let row: Vec<&str> = table
        .lines()
        .nth(2)
        .unwrap()
        .split("  ")
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .collect();
    assert_eq!(row, ["2", "3", "1", "3/3", "down from row 3, column 3 (2x)", "Room"]);
    let first = run("attempts pack.ron in --json --level 1");
    assert_eq!((first.json().len(), first.errors), (1, listed.errors));
    let hurried = run("attempts pack.ron in/a.sok --json --time 0");
    assert_eq!((hurried.status, &hurried.json()[0]["lost_at"]), (0, &json!(3)));

    assert!(run("attempts pack.ron in --save").errors.contains("Added 6 games"));
    let saved = fs::read_to_string(folder.path().join("pack.ron")).unwrap();
    assert!(run("attempts pack.ron in --save").errors.contains("Added 0 games"));
    assert_eq!(fs::read_to_string(folder.path().join("pack.ron")).unwrap(), saved);
    let room = read_file(&folder.path().join("pack.ron")).collection.levels.remove(1);
    assert_eq!((&*room.solution, &*room.saved_games[3].moves), ("urDldRRRdrU", "RurDDl"));
    assert!(saved.contains("Player: a.sok") && saved.contains("Player: Bo"), "{saved}");
}

#[test]
fn what_the_budget_does_not_settle_is_unknown() {
    let folder = folder_with_pack();
    let run =
        run_in(folder.path(), "attempts pack.ron - --json --time 0", &games(ROOM, "Bo", &["R"]));
    assert_eq!((run.status, &run.json()[0]["result"]), (3, &json!("unknown")));
}

fn window_with(folder: &Path, text: &str) -> Window {
    let mut window = Window::open(Some(folder.join("pack.ron")), budget(2));
    assert!(!window.shows("Attempts tab"));
    window.paste(text);
    window.settle();
    window
}

#[test]
fn a_click_on_a_lost_attempt_stops_at_the_push_with_the_reason_and_a_better_one() {
    let folder = folder_with_pack();
    let mut window = window_with(folder.path(), &games(ROOM, "Bo", &["drUlu", "drUr", "R"]));
    window.paste(&games(ROOM, "Cy", &["urDldRRRdrU"]));
    window.settle();
    let document = &window.editor().tab().document;
    assert_eq!((document.entries().len(), document.current(), document.is_dirty()), (2, 1, false));
    for words in [
        "1 of 2 players won",
        "pushes: 11/5 by Cy",
        "2. Room: 1 of 2 won",
        "Bo: stopped after 1 move",
        "up from row 2, column 2 lost 2 attempts",
    ] {
        assert!(window.shows(words), "{words}");
    }
    window.click("Bo: lost at move 3");
    window.settle();
    assert_eq!(window.editor().tab().mode().timeline().unwrap().applied(), 3);
    assert!(window.shows("lost it. The marked box is on a dead square"));
    assert!(window.shows("from row 2, column 2 would have led to a win"));
    window.click("Forget these…");
    window.click("Keep them");
    window.click("Forget these…");
    window.click("Forget 4 for good");
    window.settle();
    assert!(!window.shows("Attempts tab"));
}

#[test]
fn a_shorter_win_is_pointed_out_and_can_be_closed() {
    let folder = folder_with_pack();
    let mut window = window_with(folder.path(), &games(ROOM, "Bo", &["RRR"]));
    assert!(window.shows("Bo's win needs 2 pushes fewer than your 5."));
    window.click("Close shortcuts");
    window.settle();
    assert!(window.shows("Played on an earlier version"));
    assert_eq!(
        crate::support::plain::fewest_pushes(Puzzle::new(window.editor().tab().board()).unwrap()),
        Some(5)
    );
    window.ctrl(egui::Key::Z);
    window.settle();
    assert!(window.shows("Bo: shortcut 3/3"));
}

#[test]
fn a_win_that_bypasses_the_authors_is_closed_like_any_shortcut() {
    const BYPASS: &str = "RurDldRRdrU";
    let folder = folder_with_pack();
    let mut window = window_with(folder.path(), &games(ROOM, "Bo", &[BYPASS]));
    assert!(window.shows("Bo's win does without 2 of your 5 pushes."));
    window.click("Close shortcuts");
    window.settle();
    let wins = |moves: &str| {
        let mut game = Game::new(window.editor().tab().board().clone()).unwrap();
        game.replay(moves).is_ok() && game.is_won()
    };
    let own = &window.editor().tab().document.level().solution;
    assert!(
        wins(own) && own.matches(char::is_uppercase).eq(["D", "R", "R", "R", "U"]) && !wins(BYPASS)
    );
}

fn attempts_on_show(editor: &Editor) -> Vec<String> {
    let played = editor.tab().analysis.attempts.of(editor.tab().document.entry());
    played
        .iter()
        .flat_map(|it| &it.attempts)
        .map(|it| format!("{} {}", it.game.player, it.trace))
        .collect()
}

#[test]
fn dropped_games_are_attempts_and_are_there_at_the_next_start_in_any_turn() {
    let (folder, data) = (folder_with_pack(), tempfile::tempdir().unwrap());
    let dropped = |name: &str, text: &str| -> Command {
        fs::write(folder.path().join(name), text).unwrap();
        OpenCommand::Files(FileToOpen::all_as([folder.path().join(name)], Intent::Either)).into()
    };
    let open: Command = OpenCommand::File(folder.path().join("pack.ron")).into();
    let mut editor = editor_in(Some(data.path()));
    perform(&mut editor, [open.clone(), dropped("di.sok", &format!("{ROOM}\nSnapshot\nR\n"))]);
    perform(&mut editor, [dropped("di.sok", &format!("{ROOM}\nSnapshot\nRR\n\nSnapshot\nurD\n"))]);
    assert_eq!(attempts_on_show(&editor), ["di.sok RR", "di.sok urD"]);
    let stale = "Played on: a Boxwright page\n\n; 1\n#####\n#@$.#\n#####\n\nSolution\nR\n";
    perform(&mut editor, [dropped("old.sok", stale)]);
    assert!(editor.has_refused() && editor.tabs().all.len() == 1);
    // A file of levels opens as ever, unless it is asked for as attempts.
    perform(&mut editor, [dropped("levels.sok", &format!("{ROOM}\n\n#####\n#@$.#\n#####\n"))]);
    assert_eq!(editor.tabs().all.len(), 2);
    perform(
        &mut editor,
        [
            OpenCommand::ChooseAttempts.into(),
            Reply::FileChosen(vec![folder.path().join("old.sok")]).into(),
        ],
    );
    assert_eq!(attempts_on_show(&editor), ["old.sok R"]);
    drop(editor);

    let mut editor = editor_in(Some(data.path()));
    let turn = EditCommand::Turn(Symmetry::MIRROR_LEFT_RIGHT);
    perform(&mut editor, [open, boxwright::internal::LevelsCommand::Next.into(), turn.into()]);
    assert_eq!(attempts_on_show(&editor), ["di.sok LL", "di.sok ulD"]);
    perform(&mut editor, [Input::Undo.into(), AnalysisCommand::ToggleMeasure.into()]);
    assert_eq!(attempts_on_show(&editor), ["di.sok RR", "di.sok urD"]);
}

#[test]
fn the_first_stored_attempts_and_those_saved_in_a_level_are_found() {
    let data = tempfile::tempdir().unwrap();
    restore_store(data.path(), "attempts", 1);
    let mut editor = editor_in(Some(data.path()));
    let pack = r#"(version: 2, levels: [(rows: ["@-$."], saved_games: [(moves: "rl", notes: "Player: Cy"), (moves: "r")])])"#;
    perform(&mut editor, [ClipboardCommand::Paste(pack.to_owned()).into()]);
    assert_eq!(attempts_on_show(&editor), ["Cy rl", "Bo rR"]);
}

#[test]
fn saved_games_of_friends_are_each_kept_and_never_taken_for_the_authors() {
    for name in ["pack.ron", "pack.xsb"] {
        let folder = folder_with_pack();
        let run = |line: &str| run_in(folder.path(), &line.replace("PACK", name), "");
        fs::write(
            folder.path().join("own.ron"),
            PACK.replace(
                "solution: \"urDldRRRdrU\"",
                "saved_games: [(title: \"Mine\", moves: \"urDldRRRdrU\")]",
            ),
        )
        .unwrap();
        assert_eq!(run("convert own.ron PACK --force").status, 0);
        let sent = [("Bo", "RRR"), ("Cy", "RRR"), ("Di", "urDldRRRdrU"), ("Ed", "R")];
        let text: String =
            sent.map(|(player, moves)| games(ROOM, player, &[moves]) + "\n").concat();
        fs::write(folder.path().join("in.sok"), text.replace("Snapshot", "Solution")).unwrap();
        assert!(run("attempts PACK in.sok --save").errors.contains("Added 4 games"), "{name}");
        assert_eq!(run("check PACK --deny-warnings").status, 0, "{name}");
        let closed = run("generate --from PACK --level 2 --aim intended");
        assert!(closed.errors.contains("5 pushes"), "{name}: {}", closed.errors);
        assert!(
            run("page PACK - --solutions").out.contains(r#""solution":"urDldRRRdrU""#),
            "{name}"
        );
    }
}

#[test]
fn the_authors_first_win_is_kept_to_compare_with_although_it_is_no_best() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack.ron"), PACK.replace("solution: \"urDldRRRdrU\",", ""))
        .unwrap();
    let mut window = window_with(folder.path(), &games(ROOM, "Bo", &["RRR"]));
    assert!(window.shows("Win the level yourself"));
    window.press(&[egui::Key::P]);
    window.paste("urDldRRRdrU");
    window.press(&[egui::Key::P]);
    window.settle();
    assert!(window.shows("Bo's win needs 2 pushes fewer"));
}

#[test]
fn an_unfinished_game_played_backwards_is_no_attempt() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.sok"), crate::support::case("unfinished-reverse.sok")).unwrap();
    let run = run_in(folder.path(), "attempts a.sok a.sok --json", "");
    assert_eq!(
        (run.status, &*run.out, &*run.errors),
        (0, "", "Left out 1 game played backwards.\n")
    );
}

#[test]
fn a_friends_win_does_not_stop_the_solvers_from_being_stored() {
    for name in ["pack.ron", "pack.xsb", "pack.slc"] {
        let folder = tempfile::tempdir().unwrap();
        run_in(folder.path(), &format!("convert - {name}"), "#@ $.#");
        run_in(
            folder.path(),
            &format!("attempts {name} - --save"),
            "#@ $.#\n\nSolution\nrR\nPlayer: Bo\n",
        );
        assert_eq!(run_in(folder.path(), &format!("solve {name} --save"), "").status, 0);
        let level = &read_file(&folder.path().join(name)).collection.levels[0];
        assert_eq!((&*level.solution, level.saved_games.len()), ("rR", 1), "{name}");
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.sok"), "#@ $.#\n\nSolution\nrlrR\nPlayer: Bo\n").unwrap();
    run_in(folder.path(), "solve a.sok --save", "");
    let level = &read_file(&folder.path().join("a.sok")).collection.levels[0];
    assert_eq!((&*level.solution, level.saved_games.len()), ("rR", 1));
}
