//! One box, beside the plain searches.

use std::hint::black_box;
use std::path::Path;

use boxwright::Budget;
use boxwright::internal::{Classic, Puzzle};

use crate::plain;
use crate::{levels, median, program, timed};

const MAPS_FOR_THE_PROCESS: usize = 200_000;

const SMALL_MAPS: &str = "one-box/small.txt";

/// A file of small maps for the whole process, and their number.
pub fn many_maps(data: &Path) -> (Vec<u8>, usize) {
    let (file, count) = (data.join(SMALL_MAPS), levels(&data.join(SMALL_MAPS)).len());
    let copies = MAPS_FOR_THE_PROCESS.div_ceil(count);
    (std::fs::read(file).unwrap().repeat(copies), copies * count)
}

pub fn run(data: &Path) {
    let maps = levels(&data.join(SMALL_MAPS));
    let puzzles = || maps.iter().map(|level| Puzzle::new(&level.board).unwrap());
    let classics: Vec<Classic> =
        puzzles().filter_map(Puzzle::classic).filter_map(Classic::new).collect();
    let arrays: Vec<plain::Arrays> = puzzles().filter_map(plain::Arrays::new).collect();
    for (classic, array) in classics.iter().zip(&arrays) {
        assert_eq!(classic.shortest_path().map(|path| path.len()), array.fewest_moves());
    }
    let each = |work: &dyn Fn() -> usize| {
        median(31, |_| timed(work)).as_secs_f64() * 1e6 / maps.len() as f64
    };
    let slow = each(&|| arrays.iter().filter_map(|map| black_box(map).fewest_moves()).sum());
    let fast = each(&|| {
        classics
            .iter()
            .filter_map(|map| black_box(map).shortest_path())
            .map(|path| path.len())
            .sum()
    });
    println!(
        "classic: plain BFS {slow:.2} µs a map; bitboards with the path {fast:.2} µs, {:.1}×",
        slow / fast
    );

    let ((bytes, count), many) = (many_maps(data), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&many, bytes).unwrap();
    let solve = || {
        assert!(
            program(["solve", "--threads", "1"])
                .arg(many.path())
                .output()
                .unwrap()
                .status
                .success()
        )
    };
    let whole = median(11, |_| timed(solve)).as_secs_f64() * 1e6 / count as f64;
    println!(
        "classic: the whole process on {count} maps {whole:.2} µs a map, {:.1}×",
        slow / whole
    );

    let (mut ours, mut theirs) = (0.0, 0.0);
    for name in ["open", "scatter", "rooms", "maze", "alleys"] {
        let level = &levels(&data.join(format!("one-box/large/{name}-256.txt")))[0];
        let solve = || {
            boxwright::solve(level, &Budget::default())
                .unwrap()
                .solution()
                .map(|it| it.moves().len())
        };
        let expected = solve();
        let fast = median(7, |_| timed(solve)).as_secs_f64() * 1e3;
        let slow =
            timed(|| assert_eq!(plain::dijkstra(Puzzle::new(&level.board).unwrap()), expected))
                .as_secs_f64()
                * 1e3;
        println!("256×256 {name}: {fast:.0} ms; plain Dijkstra {slow:.0} ms");
        (ours, theirs) = (ours + fast, theirs + slow);
    }
    println!("256×256 in all: {:.1}×", theirs / ours);
}
