//! The forms that level files come in.

use std::fs;

use boxwright::{Format, Reading};

use crate::support::{CORNER, level, project_file, ron, rows};

const SMALL: &str = "##### #@$.# #####";

fn fixture(name: &str) -> Reading {
    boxwright::read(&fs::read(project_file(name)).unwrap()).unwrap()
}

fn read(text: &str) -> Reading {
    boxwright::read(text.as_bytes()).unwrap()
}

fn boards(reading: &Reading) -> Vec<String> {
    reading.collection.levels.iter().map(|level| rows(&level.board)).collect()
}

fn titles(reading: &Reading) -> Vec<&str> {
    reading.collection.levels.iter().map(|level| level.title.as_str()).collect()
}

fn refusal(text: &str) -> String {
    match boxwright::read(text.as_bytes()) {
        Ok(reading) => reading.bad_levels.first().expect("the text was accepted").to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn every_way_to_write_one_board() {
    for text in [
        "#####\n#@$.#\n#####",
        "#####\r\n#pb.#\r\n#####\r\n",
        "#####\r#@$.#\r#####\r",
        "\u{feff}    #####  \n    #@$.#\n    #####\n",
        "5#|#@$.#|5#",
        "They wrote:\n> > #####\n> > #@$.#\n> > #####\nNice!",
        "2(2#)#\n#@$.#\n5#",
        "Try this one!\n\n```\n#####\n#@$.#\n#####\n```\nIt took me ages.",
        "# Level 1\n----------\n\n#####\n#@$.#\n#####\n\n### Notes\n",
        "\u{a0}\u{a0}#####\n\u{a0}\u{a0}#@$.#\n\u{a0}\u{a0}#####",
    ] {
        let reading = read(text);
        assert_eq!(
            (boards(&reading), reading.bad_levels),
            (vec![SMALL.to_owned()], vec![]),
            "{text:?}"
        );
    }
}

#[test]
fn a_sok_file_with_everything() {
    let reading = fixture("tests/fixtures/everything.sok");
    let (collection, levels) = (&reading.collection, &reading.collection.levels);
    assert_eq!(
        (collection.title.as_str(), collection.author.as_str()),
        ("Every form", "Boxwright")
    );
    assert!(collection.notes.contains("Free to copy") && !collection.notes.contains("dropped"));
    assert_eq!(titles(&reading), ["Title after", "Level 2", "A title line", "Open"]);
    assert_eq!(levels[0].author, "A second author");
    assert!(levels[0].notes.contains("#@$.#"));
    assert_eq!(levels[1].solution.to_lowercase().replace("2r", "rr"), "rrr");
    assert_eq!(levels[1].saved_games.len(), 2);
    assert!(levels[1].notes.contains("by thinking hard"));
    assert_eq!(boards(&reading)[2..], ["##### #+$-# ##### ----- --#*#", "#@$.- ##---"]);
    let [tabbed] = &reading.bad_levels[..] else { panic!("{:?}", reading.bad_levels) };
    assert_eq!((tabbed.number, tabbed.error.line()), (4, Some(47)));
}

#[test]
fn an_slc_file_with_everything() {
    let reading = fixture("tests/fixtures/everything.slc");
    assert_eq!(reading.format, Format::Slc);
    assert_eq!(
        (reading.collection.title.as_str(), reading.collection.author.as_str()),
        ("Café & co", "Boxwright")
    );
    assert_eq!(titles(&reading), ["Wrong size", "Gap"]);
    assert_eq!(boards(&reading), [SMALL, "--##### --#@$.# --##### ------- ###----"]);
    assert_eq!(reading.collection.levels[1].author, "A second author");
    assert_eq!(reading.bad_levels[0].number, 2);
}

#[test]
fn encodings() {
    let with_title = |title: &[u8]| [b"#####\n#@$.#\n#####\nTitle: ", title, b"\n"].concat();
    let text = String::from_utf8(with_title("推箱子".as_bytes())).unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect()
    };
    let legacy = |encoding: &'static encoding_rs::Encoding, title: &'static str| {
        (with_title(&encoding.encode(title).0), title)
    };
    for (bytes, title) in [
        (utf16(u16::to_le_bytes), "推箱子"),
        (utf16(u16::to_be_bytes), "推箱子"),
        legacy(encoding_rs::WINDOWS_1252, "Le café fermé"),
        legacy(encoding_rs::GBK, "推箱子的第一关"),
        legacy(encoding_rs::SHIFT_JIS, "はじめての倉庫"),
    ] {
        assert_eq!(titles(&boxwright::read(&bytes).unwrap()), [title]);
    }
}

#[test]
fn grid_notation_inside_the_whole_exercise() {
    let reading = fixture("tests/fixtures/exercise.txt");
    assert_eq!(
        (reading.format, boards(&reading)),
        (Format::Grid, vec!["---- --$. ---- -@--".to_owned(), CORNER.to_owned()])
    );
    for text in ["2 2\nx *\n@\t.", "2 2 X* @.", "\u{feff}2 2\r\n\r\nX*\r\n@.\r\n"] {
        assert_eq!(boards(&read(text)), ["@$ .-"], "{text:?}");
    }
}

#[test]
fn a_bad_map_is_named_and_the_next_is_read() {
    let reading = read("2 3\nX*@\n..\n1 3\nX*@\n");
    assert_eq!(boards(&reading), ["@$."]);
    let message = reading.bad_levels[0].to_string();
    assert!(
        message.starts_with("level 1: line 3") && message.contains('2') && message.contains('3'),
        "{message}"
    );
    assert!(refusal("1 3\nX*@\n...\n").contains("line 3"));
}

#[test]
fn refusals_give_the_cause() {
    let nested = format!("{}#{}|#@$.#|5#", "1(".repeat(33), ")".repeat(33));
    for (text, cause) in [
        ("Nothing but words.", "no level"),
        ("\n", "empty"),
        ("\u{1b}[32m(version: 1)", "colour codes"),
        ("(version: 5, shiny: true)", "newer release"),
        ("(version: 1, colour: 3, levels: [])", "colour"),
        ("(version: 1, levels: [(rows: [\"@$.\", \"-\"])])", "level 1"),
        ("(version: 1,\nlevels: [(rows: [\"@$.\"]", "line 2"),
        ("<SokobanLevels><Title></Level>", "line 1"),
        ("#####\n#@@.#\n#####", "player"),
        ("300#\n#@$.#\n5#", "256"),
        (&nested, "32"),
        (&format!("(version: 1, levels: {}", "[".repeat(40)), "32"),
        (&format!("<SokobanLevels>{}", "<a>".repeat(40)), "32"),
        (&"256(256#|)\n\n".repeat(1600), "100 million"),
        ("#####\n#@$.#\n#####\nSolution:\n10000001r", "10"),
        (&" ".repeat((64 << 20) + 1), "64 MiB"),
    ] {
        let message = refusal(text);
        assert!(message.contains(cause), "{message:?} should mention {cause:?}");
    }
}

#[test]
fn an_open_board_gets_a_ring_of_wall_for_other_programs() {
    for format in [Format::Xsb, Format::Slc] {
        let text = boxwright::write(&vec![level("@$.")].into(), format).unwrap().text;
        assert!(text.contains("#@$.#"), "{text}");
        assert_eq!(boards(&read(&text)), ["@$."]);
    }
}

#[test]
fn grid_notation_says_what_it_cannot_hold() {
    let refused = boxwright::write(&vec![level("@*")].into(), Format::Grid).unwrap_err();
    assert!(refused.to_string().contains("target"));
    let mut titled = level("@$.");
    titled.title = "Lost".to_owned();
    let written = boxwright::write(&vec![titled].into(), Format::Grid).unwrap();
    assert_eq!(written.text.trim_end(), "1 3\nX*@");
    assert!(written.warnings[0].contains("title"));
}

#[test]
fn the_first_version_of_the_level_file_still_opens_whole() {
    let reading = fixture("tests/frozen/levels-1.ron");
    let (collection, first) = (&reading.collection, &reading.collection.levels[0]);
    assert_eq!(
        [&collection.title, &collection.author, &collection.notes],
        ["Frozen", "Boxwright", "Two\nlines"]
    );
    assert_eq!(
        [&first.title, &first.author, &first.notes, &first.solution],
        ["\"Quoted\" 箱", "Another", "A note", "R"]
    );
    assert_eq!([&first.saved_games[0].title, &first.saved_games[0].moves], ["Snapshot", "2d"]);
    assert_eq!(boards(&reading), ["@$. #*-", "+- --"]);
    assert_eq!(boards(&read(&ron(CORNER).replace("\"--@", "\" _@"))), [CORNER]);
}

#[test]
fn a_nearly_valid_file_of_our_own_is_refused_and_not_read_for_its_rows() {
    let json = r#"{"version": 2, "levels": [{"author": "Ann", "rows": ["@$.", "-#-"]}]}"#;
    let ron = r#"(version: 1, levels: [(author: "Ann", rows: ["@$.", "-#-"])])"#;
    let around = "line 1, column 1: Boxwright's";
    let number = "line 1, column 13: the version has to be a whole number";
    for (text, cause) in [
        (format!("// my pack\n{json}"), around),
        (format!("```json\n{json}\n```\n"), around),
        (format!("const pack = {json};"), around),
        (format!("[{json}]"), around),
        (format!("My 5\" pack (new)\n{ron}"), around),
        (format!("```\n{ron}\n```\n"), around),
        (json.replace('2', "\"2\""), number),
        (json.replace('2', "2.0"), number),
        (json.replace('2', "-2"), number),
        (json.replace('2', "null"), number),
        (json.replace('"', "'"), "line 1, column 2"),
        (ron.replace('1', "\"1\""), "whole number"),
    ] {
        let message = refusal(&text);
        assert!(message.contains(cause), "{text}: {message}");
    }
    assert_eq!(boards(&read(&format!("#####\n#@$.#\n#####\nComment: {json}"))), [SMALL]);
}
