//! What is shown of a level of several boxes that takes a search to refute.

use std::collections::HashSet;

use boxwright::internal::{Cancel, Evidence, Puzzle, Reason};
use boxwright::{Board, Direction, Position};
use proptest::prelude::*;

use crate::support::app::Window;
use crate::support::pushes::with_sign;
use crate::support::tally::check_cases;
use crate::support::{UNPROVABLE, at, level, oracle, random_rows};

fn placed(board: &Board) -> usize {
    board.boxes().filter(|&cell| board.is_target(cell)).count()
}

/// The most boxes that are ever on targets at once, over every position.
fn most_placed(board: &Board) -> usize {
    let (mut seen, mut pending) = (HashSet::from([board.clone()]), vec![board.clone()]);
    while let Some(board) = pending.pop() {
        for direction in Direction::ALL {
            let mut next = board.clone();
            pending.extend(
                (next.step(direction).is_some() && seen.insert(next.clone())).then_some(next),
            );
        }
    }
    seen.iter().map(placed).max().unwrap()
}

fn is_stuck(board: &Board, group: &[Position]) -> bool {
    let without = |fewer: Board, cell: Position| {
        with_sign(&fewer, cell, if board.is_target(cell) { '.' } else { '-' })
    };
    most_placed(&board.boxes().filter(|cell| !group.contains(cell)).fold(board.clone(), without))
        < group.len()
}

#[test]
#[ignore = "slow"]
fn a_group_is_stuck_and_smallest_and_a_miss_is_the_nearest() {
    check_cases(2500, &[("group", 40), ("miss", 30)], random_rows(4..=5, 2..=4), |rows, tally| {
        let board = level(&rows).board;
        let puzzle = Puzzle::new(&board).unwrap();
        let has_fixtures = board.boxes().any(|cell| board.is_target(cell));
        if has_fixtures || Reason::of(puzzle).obstacle.is_some() || oracle(&board).is_some() {
            return Ok(());
        }
        let all: Vec<Position> = board.boxes().collect();
        let group = |set: usize| -> Vec<Position> {
            (0..all.len()).filter(|it| set >> it & 1 == 1).map(|it| all[it]).collect()
        };
        let smallest = (1..1 << all.len())
            .map(group)
            .filter(|it| is_stuck(&board, it))
            .map(|it| it.len())
            .min();
        match Reason::with_evidence(puzzle, &Cancel::default()).evidence.unwrap() {
            Evidence::StuckGroup { boxes, .. } => {
                prop_assert!(is_stuck(&board, &boxes) && Some(boxes.len()) == smallest);
                tally.add("group");
            }
            Evidence::NearestMiss { moves, placed: claimed, boxes } => {
                let mut end = board.clone();
                prop_assert!(moves.iter().all(|made| end.step(made.direction) == Some(*made)));
                prop_assert_eq!(
                    (placed(&end), most_placed(&board), smallest),
                    (claimed, claimed, Some(boxes))
                );
                tally.add("miss");
            }
        }
        Ok(())
    });
}

#[test]
fn the_card_marks_the_boxes_that_are_stuck_among_many() {
    let mut window = Window::showing(&format!("{UNPROVABLE} -########### --$--$--..-#"));
    window.wait_for("The 2 marked boxes cannot both be placed, even with the others gone.");
    assert_eq!(
        window.editor().tab().verdict().reason().unwrap().cells_at_fault(),
        [at(13, 2), at(13, 5)]
    );
}

#[test]
fn the_nearest_miss_is_replayed() {
    let mut window = Window::showing("@$.$.");
    window.wait_for("The nearest miss found has 1 of 2 placed.");
    window.click("Watch the nearest miss");
    window.settle();
    assert_eq!(placed(window.editor().tab().mode().timeline().unwrap().board()), 1);
}
