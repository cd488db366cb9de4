//! Each feature through the window: real clicks and keys in, what is on screen out.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use boxwright::internal::{Forecast, Tool};
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

use crate::support::app::Window;
use crate::support::{CORNER, UNPROVABLE, at, budget, project_file, ron};

fn blank(rows: &str, columns: &str) -> Window {
    let mut window = Window::new();
    window.ctrl(Key::N);
    for (field, value) in [("Rows", rows), ("Columns", columns)] {
        window.click_field(field);
        window.retype(value);
    }
    window.click("Create");
    window
}

#[test]
fn it_opens_on_an_example_with_its_answer() {
    let mut window = Window::open(None, budget(2)).with_details();
    window.wait_for("the only one of this length");
    assert!(
        window.shows("11 moves") && window.shows("the fewest possible") && window.shows("3 pushes")
    );
    window.click("File");
    window.click("Examples");
    window.click("The classic exercise");
    window.wait_for("has 1 push");
}

#[test]
fn a_level_is_clicked_together_and_replayed() {
    let mut window = blank("6", "6");
    window.wait_for("no player, box or target");
    for stroke in [
        &[at(0, 3)][..],
        &[at(2, 0)],
        &[at(2, 2), at(2, 3), at(3, 3), at(3, 2)],
        &[at(3, 5)],
        &[at(5, 2)],
    ] {
        window.drag(stroke);
    }
    window.click("Player");
    window.drag(&[at(4, 2)]);
    window.press(&[Key::Num4]);
    window.drag(&[at(2, 1)]);
    window.wait_for("1 box but no target");
    window.click("Target");
    window.drag(&[at(5, 1)]);
    window.wait_for("11 moves");

    window.click("Watch the solution");
    window.settle();
    assert!(
        window.shows("11 / 11")
            && window.editor().tab().mode().timeline().unwrap().board().is_solved()
    );
    window.click("Step back");
    window.settle();
    assert!(window.shows("10 / 11"));
    window.click("Copy the moves");
    assert_eq!(window.clipboard, "rruuulllDDD");
    window.drag(&[at(0, 0)]);
    assert!(window.editor().tab().mode().timeline().is_none());
    assert_eq!(window.rows(), CORNER);
}

#[test]
fn an_edit_during_a_slow_search_gets_its_own_answer() {
    let mut window = Window::showing(UNPROVABLE);
    window.wait_for("Solvable in");
    assert!(window.shows("at least") && window.shows("Stop searching"));
    window.drag(&[at(0, 1), at(1, 0)]);
    assert!(!window.shows("Solvable in"));
    window.wait_for("The player cannot reach the marked boxes");
    assert!(window.shows("Unsolvable"));
    window.ctrl(Key::Z);
    window.wait_for("Stop searching");
    window.click("Stop searching");
    assert!(window.shows("Stopped") && window.editor().tab().verdict().searching_for().is_none());
}

#[test]
fn a_budget_that_ran_out_can_be_extended() {
    let mut short = budget(2);
    short.time = Duration::from_millis(400);
    let mut window = Window::open(None, short);
    window.paste(&ron(UNPROVABLE));
    window.wait_for("Time ran out");
    window.click("Search for 2 s more");
    window.wait_for("Stop searching");
}

#[test]
fn an_edge_is_dragged_and_undone_in_one_step() {
    let mut window = Window::showing("@$. ---");
    let (grip, cell) =
        (window.place_of("Left edge"), window.centre(at(0, 1)) - window.centre(at(0, 0)));
    window.drag_points(
        &[grip, grip - cell * 0.3, grip - cell, grip - cell * 2.0 + vec2(0.0, 5.0)],
        PointerButton::Primary,
    );
    assert_eq!(window.rows(), "--@$. -----");
    window.click("Undo");
    assert_eq!(window.rows(), "@$. ---");
}

#[test]
fn the_keyboard_alone_draws_a_level() {
    let mut window = blank("3", "4");
    window.press(&[Key::ArrowLeft, Key::Num4, Key::Enter, Key::ArrowRight, Key::Num5, Key::Enter]);
    window.press(&[Key::ArrowUp, Key::Num1]);
    window.keys(Modifiers::SHIFT, &[Key::ArrowLeft; 3]);
    window.press(&[Key::ArrowDown, Key::Num3, Key::Enter]);
    assert_eq!(window.rows(), "#### @-$. ----");
    window.wait_for("2 moves");
}

#[test]
fn pasted_text_is_mended_in_place_and_copied_back() {
    let mut window = Window::new();
    window.paste(&std::fs::read_to_string(project_file("tests/fixtures/exercise.txt")).unwrap());
    assert!(window.shows("Pasted 2 levels"));
    window.paste("2 3\nX*@\n..\n");
    assert!(window.shows("line 3"));
    window.click("Text to mend");
    window.retype("1 4 X.*@");
    window.click("Read it again");
    assert_eq!(window.rows(), "@-$.");
    window.send(Event::Copy);
    assert!(window.clipboard.contains("#@ $.#"), "{}", window.clipboard);
    window.click("Edit");
    window.click("Copy in the exercise's notation");
    assert_eq!(window.clipboard.trim_end(), "1 4\nX.*@");
}

#[test]
fn typed_paths_save_and_export() {
    let (folder, mut window) = (tempdir().unwrap(), Window::showing("@-$."));
    window.click_field("Title");
    window.retype("Play 12345");
    window.ctrl(Key::S);
    let answer_with = |window: &mut Window, name: &str| {
        window.retype(folder.path().join(name).to_str().unwrap());
        window.press(&[Key::Enter]);
        window.wait_for(&format!("ed {name}"));
    };
    answer_with(&mut window, "pack");
    for (item, name) in [
        ("Picture of this level", "a.png"),
        ("Animated solution", "a.gif"),
        ("Level file", "a.slc"),
    ] {
        ["File", "Export…", item].into_iter().for_each(|name| window.click(name));
        if name == "a.slc" {
            window.click("Format");
            window.click("SLC");
        }
        window.click("Export…");
        answer_with(&mut window, name);
        assert!(folder.path().join(name).exists());
    }
    let mut window = Window::open(Some(folder.path().join("pack.ron")), budget(1));
    window.wait_for("3. Play 12345: 2 moves");
}

#[test]
fn the_list_reorders_duplicates_and_deletes() {
    let mut window = Window::new();
    window.settle();
    let (first, second) = (
        window.place_of("1. Three moves: 3 moves"),
        window.place_of("2. Around the corner: 11 moves"),
    );
    window.drag_points(&[first, first + vec2(0.0, 20.0), second, second], PointerButton::Primary);
    window.drag_points(&[second], PointerButton::Secondary);
    window.click("Duplicate level");
    window.wait_for("3. Three moves: 3 moves");
    window.drag_points(&[first], PointerButton::Secondary);
    window.click("Delete level");
    assert!(!window.shows("Around the corner"));
    window.ctrl(Key::W);
    assert!(window.shows("Save your changes?"));
}

#[test]
fn overlays_come_one_at_a_time_with_a_legend() {
    let mut window = Window::showing("@--- -$-- ---- --.-");
    window.click("Show on the board");
    window.click("Dead squares");
    window.settle();
    assert!(
        window.shows("no box gets from here")
            && window.editor().tab().analysis.overlays.dead_squares.value.contains(&at(0, 0))
    );
    window.press(&[Key::W]);
    window.send(Event::PointerMoved(window.centre(at(3, 2))));
    window.settle();
    assert!(window.shows("longer by so much") && !window.shows("no box gets from here"));
    assert!(
        window.shows("click to place a wall, or drag to move the target (a draft)")
            && window.editor().tab().analysis.overlays.dead_squares.value.is_empty()
    );
    assert_eq!(
        window.editor().tab().analysis.overlays.what_if.forecasts[3],
        Some(Forecast::Fewest(6))
    );
}

#[test]
fn a_level_is_played_with_advice() {
    let mut window = Window::showing("----- @-$-. -----").with_details();
    window.press(&[Key::P, Key::ArrowUp]);
    window.wait_for("the fewest possible is 3");
    window.click("Can I still win?");
    window.wait_for("It can still be won, in 4 more");
    window.press(&[Key::D, Key::D, Key::S]);
    window.wait_for("It can no longer be won");
    window.press(&[Key::Z]);
    window.click("Hint");
    window.wait_for("The arrow shows");
    window.click("Finish for me");
    window.wait_for("Solved in 7");
    assert!(window.shows("4 more than the fewest possible"));
    window.press(&[Key::R]);
    window.drag(&[at(1, 2)]);
    window.drag(&[at(1, 4)]);
    window.wait_for("Solved in 3");
    assert_eq!(window.editor().tab().document.level().saved_games[0].moves, "rRR");
}

#[test]
fn help_lists_the_keys() {
    let mut window = Window::new();
    window.press(&[Key::F1]);
    assert!(window.shows("Ctrl+Shift+S") && window.shows("Finish for me"));
    window.press(&[Key::Escape]);
    assert!(!window.shows("Ctrl+Shift+S"));
}

#[test]
fn a_dropped_file_opens_and_joins_the_recent_list() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }
        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let mut window = Window::new();
    for name in ["levels/one-box.ron", "levels/first-steps.ron"] {
        window.harness.input_mut().dropped_files.push(Arc::new(Dropped(project_file(name))));
        window.settle();
    }
    window.wait_for("1. Nudge");
    for name in ["File", "Open recent", "one-box.ron  (levels)"] {
        window.click(name);
    }
    window.wait_for("1. Letterbox");
}

#[test]
fn the_keyboard_alone_works_the_menus() {
    let mut window = Window::new();
    window.press(&[Key::F10, Key::Enter, Key::Tab, Key::Enter]);
    assert!(window.shows("New collection"));
    window.press(&[Key::Enter]);
    assert_eq!(window.editor().tab().name(), "Untitled");
}

#[test]
fn the_solutions_tab_lists_replays_renames_and_deletes() {
    let mut window = Window::showing("####### #-#---# #-----# #---#-# #--$@.# #######");
    window.settle();
    window.paste("ruulldldRR");
    window.click("Solutions tab");
    assert!(
        window.shows("The solver's best: 8/4 · best by moves")
            && window.shows("1 box line, 1 box change")
    );
    window.click("Pasted solution: 10/2 · best by pushes");
    window.click("Copy these moves");
    assert_eq!(window.clipboard, "ruulldldRR");
    window.click("Rename these moves");
    window.send(Event::Text("Mine".to_owned()));
    window.press(&[Key::Enter]);
    window.drag(&[at(2, 5)]);
    window.click("Mine: Stops: move 3 is blocked");
    window.click("Play from here");
    assert_eq!(window.editor().tab().mode().play().unwrap().game().moves().len(), 2);
    window.click("Delete these moves");
    assert!(!window.shows("Mine"));
    window.ctrl(Key::Z);
    assert!(window.shows("Mine"));
}

#[test]
fn side_panels_are_dragged_and_hidden() {
    let mut window = Window::new();
    let tab = window.place_of("Level tab");
    let edge = egui::pos2(window.harness.get_by_label("Level tab").rect().left() - 12.0, 600.0);
    window.drag_points(
        &[edge, edge - vec2(20.0, 0.0), edge - vec2(60.0, 0.0), edge - vec2(60.0, 0.0)],
        PointerButton::Primary,
    );
    window.frames(10);
    assert!((tab.x - window.place_of("Level tab").x - 60.0).abs() < 3.0);
    window.press(&[Key::F8, Key::F9]);
    window.frames(10);
    assert!(!window.shows("Level tab") && !window.shows("Three moves") && window.shows("11 moves"));
}

#[test]
fn a_huge_title_is_shown_cut_and_saved_whole() {
    let text = ron("@$.-").replace("rows", &format!("title: \"{}\", rows", "x".repeat(20 << 20)));
    let (_folder, path, _) = crate::support::opened("huge.ron", &text);
    let mut window = Window::open(Some(path.clone()), budget(1));
    assert!(window.shows("Too long to edit here") && !window.shows(&"x".repeat(200)));
    window.drag(&[at(0, 3)]);
    window.ctrl(Key::S);
    window.wait_for("Saved huge.ron");
    assert_eq!(crate::support::read_file(&path).collection.levels[0].title.len(), 20 << 20);
}

#[test]
fn the_number_pad_moves_and_azerty_needs_no_other_keys() {
    let mut window = Window::new();
    window.settle();
    let hit = |window: &mut Window, key: Key, place: Key, modifiers: Modifiers| {
        window.send(Event::Key {
            key,
            physical_key: Some(place),
            pressed: true,
            repeat: false,
            modifiers,
        });
    };
    hit(&mut window, Key::ArrowLeft, Key::Num4, Modifiers::NONE);
    assert!(
        window.editor().tab().mode().cursor().is_some()
            && window.editor().tools().tool() == Tool::Wall
    );
    hit(&mut window, Key::Quote, Key::Num4, Modifiers::NONE);
    hit(&mut window, Key::Minus, Key::Num6, Modifiers::NONE);
    assert!(
        window.editor().tools().tool() == Tool::Box && !window.editor().tools().is_single_box()
    );
    hit(&mut window, Key::Num6, Key::Num6, Modifiers::SHIFT);
    hit(&mut window, Key::Period, Key::Comma, Modifiers::SHIFT);
    assert!(
        window.editor().tools().is_single_box()
            && window.editor().tab().mode().timeline().is_some()
    );
}

#[test]
fn a_wheel_zooms_and_a_trackpad_pans() {
    let mut window = Window::showing(CORNER);
    window.send(Event::PointerMoved(window.centre(at(2, 2))));
    let mut scroll = |unit: egui::MouseWheelUnit, delta: egui::Vec2| {
        let before = window.harness.state().cell_rect(at(2, 2));
        window.send(Event::MouseWheel {
            unit,
            delta,
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        });
        window.frames(20);
        let after = window.harness.state().cell_rect(at(2, 2));
        (after.width() - before.width(), after.center() - before.center())
    };
    assert!(scroll(egui::MouseWheelUnit::Line, vec2(0.0, 3.0)).0 > 10.0);
    assert_eq!(scroll(egui::MouseWheelUnit::Point, vec2(30.0, -20.0)), (0.0, vec2(30.0, -20.0)));
}

#[test]
fn letters_that_come_in_one_frame_with_escape_reach_their_field_and_are_no_shortcuts() {
    let mut window = Window::showing("@$-. ----");
    window.click_field("Title");
    let press = |key: Key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    let events = [press(Key::X), Event::Text("x".to_owned()), press(Key::Escape)];
    window.harness.input_mut().events.extend(events);
    window.frames(3);
    assert_eq!(
        (&*window.editor().tab().document.level().title, &*window.rows()),
        ("x", "@$-. ----")
    );
}
