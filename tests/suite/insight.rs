//! Reasons, counts and forecasts, against plain searches.

use std::collections::{BTreeSet, HashMap, HashSet};

use boxwright::internal::{
    AnalysisCommand, EditCommand, Forecast, Input, ObstacleKind, Overlay, Progress, Puzzle, Reason,
    Tool, dead_squares, lost_pieces, shortest_solutions,
};
use boxwright::{Board, Direction, Position};
use proptest::prelude::*;

use crate::support::tally::check_cases;
use crate::support::{
    at, budget, cells, drag, editor_with, level, oracle, random_rows, seeded, settle,
};

fn next_boards(board: &Board) -> impl Iterator<Item = Board> {
    Direction::ALL.into_iter().filter_map(|direction| {
        let mut next = board.clone();
        next.step(direction).map(|_| next)
    })
}

fn every_position(start: &Board) -> HashSet<Board> {
    let (mut seen, mut pending) = (HashSet::from([start.clone()]), vec![start.clone()]);
    while let Some(board) = pending.pop() {
        pending.extend(next_boards(&board).filter(|next| seen.insert(next.clone())));
    }
    seen
}

/// Every sequence of `moves` moves that ends solved, counted with no cleverness.
fn count_sequences(start: &Board, moves: usize) -> u64 {
    let layer = (0..moves).fold(HashMap::from([((start.clone(), false), 1_u64)]), |layer, _| {
        let mut next: HashMap<(Board, bool), u64> = HashMap::new();
        for ((board, has_pushed), ways) in layer {
            for after in next_boards(&board) {
                let has_pushed = has_pushed || !after.boxes().eq(board.boxes());
                let total = next.entry((after, has_pushed)).or_default();
                *total = total.saturating_add(ways);
            }
        }
        next
    });
    let won = layer.into_iter().filter(|((board, has_pushed), _)| *has_pushed && board.is_solved());
    won.map(|(_, ways)| ways).sum()
}

/// Whether a box alone on `the_box` can be pushed onto one of `targets` from anywhere.
/// The cells in `blocked` count as wall.
fn can_reach_target(
    board: &Board,
    blocked: &[Position],
    the_box: Position,
    targets: &[Position],
) -> bool {
    let is_wall = |cell: Position| board.is_wall(cell) || blocked.contains(&cell);
    let players = cells(board).filter(|&player| !is_wall(player) && player != the_box);
    let mut starts = players.map(|player| {
        let sign = |cell: Position| match cell {
            _ if is_wall(cell) => '#',
            _ if cell == the_box => '$',
            _ if cell == player => '@',
            _ => '-',
        };
        let rows: Vec<String> = (0..board.rows())
            .map(|row| (0..board.columns()).map(|column| sign(at(row, column))).collect())
            .collect();
        level(&rows.join(" ")).board
    });
    targets.contains(&the_box)
        || starts.any(|start| {
            every_position(&start).iter().any(|end| targets.iter().any(|&it| end.has_box(it)))
        })
}

/// The boxes on targets that are left when boxes with room for a push are taken away, one by one.
fn stuck_on_targets(board: &Board) -> Vec<Position> {
    let mut left: Vec<Position> = board.boxes().collect();
    let has_room = |cell: Position, left: &[Position]| {
        [(0, 1), (1, 0)].into_iter().any(|(down, right)| {
            let before = at(cell.row.wrapping_sub(down), cell.column.wrapping_sub(right));
            let after = at(cell.row + down, cell.column + right);
            [before, after].iter().all(|side| !board.is_wall(*side) && !left.contains(side))
        })
    };
    while let Some(index) = left.iter().position(|&cell| has_room(cell, &left)) {
        left.remove(index);
    }
    left.retain(|&cell| board.is_target(cell));
    left
}

fn forecast(board: &Board) -> Forecast {
    match Puzzle::new(board) {
        Err(_) => Forecast::Incomplete,
        Ok(_) => oracle(board).map_or(Forecast::Unsolvable, Forecast::Fewest),
    }
}

#[test]
#[ignore = "slow"]
fn every_reason_is_true() {
    let inputs = random_rows(2..=5, 1..=4);
    let minimums = [
        ("dead, with a box on a target", 350),
        ("dead, with a stuck box", 200),
        ("ranges of one box", 230),
        ("BoxOutOfReach", 44),
        ("TargetOutOfReach", 14),
        ("BoxOnDeadSquare", 580),
        ("FrozenBoxes", 33),
        ("TargetNoBoxGetsTo", 5),
    ];
    check_cases(1000, &minimums, inputs, |rows, tally| {
        let board = level(&rows).board;
        let positions = every_position(&board);
        let reason = Reason::of(Puzzle::new(&board).unwrap());
        let ever = |holds: &dyn Fn(&Board) -> bool| positions.iter().any(holds);
        prop_assert!(reason.obstacle.is_none() || !ever(&Board::is_solved));
        for &cell in reason.cells_at_fault() {
            prop_assert!(board.has_box(cell) != board.is_target(cell));
            let kind = reason.obstacle.as_ref().unwrap().kind;
            tally.add(&format!("{kind:?}"));
            let is_true = match kind {
                ObstacleKind::BoxOutOfReach | ObstacleKind::FrozenBoxes => {
                    !ever(&|it| !it.has_box(cell))
                }
                ObstacleKind::TargetOutOfReach => {
                    !ever(&|it| it.player() == Some(cell) || it.has_box(cell))
                }
                ObstacleKind::TargetNoBoxGetsTo => !ever(&|it| it.has_box(cell)),
                // These are found only under other rules.
                ObstacleKind::TooFewBoxes | ObstacleKind::TooFewTargets => false,
                ObstacleKind::BoxOnDeadSquare => {
                    let stuck = stuck_on_targets(&board);
                    prop_assert!(!ever(&|it| stuck.iter().any(|&cell| !it.has_box(cell))));
                    tally.add_if("dead, with a box on a target", rows.contains('*'));
                    tally.add_if("dead, with a stuck box", !stuck.is_empty());
                    let open: Vec<Position> = cells(&board)
                        .filter(|cell| board.is_target(*cell) && !stuck.contains(cell))
                        .collect();
                    !can_reach_target(&board, &stuck, cell, &open)
                }
            };
            prop_assert!(is_true, "{reason}");
        }
        if rows.matches(['$', '*']).count() == 1 {
            let range: BTreeSet<Position> =
                cells(&board).filter(|&cell| ever(&|it| it.has_box(cell))).collect();
            prop_assert_eq!(reason.box_range, Vec::from_iter(range));
            tally.add("ranges of one box");
        }
        Ok(())
    });
}

#[test]
fn a_box_marked_as_lost_never_gets_to_a_target() {
    let inputs = random_rows(3..=5, 1..=3);
    let minimums = [("lost", 370), ("one box, lost", 100), ("one box, not lost", 85)];
    check_cases(1000, &minimums, inputs, |rows, tally| {
        let board = level(&rows).board;
        let lost = lost_pieces(&board);
        prop_assert!(lost.is_empty() || oracle(&board).is_none());
        tally.add_if("lost", !lost.is_empty());
        if rows.matches(['$', '*']).count() == 1 && !lost.is_empty() {
            prop_assert!(board.has_box(lost[0]));
            tally.add("one box, lost");
        } else if rows.matches(['$', '*']).count() == 1 && !rows.contains('#') {
            prop_assert!(board.is_solved() || oracle(&board).is_some());
            tally.add("one box, not lost");
        }
        Ok(())
    });
}

#[test]
fn shortest_solutions_are_counted() {
    let inputs = random_rows(2..=5, 1..=2);
    let minimums = [("solvable", 390), ("several solutions", 130)];
    check_cases(1000, &minimums, inputs, |rows, tally| {
        let board = level(&rows).board;
        if let Some(moves) = oracle(&board) {
            let counted = shortest_solutions(
                Puzzle::new(&board).unwrap(),
                moves,
                &budget(1),
                &Progress::default(),
            );
            prop_assert_eq!(counted, Some(count_sequences(&board, moves)));
            tally.add("solvable");
            tally.add_if("several solutions", counted > Some(1));
        }
        Ok(())
    });
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn dead_squares_are_those_with_no_way_to_a_target(rows in random_rows(2..=4, 1..=2)) {
        let board = level(&rows).board;
        let targets: Vec<Position> = cells(&board).filter(|&cell| board.is_target(cell)).collect();
        let dead = cells(&board).filter(|&cell| !board.is_wall(cell) && !can_reach_target(&board, &[], cell, &targets));
        prop_assert_eq!(dead_squares(&board), dead.collect::<Vec<_>>());
    }
}

#[test]
fn every_forecast_is_what_the_click_or_drop_does() {
    let inputs = (
        random_rows(3..=5, 1..=2),
        prop::sample::select(vec![Tool::Wall, Tool::Floor, Tool::Player, Tool::Box, Tool::Target]),
        any::<bool>(),
    );
    let minimums = [("clicks", 820), ("drops", 450), ("solvable", 510)];
    check_cases(120, &minimums, inputs, |(rows, tool, carries), tally| {
        let mut editor = editor_with(&rows);
        let board = editor.tab().board().clone();
        let carried = cells(&board).find(|&cell| carries && tool.has_piece(&board, cell));
        editor.apply(EditCommand::UseTool(tool));
        editor.apply(AnalysisCommand::ToggleOverlay(Overlay::WhatIf));
        carried.into_iter().for_each(|at| editor.apply(Input::Press { at, erases: false }));
        settle(&mut editor);
        let what_if = &editor.tab().analysis.overlays.what_if;
        prop_assert_eq!(what_if.before, forecast(&board));
        prop_assert_eq!(what_if.forecasts.len(), cells(&board).count());
        for (cell, shown) in cells(&board).zip(what_if.forecasts.clone()) {
            let mut editor = editor_with(&rows);
            editor.apply(EditCommand::UseTool(tool));
            if carried != Some(cell) {
                drag(&mut editor, &carried.into_iter().chain([cell]).collect::<Vec<_>>());
            }
            prop_assert_eq!(
                shown,
                (*editor.tab().board() != board).then(|| forecast(editor.tab().board())),
                "at {}",
                cell
            );
            tally.add_if("clicks", shown.is_some() && carried.is_none());
            tally.add_if("drops", shown.is_some() && carried.is_some());
            tally.add_if("solvable", matches!(shown, Some(Forecast::Fewest(_))));
        }
        Ok(())
    });
}

#[test]
fn each_kind_of_reason_names_its_cells() {
    for (rows, sentence) in [
        ("@-.#$-", "The player cannot reach the box at row 1, column 5."),
        ("@$-#.", "The player cannot reach the target at row 1, column 5."),
        ("$-- -@.", "The box at row 1, column 1 is on a dead square"),
        ("-$$-.. --@---", "The boxes at row 1, column 2 and row 1, column 3 are frozen"),
        ("@$-$-. ####-# ####.#", "No box can be pushed to the target at row 3, column 5."),
        ("-$@-.", "Every position that can be reached was tried"),
    ] {
        let board = level(rows).board;
        assert_eq!(oracle(&board), None);
        let reason = Reason::of(Puzzle::new(&board).unwrap()).to_string();
        assert!(reason.starts_with(sentence), "{reason}");
    }
}

#[test]
fn the_count_stops_growing_at_two_to_the_53() {
    let open = format!("{} ", "-".repeat(32));
    let board =
        level(&format!("@{} {}{}.$-  {open}", "-".repeat(31), open.repeat(29), "-".repeat(29)))
            .board;
    let count =
        shortest_solutions(Puzzle::new(&board).unwrap(), 62, &budget(1), &Progress::default());
    assert_eq!(count, Some(1 << 53));
}
