//! Whatever is written reads back the same, and no input makes a reader panic.

use boxwright::{Collection, Format, Level};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::tally::check_cases;
use crate::support::{level, project_file, random_rows, seeded};

/// Text made of the pieces most likely to be taken for something else.
fn text() -> impl Strategy<Value = String> {
    let pieces = vec![
        "\n",
        "\n",
        "\n\n",
        " ",
        "\t",
        "\r",
        "word",
        "箱",
        "#####",
        "#@$.#",
        "5#|#@$.#",
        "lurd",
        "RRR",
        "Title: ",
        "Author:",
        "Comment:",
        "Comment-End:",
        "Solution",
        "Collection: ",
        ";",
        "::",
        "<a>",
        "&amp;",
        "]]>",
        "?>",
        "--",
        "\"",
        "\\",
        "\u{1b}",
        "\0",
        "\u{a0}",
        "\u{feff}",
        "1 3\nX*@",
        "(version: 1",
        "```",
        "-",
        "~",
        "7",
        "Date: 1",
        "Co-author: A",
        "Subtitle: B",
        "Copyright: ",
        "Email: ",
        "Url: e",
        "'",
        "`",
        "*",
        ":: boxwright: this level is unpublished",
        ":: boxwright: private note ",
    ];
    prop::collection::vec(prop::sample::select(pieces), 0..6).prop_map(|pieces| pieces.concat())
}

fn draft_rows() -> impl Strategy<Value = String> {
    (1..6_usize, "[-#$.*-]{25}", 0..40_usize).prop_map(|(columns, signs, player)| {
        let signs: Vec<char> = signs
            .chars()
            .enumerate()
            .map(|(cell, sign)| if cell == player { '@' } else { sign })
            .collect();
        signs
            .chunks_exact(columns)
            .take(1 + player % 5)
            .map(|row| String::from_iter(row) + " ")
            .collect()
    })
}

fn any_level() -> impl Strategy<Value = Level> {
    let rows = prop_oneof![
        random_rows(1..=6, 1..=3),
        draft_rows(),
        Just("--- ---".to_owned()),
        Just("##### #@$.# #####".to_owned())
    ];
    (rows, [text(), text(), text()], prop_oneof![Just(String::new()), "[lurdLURD]{1,90}", text()])
        .prop_map(|(rows, texts, solution)| {
            let mut level = level(&rows);
            [level.title, level.author, level.notes] = texts;
            level.solution = solution;
            level
        })
}

fn any_collection() -> impl Strategy<Value = Collection> {
    let games = prop::collection::vec(
        (text(), prop_oneof!["[lurdR]{1,9}", text()], prop_oneof![Just(String::new()), text()]),
        0..3,
    );
    let data = || prop::collection::btree_map(text(), text(), 0..2);
    let private = || prop_oneof![Just(String::new()), text()];
    let level = (any_level(), games, data(), private(), any::<bool>());
    (prop::collection::vec(level, 1..4), [text(), text(), text()], data(), private()).prop_map(|(levels, [title, author, notes], data, private)| {
        // Data and the notes of a game can be given only in a file.
        let levels = levels.into_iter().map(|(level, games, data, private, unpublished)| {
            let games: Vec<Value> = games.iter().map(|(title, moves, notes)| json!({"title": title, "moves": moves, "notes": notes})).collect();
            let Level { title, author, notes, board, solution, .. } = level;
            let rows: Vec<String> = board.to_string().lines().map(str::to_owned).collect();
            json!({"title": title, "author": author, "notes": notes, "private_notes": private, "unpublished": unpublished, "data": data, "rows": rows, "solution": solution, "saved_games": games})
        });
        let file = json!({"version": 3, "title": title, "author": author, "notes": notes, "private_notes": private, "data": data, "levels": levels.collect::<Vec<Value>>()});
        boxwright::read(file.to_string().as_bytes()).unwrap().collection
    })
}

fn assert_round_trip(collection: &Collection, format: Format) {
    let text = boxwright::write(collection, format).unwrap().text;
    let reading =
        boxwright::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(
        (reading.format, reading.bad_levels, &reading.collection),
        (format, vec![], collection),
        "\n{text}"
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn through_ron(collection in any_collection()) {
        assert_round_trip(&collection, Format::Ron);
    }

    #[test]
    fn through_json(collection in any_collection()) {
        assert_round_trip(&collection, Format::Json);
    }

    #[test]
    fn through_xsb(collection in any_collection()) {
        assert_round_trip(&collection, Format::Xsb);
    }

    #[test]
    fn through_slc(collection in any_collection()) {
        assert_round_trip(&collection, Format::Slc);
    }

    #[test]
    fn through_grid_notation(rows in prop::collection::vec(draft_rows(), 1..4)) {
        let levels: Vec<Level> = rows.iter().map(|rows| level(&rows.replace('*', "-"))).collect();
        assert_round_trip(&levels.into(), Format::Grid);
    }
}

#[test]
fn what_is_read_from_a_damaged_file_can_be_written() {
    let inputs = (
        prop::sample::select(vec![
            "fixtures/everything.sok",
            "fixtures/everything.slc",
            "fixtures/exercise.txt",
            "frozen/levels-2.ron",
            "fixtures/cases/records.sok",
            "fixtures/cases/template-strings.js",
        ]),
        prop::collection::vec((any::<prop::sample::Index>(), text()), 1..4),
    );
    let minimums = [
        ("fixtures/everything.sok", 290),
        ("fixtures/everything.slc", 75),
        ("fixtures/exercise.txt", 280),
        ("frozen/levels-2.ron", 46),
        ("fixtures/cases/records.sok", 300),
        ("fixtures/cases/template-strings.js", 280),
    ];
    check_cases(2000, &minimums, inputs, |(name, damage), tally| {
        let mut bytes = std::fs::read(project_file("tests").join(name)).unwrap();
        for (place, text) in damage {
            let place = place.index(bytes.len());
            bytes.splice(place..=place, text.bytes());
        }
        if let Some(reading) =
            boxwright::read(&bytes).ok().filter(|reading| !reading.collection.levels.is_empty())
        {
            [Format::Ron, Format::Xsb, Format::Slc]
                .into_iter()
                .for_each(|format| assert_round_trip(&reading.collection, format));
            tally.add(name);
        }
        Ok(())
    });
}

#[test]
fn a_comment_never_starts_or_ends_inside_a_paragraph() {
    for (notes, expected) in [
        (
            "Email: a@example.org\n\nMy note: it is as easy as can be. One\nmay restart.",
            "Email: a@example.org\nComment:\n\nMy note: it is as easy as can be. One\nmay restart.\nComment-End:\n",
        ),
        (
            "It has just\none rule: never\ngo back.\n\nDate: 2020",
            "Comment:\nIt has just\none rule: never\ngo back.\n\nComment-End:\nDate: 2020\n",
        ),
        ("Made with my\nco-author: Bo", "Comment:\nMade with my\nco-author: Bo\nComment-End:\n"),
        ("Date: 2020\nId: 7", "Author: Al\nDate: 2020\nId: 7\n"),
    ] {
        let mut level = level("##### #@$.# #####");
        (level.author, level.notes) = ("Al".to_owned(), notes.to_owned());
        let text = boxwright::write(&vec![level].into(), Format::Xsb).unwrap().text;
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn an_address_that_looks_like_a_row_is_no_level() {
    let mut collection = Collection::from(vec![level("@$.")]);
    collection.notes = "Email: #####\nUrl: #@$.#".to_owned();
    assert_round_trip(&collection, Format::Slc);
}
