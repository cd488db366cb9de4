//! The project's own levels.

use crate::support::program::run;
use crate::support::{oracle, project_file};

#[test]
#[ignore = "slow"]
fn every_level_has_a_title_and_a_shortest_solution_and_they_rise_in_difficulty() {
    let mut total = 0;
    for name in ["classic", "first-steps", "one-box", "several-boxes"] {
        let path = format!("levels/{name}.ron");
        assert_eq!(run(&format!("check {path} --time 0 --deny-warnings"), "").status, 0, "{name}");
        let rated = run(&format!("rate {path} --json --time 100"), "").json();
        assert!(
            rated.iter().map(|line| line["difficulty"].as_f64().unwrap()).is_sorted(),
            "{name}"
        );
        for level in
            boxwright::read(&std::fs::read(project_file(&path)).unwrap()).unwrap().collection.levels
        {
            assert!(!level.title.is_empty());
            assert_eq!(Some(level.solution.len()), oracle(&level.board), "{}", level.title);
            total += 1;
        }
    }
    assert!(total >= 32);
}
