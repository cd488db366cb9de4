//! Credit travels with a level, and a remix says whose level it is after.

use std::fs;

use boxwright::internal::{
    ClipboardCommand, Editor, Field, FileCommand, Input, LevelsCommand, OpenCommand, Reply,
    TabsCommand,
};
use boxwright::{Collection, Level};
use egui::Key;

use crate::support::app::Window;
use crate::support::program::run_in;
use crate::support::{
    at, budget, collection_in, copied, opened, perform, read_file, rows, undo_all,
};

const NOTICE: &str = "Copyright Bo.\n\nPass them on with this notice.";
const CLOSING: &str = "(End of that collection's notice.)";
const THEIRS: &str = "Collection: Attic\nAuthor: Bo\nComment:\nCopyright Bo.\n\nPass them on with this notice.\nComment-End:\n\n\
    ; 1\n######\n#@$ .#\n#    #\n######\nTitle: Beam\n\n; 2\n######\n#@ $.#\n######\nTitle: Loft\nAuthor: Cy\nA nice one.\n";
const MINE: &str = r#"(version: 1, title: "Cellar", author: "Al", notes: "My terms.", levels: [(title: "Own", rows: ["@$."])])"#;

#[track_caller]
fn assert_credited(pack: &Collection) {
    assert_eq!((&*pack.title, &*pack.author), ("Cellar", "Al"));
    assert_eq!(
        pack.notes,
        format!("My terms.\n\nSome levels are borrowed from “Attic” by Bo.\n{NOTICE}\n{CLOSING}")
    );
    let texts: Vec<[&str; 2]> = pack.levels.iter().map(|it| [&*it.author, &*it.notes]).collect();
    let expected =
        [["", ""], ["Bo", "Source: “Attic” by Bo"], ["Cy", "A nice one.\n\nSource: “Attic” by Bo"]];
    assert_eq!(texts[..3], expected);
}

fn with_theirs_open() -> (tempfile::TempDir, Editor) {
    let (folder, _, mut editor) = opened("mine.ron", MINE);
    fs::write(folder.path().join("theirs.xsb"), THEIRS).unwrap();
    perform(
        &mut editor,
        [OpenCommand::File(folder.path().join("theirs.xsb")).into(), LevelsCommand::PickAll.into()],
    );
    (folder, editor)
}

#[test]
fn every_way_of_taking_levels_brings_their_credit_once_in_one_step() {
    for way in ["tab", "clipboard", "another window", "text", "file"] {
        let (folder, mut editor) = with_theirs_open();
        let text = copied(&mut editor, ClipboardCommand::Copy).unwrap();
        for _ in 0..2 {
            let commands = match way {
                "tab" => vec![TabsCommand::Show(1).into(), TabsCommand::CopyLevelsTo(0).into()],
                "clipboard" => vec![ClipboardCommand::Paste(text.clone()).into()],
                "another window" => {
                    vec![ClipboardCommand::Paste(format!("{text}:: elsewhere\n")).into()]
                }
                "text" => vec![ClipboardCommand::Paste(THEIRS.to_owned()).into()],
                _ => vec![
                    FileCommand::AddFromFiles.into(),
                    Reply::FileChosen(vec![folder.path().join("theirs.xsb")]).into(),
                ],
            };
            editor.apply(TabsCommand::Show(0));
            editor.apply(LevelsCommand::Show(usize::MAX));
            perform(&mut editor, commands);
            assert_credited(&collection_in(&editor.tabs().all[0]));
        }
        editor.apply(TabsCommand::Show(0));
        assert_eq!(undo_all(&mut editor), 2, "{way}");
        assert_eq!(editor.tab().document.about().notes, "My terms.");
    }
}

#[test]
fn merging_keeps_each_notice_once_through_every_format_and_a_second_merge() {
    let folder = tempfile::tempdir().unwrap();
    let (run, path) =
        (|line: &str| run_in(folder.path(), line, ""), |name: &str| folder.path().join(name));
    fs::write(path("mine.ron"), MINE).unwrap();
    fs::write(path("theirs.xsb"), THEIRS).unwrap();
    assert_eq!(run("convert mine.ron theirs.xsb mine.ron").errors, "");
    for name in ["mine.ron", "out.xsb", "out.slc", "out.json"] {
        assert_eq!(run(&format!("convert mine.ron {name}")).status, 0);
        assert_credited(&read_file(&path(name)).collection);
    }
    for (name, flag) in
        [("sheet.png", "--sheet"), ("level.png", "--level 2"), ("level.gif", "--level 2")]
    {
        assert_eq!(run(&format!("render mine.ron {name} {flag}")).status, 0);
        let bytes = String::from_utf8_lossy(&fs::read(path(name)).unwrap()).into_owned();
        assert!(bytes.contains(NOTICE) && bytes.contains("Cellar"), "{name}");
    }
    fs::write(path("sequel.xsb"), THEIRS.replace("Attic", "Roof")).unwrap();
    assert_eq!(run("convert out.xsb sequel.xsb theirs.xsb all.ron").status, 0);
    let all = read_file(&path("all.ron")).collection;
    let headings =
        "Some levels are borrowed from “Attic” by Bo.\nSome levels are borrowed from “Roof” by Bo.";
    assert_eq!(
        all.notes,
        format!(
            "Some levels are borrowed from “Cellar” by Al.\nMy terms.\n{CLOSING}\n\n{headings}\n{NOTICE}\n{CLOSING}"
        )
    );
    assert_eq!((&*all.levels[0].author, &*all.levels[0].notes), ("Al", "Source: “Cellar” by Al"));
    assert_eq!(all.levels[1].notes, "Source: “Attic” by Bo");
}

#[test]
fn between_an_authors_own_files_only_borrowed_levels_bring_credit() {
    let (folder, mut editor) = with_theirs_open();
    let drafts = folder.path().join("drafts.ron");
    fs::write(&drafts, MINE.replace("Cellar", "Drafts").replace("My terms", "Scraps")).unwrap();
    perform(&mut editor, [OpenCommand::File(drafts).into(), TabsCommand::Show(1).into()]);
    perform(&mut editor, [TabsCommand::CopyLevelsTo(2).into(), TabsCommand::Show(2).into()]);
    perform(&mut editor, [LevelsCommand::PickAll.into(), TabsCommand::MoveLevelsTo(0).into()]);
    let mut pack = collection_in(&editor.tabs().all[0]);
    assert_eq!(pack.levels.remove(1).notes, "");
    assert_credited(&pack);
}

#[test]
fn a_level_with_no_author_does_not_become_the_packs_authors() {
    const BARE: &str = "#####\n#@$.#\n#####\n";
    // The pack may get its author only later.
    for pack in [MINE.to_owned(), MINE.replace("author: \"Al\",", "")] {
        let (_folder, _, mut editor) = opened("mine.ron", &pack);
        editor.apply(ClipboardCommand::Paste(BARE.to_owned()));
        assert_eq!(editor.tab().document.level().author, "Unknown");
        assert!(editor.message().contains("came with no author"), "{}", editor.message());
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.ron"), MINE).unwrap();
    fs::write(folder.path().join("bare.xsb"), BARE).unwrap();
    assert!(!run_in(folder.path(), "convert bare.xsb bare.xsb -", "").out.contains("Unknown"));
    assert!(
        run_in(folder.path(), "convert bare.xsb mine.ron mine.ron", "")
            .errors
            .contains("no author")
    );
    let levels = read_file(&folder.path().join("mine.ron")).collection.levels;
    assert!(levels.iter().map(|it| &it.author).eq(["Unknown", ""]));
}

fn window_on_theirs() -> (tempfile::TempDir, Window) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("theirs.xsb"), THEIRS).unwrap();
    let window = Window::open(Some(folder.path().join("theirs.xsb")), budget(2));
    (folder, window)
}

#[test]
fn changing_somebody_elses_board_offers_a_remix_which_leaves_theirs_as_it_was() {
    let (_folder, mut window) = window_on_theirs();
    let (before, corner) = (collection_in(window.editor().tab()), window.centre(at(0, 0)));
    assert!(!window.shows("a level by Bo"));
    window.drag(&[at(2, 4)]);
    assert!(window.shows("a level by Bo") && window.centre(at(0, 0)) == corner);
    window.click("Remix…");
    window.press(&[Key::Enter]);
    assert!(window.editor().is_asking(), "a remix needs a name");
    window.click_field("Your name");
    window.retype("Al");
    window.click("Make the remix");
    let mut after = collection_in(window.editor().tab());
    let remix = after.levels.remove(1);
    assert_eq!(after, before);
    assert_eq!(
        [&*remix.title, &*remix.author, &*remix.notes],
        ["Beam (remix)", "Al", "After: “Beam” by Bo"]
    );
    assert_eq!(rows(&remix.board), "###### #@$-.# #---## ######");
    window.drag(&[at(2, 3)]);
    assert!(!window.shows("remix of your own"));

    // In the remixer's own pack, the notice of the original's goes with it.
    let editor = window.harness.state_mut().editor_mut();
    perform(
        editor,
        [OpenCommand::New.into(), Reply::Answer(boxwright::internal::Choice::Yes).into()],
    );
    perform(editor, [TabsCommand::Show(0).into(), TabsCommand::CopyLevelsTo(1).into()]);
    let own = collection_in(&editor.tabs().all[1]);
    assert!(own.notes.contains(NOTICE));
    let slc = boxwright::write(&own, boxwright::Format::Slc).unwrap().text;
    assert!(slc.contains("1. Beam (remix) is after “Beam” by Bo.</Description>"), "{slc}");
    assert_eq!(boxwright::read(slc.as_bytes()).unwrap().collection, own);
    editor.apply(Input::Undo);
    editor.apply(Input::Undo);
    assert_eq!(editor.tab().document.entries().len(), 2);
}

#[test]
fn a_remix_is_offered_once_and_not_for_ones_own_levels() {
    let (_folder, mut window) = window_on_theirs();
    window.drag(&[at(2, 4)]);
    window.click("No");
    window.drag(&[at(2, 3)]);
    assert!(!window.shows("a level by"));
    window.press(&[Key::PageDown]);
    window.drag(&[at(1, 2)]);
    assert!(window.shows("a level by Cy"));
    window.click("That's me");
    assert!(!window.shows("a level by") && window.editor().user == "Cy");

    let (_folder, _, mut editor) = opened("new.ron", &MINE.replace("author: \"Al\",", ""));
    editor.apply(LevelsCommand::WriteCollectionText(Field::Author, "Di".to_owned()));
    assert_eq!(editor.user, "", "whoever signs a pack may be naming somebody else");
}

#[test]
fn what_was_drawn_in_a_new_tab_or_over_an_example_is_the_users_own() {
    let new = [OpenCommand::New.into(), Reply::Answer(boxwright::internal::Choice::Yes).into()];
    let title = LevelsCommand::WriteCollectionText(Field::Title, "Scraps".to_owned());
    let example = TabsCommand::OpenExample(0);
    for start in [new.to_vec(), [&new[..], &[title.into()]].concat(), vec![example.into()]] {
        let (_folder, _, mut editor) = opened("mine.ron", MINE);
        perform(&mut editor, start);
        crate::support::drag(&mut editor, &[at(0, 0), at(1, 1)]);
        editor.apply(TabsCommand::MoveLevelsTo(0));
        let pack = collection_in(&editor.tabs().all[0]);
        let Level { author, notes, .. } = &pack.levels[1];
        assert_eq!([&*pack.notes, author, notes], ["My terms.", "", ""]);
    }
}

#[test]
fn a_variation_names_a_strangers_level_and_a_new_level_in_their_pack_names_the_user() {
    let (folder, mut editor) = with_theirs_open();
    for (from, notes) in [("theirs.xsb", "After: “Beam” by Bo"), ("mine.ron", "")] {
        run_in(folder.path(), &format!("generate mine.ron --append --from {from} --rounds 5"), "");
        let mut levels = read_file(&folder.path().join("mine.ron")).collection.levels;
        let last = levels.pop().unwrap();
        assert!(last.title.starts_with("Generated") && last.notes == notes, "{last:?}");
    }
    editor.user = "Al".to_owned();
    editor.apply(LevelsCommand::Add);
    assert_eq!(editor.tab().document.level().author, "Al");
}

#[test]
fn one_authors_packs_are_joined_with_their_notes_and_data_and_without_a_credit() {
    let with_data =
        |text: &str, data: &str| text.replace("version: 1,", &format!("version: 2, data: {data},"));
    for signature in ["author: \"Al\",", ""] {
        let first =
            with_data(MINE, r#"{"theme": "ice", "a": "1"}"#).replace("author: \"Al\",", signature);
        let second = first
            .replace("Cellar", "Roof")
            .replace("My terms", "More")
            .replace("ice", "fire")
            .replace("\"a\"", "\"b\"");
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.ron"), first).unwrap();
        fs::write(folder.path().join("b.ron"), second).unwrap();
        let run = run_in(folder.path(), "convert a.ron b.ron - --to json", "");
        let pack = boxwright::read(run.out.as_bytes()).unwrap().collection;
        let by = if signature.is_empty() { "" } else { " by Al" };
        assert_eq!(pack.notes, format!("From “Cellar”{by}.\nMy terms.\n\nFrom “Roof”{by}.\nMore."));
        assert_eq!(pack.author.is_empty(), signature.is_empty());
        assert!(pack.levels.iter().all(|it| it.author.is_empty() && it.notes.is_empty()));
        let data = &serde_json::from_str::<serde_json::Value>(&run.out).unwrap()["data"];
        assert_eq!(*data, serde_json::json!({"theme": "ice", "a": "1", "b": "1"}));
        assert!(run.errors.contains(r#""theme": "fire" of b.ron is not kept"#), "{}", run.errors);
    }
}

/// The pack that `convert` makes of these files, which are named by their places and extensions.
fn joined(files: &[(&str, &str)], flags: &str) -> Collection {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let names: Vec<&str> = files.iter().map(|(name, _)| *name).collect();
    let run = run_in(folder.path(), &format!("convert {} - {flags}", names.join(" ")), "");
    boxwright::read(run.out.as_bytes()).unwrap().collection
}

#[test]
fn words_that_look_like_a_credit_or_follow_one_stay_their_writers_own() {
    let alike = THEIRS.replace("Copyright Bo.", "Includes levels from a contest.\nCopyright Bo.");
    let mut pack = joined(&[("a.ron", MINE), ("b.xsb", &alike)], "");
    assert!(pack.notes.contains(&format!("a contest.\n{NOTICE}")), "{}", pack.notes);
    pack.notes += "\nTyped below.";
    pack.title = "Both".to_owned();
    let text = boxwright::write(&pack, boxwright::Format::Ron).unwrap().text;
    let own = joined(&[("both.ron", &text), ("b.xsb", THEIRS)], "--level 1");
    assert!(own.notes.contains("Typed below.") && !own.notes.contains("Attic"), "{}", own.notes);
}

#[test]
fn a_borrowed_address_or_licence_does_not_become_the_hosts() {
    let theirs = THEIRS.replace("Comment-End:", "Comment-End:\nEmail: bo@example.org");
    let pack = joined(&[("a.ron", MINE), ("b.xsb", &theirs)], "");
    let written = |format: boxwright::Format| boxwright::write(&pack, format).unwrap().text;
    assert!(!written(boxwright::Format::Slc).contains("<Email>"));
    assert!(
        written(boxwright::Format::Xsb).contains(&format!("example.org\n{CLOSING}\nComment-End:"))
    );
}

#[test]
fn a_level_that_stays_in_brings_no_credit_and_no_data() {
    let secret = r#"(version: 3, title: "Sequel", notes: "In May", data: {"a": "b"}, levels: [(unpublished: true, rows: ["@-$."])])"#;
    let expected = joined(&[("a.ron", MINE), ("b.xsb", THEIRS)], "");
    assert_eq!(joined(&[("a.ron", MINE), ("s.ron", secret), ("b.xsb", THEIRS)], ""), expected);
    let all = joined(&[("a.ron", MINE), ("s.ron", secret), ("b.xsb", THEIRS)], "--private");
    assert!(all.notes.contains("In May"));
    let text = boxwright::write(&all, boxwright::Format::Ron).unwrap().text;
    assert_eq!(joined(&[("all.ron", &text)], "").notes, expected.notes);
}

#[test]
fn a_notice_between_levels_goes_with_the_levels_below_it() {
    const SECOND: &str = "The second collection is copyright Cy.";
    let level = |index: usize| {
        let notice = if index == 1 { SECOND } else { "" };
        format!("; {}\n#@{}$.#\nTitle: T\n{notice}\n\n", index + 1, " ".repeat(index))
    };
    let text = "Collection: Two in one\n\n".to_owned() + &(0..5).map(level).collect::<String>();
    for (number, has_it) in [(2, false), (5, true)] {
        let pack = joined(&[("a.ron", MINE), ("b.xsb", &text)], &format!("--level {number}"));
        assert_eq!(pack.notes.contains(SECOND), has_it, "{}", pack.notes);
    }
}
