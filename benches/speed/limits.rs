//! Whether budgets hold on levels made to strain them, and how a large file scales.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use boxwright::internal::{Progress, Puzzle, search};
use boxwright::{Budget, Goal};

use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::random_rules::{RULES, Recipe};
use crate::{peak_mib, program, square_level};

/// Boxes in the upper half, `gap` cells apart, and their targets in the lower, among pillars or not.
fn warehouse(side: usize, gap: usize, has_pillars: bool) -> String {
    let is_place = |row: usize, column: usize| {
        row % gap == 2 && column % gap == 2 && row + 2 < side / 2 && column + 2 < side
    };
    square_level(side, |row, column| match (row, column) {
        (0, 0) => '@',
        _ if is_place(row, column) => '$',
        _ if is_place(side - 1 - row, side - 1 - column) => '.',
        _ if has_pillars && row % 6 == 4 && column % 9 == 4 => '#',
        _ => '-',
    })
}

/// A solvable level with these rules, as JSON.
fn with_rules(side: usize, boxes: usize, rules: &[&str]) -> String {
    let (recipe, mut random) = (
        Recipe { rows: side, columns: side, boxes, rules, steps: 200_000 },
        Pcg64::seed_from_u64(1),
    );
    std::iter::repeat_with(|| recipe.level(&mut random)).flatten().next().unwrap().json()
}

/// So many levels of 10×10, as XSB.
pub fn rooms(count: usize) -> String {
    let room = format!("##########\n#@$.     #\n{}##########\n", "#  #     #\n".repeat(7));
    (0..count).map(|number| format!("; {number}\n{room}\n")).collect()
}

/// The time and the peak memory of a process.
fn weigh(mut command: Command) -> (f64, usize) {
    let (started, mut mib) = (Instant::now(), 0);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        mib = peak_mib(child.id()).unwrap_or(mib);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(matches!(child.wait().unwrap().code(), Some(0 | 3)));
    (started.elapsed().as_secs_f64(), mib)
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level");
    let classic = [
        (256, 3, false),
        (256, 3, true),
        (256, 20, true),
        (256, 200, true),
        (64, 4, true),
        (30, 3, false),
        (18, 3, true),
    ]
    .map(|(side, gap, has_pillars)| warehouse(side, gap, has_pillars));
    let others = [
        (256, 5000, &RULES[..]),
        (256, 200, &RULES[3..]),
        (256, 2000, &RULES[..1]),
        (256, 3, &RULES[3..4]),
        (30, 30, &RULES[..2]),
    ];
    for text in
        classic.into_iter().chain(others.map(|(side, boxes, rules)| with_rules(side, boxes, rules)))
    {
        std::fs::write(&file, &text).unwrap();
        let solve = |budget: &str| {
            let mut command = program(["solve"]);
            command.arg(&file).args(budget.split(' '));
            weigh(command)
        };
        let peaks = ["moves", "pushes", "any"]
            .map(|goal| solve(&format!("--time 4 --memory 100 --goal {goal}")).1);
        let (seconds, mib) = (solve("--time 2").0, peaks.into_iter().max().unwrap());
        let board = &boxwright::read(text.as_bytes()).unwrap().collection.levels[0].board;
        let waits = [5, 40, 300, 1500].into_iter().flat_map(|milliseconds| {
            [Goal::Moves, Goal::Pushes]
                .map(|goal| time_to_cancel(Puzzle::new(board).unwrap(), goal, milliseconds))
        });
        println!(
            "{0}×{0}, {1} boxes{2}: --time 2 takes {seconds:.2} s; --memory 100 takes up to {mib} MiB; cancelling takes up to {3} ms",
            board.rows(),
            board.boxes().count(),
            if board.is_classic() { "" } else { ", other rules" },
            waits.max().unwrap().as_millis(),
        );
    }
    // The last round replaces the files of the first. A file that is replaced is first compared with the new one, lest anything be lost.
    for (count, name) in [(10_000, "first"), (100_000, "second"), (100_000, "first")] {
        std::fs::write(&file, rooms(count)).unwrap();
        let mut input = file.clone();
        for extension in ["ron", "slc", "xsb"] {
            let output = folder.path().join(name).with_extension(extension);
            let kind = if output.exists() { "over an older" } else { "to a new" };
            let (seconds, mib) = weigh(program(["convert".as_ref(), input.as_path(), &output]));
            println!(
                "convert {count} levels of 10×10 {kind} .{extension}: {seconds:.2} s, {mib} MiB"
            );
            input = output;
        }
    }
}

/// Until the search has returned, with its memory freed.
fn time_to_cancel(puzzle: Puzzle<'_>, goal: Goal, after_milliseconds: u64) -> Duration {
    let (mut budget, progress) = (Budget::default(), Progress::default());
    budget.goal = goal;
    let cancelled = std::thread::scope(|scope| {
        scope.spawn(|| search(puzzle, None, &budget, &progress));
        std::thread::sleep(Duration::from_millis(after_milliseconds));
        progress.cancel();
        Instant::now()
    });
    cancelled.elapsed()
}
