//! The project's own levels.

use crate::support::plain_rules::{Fields, Rules};
use crate::support::program::run;
use crate::support::{oracle, project_file, read_file};

#[test]
fn each_example_of_the_rules_has_a_shortest_solution_that_its_rules_decide() {
    assert_eq!(run("check levels/rules.ron --time 0 --deny-warnings", "").status, 0);
    let levels = read_file(&project_file("levels/rules.ron")).collection.levels;
    let fewest = |fields: &Fields| {
        let rules = Rules::new(fields);
        rules.least_cost(&rules.start, 1, usize::MAX).unwrap()
    };
    for level in &levels {
        let fields = Fields::of(&level.board);
        assert_eq!(fewest(&fields), Some(level.solution.len()), "{}", level.title);
        let bare =
            Fields { rows: fields.rows.clone(), win: fields.win.clone(), ..Fields::default() };
        let has_only_spares = bare.board() == level.board;
        assert!(has_only_spares || fewest(&bare) != fewest(&fields), "{}", level.title);
    }
    assert_eq!(levels.len(), 12);
}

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
