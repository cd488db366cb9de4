//! The design tools on published levels: harder variations, closing shortcuts, and finding lookalikes.

use std::path::Path;
use std::time::Duration;

use boxwright::internal::shortcuts::{Closure, close};
use boxwright::internal::{
    Cancel, ClassicPuzzle, GraphCache, Library, Puzzle, ReadOptions, Symmetry, difficulty,
};
use boxwright::{Board, Budget, Format, Goal, Level};
use clap::{Args, ValueEnum};

use crate::{FULL_SIZE, levels, program, timed};

#[derive(Args)]
pub struct Arguments {
    trial: Trial,
    /// Only every so many levels
    #[arg(long, default_value_t = 1)]
    every: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Trial {
    /// A harder variation of each Sasquatch I level that is solved in a second, in 20 s each
    Harder,
    /// Closing the shortcuts that taking two walls out of a Microban level opens, in 2 s each
    Shortcuts,
    /// One level, and a pack of 100, among 50,000
    Similar,
}

pub fn run(data: &Path, &Arguments { trial, every }: &Arguments) {
    match trial {
        Trial::Harder => harder(&data.join("many-box/sasquatch-1.txt"), every),
        Trial::Shortcuts => shortcuts(data, every),
        Trial::Similar => similar(data),
    }
}

fn budget(seconds: u64, goal: Goal) -> Budget {
    let mut budget = Budget::default();
    (budget.time, budget.goal) = (Duration::from_secs(seconds), goal);
    budget
}

fn points(board: &Board) -> f64 {
    let rating = difficulty::rate(
        Puzzle::new(board).unwrap(),
        &GraphCache::default(),
        &Budget::default(),
        &Cancel::default(),
    );
    rating.unwrap().difficulty().points()
}

fn harder(file: &Path, every: usize) {
    let is_solved = |(_, level): &(usize, Level)| {
        boxwright::solve(level, &budget(1, Goal::Any)).unwrap().solution().is_some()
    };
    let (mut tried, mut gains, mut worst_excess) = (0, Vec::new(), 0.0_f64);
    for (number, level) in (1..).zip(levels(file)).filter(is_solved).step_by(every) {
        let mut command =
            program(format!("generate --aim puzzle --time 20 --level {number} --from").split(' '));
        let made = boxwright::read(&command.arg(file).output().unwrap().stdout);
        tried += 1;
        let Some(made) = made.ok().map(|mut it| it.collection.levels.remove(0)) else {
            println!("level {number}: nothing harder");
            continue;
        };
        let (before, after) = (points(&level.board), points(&made.board));
        assert!(after > before);
        let solved =
            boxwright::solve(&made.board.clone().into(), &budget(10, Goal::Moves)).unwrap();
        let (stored, found) = (
            made.solution.len(),
            solved.solution().map_or(made.solution.len(), |it| it.moves().len()),
        );
        println!(
            "level {number}: {before:.1} to {after:.1}; stores {stored} moves, and 10 s find {found}"
        );
        worst_excess = worst_excess.max(stored as f64 / found as f64 - 1.0);
        gains.push(after - before);
    }
    gains.sort_by(f64::total_cmp);
    println!(
        "harder: {} of {tried}, by a median of {:.1}; stored moves at most {:.0}% over",
        gains.len(),
        gains[gains.len() / 2],
        100.0 * worst_excess
    );
}

/// The board without these of its walls that have floor on two opposite sides.
fn opened(board: &Board, picks: [usize; 2]) -> Option<Board> {
    let (mut signs, width) = (board.to_string().into_bytes(), board.columns() + 1);
    let is_floor = |at: Option<usize>| {
        at.and_then(|at| signs.get(at)).is_some_and(|sign| !b"#\n".contains(sign))
    };
    let is_inner = |&at: &usize| {
        signs[at] == b'#'
            && [1, width]
                .iter()
                .any(|&step| is_floor(at.checked_sub(step)) && is_floor(Some(at + step)))
    };
    let inner: Vec<usize> = (0..signs.len()).filter(is_inner).collect();
    picks
        .iter()
        .try_for_each(|pick| inner.get(pick % inner.len().max(1)).map(|&at| signs[at] = b'-'))?;
    String::from_utf8(signs).ok()?.parse().ok()
}

fn shortcuts(data: &Path, every: usize) {
    let all =
        ["1", "2"].iter().flat_map(|it| levels(&data.join(format!("many-box/microban-{it}.txt"))));
    let (mut tried, mut proved, mut slowest) = (0, 0, Duration::ZERO);
    for level in all.filter(|it| it.board.boxes().count() <= 3).step_by(every) {
        let own = boxwright::solve(&level, &budget(10, Goal::Pushes))
            .unwrap()
            .solution()
            .cloned()
            .unwrap();
        for board in
            [[0, 1], [2, 5], [3, 7]].into_iter().filter_map(|picks| opened(&level.board, picks))
        {
            let mut closed = None;
            let time = timed(|| {
                closed = Some(close(
                    ClassicPuzzle::new(&board).unwrap(),
                    &own,
                    None,
                    &budget(2, Goal::Pushes),
                    &Cancel::default(),
                ))
            });
            let closed = closed.unwrap();
            let is_done = closed.closure == Closure::Closed { is_fewest: true };
            if closed.board != board || !is_done {
                (tried, proved, slowest) =
                    (tried + 1, proved + usize::from(is_done), slowest.max(time));
            }
        }
    }
    println!(
        "shortcuts: of {tried} levels that had one, {proved} closed with the proved fewest changes; the slowest took {slowest:.2?}"
    );
}

fn similar(data: &Path) {
    let published: Vec<Level> =
        FULL_SIZE.iter().flat_map(|name| levels(&data.join(name))).collect();
    let generated = levels(&data.join("many-box/boxoban-hard-000.txt"));
    for (name, all) in
        [("full-size levels", published), ("Boxoban levels, which are all of a size", generated)]
    {
        let images = Symmetry::all()
            .flat_map(|turn| all.iter().map(move |level| Level::from(turn.board(&level.board))));
        let (many, folder): (Vec<Level>, _) = (images.collect(), tempfile::tempdir().unwrap());
        let many: Vec<Level> = many.into_iter().cycle().take(50_000).collect();
        std::fs::write(
            folder.path().join("many.ron"),
            boxwright::write(&many.into(), Format::Ron).unwrap().text,
        )
        .unwrap();
        let mut library = Library::default();
        let reading = timed(|| {
            library = Library::read(
                &[folder.path().to_owned()],
                &ReadOptions::default(),
                &Cancel::default(),
            )
        });
        let search = |level: &Level| {
            timed(|| {
                assert!(!library.matches(&level.board, 0.9, None, &Cancel::default()).is_empty())
            })
        };
        let times: Vec<Duration> =
            all.iter().step_by(all.len() / 100).take(100).map(search).collect();
        let (slowest, all) = (times.iter().max().unwrap(), times.iter().sum::<Duration>());
        println!(
            "among 50,000 {name}: read in {reading:.2?}; one level in at most {slowest:.0?}; 100 in {all:.2?}"
        );
    }
    similar_within_a_pack();
}

/// The time for all the levels of one pack, against its size, and for two of the largest boards.
fn similar_within_a_pack() {
    let mut seed = 1_u64;
    let mut random_level = |side: usize| {
        let mut below = |bound: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as usize % bound
        };
        let mut signs: Vec<char> =
            (0..side * side).map(|_| if below(4) == 0 { '#' } else { '-' }).collect();
        ['$', '.', '@'].into_iter().for_each(|piece| signs[below(side * side)] = piece);
        let rows: Vec<String> = signs.chunks(side).map(String::from_iter).collect();
        Level::from(rows.join("\n").parse::<boxwright::Board>().unwrap())
    };
    for (count, side) in [(1_000, 8), (10_000, 8), (2, 256)] {
        let levels: Vec<Level> = (0..count).map(|_| random_level(side)).collect();
        let text = boxwright::write(&levels.clone().into(), Format::Ron).unwrap().text;
        let mut library = Library::default();
        library.add("pack".as_ref(), &boxwright::read(text.as_bytes()).unwrap(), 1..=count);
        let mut matches = 0;
        let time = timed(|| {
            let index = library.index(0.9);
            let of = |it: &Level| {
                library.matches(&it.board, 0.9, Some(&index), &Cancel::default()).len()
            };
            matches = levels.iter().map(of).sum();
        });
        println!("within {count} random levels of {side}×{side}: {matches} matches in {time:.2?}");
    }
}
