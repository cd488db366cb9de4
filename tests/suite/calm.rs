//! The window shows little at once, and nothing in it moves by itself.

use egui::{Event, Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::support::app::Window;
use crate::support::{UNPROVABLE, at, budget, ron};

fn count(window: &Window, roles: &[Role]) -> usize {
    window.harness.query_all_by(|node| roles.contains(&node.role())).count()
}

#[test]
fn the_first_screen_has_at_most_25_controls() {
    use Role::{
        Button, CheckBox, ComboBox, Link, ListBoxOption, MultilineTextInput, RadioButton, Slider,
        SpinButton, Tab, TextInput,
    };
    let mut window = Window::open(None, budget(2));
    window.settle();
    let roles = [
        Button,
        CheckBox,
        ComboBox,
        Link,
        ListBoxOption,
        MultilineTextInput,
        RadioButton,
        Slider,
        SpinButton,
        Tab,
        TextInput,
    ];
    let controls = count(&window, &roles) + count(&window, &[Role::Splitter]).min(4);
    let all = window.harness.query_all_by(|node| roles.contains(&node.role()));
    let names: Vec<Option<String>> = all.map(|it| it.accesskit_node().label()).collect();
    assert!((15..=25).contains(&controls), "{controls}: {names:?}");
}

#[test]
fn the_menus_have_at_most_45_entries_with_those_of_their_submenus() {
    let mut window = Window::new();
    let (buttons, mut entries) = (count(&window, &[Role::Button]), 0);
    for path in [&["File", "Examples"][..], &["Edit"], &["Level"], &["View"], &["Help"]] {
        path.iter().for_each(|name| window.click(name));
        entries += count(&window, &[Role::MenuItem, Role::Button]) - buttons;
        window.press(&[Key::Escape, Key::Escape]);
    }
    assert!((35..=45).contains(&entries), "{entries}");
}

#[test]
fn the_tabs_the_fields_and_the_bar_stay_whatever_the_card_says() {
    let mut window = Window::new();
    let places = |window: &Window| {
        ["Level tab", "Improve tab", "Size, notes…", "Watch the solution"]
            .map(|it| window.place_of(it))
    };
    let before = places(&window);
    for (rows, words) in [
        ("-$@$..", "Unsolvable"),
        (UNPROVABLE, "Solvable in"),
        ("@$", "Draft"),
        ("##### #@$.# #---# ##-##", "wall"),
    ] {
        window.paste(&ron(rows));
        window.wait_for(words);
        window.press(&[Key::D]);
        assert_eq!(places(&window), before, "{words}");
    }
}

#[test]
fn the_card_keeps_the_rest_a_click_away() {
    let mut window = Window::showing("@-- -$- --- --.");
    window.settle();
    assert!(
        window.shows("the fewest possible")
            && !window.shows("Looks")
            && !window.shows("of this length")
    );
    window.click("Details");
    assert!(window.shows("Looks very easy") && window.shows("of this length"));
}

#[test]
fn a_dialog_takes_what_is_typed_into_its_first_field() {
    let mut window = Window::new();
    window.ctrl(Key::N);
    window.send(Event::Text("3".to_owned()));
    window.press(&[Key::Enter]);
    assert_eq!(window.editor().tab().board().rows(), 3);
    window.drag(&[at(0, 0)]);
    window.paste("2 3\nX*@\n..\n");
    window.send(Event::Text(".".to_owned()));
    window.click("Read it again");
    assert_eq!(window.rows(), "@$. ---");
    window.click("Level");
    window.click("Remix…");
    assert!(window.harness.get_all_by_label("Title").any(|it| it.accesskit_node().is_focused()));
}

#[test]
fn help_opens_the_manual_and_its_links_lead_on() {
    let mut window = Window::new();
    window.click("Help");
    window.click("Manual");
    assert!(window.shows("Your first level"));
    window.click("Versions and recovery");
    window.click("Attempts");
    window.frames(20);
    assert!(window.place_of("After a change").y < 760.0);
    window.press(&[Key::Num4, Key::Escape]);
    assert!(!window.shows("After a change") && window.editor().tools() == Default::default());
}
