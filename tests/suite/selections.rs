//! Working on several levels at once, and finding them.

use boxwright::internal::{Input, LevelsCommand};
use egui::{Key, Modifiers};

use crate::support::app::Window;
use crate::support::{budget, collection_in, opened, undo_all};

const PACK: &str = r#"(version: 3, author: "Al", levels: [
    (title: "One", rows: ["@$."]),
    (title: "Two", author: "Bo", notes: "A corridor", rows: ["@-$."]),
    (title: "Three", private_notes: "Needs a twist", rows: ["@--$."]),
    (title: "Bonus", rows: ["@---$."]),
])"#;

fn window() -> (tempfile::TempDir, Window) {
    let (folder, path, _) = opened("pack.ron", PACK);
    (folder, Window::open(Some(path), budget(2)))
}

#[test]
fn the_author_the_mark_the_titles_and_delete_each_take_one_step_for_all_selected_levels() {
    let (_folder, mut window) = window();
    let before = collection_in(window.editor().tab());
    let editor = window.harness.state_mut().editor_mut();
    [1, 3].into_iter().for_each(|index| editor.apply(LevelsCommand::Pick(index)));
    window.frames(2);
    window.click_field("Author");
    for letter in ["C", "y"] {
        window.send(egui::Event::Text(letter.to_owned()));
    }
    window.click("Unpublished");
    window.click_field("Titles");
    window.retype("Room ##");
    window.click("Number them");
    let levels = collection_in(window.editor().tab()).levels;
    let fields: Vec<(&str, &str, bool)> =
        levels.iter().map(|it| (&*it.title, &*it.author, it.unpublished)).collect();
    let expected = [
        ("Room 01", "Cy", true),
        ("Room 02", "Cy", true),
        ("Three", "", false),
        ("Room 03", "Cy", true),
    ];
    assert_eq!(fields, expected);
    window.press(&[Key::Delete]);
    assert_eq!(collection_in(window.editor().tab()).levels, before.levels[2..3]);
    window.press(&[Key::Delete]);
    assert_eq!(undo_all(window.harness.state_mut().editor_mut()), 4);
    assert_eq!(collection_in(window.editor().tab()), before);
}

#[test]
fn a_pattern_counts_by_its_signs_or_its_last_number() {
    let (_folder, _, mut editor) = opened("pack.ron", PACK);
    for (pattern, expected) in [
        ("Cellar #", ["Cellar 1", "Cellar 4"]),
        ("Part 2, ### of 9", ["Part 2, 001 of 9", "Part 2, 004 of 9"]),
        ("Easy #08", ["Easy #08", "Easy #11"]),
        ("2-1 箱", ["2-1 箱", "2-4 箱"]),
        ("箱5", ["箱5", "箱8"]),
        ("Cellar ", ["Cellar 1", "Cellar 4"]),
        ("", ["1", "4"]),
    ] {
        editor.apply(LevelsCommand::PickAll);
        editor.apply(LevelsCommand::NumberTitles(pattern.to_owned()));
        let levels = collection_in(editor.tab()).levels;
        assert_eq!([&levels[0].title, &levels[3].title], expected);
        editor.apply(Input::Undo);
    }
}

#[test]
fn levels_are_found_by_author_and_by_note() {
    let (_folder, mut window) = window();
    window.keys(Modifiers::COMMAND, &[Key::F]);
    for (words, expected) in [
        ("bo", [false, true, false, true]),
        ("AL", [true, false, true, true]),
        ("corridor", [false, true, false, false]),
        ("twist", [false, false, true, false]),
    ] {
        window.retype(words);
        assert_eq!(
            ["1. One:", "2. Two:", "3. Three:", "4. Bonus:"].map(|it| window.shows(it)),
            expected,
            "{words}"
        );
    }
}

#[test]
fn numbered_titles_pass_over_unpublished_levels() {
    let (_folder, _, mut editor) =
        opened("pack.ron", &PACK.replace("author: \"Bo\"", "unpublished: true"));
    editor.apply(LevelsCommand::PickAll);
    editor.apply(LevelsCommand::NumberTitles("#".to_owned()));
    assert!(
        collection_in(editor.tab()).levels.iter().map(|it| &it.title).eq(["1", "Two", "2", "3"])
    );
}
