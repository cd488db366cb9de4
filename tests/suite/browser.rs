//! The page's rules beside the library's. This needs Node.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::io::Write;
use std::process::{Command, Stdio};

use boxwright::{Board, Direction, Game, Position};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::plain_rules::{Fields, Rules};
use crate::support::random_rules::small_level;
use crate::support::tally::check_cases;
use crate::support::{project_file, random_rows};

/// The level in a ring of wall, as a page has it.
fn ringed(fields: Fields) -> Fields {
    let ring = |rows: &[String]| -> Vec<String> {
        let wall = rows.first().map(|row| "#".repeat(row.len() + 2));
        let inner = rows.iter().map(|row| format!("#{row}#"));
        wall.clone().into_iter().chain(inner).chain(wall).collect()
    };
    Fields { rows: ring(&fields.rows), tiles: ring(&fields.tiles), ..fields }
}

/// Each box, each cell that it can be taken to while the others stand still, and the fewest moves.
fn carries(rules: &Rules) -> Vec<[usize; 3]> {
    let of_box = |&(start, _): &(usize, u16)| {
        let others: Vec<(usize, u16)> =
            rules.start.boxes.iter().copied().filter(|it| it.0 != start).collect();
        let (mut seen, mut fewest) = (HashSet::from([rules.start.clone()]), BTreeMap::new());
        let mut queue = VecDeque::from([(rules.start.clone(), start, 0)]);
        while let Some((state, cell, moves)) = queue.pop_front() {
            fewest.entry(cell).or_insert(moves);
            for (next, pushes) in (0..4).filter_map(|it| rules.step(&state, it)) {
                let is_own = state.filled.is_empty() && (!pushes || next.player == cell);
                if is_own && seen.insert(next.clone()) {
                    let own = next.boxes.iter().find(|it| !others.contains(it));
                    let cell = own.map_or_else(|| next.filled[0], |it| it.0);
                    queue.push_back((next, cell, moves + 1));
                }
            }
        }
        fewest
            .into_iter()
            .filter(move |it| it.0 != start)
            .map(move |(cell, moves)| [start, cell, moves])
    };
    rules.start.boxes.iter().flat_map(of_box).collect()
}

#[test]
#[ignore = "needs Node"]
fn the_pages_rules_agree_on_random_games() {
    let (cases, keys) = (RefCell::new(Vec::new()), prop::collection::vec(0..5_usize, 200));
    let rows = prop_oneof![4 => random_rows(1..=5, 1..=3), 1 => Just("@*-- ----".to_owned())];
    let classic = rows.prop_map(|it| Fields {
        rows: it.split(' ').map(String::from).collect(),
        ..Fields::default()
    });
    let levels = prop_oneof![1 => classic, 2 => any::<u64>().prop_map(small_level)];
    let minimums =
        [("won", 200), ("won from solved", 1), ("carries", 5000), ("slides", 100), ("falls", 30)];
    check_cases(1800, &minimums, (levels, keys), |(fields, keys), tally| {
        let fields = ringed(fields);
        let board: Board = fields.board();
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
        let (carries, end) = (carries(&Rules::new(&fields)), game.board());
        let index = |at: Position| at.row * board.columns() + at.column;
        let boxes: Vec<Value> =
            end.boxes().map(|at| json!([index(at), end.box_colour(at)])).collect();
        let rules: Vec<String> =
            board.to_string().lines().skip(board.rows()).map(String::from).collect();
        tally.add_if("slides", game.moves().iter().any(|it| it.distance > 1));
        tally.add_if("falls", game.moves().iter().any(|it| it.falls));
        tally.add_if("won", has_won);
        tally.add_if("won from solved", has_won && board.is_solved());
        carries.iter().for_each(|_| tally.add("carries"));
        cases.borrow_mut().push(json!({
            "start": {"rows": fields.rows, "rules": rules},
            "turns": turns,
            "boxes": boxes,
            "player": end.player().map(index),
            "carries": carries,
        }));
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
        "1800 games agree\n"
    );
}
