//! Finding the levels that a level is like, against the plain definition.

use std::collections::HashMap;
use std::fs;

use boxwright::internal::Symmetry;
use boxwright::internal::similar::{Comparison, Floor, Index, Pattern};
use boxwright::{Board, Position};
use proptest::prelude::*;
use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::support::app::Window;
use crate::support::program::run_in;
use crate::support::pushes::{sign_at, with_sign};
use crate::support::tally::check_cases;
use crate::support::{CORNER, at, cells, level, random_rows, ron, rows};

fn floor(board: &Board) -> HashMap<(isize, isize), (bool, bool)> {
    let (mut floor, mut pending) = (HashMap::new(), Vec::from_iter(board.player()));
    while let Some(cell @ Position { row, column }) = pending.pop() {
        if !board.is_wall(cell)
            && floor
                .insert(
                    (row as isize, column as isize),
                    (board.has_box(cell), board.is_target(cell)),
                )
                .is_none()
        {
            pending.extend([
                at(row + 1, column),
                at(row, column + 1),
                at(row.wrapping_sub(1), column),
                at(row, column.wrapping_sub(1)),
            ]);
        }
    }
    floor
}

fn plain_similarity(board: &Board, other: &Board) -> f64 {
    let (own, mut best) = (floor(board), 0.0_f64);
    for turned in Symmetry::all().map(|it| floor(&it.board(other))) {
        for (down, right) in (-7..=7).flat_map(|down| (-7..=7).map(move |right| (down, right))) {
            let pairs = || {
                own.iter().filter_map(|(&(row, column), kind)| {
                    Some((kind, turned.get(&(row + down, column + right))?))
                })
            };
            let agreeing = pairs().filter(|(own, other)| own == other).count();
            best = best.max(agreeing as f64 / (own.len() + turned.len() - pairs().count()) as f64);
        }
    }
    best
}

#[test]
fn no_shortcut_misses_a_match_or_changes_its_similarity() {
    let inputs = (random_rows(3..=7, 1..=3), random_rows(3..=7, 1..=3), any::<[usize; 5]>());
    check_cases(
        150,
        &[("match", 600), ("near", 40), ("no match", 300)],
        inputs,
        |(own, other, picks), tally| {
            let board = level(&own).board;
            let all: Vec<Position> = cells(&board).collect();
            let flip = |board: Board, pick: &usize| match all[pick % all.len()] {
                cell if sign_at(&board, cell) == '-' => with_sign(&board, cell, '#'),
                cell if board.is_wall(cell) => with_sign(&board, cell, '-'),
                _ => board,
            };
            let changed = Symmetry::all()
                .nth(picks[0] % 8)
                .unwrap()
                .board(&picks[1..].iter().fold(board.clone(), flip));
            for other in [level(&other).board, changed] {
                let plain = plain_similarity(&board, &other);
                for at_least in [0.0, 0.5, 0.9, plain, plain + 1e-9] {
                    let found = Pattern::of(&board).similarity(&Floor::of(&other), at_least);
                    prop_assert_eq!(found, Some(plain).filter(|&it| it >= at_least));
                    tally.add(if found.is_some() { "match" } else { "no match" });
                }
                tally.add_if("near", (0.85..1.0).contains(&plain));
                let Comparison { boards, differences: marks, .. } =
                    Comparison::of(&board, &other, plain).unwrap();
                let agreeing = |side: usize| {
                    let is_marked = |&(row, column): &(isize, isize)| {
                        marks[side].contains(&at(row as usize, column as usize))
                    };
                    floor(&boards[side]).keys().filter(|cell| !is_marked(cell)).count()
                };
                prop_assert_eq!(agreeing(0), agreeing(1));
                prop_assert_eq!(marks[0].is_empty() && marks[1].is_empty(), plain == 1.0);
            }
            Ok(())
        },
    );
}

#[test]
fn the_index_misses_no_match() {
    let inputs = (random_rows(3..=9, 1..=3), any::<[[usize; 6]; 8]>());
    check_cases(
        150,
        &[("near match", 1000), ("passed over", 500)],
        inputs,
        |(own, changes), tally| {
            // In a wider frame, a change can also move the floor's edges.
            let own: Vec<String> = own.split(' ').map(|row| format!("#{row}#")).collect();
            let wall = "#".repeat(own[0].len());
            let board = level(&format!("{wall} {} {wall}", own.join(" "))).board;
            let all: Vec<Position> = cells(&board).collect();
            let flip = |board: Board, pick: &usize| match all[pick % all.len()] {
                cell if board.player() == Some(cell) => board,
                cell => {
                    with_sign(&board, cell, if sign_at(&board, cell) == '-' { '#' } else { '-' })
                }
            };
            let others = Symmetry::all().zip(changes).map(|(turn, picks)| {
                Floor::of(&turn.board(&picks[picks[0] % 6..].iter().fold(board.clone(), flip)))
            });
            let (others, pattern): (Vec<Floor>, _) = (others.collect(), Pattern::of(&board));
            let exact = others.iter().filter_map(|other| pattern.similarity(other, 0.0)).take(2);
            for at_least in exact.chain([0.0, 0.8, 0.9, 1.0]) {
                let candidates = Index::new(others.iter(), at_least).candidates(&pattern);
                for (number, other) in others.iter().enumerate() {
                    let similarity = pattern.similarity(other, at_least);
                    prop_assert!(similarity.is_none() || candidates.contains(&number));
                    tally.add_if(
                        "near match",
                        at_least >= 0.8 && similarity.is_some_and(|it| it < 1.0),
                    );
                    tally.add_if("passed over", !candidates.contains(&number));
                }
            }
            Ok(())
        },
    );
}

#[test]
fn a_floor_of_several_words_is_compared_at_a_shift() {
    let row =
        |margin: usize| format!("{}@{}$.{}", "-".repeat(margin), "-".repeat(70), "-".repeat(60));
    let [short, long] = [0, 7].map(|margin| level(&row(margin)).board);
    assert_eq!(Pattern::of(&short).similarity(&Floor::of(&long), 0.9), Some(133.0 / 140.0));
    assert_eq!(Pattern::of(&long).similarity(&Floor::of(&short), 0.9), Some(133.0 / 140.0));
}

#[test]
fn among_takes_every_path_that_follows_it() {
    let folder = library();
    fs::write(folder.path().join("first.xsb"), "#@  $.#").unwrap();
    let found =
        run_in(folder.path(), "similar old/new.ron --among first.xsb old/deep/cellar.xsb", "");
    assert!(found.out.contains("Twelve"), "{}", found.out);
    assert_eq!(found.errors, "Compared 1 level with 3 levels.\n");
}

/// `old/deep/cellar.xsb` has the corner level as its second: turned, walled in, and with one more wall.
fn library() -> TempDir {
    let folder = tempdir().unwrap();
    let turned = Symmetry::CLOCKWISE.board(&with_sign(&level(CORNER).board, at(0, 0), '#'));
    let ringed = format!("########\n#{}#\n########\n", rows(&turned).replace(' ', "#\n#"));
    fs::create_dir_all(folder.path().join("old/deep")).unwrap();
    fs::write(
        folder.path().join("old/deep/cellar.xsb"),
        format!("#####\n#@$.#\n#####\n\n{ringed}Title: Twelve\n"),
    )
    .unwrap();
    fs::write(folder.path().join("old/broken.slc"), "<?xml").unwrap();
    fs::write(folder.path().join("old/new.ron"), ron(CORNER)).unwrap();
    folder
}

#[test]
fn similar_looks_in_subfolders_skips_what_it_cannot_read_and_never_matches_a_level_with_itself() {
    let folder = library();
    let found =
        run_in(folder.path(), "similar old/new.ron --among old --among old/deep --json", "");
    assert!(found.status == 0 && found.errors.contains("broken.slc"), "{}", found.errors);
    let file = std::path::Path::new("old").join("deep").join("cellar.xsb");
    let similarity = found.json()[0]["matches"][0]["similarity"].as_f64().unwrap();
    assert!((similarity - 27.0 / 28.0).abs() < 1e-12);
    let twelve = json!({"file": file, "level": 2, "title": "Twelve", "similarity": similarity});
    assert_eq!(found.json(), [json!({"level": 1, "title": "", "matches": [twelve]})]);

    let table = run_in(folder.path(), "similar old/deep old/new.ron --level 3", "").out;
    assert!(
        table.lines().count() == 2
            && table.contains("96%")
            && table.contains("cellar.xsb, level 2  Twelve"),
        "{table}"
    );
    let strict =
        run_in(folder.path(), "similar old/new.ron --among old/deep --at-least 1 --json", "");
    assert_eq!((strict.status, &strict.json()[0]["matches"]), (0, &json!([])));
    assert_eq!(run_in(folder.path(), "similar old/new.ron --among olf", "").status, 1);
    assert_eq!(run_in(folder.path(), "similar old/new.ron --at-least 90", "").status, 2);
}

#[test]
fn the_side_panel_names_a_lookalike_and_a_click_shows_the_two() {
    let (folder, mut window) = (library(), Window::new());
    window.settle();
    assert!(!window.shows("% like"));
    window.click("File");
    window.click("Settings…");
    window.click("Add a folder…");
    window.retype(&folder.path().join("old/deep").display().to_string());
    window.click("Add");
    window.click("Close");
    window.wait_for("96% like level 2 of cellar.xsb, “Twelve”");
    window.click("96% like level 2 of cellar.xsb, “Twelve”");
    assert!(window.shows("They differ in 1 cell") && window.shows("turned or mirrored"));
    assert_eq!(window.editor().lookalikes.found()[0].comparison.differences[0], [at(0, 0)]);
    window.click("Close");
    window.drag(&[at(0, 0)]);
    window.wait_for("100% like");
    // The other level may be unpublished.
    window.press(&[egui::Key::P]);
    assert!(!window.shows("% like"));
    window.press(&[egui::Key::P]);
    window.drag(&[at(0, 5), at(5, 5), at(5, 4)]);
    window.settle();
    assert!(!window.shows("% like"));
}
