//! The whole pack as a grid.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use tempfile::tempdir;

use crate::publishing::{has_anywhere, window_on};
use crate::support::app::Window;

const PACK: &str = r#"(version: 3, title: "Cellar", notes: "For the club", levels: [
    (title: "A", rows: ["@$."]),
    (title: "B", rows: ["@-$."], unpublished: true),
    (title: "C", rows: ["$@."]),
    (title: "D", rows: ["@--$."]),
])"#;

fn titles(window: &Window) -> String {
    window.editor().tab().document.entries().iter().map(|it| &*it.level.title).collect()
}

#[test]
fn it_shows_each_levels_figures_and_the_collections_texts_in_the_place_of_the_board() {
    let folder = tempdir().unwrap();
    let mut window = window_on(folder.path(), PACK);
    window.paste(
        "#@--$.#\n\nSolution\nrrR\nPlayer: Bo\n"
            .replace("#@--$.#", "#######\n#@  $.#\n#######")
            .as_str(),
    );
    window.click("Level tab");
    assert!(!has_anywhere(&window, "For the club"));
    window.press(&[Key::F6]);
    window.settle();
    for words in [
        "1. A: 1/1 · very easy",
        "2. B: 2/1 · very easy, unpublished",
        "3. C: unsolvable",
        "4. D: 3/1 · very easy, 1 of 1 won",
        "Difficulty curve",
    ] {
        assert!(window.shows(words), "{words}");
    }
    assert!(has_anywhere(&window, "For the club") && !window.shows("Board"));
    window.click_field("Author");
    window.retype("Al");
    window.click("Game data…");
    window.retype("theme");
    window.click("OK");
    let about = window.editor().tab().document.about();
    assert!(about.author == "Al" && window.shows("theme: "));
}

#[test]
fn levels_are_selected_dragged_deleted_and_opened() {
    let folder = tempdir().unwrap();
    let mut window = window_on(folder.path(), PACK);
    window.press(&[Key::F6]);
    window.settle();
    let [first, third, last] =
        ["1. A", "3. C", "4. D"].map(|it| window.place_of(it) - vec2(0.0, 40.0));
    window.send(Event::ModifiersChanged(Modifiers::COMMAND));
    window.drag_points(&[third], PointerButton::Primary);
    window.send(Event::ModifiersChanged(Modifiers::NONE));
    assert!(window.shows("2 levels selected"));
    window.drag_points(&[first, first + vec2(30.0, 0.0), last, last], PointerButton::Primary);
    assert_eq!(titles(&window), "BDAC");
    window.ctrl(Key::Z);
    window.drag_points(&[first, last, last + vec2(0.0, 250.0)], PointerButton::Primary);
    assert_eq!(titles(&window), "BCDA");
    window.ctrl(Key::Z);
    window.send(Event::ModifiersChanged(Modifiers::COMMAND));
    window.drag_points(&[third], PointerButton::Primary);
    window.send(Event::ModifiersChanged(Modifiers::NONE));
    window.drag_points(&[first, third, last], PointerButton::Primary);
    window.press(&[Key::Delete]);
    assert_eq!(titles(&window), "BD");
    window.ctrl(Key::Z);
    // The board's keys do nothing here.
    window.ctrl(Key::R);
    window.press(&[Key::ArrowLeft, Key::Enter]);
    assert!(window.shows("Board") && titles(&window) == "BDAC" && window.rows() == "@--$.");
    window.press(&[Key::F6]);
    window.frames(10);
    for _ in 0..2 {
        window.send(Event::PointerMoved(third));
        for pressed in [true, false] {
            window.send(Event::PointerButton {
                pos: third,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
    }
    window.frames(2);
    assert!(window.shows("Board") && window.rows() == "@$.");
}

#[test]
fn only_the_levels_in_view_are_drawn_and_solved() {
    let mut window = Window::new();
    window.paste(&"1 3\nX*@\n".repeat(10_000));
    window.press(&[Key::F6]);
    window.apply(boxwright::internal::LevelsCommand::Show(9_000));
    window.frames(3);
    let visible = &window.editor().facts.visible_levels;
    assert!(visible.contains(&9_000) && (12..60).contains(&visible.len()), "{visible:?}");
}
