//! The library in a WebAssembly module with no glue, as a browser game might have it. `run.sh` builds it.

use std::cell::RefCell;
use std::time::Duration;

use boxwright::{Budget, Game, Goal, Level, Outcome};

thread_local! {
    static FILE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

fn level() -> Level {
    FILE.with_borrow(|bytes| boxwright::read_strict(bytes)).unwrap().levels.remove(0)
}

fn budget(milliseconds: u32, goal: Goal) -> Budget {
    let mut budget = Budget::default();
    (budget.time, budget.goal) = (Duration::from_millis(milliseconds.into()), goal);
    // A game may well ask for threads that it cannot have.
    budget.threads = 4.try_into().unwrap();
    budget
}

#[unsafe(no_mangle)]
extern "C" fn use_the_hosts_clock() {
    boxwright::use_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
}

/// Adds a byte to the level's file. A zero starts a new one.
#[unsafe(no_mangle)]
extern "C" fn write(byte: u8) {
    FILE.with_borrow_mut(|bytes| if byte == 0 { bytes.clear() } else { bytes.push(byte) });
}

/// The fewest moves, or pushes; -1 if there is no solution, and -2 if nothing is proved in time.
#[unsafe(no_mangle)]
extern "C" fn solve(milliseconds: u32, counts_pushes: bool) -> i32 {
    let goal = if counts_pushes { Goal::Pushes } else { Goal::Moves };
    match boxwright::solve(&level(), &budget(milliseconds, goal)).unwrap() {
        Outcome::Optimal(solution) => {
            solution.moves().iter().filter(|made| made.pushes || !counts_pushes).count() as i32
        }
        Outcome::Unsolvable => -1,
        _ => -2,
    }
}

/// Plays the level by its hints, and gives the number of moves to the win, or -1.
#[unsafe(no_mangle)]
extern "C" fn follow_hints(milliseconds: u32) -> i32 {
    let mut game = Game::new(level().board).unwrap();
    while let Some(step) = game.hint(&budget(milliseconds, Goal::Moves)) {
        game.step(step);
    }
    if game.is_won() { game.moves().len() as i32 } else { -1 }
}
