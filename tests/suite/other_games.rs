//! Levels of other games load, convert and save whole, and never get an answer.

use std::fs;

use boxwright::internal::{
    ClipboardCommand, Field, FileCommand, Input, LevelsCommand, ModeCommand,
};
use boxwright::{Budget, Game};
use tempfile::tempdir;

use crate::support::program::{run, run_in};
use crate::support::{at, case, drag, opened, perform, read_file, rows};

const SQUARE: &str = "#####\n#@$.#\n#####\n";

/// For each level its moves, or else the first word of why it is invalid.
fn answers(lines: &[serde_json::Value]) -> String {
    let answer = |line: &serde_json::Value| match line["reason"].as_str() {
        Some(reason) => reason.split([' ', ',']).nth(3).unwrap().to_owned(),
        None => line["moves"].to_string(),
    };
    lines.iter().map(answer).collect::<Vec<String>>().join(" ")
}

#[test]
fn the_name_of_a_game_holds_wherever_it_stands_and_through_every_format_and_join() {
    let two_players = "######\n#@$.+#\n# $  #\n######\n";
    for (name, text, expected) in [
        ("a.sok", case("hexagons.sok"), "Hexoban"),
        ("a.sok", format!("{SQUARE}\nSolution\nR\ngoalorder: 1 2\n\n{SQUARE}"), "Sokoban+ 1"),
        ("a.sok", format!("boxorder: 1 2\n{SQUARE}"), "Sokoban+"),
        ("a.sok", format!("Pack\nGame = Trioban\n\n{SQUARE}\n{SQUARE}"), "Trioban Trioban"),
        ("a.sok", format!("; variant=octoban\n\n{SQUARE}\n{SQUARE}"), "Octoban Octoban"),
        (
            "a.sok",
            format!("Game: Hexoban\n\n{SQUARE}Game: Sokoban\n\n{SQUARE}Game: Mine\n"),
            "1 Hexoban",
        ),
        (
            "a.sok",
            format!("One\n{SQUARE}\nTwo\nGame: Hexoban\n{SQUARE}\nThree\n{SQUARE}"),
            "1 Hexoban 1",
        ),
        ("a.sok", format!("One\nGame: Hexoban\n{SQUARE}\nTwo\n{SQUARE}"), "Hexoban 1"),
        ("a.sok", format!("{SQUARE}\nGame: Hexoban\n{SQUARE}"), "1 Hexoban"),
        ("a.sok", format!("{SQUARE}Game = Hexoban\n\n{SQUARE}"), "Hexoban 1"),
        ("a.sok", format!("{SQUARE}Game: Boxes II\nI like Hexoban.\n"), "1"),
        ("a.sok", format!("{two_players}Game: Multiban\n"), "Multiban"),
        ("a.HSB", format!("{SQUARE}\n{SQUARE}"), "Hexoban Hexoban"),
        ("a.tsb", " #####\n #@$.#\n #####\n".to_owned(), "Trioban"),
    ] {
        let folder = tempdir().unwrap();
        let (run, path) =
            (|line: &str| run_in(folder.path(), line, ""), |it: &str| folder.path().join(it));
        fs::write(path(name), &text).unwrap();
        assert_eq!(answers(&run(&format!("solve {name} --json")).json()), expected, "{text}");
        assert_eq!(run(&format!("convert {name} first.ron")).errors, "");
        for copy in ["b.xsb", "b.slc", "b.json"] {
            run(&format!("convert first.ron {copy}"));
            assert_eq!(read_file(&path(copy)).collection, read_file(&path("first.ron")).collection);
            assert_eq!(answers(&run(&format!("solve {copy} --json")).json()), expected, "{text}");
        }
        fs::write(path("plain.xsb"), format!("Collection: Plain\n\n{SQUARE}")).unwrap();
        for output in ["joined.xsb", "first.ron"] {
            run(&format!("convert first.ron plain.xsb {output} --no-solutions --force"));
            let found = answers(&run(&format!("solve {output} --json")).json());
            assert_eq!(found, format!("{expected} 1"), "{text}");
        }
    }
}

#[test]
fn no_command_and_no_function_answers_for_another_game() {
    let (folder, text) = (tempdir().unwrap(), case("hexagons.sok") + "\nSolution\nrRR\n");
    fs::write(folder.path().join("a.sok"), &text).unwrap();
    for line in [
        "solve a.sok --save",
        "solve a.sok --legend #-@$.*+",
        "check a.sok --time 0",
        "rate a.sok",
        "render a.sok a.gif",
        "page a.sok a.html",
        "generate --from a.sok",
        "convert a.sok a.grid",
    ] {
        let run = run_in(folder.path(), line, "");
        assert!(run.status == 1 && (run.out + &run.errors).contains("Hexoban"), "{line}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("a.sok")).unwrap(), text);
    let level = &read_file(&folder.path().join("a.sok")).collection.levels[0];
    assert!(boxwright::solve(level, &Budget::default()).is_err());
    assert!(
        Game::new(level.board.clone()).is_err() && boxwright::read_strict(text.as_bytes()).is_err()
    );
}

#[test]
fn the_rows_of_other_grids_are_written_as_they_were() {
    let hexagons = case("hexagons.sok");
    let rows = &hexagons[..hexagons.find("Title").unwrap()];
    assert!(run("convert - - --to xsb", &hexagons).out.starts_with(rows));
    let triangles = run("convert - - --to xsb", " #####\n #@$.#\n #####\nGame: Trioban\n").out;
    assert!(triangles.starts_with("-#####\n-#@$.#\n"), "{triangles}");
}

#[test]
fn the_window_follows_the_notes_and_saves_such_a_level_whole() {
    let text = format!("; 1\n{SQUARE}\n; 2\n######\n#@$ .#\n#    #\n######\n\nSolution\nRR\n");
    let (_folder, path, mut editor) = opened("pack.hsb", &text);
    perform(&mut editor, [LevelsCommand::Show(1).into()]);
    for command in [ModeCommand::TogglePlay, ModeCommand::ToggleBackwards] {
        editor.apply(command);
        assert!(!editor.tab().mode().is_playing() && editor.message().contains("Hexoban"));
    }
    drag(&mut editor, &[at(2, 1)]);
    perform(&mut editor, [FileCommand::Save.into()]);
    assert_eq!(fs::read_to_string(&path).unwrap(), text.replace("#    #", "##   #"));

    let is_solved =
        |editor: &boxwright::internal::Editor| editor.tab().verdict().solution().is_some();
    perform(&mut editor, [LevelsCommand::WriteCollectionText(Field::Notes, String::new()).into()]);
    assert!(is_solved(&editor));
    perform(
        &mut editor,
        [LevelsCommand::WriteLevelText(Field::Notes, "Game: Octoban".into()).into()],
    );
    assert!(!is_solved(&editor));
    perform(&mut editor, [Input::Undo.into(), Input::Undo.into()]);
    assert!(!is_solved(&editor));
    perform(&mut editor, [ClipboardCommand::Paste(SQUARE.to_owned()).into()]);
    assert!(is_solved(&editor));
}

#[test]
fn a_wall_may_be_a_letter() {
    for text in [
        case("letter-walls.sok"),
        "WOW\n6W|Wp-b.W|6W\n".into(),
        "W\nWWWWWW\nW@ $.W\nWWWWWW\nWebb\n".into(),
    ] {
        let reading = boxwright::read(text.as_bytes()).unwrap();
        assert_eq!(rows(&reading.collection.levels[0].board), "###### #@-$.# ######", "{text}");
    }
    for title in ["W.W", "WWW"] {
        let reading = boxwright::read(format!("{title}\n{SQUARE}").as_bytes()).unwrap();
        let level = &reading.collection.levels[0];
        assert_eq!((&*level.title, level.board.rows()), (title, 3));
    }
    let typo = run("solve", "WWWWWW\nWp b.W\nW  x W\nWWWWWW\n");
    assert!(typo.out == "!\n" && typo.errors.contains("line 3"), "{}", typo.errors);
}
