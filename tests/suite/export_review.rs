//! An export is shown before it goes.

use std::fs;

use boxwright::Format;
use boxwright::internal::{
    Choice, Concern, Dialog, Editor, Export, FileCommand, Preview, Question, Reply, Subject,
};
use egui::Role;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::publishing::{PACK, has_anywhere, window_on};
use crate::support::app::Window;
use crate::support::{opened, perform, settle};

const UNTIDY: &str = r#"(version: 3, notes: "Terms", levels: [
    (title: "Good", author: "Al", notes: "Source: elsewhere", rows: ["@$."], solution: "L"),
    (title: "Hidden", author: "Al", unpublished: true, notes: "Hm", rows: ["@$$."]),
    (title: "Lopsided", author: "Al", data: {"id": "7"}, rows: ["@$$-."]),
    (title: "Stuck", author: "Unknown", notes: "Push\nleft", rows: ["$@."]),
    (author: "Al", notes: "LLLL is too long, and rlrlL too short", private_notes: "Copied?", rows: [".$@-"]),
    (title: "Again", author: "Al", rows: [".$@"]),
])"#;

/// The remarks of the export that is being asked about, and its text.
fn review(editor: &mut Editor) -> (Vec<(Concern, Option<usize>)>, String) {
    settle(editor);
    let Some(Dialog::File(Question::Export(form))) = editor.dialog() else {
        panic!("nothing is asked")
    };
    let review = form.review.value.as_ref().unwrap();
    let Preview::Text(lines) = &review.preview else { panic!("there is no text") };
    (
        review
            .remarks
            .iter()
            .map(|it| {
                (
                    it.concern,
                    if let Subject::Level(index) = it.subject { Some(index) } else { None },
                )
            })
            .collect(),
        lines.join("\n") + "\n",
    )
}

#[test]
fn an_export_lists_what_deserves_a_look_and_shows_what_will_be_written() {
    use Concern::*;
    let (folder, _, mut editor) = opened("pack.ron", UNTIDY);
    editor.apply(FileCommand::Export(Export::Levels(Format::Xsb)));
    let expected = [
        (Draft, Some(2)),
        (Unsolvable, Some(3)),
        (BrokenSolution, Some(0)),
        (Repeat, Some(5)),
        (NoAuthor, Some(3)),
        (NoTitle, None),
        (NoTitle, Some(4)),
        (Removed, Some(4)),
        (Notes, None),
        (Notes, Some(3)),
        (Notes, Some(3)),
        (Notes, Some(4)),
        (Credits, Some(0)),
        (Data, Some(2)),
    ];
    let names = [0, 2, 3, 4, 5].map(|index| (Names, Some(index)));
    assert_eq!(review(&mut editor).0, [&expected[..], &names].concat());
    let Some(Dialog::File(Question::Export(form))) = editor.dialog() else { panic!() };
    form.options.with_private = true;
    let (remarks, text) = review(&mut editor);
    assert_eq!(remarks[..3], [(Private, Some(1)), (Private, Some(4)), (Draft, Some(1))]);
    let path = folder.path().join("out.xsb");
    perform(
        &mut editor,
        [Reply::Answer(Choice::Yes).into(), Reply::FileChosen(vec![path.clone()]).into()],
    );
    assert!(text.contains("Copied?"));
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_click_on_a_remark_goes_to_its_level_and_a_clean_pack_has_none() {
    let folder = tempfile::tempdir().unwrap();
    let export = |window: &mut Window| {
        window
            .harness
            .state_mut()
            .editor_mut()
            .apply(FileCommand::Export(Export::Levels(Format::Slc)));
        window.wait_for("Going out");
        window.settle();
        window.frames(10);
    };
    let mut window = window_on(folder.path(), UNTIDY);
    export(&mut window);
    assert!(
        window.shows("Going out: 5 levels. Staying in: 1 unpublished level and the private notes.")
    );
    let link = window
        .harness
        .get_all_by_label("3. Lopsided")
        .find(|it| it.accesskit_node().role() == Role::Link);
    window.drag_points(&[link.unwrap().rect().center()], egui::PointerButton::Primary);
    assert!(!window.editor().is_asking() && window.editor().tab().document.current() == 2);
    export(&mut window);
    let mut links = window.harness.get_all_by_label("The collection");
    links.find(|it| it.accesskit_node().role() == Role::Link).unwrap().click_accesskit();
    drop(links);
    window.frames(10);
    assert!(!window.editor().is_asking() && has_anywhere(&window, "Terms"));

    let mut window = window_on(folder.path(), &PACK.replace("notes: \"Warm up\",", ""));
    export(&mut window);
    assert!(window.shows("Nothing needs a look") && window.shows("<Title>Cellar</Title>"));
    window.click("Export…");
    assert!(window.shows("Export a file"));
}

#[test]
fn a_level_that_the_format_cannot_hold_is_named_by_its_own_number() {
    let (_folder, _, mut editor) = opened("pack.ron", &PACK.replace("@-$.", "@*$."));
    perform(&mut editor, [FileCommand::Export(Export::Levels(Format::Grid)).into()]);
    let Some(Dialog::File(Question::Export(form))) = editor.dialog() else { panic!() };
    let first = &form.review.value.as_ref().unwrap().remarks[0];
    assert_eq!((first.concern, first.subject), (Concern::Unwritable, Subject::Level(2)));
}
