//! What a student uses: watching the search, and test sets.

use std::collections::HashSet;

use boxwright::internal::{ClassicPuzzle, Layers};
use boxwright::{Board, Direction};
use egui::Key;
use proptest::prelude::*;

use crate::support::app::Window;
use crate::support::program::run;
use crate::support::tally::check_cases;
use crate::support::{CORNER, at, level, oracle, random_rows, solves};

/// The boards that take 0, 1, 2 and so on moves, up to the first that are solved or none.
fn plain_layers(start: &Board) -> Vec<Vec<Board>> {
    let (mut seen, mut layers) = (HashSet::from([start.clone()]), vec![vec![start.clone()]]);
    while let Some(last) =
        layers.last().filter(|last| !last.is_empty() && !last.iter().any(Board::is_solved))
    {
        let steps = last
            .iter()
            .flat_map(|board| Direction::ALL.map(|direction| (board.clone(), direction)));
        let next = steps.filter_map(|(mut board, direction)| board.step(direction).map(|_| board));
        layers.push(next.filter(|board| seen.insert(board.clone())).collect());
    }
    layers
}

#[test]
fn the_layers_are_those_of_the_textbook_search() {
    let inputs = random_rows(2..=8, 1..=1);
    let minimums = [("searched", 260), ("solvable", 160)];
    check_cases(300, &minimums, inputs, |rows, tally| {
        let board = level(&rows).board;
        let (layers, plain) =
            (Layers::of(ClassicPuzzle::new(&board).unwrap()).unwrap(), plain_layers(&board));
        // The textbook search stops at once on a level that starts solved.
        prop_assert!(board.is_solved() || layers.depth() + 1 == plain.len());
        tally.add_if("searched", !board.is_solved());
        tally.add_if("solvable", layers.solution().is_some());
        for (moves, boards) in plain.iter().enumerate() {
            let positions =
                boards.iter().map(|it| (it.boxes().next().unwrap(), it.player().unwrap()));
            prop_assert!(layers.new_after(moves).eq(positions));
            prop_assert_eq!(
                layers.seen(moves),
                plain[..=moves].iter().map(Vec::len).sum::<usize>()
            );
        }
        prop_assert_eq!(
            layers.solution().filter(|it| solves(&board, it)).map(|it| it.moves().len()),
            oracle(&board)
        );
        Ok(())
    });
}

#[test]
fn the_search_is_watched_up_to_the_shortest_path_or_the_empty_layer() {
    let mut window = Window::new();
    window.click("Solutions tab");
    window.click("Watch the search");
    window.press(&[Key::Home, Key::Period]);
    assert!(
        window.shows("After 1 move")
            && window.shows("2 new, 3 seen")
            && !window.shows("rruuulllDDD")
    );
    window.press(&[Key::End]);
    assert!(window.shows("After 11 moves") && window.shows("rruuulllDDD"));
    window.drag(&[at(0, 0)]);
    assert!(window.editor().tab().mode().search().is_none() && window.rows() == CORNER);

    let mut window = Window::showing("-$@-.").with_details();
    window.press(&[Key::L]);
    window.wait_for("the answer is -1");
    assert!(window.shows("After 5 moves") && window.shows("0 new, 7 seen"));
}

#[test]
fn a_test_set_has_mixed_sizes_and_lengths_and_a_third_unsolvable() {
    let made = run("generate --aim tests --size 6x7 --seed 5", "");
    assert_eq!((made.status, made.errors.as_str()), (0, ""));
    let reading = boxwright::read(made.out.as_bytes()).unwrap();
    let boards: Vec<&Board> = reading.collection.levels.iter().map(|level| &level.board).collect();
    assert_eq!((reading.format, boards.len()), (boxwright::Format::Grid, 30));
    let sizes: HashSet<(usize, usize)> =
        boards.iter().map(|it| (it.rows(), it.columns())).collect();
    assert!(sizes.len() >= 8 && sizes.iter().all(|&(rows, columns)| rows <= 6 && columns <= 7));

    let answers: Vec<i64> =
        boards.iter().map(|it| oracle(it).map_or(-1, |moves| moves as i64)).collect();
    assert!(run("solve", &made.out).out.lines().eq(answers.iter().map(i64::to_string)));
    assert_eq!(answers.iter().filter(|&&it| it == -1).count(), 10);
    assert!(answers[0] <= 2 && answers[29] > 50, "{answers:?}");
    assert_eq!(run("generate --aim tests --boxes 2", "").status, 2);
}

#[test]
fn a_map_with_a_short_row_is_mended_and_not_taken_for_other_signs() {
    let mut window = Window::new();
    window.paste("4 4\n....\n..*@\n...\n.X..\n");
    assert!(window.shows("line 4: the row has 3 cells") && !window.shows("other signs"));
    window.press(&[Key::Escape]);
    window.paste("X*@");
    assert!(window.shows("in the exercise's notation"));
}
