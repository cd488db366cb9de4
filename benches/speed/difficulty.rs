//! Fitting the difficulty to how often people fail, and how tricky generated puzzles are.

use std::path::Path;
use std::time::Duration;

use boxwright::internal::difficulty::{Basis, Rating, WEIGHTS, rate, rate_by_sampling};
use boxwright::internal::{Cancel, Puzzle};
use boxwright::{Budget, Level};

use crate::{levels, median, program, timed};
use boxwright::internal::GraphCache;

/// A constant, and the terms of a rating.
type Row = [f64; 4];

struct Played {
    collection: String,
    rating: Rating,
    sampled: Rating,
    /// The log odds that a play failed.
    failure: f64,
}

impl Played {
    fn row(&self) -> Row {
        let [a, b, c] = self.rating.signs.terms();
        [1.0, a, b, c]
    }
}

fn rating(level: &Level) -> Option<Rating> {
    rate(
        Puzzle::new(&level.board).unwrap(),
        &GraphCache::default(),
        &Budget::default(),
        &Cancel::default(),
    )
    .ok()
}

pub fn run(data: &Path) {
    fit(data);
    let microban: Vec<Level> = ["1", "2"]
        .iter()
        .flat_map(|it| levels(&data.join(format!("many-box/microban-{it}.txt"))))
        .collect();
    let mut ratings: Vec<Option<Rating>> = Vec::new();
    let time = median(microban.len(), |index| timed(|| ratings.push(rating(&microban[index]))));
    println!(
        "Microban: {} of {} rated completely, in a median of {time:.1?}",
        ratings.iter().flatten().filter(|it| it.basis != Basis::Sampled).count(),
        microban.len()
    );
    large_levels(data);
    let three_boxes =
        microban.iter().filter(|level| level.board.to_string().matches(['$', '*']).count() == 3);
    describe("Microban with three boxes", three_boxes.filter_map(rating).collect());

    let made = program("generate --aim puzzle --size 7x7 --boxes 3 --time 2 --count 15".split(' '))
        .output()
        .unwrap();
    describe(
        "generated, 7×7 with three boxes, 2 s",
        boxwright::read(&made.stdout)
            .unwrap()
            .collection
            .levels
            .iter()
            .filter_map(rating)
            .collect(),
    );
}

/// How long sampling takes, and whether it follows the order in which the author put the levels.
fn large_levels(data: &Path) {
    let levels = levels(&data.join("many-box/sasquatch-1.txt"));
    let mut points: Vec<f64> = Vec::new();
    let rate = |level: &Level| timed(|| points.push(rating(level).unwrap().difficulty().points()));
    let mut times: Vec<Duration> = levels.iter().map(rate).collect();
    times.sort();
    let order = rank_correlation((0..levels.len()).map(|it| it as f64).collect(), points);
    println!(
        "Sasquatch I: a median of {:.2?}, at most {:.2?}; rank correlation with the author's order {order:.2}",
        times[times.len() / 2],
        times[times.len() - 1]
    );
}

fn describe(name: &str, ratings: Vec<Rating>) {
    let middle =
        |figure: fn(&Rating) -> f64| median(ratings.len(), |index| figure(&ratings[index]));
    println!(
        "{name}, medians of {}: traps {:.1}, {} moves, {:.1} moves a push, difficulty {:.1}",
        ratings.len(),
        middle(|it| it.signs.traps),
        middle(|it| it.signs.moves as f64),
        middle(|it| it.signs.moves as f64 / it.solution.as_ref().unwrap().pushes() as f64),
        middle(|it| it.difficulty().points()),
    );
}

fn fit(data: &Path) {
    let table = std::fs::read_to_string(data.join("difficulty/played.tsv")).unwrap();
    let played = |(line, level): (&str, Level)| {
        let cells: Vec<&str> = line.split('\t').collect();
        let [plays, solved]: [f64; 2] = [2, 3].map(|column| cells[column].parse().unwrap());
        Played {
            collection: cells[1].to_owned(),
            rating: rating(&level).unwrap(),
            sampled: rate_by_sampling(
                Puzzle::new(&level.board).unwrap(),
                &Budget::default(),
                &Cancel::default(),
            )
            .unwrap(),
            failure: ((plays - solved) / solved).ln(),
        }
    };
    let all: Vec<Played> = table
        .lines()
        .skip(1)
        .zip(levels(&data.join("difficulty/played.xsb")))
        .map(played)
        .collect();
    println!(
        "weights fitted to {} levels: {:.3?}; in use: {WEIGHTS:?}",
        all.len(),
        &least_squares(all.iter())[1..]
    );

    let held_out = |level: &Played| -> f64 {
        let weights =
            least_squares(all.iter().filter(|other| other.collection != level.collection));
        weights.iter().zip(level.row()).map(|(weight, term)| weight * term).sum()
    };
    let agreement = |name: &str, measure: &dyn Fn(&Played) -> f64| {
        let correlation = rank_correlation(
            all.iter().map(measure).collect(),
            all.iter().map(|it| it.failure).collect(),
        );
        println!("rank correlation with failures, {name}: {correlation:.3}");
    };
    agreement("each collection left out in turn", &held_out);
    agreement("the difficulty as it is shown", &|it| it.rating.difficulty().points());
    agreement("fewest moves", &|it| it.rating.signs.moves as f64);
    let points =
        |of: fn(&Played) -> &Rating| all.iter().map(|it| of(it).difficulty().points()).collect();
    let correlation = rank_correlation(points(|it| &it.rating), points(|it| &it.sampled));
    println!("rank correlation of sampled with complete ratings: {correlation:.3}");
}

/// By elimination on the normal equations.
fn least_squares<'a>(levels: impl Iterator<Item = &'a Played>) -> Row {
    let mut equations = [[0.0; 5]; 4];
    for level in levels {
        let row = level.row();
        for (equation, factor) in equations.iter_mut().zip(row) {
            equation
                .iter_mut()
                .zip(row.into_iter().chain([level.failure]))
                .for_each(|(sum, term)| *sum += factor * term);
        }
    }
    for pivot in 0..4 {
        let unit = equations[pivot].map(|it| it / equations[pivot][pivot]);
        equations = equations
            .map(|equation| std::array::from_fn(|at| equation[at] - equation[pivot] * unit[at]));
        equations[pivot] = unit;
    }
    equations.map(|equation| equation[4])
}

/// Spearman's. Ties share their mean rank.
fn rank_correlation(a: Vec<f64>, b: Vec<f64>) -> f64 {
    let centred_ranks = |values: Vec<f64>| -> Vec<f64> {
        values
            .iter()
            .map(|own| values.iter().map(|other| f64::from(own.total_cmp(other) as i8)).sum())
            .collect()
    };
    let dot = |a: &[f64], b: &[f64]| -> f64 { a.iter().zip(b).map(|(a, b)| a * b).sum() };
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}
