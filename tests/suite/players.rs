//! Each friend, and each of their games, counts once.

use std::fs;
use std::path::Path;

use boxwright::internal::{
    ClipboardCommand, Command, Editor, FileToOpen, Intent, LevelsCommand, OpenCommand,
    SolutionCommand,
};
use serde_json::Value;

use crate::support::app::Window;
use crate::support::program::run_in;
use crate::support::{budget, editor_in, perform, project_file, read_file, restore_store};

const PACK: &str = r#"(version: 3, levels: [
    (title: "Room", unpublished: true, rows: ["------", "@$--.-", "------", "------"]),
    (title: "Copy", rows: ["------", "@$--.-", "------", "------"]),
    (title: "Room", rows: ["------", "@$--.-", "------", "------"]),
])"#;
const ROOM: &str = "########\n#------#\n#@$--.-#\n#------#\n#------#\n########\nTitle: Room\n";
const FIRST: &str = "Played on: a Boxwright page, version 2";
const LAST: &str = "End of the attempts from a Boxwright page";

fn from_page(id: &str, name: &str, games: &[&str]) -> String {
    let game = |moves: &&str| format!("\nSnapshot\n{moves}\nPlayer id: {id}\nPlayer: {name}\n");
    format!("{FIRST}\n\n; 2\n{ROOM}{}\n{LAST}\n", String::from_iter(games.iter().map(game)))
}

fn nameless(moves: &str) -> String {
    format!("{ROOM}\nSnapshot\n{moves}\n")
}

fn on_show(editor: &Editor) -> Vec<String> {
    let played = editor.tab().analysis.attempts.of(editor.tab().document.entry());
    let attempts = played.iter().flat_map(|it| &it.attempts);
    attempts.map(|it| format!("{} {}", it.game.player, it.score)).collect()
}

fn open_pack(folder: &Path, data: Option<&Path>) -> Editor {
    let mut editor = editor_in(data);
    perform(
        &mut editor,
        [OpenCommand::File(folder.join("pack.ron")).into(), LevelsCommand::Show(2).into()],
    );
    editor
}

fn folder_with_pack() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack.ron"), PACK).unwrap();
    folder
}

fn listed(lines: Vec<Value>) -> Vec<String> {
    assert!(lines.iter().all(|it| it["level"] == 3 && it["page_level"] == 2), "{lines:?}");
    let words =
        |it: &Value| format!("{} {}/{}", it["player"].as_str().unwrap(), it["moves"], it["pushes"]);
    lines.iter().map(words).collect()
}

/// These files give `expected` in the command, in the window, and when they are saved one by one.
#[track_caller]
fn check(files: &[(&str, String)], expected: &[&str]) {
    let folder = folder_with_pack();
    let run = |line: String| run_in(folder.path(), &line, "");
    let paths = Vec::from_iter(files.iter().map(|(name, _)| folder.path().join(name)));
    for (path, (_, text)) in paths.iter().zip(files) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let names = Vec::from_iter(files.iter().map(|it| it.0)).join(" ");
    let lines = run(format!("attempts pack.ron {names} --json"));
    assert_eq!((lines.status, &*lines.errors), (0, ""));
    assert_eq!(listed(lines.json()), expected);

    let mut editor = open_pack(folder.path(), None);
    let dropped: Command = OpenCommand::Files(FileToOpen::all_as(paths, Intent::Either)).into();
    perform(&mut editor, [dropped.clone()]);
    assert_eq!(on_show(&editor), expected);
    for twin in [0, 1] {
        perform(&mut editor, [LevelsCommand::Show(twin).into()]);
        assert_eq!(on_show(&editor), [""; 0]);
    }

    files.iter().for_each(|(name, _)| _ = run(format!("attempts pack.ron {name} --save")));
    assert!(run(format!("attempts pack.ron {names} --save")).errors.contains("Added 0 games"));
    let levels = read_file(&folder.path().join("pack.ron")).collection.levels;
    assert_eq!(
        Vec::from_iter(levels.iter().map(|it| it.saved_games.len())),
        [0, 0, expected.len()]
    );
    let mut editor = open_pack(folder.path(), None);
    perform(&mut editor, [dropped]);
    assert_eq!(on_show(&editor), expected);
}

#[test]
fn one_id_is_one_player_under_the_latest_name_in_whatever_order_it_comes() {
    let early = ("a.sok", from_page("a1/1", "Guest 1234", &["urD", "R"]));
    let late = ("b.sok", from_page("a1/2", "Bo", &["urD", "RRR"]));
    check(&[early.clone(), late.clone()], &["Bo 3/1", "Bo 3/3"]);
    check(&[late, early], &["Bo 3/1", "Bo 3/3"]);
}

#[test]
fn players_of_one_name_or_one_file_name_stay_apart() {
    let files = [("a1/1", "Bo"), ("b2/1", "Bo"), ("c3/1", "Bo (2)")]
        .map(|(id, name)| (&id[..2], from_page(id, name, &["RRR"])));
    check(&files, &["Bo 3/3", "Bo (3) 3/3", "Bo (2) 3/3"]);
    let folder = folder_with_pack();
    for (friend, moves) in [("al", "RR"), ("cy", "R"), ("di", "RR")] {
        fs::create_dir(folder.path().join(friend)).unwrap();
        fs::write(folder.path().join(friend).join("x.sok"), nameless(moves)).unwrap();
    }
    let expected = ["al/x.sok 2/2", "cy/x.sok 1/1", "di/x.sok 2/2"];
    let run = run_in(folder.path(), "attempts pack.ron al cy di --json --save", "");
    assert_eq!(listed(run.json()), expected);
    assert_eq!(
        on_show(&open_pack(folder.path(), None)),
        ["x.sok 2/2", "x.sok (2) 1/1", "x.sok (3) 2/2"]
    );
    let saved = fs::read_to_string(folder.path().join("pack.ron")).unwrap();
    assert!(!saved.contains("al/"), "{saved}");
}

#[test]
fn games_are_compared_by_their_steps_and_a_broken_one_hides_none() {
    let games = ["2R", "rr", "R*u", "R R u"].map(|it| format!("\nGame\n{it}\nPlayer: Al\n"));
    check(&[("a.sok", format!("{ROOM}{}", games.concat()))], &["Al 3/2"]);
    let folder = folder_with_pack();
    let text = from_page("a1/1", "Al", &["R", "Rll", "Rll"]);
    let run = run_in(folder.path(), "attempts pack.ron - --json", &text);
    assert_eq!(listed(run.json()), ["Al 1/1", "Al 3/1"]);
}

#[test]
fn nothing_outside_a_pages_text_is_a_game() {
    let (bo, cy) = (from_page("a1/1", "Bo", &["R"]), from_page("b2/1", "Cy", &["u"]));
    let other = format!("{ROOM}\nSolution\nRRR\nPlayer: Eve\n\n#####\n#@x$#\n#####\n");
    let chat = format!(
        "{other}\n[12:01] Bo: ```{bo}```\nLulu\n\nSolution\nRRR\nPlayer: Eve\n{cy}Lulu\n{other}"
    );
    check(&[("chat.txt", chat)], &["Bo 1/1", "Cy 1/0"]);
    let quoted = String::from_iter(bo.lines().map(|it| format!("> {it}\r\n"))) + "\r\nLulu";
    check(&[("reply.txt", format!("{cy}Bo wrote:\n{quoted}"))], &["Cy 1/0", "Bo 1/1"]);
    check(&[("no-start.txt", format!("{}\nLulu\n", &bo[FIRST.len()..]))], &["Bo 1/1"]);
    let with_no_end = format!(
        "Collection: Cellar\nPlayed on: a Boxwright page\n\n; 2\n{ROOM}\nSnapshot 1/1\nR\nPlayer: Bo\n\nLulu\n"
    );
    check(&[("old.sok", with_no_end)], &["Bo 1/1"]);

    let folder = folder_with_pack();
    let mut editor = open_pack(folder.path(), None);
    perform(&mut editor, [ClipboardCommand::Paste(format!("{bo}\nLulu\n{other}")).into()]);
    assert_eq!(
        (on_show(&editor), editor.tab().document.entries().len()),
        (vec!["Bo 1/1".to_owned()], 3)
    );
}

#[test]
fn a_text_that_a_chat_has_cut_short_says_so_and_gives_no_half_game() {
    let (folder, text) = (folder_with_pack(), from_page("a1/1", "Bo", &["u", "RRR"]));
    let cut = &text[..text.find("RRR").unwrap() + 2];
    let run = run_in(folder.path(), "attempts pack.ron - --json", cut);
    assert!(run.errors.contains("standard input was cut short"), "{}", run.errors);
    assert_eq!(listed(run.json()), ["Bo 1/0"]);
    let run =
        run_in(folder.path(), "attempts pack.ron - --json", &text[..text.find("Player").unwrap()]);
    assert!(run.errors.contains("cut short") && run.out.is_empty(), "{}", run.out);
    let mut editor = open_pack(folder.path(), None);
    perform(&mut editor, [ClipboardCommand::Paste(cut.to_owned()).into()]);
    assert!(editor.has_refused() && on_show(&editor) == ["Bo 1/0"]);
}

#[test]
fn texts_that_convert_has_joined_keep_every_friend() {
    let folder = folder_with_pack();
    fs::write(folder.path().join("a.sok"), from_page("a1/1", "Bo", &["R"])).unwrap();
    fs::write(folder.path().join("b.sok"), from_page("b2/1", "Cy", &["u"])).unwrap();
    run_in(folder.path(), "convert a.sok b.sok all.sok", "");
    assert_eq!(
        listed(run_in(folder.path(), "attempts pack.ron all.sok --json", "").json()),
        ["Bo 1/1", "Cy 1/0"]
    );
}

#[test]
fn untitled_twins_go_by_the_pages_number_and_are_forgotten_one_by_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("pack.ron"),
        PACK.replace("title: \"Room\", ", "").replace("title: \"Copy\", ", ""),
    )
    .unwrap();
    let second = from_page("a1/1", "Bo", &["R"]).replace("Title: Room\n", "");
    let both = second.replace("; 2", "; 1").replace("\nR\n", "\nRR\n") + &second;
    let lines = run_in(folder.path(), "attempts pack.ron - --json", &both).json();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|it| format!("{} {}", it["level"], it["moves"]))),
        ["2 2", "3 1"]
    );
    let data = tempfile::tempdir().unwrap();
    let mut editor = open_pack(folder.path(), Some(data.path()));
    perform(&mut editor, [ClipboardCommand::Paste(both).into()]);
    assert_eq!(on_show(&editor), ["Bo 1/1"]);
    perform(&mut editor, [SolutionCommand::ForgetAttempts.into()]);
    drop(editor);
    let mut editor = open_pack(folder.path(), Some(data.path()));
    assert_eq!(on_show(&editor), [""; 0]);
    perform(&mut editor, [LevelsCommand::Show(1).into()]);
    assert_eq!(on_show(&editor), ["Bo 2/2"]);
}

#[test]
fn a_nameless_friend_goes_on_from_a_game_that_was_saved_with_no_id() {
    let folder = tempfile::tempdir().unwrap();
    let pack = r#"(version: 3, levels: [(rows: ["@--$."], solution: "rrR", saved_games: [(moves: "r", notes: "Player: x.sok")])])"#;
    fs::write(folder.path().join("pack.ron"), pack).unwrap();
    let save = |games: &str, moves: &str| {
        fs::write(folder.path().join("x.sok"), moves).unwrap();
        run_in(folder.path(), &format!("attempts pack.ron {games} --level 1 --save"), moves);
        let level = read_file(&folder.path().join("pack.ron")).collection.levels.remove(0);
        Vec::from_iter(level.saved_games.into_iter().map(|it| it.moves))
    };
    assert_eq!(save("x.sok", "rr"), ["rr"]);
    assert_eq!(save("x.sok", "rrR"), ["rrR"]);
    // Nothing says that two piped texts are one person's.
    assert_eq!(save("-", "r"), ["rrR", "r"]);
    assert_eq!(save("-", "rl"), ["rrR", "r", "rl"]);
}

#[test]
fn bare_moves_are_an_attempt_on_the_level_that_is_named() {
    let folder = folder_with_pack();
    let lines = run_in(folder.path(), "attempts pack.ron - --json --level 1", "r\r\n2r\n").json();
    assert_eq!(
        (lines.len(), &lines[0]["level"], &lines[0]["result"]),
        (1, &1.into(), &"won".into())
    );
    let run = run_in(folder.path(), "attempts pack.ron -", "RRR");
    assert!(run.status == 1 && run.errors.contains("--level names the level"), "{}", run.errors);
}

#[test]
fn the_author_sees_the_pages_numbers_beside_their_own() {
    let folder = folder_with_pack();
    let made = run_in(folder.path(), "page pack.ron pack.html", "");
    assert!(made.errors.contains("The page shows your levels 2–3 as 1–2."), "{}", made.errors);
    let text = from_page("a1/1", "Bo", &["R"]);
    let table = run_in(folder.path(), "attempts pack.ron -", &text).out;
    assert!(table.ends_with("Room (level 2 on the page)\n"), "{table}");
    let mut window = Window::open(Some(folder.path().join("pack.ron")), budget(2));
    window.paste(&(text + &from_page("b2/1", "Cy", &["u"])));
    window.settle();
    assert!(window.shows("Took in 2 new attempts, on 1 level."));
    assert!(window.shows("Your level 3 is level 2 on the page."));
}

#[test]
fn stored_attempts_with_ids_and_the_texts_of_each_page_are_read() {
    let (folder, data) = (folder_with_pack(), tempfile::tempdir().unwrap());
    let texts = [1, 2].map(|it| {
        fs::read_to_string(project_file(&format!("tests/frozen/page-text-{it}.sok"))).unwrap()
    });
    for text in &texts {
        assert_eq!(
            listed(run_in(folder.path(), "attempts pack.ron - --json", text).json()),
            ["Bo 3/1", "Bo 2/2"]
        );
    }
    restore_store(data.path(), "attempts", 2);
    let mut editor = open_pack(folder.path(), Some(data.path()));
    assert_eq!(on_show(&editor), ["Bo 3/1", "Bo 2/2", "x.sok 1/0"]);
    perform(&mut editor, [ClipboardCommand::Paste(texts[1].clone()).into()]);
    assert_eq!(on_show(&editor), ["Bo 3/1", "Bo 2/2", "x.sok 1/0"]);
}
