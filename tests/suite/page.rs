//! What `boxwright page` writes. The tests in `tests/page/` play it.

use std::collections::BTreeMap;
use std::fs;

use boxwright::internal::Export;
use serde_json::{Value, json};

use crate::support::program::{run, run_in};
use crate::support::{exported, opened, project_file};

const PACK: &str = r#"(version: 2, title: "Cellar", author: "Al", data: {"key": "datum"}, levels: [
    (title: "Hall", notes: "Just go rrrR", data: {"id": "datum"}, solution: "rrrR", rows: ["@---$."],
        saved_games: [(title: "Halfway", moves: "rr")]),
    (title: "Draft", rows: ["@$$."]),
])"#;

fn levels_in(html: &str) -> Value {
    let data = html
        .split_once(r#"type="application/json">"#)
        .unwrap()
        .1
        .split_once("</script>")
        .unwrap()
        .0;
    serde_json::from_str::<Value>(data).unwrap()["levels"].take()
}

#[test]
fn a_page_holds_the_playable_levels_and_a_solution_only_on_request() {
    let (folder, _, mut editor) = opened("pack.ron", PACK);
    let plain = run_in(folder.path(), "page pack.ron -", "");
    assert!(plain.status == 0 && plain.errors.contains("level 2 is left out"), "{}", plain.errors);
    // Players' browsers keep their progress under this key, so it must never change.
    let expected = json!([{"key": "baa3c180f38dc285.0", "title": "Hall", "notes": "Just go …", "board": "H|A@c$.A|H"}]);
    assert_eq!(levels_in(&plain.out), expected);
    let solved = run_in(folder.path(), "page pack.ron - --solutions", "").out;
    assert_eq!(levels_in(&solved)[0]["solution"], "rrrR");
    assert!(
        !plain.out.contains("rrrR") && !solved.contains("datum") && !solved.contains("Halfway")
    );
    let from_the_window = exported(&mut editor, Export::Page, &folder.path().join("pack.html"));
    assert_eq!(from_the_window, Some(plain.out.into_bytes()));
    assert_eq!(run_in(folder.path(), "page pack.ron - --level 2", "").status, 1);
}

#[test]
fn a_levels_rules_are_part_of_its_key_and_only_its_page_carries_their_art() {
    let rink =
        run("page - -", r#"(version: 4, levels: [(rows: ["@---$."], tiles: ["-~~---"])])"#).out;
    let expected = json!([{"key": "371275b3d78b1fa6.0", "board": "H|A@c$.A|H", "rules": ["boxwright_rules: f2,3=ii;"]}]);
    assert_eq!(levels_in(&rink), expected);
    assert!(rink.contains("id='plate'") && !run("page - -", PACK).out.contains("id='plate'"));
}

#[test]
fn a_page_replaces_only_a_page() {
    let (folder, path, _) = opened("pack.ron", PACK);
    let status = |line: &str| run_in(folder.path(), line, "").status;
    assert_eq!(
        [status("page pack.ron a.HTML"), status("page pack.ron a.HTML --solutions")],
        [0, 0]
    );
    fs::write(folder.path().join("index.html"), "<p>Mine").unwrap();
    assert_eq!([status("page pack.ron index.html"), status("page pack.ron pack.ron")], [1, 2]);
    assert_eq!(fs::read_to_string(folder.path().join("index.html")).unwrap(), "<p>Mine");
    assert_eq!(fs::read_to_string(path).unwrap(), PACK);
}

#[test]
fn a_page_of_a_hundred_large_levels_is_small_and_one_of_too_many_is_refused() {
    let row = |start: &str| format!("#{start:-<28}#\n");
    let board =
        ["#".repeat(30), "\n".into(), row("@$."), row("").repeat(17), "#".repeat(30)].concat();
    let page =
        run("page - -", &format!("{board}\nTitle: A level of thirty by twenty\n\n").repeat(100));
    assert_eq!(levels_in(&page.out).as_array().unwrap().len(), 100);
    assert!(page.out.len() < 100_000, "{}", page.out.len());
    let refused = run("page - -", &"#####\n#@$.#\n#####\n\n".repeat(10_001));
    assert!(
        refused.status == 1 && refused.errors.contains("the limit is 10000"),
        "{}",
        refused.errors
    );
}

#[test]
fn every_language_has_all_the_words_with_their_gaps() {
    let read = |name: &str| -> BTreeMap<String, Vec<String>> {
        serde_json::from_slice(&fs::read(project_file("assets/page").join(name)).unwrap()).unwrap()
    };
    let (mut table, mut rules) = (read("words.json"), read("rule_words.json"));
    assert!(rules.keys().all(|key| !table.contains_key(key)));
    table.append(&mut rules);
    assert_eq!(table["language"], ["en", "de", "es", "fr", "pt", "ru", "zh", "ja"]);
    for (key, texts) in &table {
        let is_counted = ["moves", "pushes"].contains(&key.as_str());
        let form = |text: &String| {
            let parts = if is_counted { 1 } else { text.split('|').count() };
            (parts, text.is_empty(), text.contains("{0}"), text.contains("{1}"))
        };
        assert_eq!(Vec::from_iter(texts.iter().map(form)), [form(&texts[0]); 8], "{key}");
    }
}

#[test]
fn an_option_may_stand_between_the_input_and_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let pack = r#"(version: 1, levels: [(rows: ["@$."]), (rows: ["@-$."])])"#;
    fs::write(folder.path().join("pack.ron"), pack).unwrap();
    let run = |line: &str| run_in(folder.path(), line, "");
    for command in ["page", "convert"] {
        let between = run(&format!("{command} pack.ron --level 2 -"));
        let after = run(&format!("{command} pack.ron - --level 2"));
        assert_eq!((between.status, between.out), (0, after.out));
        assert_eq!(run(&format!("{command} pack.ron --level 2")).status, 2);
    }
}
