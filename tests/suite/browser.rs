//! The page's rules beside the library's. This needs Node.

use std::cell::RefCell;
use std::io::Write;
use std::process::{Command, Stdio};

use boxwright::{Board, Direction, Game, Position};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::pushes::{sign_at, with_sign};
use crate::support::tally::check_cases;
use crate::support::{cells, level, oracle, project_file, random_rows};

/// The index that a cell has once there is a ring of wall round the board.
fn index(board: &Board, at: Position) -> usize {
    (at.row + 1) * (board.columns() + 2) + at.column + 1
}

/// Each box, each cell that it can be taken to while the others stand still, and the fewest moves.
fn carries(board: &Board) -> Vec<[usize; 3]> {
    let moves = |the_box: Position, to: Position| {
        let sign = |at: Position| match sign_at(board, at) {
            _ if at == the_box => '$',
            '#' | '$' | '*' => '#',
            '@' | '+' => '@',
            _ => '-',
        };
        let signs: Vec<char> = cells(board).map(sign).collect();
        let rows: Vec<String> = signs.chunks(board.columns()).map(String::from_iter).collect();
        let alone = level(&rows.join(" ")).board;
        let target = match sign_at(&alone, to) {
            '-' => '.',
            '@' => '+',
            _ => return None,
        };
        Some([index(board, the_box), index(board, to), oracle(&with_sign(&alone, to, target))?])
    };
    board
        .boxes()
        .flat_map(|the_box| cells(board).filter_map(move |to| moves(the_box, to)))
        .collect()
}

#[test]
#[ignore = "needs Node"]
fn the_pages_rules_agree_on_random_games() {
    let (cases, keys) = (RefCell::new(Vec::new()), prop::collection::vec(0..5_usize, 200));
    let rows = prop_oneof![4 => random_rows(1..=5, 1..=3), 1 => Just("@*-- ----".to_owned())];
    let minimums = [("won", 20), ("won from solved", 1), ("carries", 2000)];
    check_cases(600, &minimums, (rows, keys), |(rows, keys), tally| {
        let board = level(&rows).board;
        let (mut game, mut has_won) = (Game::new(board.clone()).unwrap(), false);
        let mut turn = |key: usize| {
            match Direction::ALL.get(key) {
                Some(_) if game.is_won() => None,
                Some(&direction) => game.step(direction),
                None => game.undo(),
            };
            has_won |= game.is_won();
            let moves: String = game.moves().iter().map(ToString::to_string).collect();
            json!({"key": &"lurdz"[key..=key], "moves": moves, "isWon": game.is_won()})
        };
        let turns: Vec<Value> = keys.into_iter().map(&mut turn).collect();
        let (wall, carries) = ("#".repeat(board.columns() + 2), carries(&board));
        let rows = [
            vec![wall.clone()],
            rows.split(' ').map(|row| format!("#{row}#")).collect(),
            vec![wall],
        ]
        .concat();
        let boxes: Vec<usize> = game.board().boxes().map(|at| index(&board, at)).collect();
        tally.add_if("won", has_won);
        tally.add_if("won from solved", has_won && board.is_solved());
        carries.iter().for_each(|_| tally.add("carries"));
        cases
            .borrow_mut()
            .push(json!({"rows": rows, "turns": turns, "boxes": boxes, "carries": carries}));
        Ok(())
    });
    let mut node = Command::new("node");
    let mut node = node
        .arg(project_file("tests/page/rules.js"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    node.stdin.take().unwrap().write_all(json!(cases.into_inner()).to_string().as_bytes()).unwrap();
    assert_eq!(
        String::from_utf8(node.wait_with_output().unwrap().stdout).unwrap(),
        "600 games agree\n"
    );
}
