//! Saving a file that was opened changes only what was edited.

use std::collections::BTreeSet;

use boxwright::internal::{Original, ReadOptions, Rewrite};
use boxwright::{Collection, Level};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::tally::check_cases;
use crate::support::{level, project_file};

type Change<'a> = &'a dyn Fn(&mut Collection);

pub fn rewritten(bytes: &[u8], edit: impl FnOnce(&mut Collection)) -> Vec<u8> {
    let mut collection = boxwright::read(bytes).unwrap().collection;
    edit(&mut collection);
    let original = Original::read(bytes, &ReadOptions::default()).unwrap();
    let (Rewrite::Done(result) | Rewrite::AsUtf8(result)) =
        original.rewrite(&collection, &BTreeSet::new()).unwrap()
    else {
        panic!("{collection:?} does not fit\n{}", String::from_utf8_lossy(bytes))
    };
    assert_eq!(boxwright::read(&result).unwrap().collection, collection);
    result
}

/// What has gone and what has come, between the lines that two files begin and end with alike.
pub fn difference(old: &[u8], new: &[u8]) -> [String; 2] {
    let [old, new]: [Vec<&[u8]>; 2] =
        [old, new].map(|it| it.split_inclusive(|&byte| byte == b'\n').collect());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let end = old[start..]
        .iter()
        .rev()
        .zip(new[start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    [old, new].map(|lines| {
        String::from_utf8_lossy(&lines[start..lines.len() - end].concat()).into_owned()
    })
}

#[test]
fn an_edit_is_written_in_the_manner_of_the_file() {
    let wider = |pack: &mut Collection| pack.levels[0].board = level("###### #@-$.# ######").board;
    let mirrored = |pack: &mut Collection| pack.levels[0].board = level("##### #.$@# #####").board;
    let renamed = |pack: &mut Collection| pack.levels[0].title = "Né".to_owned();
    let added = |pack: &mut Collection| {
        let mut new = level("###### #@-$.# ######");
        new.title = "New".to_owned();
        pack.levels.insert(1, new);
    };
    let warnings: &[u8] = b":: mine\r\n;One \xa9\r\n  #####\r\n  #@$.#\r\n  #####\r\n\r\n\r\n;Two\r\n#####\r\n#@$.#\r\n#####";
    let ron: &[u8] = b"(version: 1, levels: [\n  // easy\n  (\n    title: \"One\", // a name\n    rows: [\n      \"#####\",\n      \"#@$.#\", // here\n      \"#####\",\n    ],\n  )\n])";
    let slc: &[u8] = b"<SokobanLevels><LevelCollection>\n\t<Level Id='One' Own='x'>\n\t\t<L>#####</L>\n\t\t<L>#@$.#</L> <!-- here -->\n\t\t<L>#####</L>\n\t</Level>\n</LevelCollection></SokobanLevels>";
    let cases: [(&[u8], Change<'_>, &str); 10] = [
        (warnings, &mirrored, "  #.$@#\r\n"),
        (warnings, &renamed, ";N\u{fffd}\r\n"),
        (warnings, &added, ";New\r\n  ######\r\n  #@ $.#\r\n  ######\r\n\r\n\r\n"),
        (b"One\n5#|#@$.#|5#\n", &wider, "6#|#@ $.#|6#\n"),
        (
            b"; 1\n#####\n#@$.#\n#####\nTitle: One\n",
            &added,
            "\n; 2\n######\n#@ $.#\n######\nTitle: New\n",
        ),
        (ron, &mirrored, "      \"#.$@#\", // here\n"),
        (ron, &renamed, "    title: \"Né\", // a name\n"),
        (
            ron,
            &added,
            "  ),\n  (\n    title: \"New\",\n    rows: [\n      \"######\",\n      \"#@-$.#\",\n      \"######\",\n    ],\n",
        ),
        (slc, &mirrored, "\t\t<L>#.$@#</L> <!-- here -->\n"),
        (slc, &renamed, "\t<Level Id=\"Né\" Own='x'>\n"),
    ];
    for (bytes, edit, expected) in cases {
        assert_eq!(difference(bytes, &rewritten(bytes, edit))[1], expected);
    }
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()
    };
    assert_eq!(rewritten(&utf16("; 箱\r\n@$.#\r\n"), renamed), utf16("; Né\r\n@$.#\r\n"));
}

const BOARDS: [&str; 5] = [
    "##### #@$.# #####",
    "###### #@-$.# ######",
    "###### #@$-.# #----# ######",
    "-#### ##.$@# ######",
    "@$. ---",
];

/// In each, `<N>` is a number, `<B>` the rows, and `<C>` a comment that no other level has.
const LAYOUTS: [[&str; 4]; 17] = [
    [
        ":: boxwright: private note \"P\"\n\n",
        "; <N>\n<B>\n:: boxwright: this level is unpublished\nNice\n:: boxwright: private note \"<C>\"\n",
        "\n",
        "",
    ],
    ["; P\nCollection: P\n\n", "; <N>\n<B>\n; <C>\nTitle: <C>\n\nSolution\nR\n", "\n", ""],
    [":: boxwright: the numbers are not titles\n\n", "Level <N>\n<B>\n; Level <N>\n", "\n", ""],
    ["; A pack\n\n", "; <N>\n\n<B>\n:: <C>\n", "\n", ""],
    [
        "",
        ";Level <N>\n<B>\nTitle: T<N>\nAuthor: A\n:: <C>\nComment:\nSome\nComment-End:\n",
        "\n\n",
        "\n",
    ],
    ["; Pack\n; of mine\n\n", "<B>\n; Name <N>\n; Copyright: <C>\n", "\n", ""],
    ["Collection: P\nAuthor: Q\n\n", "Title: T<N>\nAuthor: <C>\n<B>\n", "\n", ""],
    ["", "<N>\n<B>\n", "~\n", "~\n"],
    [
        ":: header\nSet: S\nDate: 1\n\n",
        "Name <N>\n\n<B>\nID: <C>\n\nSolution 1/1\nR\nSolver: me\n\nSnapshot\nr*l\n",
        "\n\n",
        "",
    ],
    ["", "<B>\n", "\n", ""],
    ["", "; <N>\n'Name <C>'\n<B>\nSolution: R\n", "", ""],
    [
        "// top\n(\n  version: 1,\n  levels: [\n",
        "    // <C>\n    (\n      title: \"T<N>\",\n      rows: [<B>], // rows\n      solution: \"R\",\n    )",
        ",\n",
        ",\n  ],\n  title: \"P\",\n)\n",
    ],
    ["Collection(version:1,levels:[", "Level(rows:[<B>]/* <C> */)", ",", "])"],
    [
        "{\"version\": 1, \"levels\": [\n",
        "  {\"title\": \"<C>\", \"rows\": [<B>], \"solution\": \"R\"}",
        ",\n",
        "\n]}\n",
    ],
    ["{\"levels\":[", "{\"rows\":[<B>],\"notes\":\"<C>\"}", ",", "],\"version\":1}"],
    [
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<SokobanLevels>\n <Title>P</Title>\n <Email>e</Email>\n <LevelCollection Copyright=\"Q\">\n",
        "  <!-- <C> -->\n  <Level Id=\"<N>\" Width=\"5\">\n<B>\n  </Level>\n",
        "",
        " </LevelCollection>\n</SokobanLevels>\n",
    ],
    [
        "<SokobanLevels><LevelCollection>",
        "<Level Id='<C>'><B><Hint>h</Hint></Level>",
        "",
        "</LevelCollection></SokobanLevels>",
    ],
];

/// The file, and the text of each of its levels.
fn file(layout: [&str; 4], boards: &[&str], line_end: &str) -> (String, Vec<String>) {
    let [header, template, between, footer] = layout;
    let levels = boards.iter().enumerate().map(|(index, rows)| {
        let width = rows.split(' ').map(str::len).max().unwrap();
        let rows = rows.split(' ').map(|row| match template {
            _ if template.contains("<Level") => format!("<L>{}</L>", row.replace('-', " ")),
            _ if template.contains("rows") => format!("\"{row:-<width$}\""),
            _ => row.replace('-', " "),
        });
        let rows =
            rows.collect::<Vec<String>>().join(if template.contains("rows") { ", " } else { "\n" });
        template
            .replace("<N>", &(index + 1).to_string())
            .replace("<C>", &format!("own{index}"))
            .replace("<B>", &rows)
            .replace('\n', line_end)
    });
    let levels: Vec<String> = levels.collect();
    let [header, between, footer] =
        [header, between, footer].map(|text| text.replace('\n', line_end));
    (header + &levels.join(&between) + &footer, levels)
}

#[derive(Clone, Debug)]
enum Edit {
    Board(&'static str),
    Text(usize, &'static str),
    About(usize, &'static str),
    Solution(&'static str),
    Game(&'static str, &'static str),
    DropGames,
    ToggleUnpublished,
    Insert(&'static str, &'static str),
    Delete,
    Move(Index),
}

fn edits() -> impl Strategy<Value = Edit> {
    let text = || {
        select(vec![
            "",
            "",
            "Plain",
            "7",
            "Né 箱",
            "Date: 2020",
            "two\nlines",
            "#####\n#@$.#",
            " odd ",
            "Lull",
            "Author: B",
            "<&>",
        ])
    };
    let (board, moves) = (
        || select(vec![BOARDS[0], BOARDS[1], BOARDS[2], BOARDS[4], "-- --"]),
        || select(vec!["", "R", "rR", "RR", "2l"]),
    );
    prop_oneof![
        board().prop_map(Edit::Board),
        (0..4_usize, text()).prop_map(|(field, text)| Edit::Text(field, text)),
        (0..4_usize, text()).prop_map(|(field, text)| Edit::About(field, text)),
        moves().prop_map(Edit::Solution),
        (text(), moves()).prop_map(|(title, moves)| Edit::Game(title, moves)),
        Just(Edit::DropGames),
        Just(Edit::ToggleUnpublished),
        (board(), text()).prop_map(|(rows, title)| Edit::Insert(rows, title)),
        Just(Edit::Delete),
        any::<Index>().prop_map(Edit::Move),
    ]
}

/// `untouched` has, for each level, the index that it had, until it is edited.
fn apply(edit: &Edit, at: usize, pack: &mut Collection, untouched: &mut Vec<Option<usize>>) {
    let own: &mut Level = &mut pack.levels[at];
    match *edit {
        Edit::Board(rows) => own.board = level(rows).board,
        Edit::Text(field, text) => {
            *[&mut own.title, &mut own.author, &mut own.notes, &mut own.private_notes][field] =
                text.to_owned()
        }
        Edit::Solution(moves) => own.solution = moves.to_owned(),
        Edit::Game(title, moves) => {
            let game = own.saved_games.push_mut(Default::default());
            (game.title, game.moves) = (title.to_owned(), moves.to_owned());
        }
        Edit::ToggleUnpublished => own.unpublished ^= true,
        Edit::DropGames => own.saved_games.clear(),
        Edit::About(field, text) => {
            return *[
                &mut pack.title,
                &mut pack.author,
                &mut pack.notes,
                &mut pack.private_notes,
            ][field] = text.to_owned();
        }
        Edit::Insert(rows, title) => {
            pack.levels.insert_mut(at, level(rows)).title = title.to_owned();
            return untouched.insert(at, None);
        }
        Edit::Delete if pack.levels.len() == 1 => return,
        Edit::Delete => return drop((pack.levels.remove(at), untouched.remove(at))),
        Edit::Move(to) => {
            let to = to.index(pack.levels.len());
            pack.levels.swap(at, to);
            return untouched.swap(at, to);
        }
    }
    untouched[at] = None;
}

#[test]
fn untouched_levels_keep_their_bytes_and_the_result_reads_back() {
    let inputs = (
        select(LAYOUTS.to_vec()),
        prop::sample::subsequence(BOARDS[..4].to_vec(), 1..=4).prop_shuffle(),
        select(vec!["\n", "\r\n"]),
        prop::collection::vec((edits(), any::<Index>()), 0..4),
    );
    check_cases(
        4000,
        &[("untouched in a changed file", 3550)],
        inputs,
        |(layout, boards, line_end, edits), tally| {
            let (text, levels) = file(layout, &boards, line_end);
            let mut untouched: Vec<Option<usize>> = (0..boards.len()).map(Some).collect();
            let result = rewritten(text.as_bytes(), |pack| {
                edits.iter().for_each(|(edit, at)| {
                    apply(edit, at.index(pack.levels.len()), pack, &mut untouched)
                });
            });
            let result = String::from_utf8_lossy(&result);
            prop_assert!(!edits.is_empty() || result == text);
            for index in untouched.into_iter().flatten() {
                prop_assert!(
                    result.contains(levels[index].trim()),
                    "level {} of\n{}\nis not in\n{}",
                    index + 1,
                    text,
                    result
                );
                tally.add_if("untouched in a changed file", result != text);
            }
            prop_assert_eq!(
                result.matches('\n').count(),
                result.matches(if text.contains('\r') { "\r\n" } else { "\n" }).count()
            );
            Ok(())
        },
    );
}

#[test]
fn a_new_field_makes_it_version_2_and_keeps_the_comments() {
    let new = boxwright::read(&std::fs::read(project_file("tests/frozen/levels-2.ron")).unwrap())
        .unwrap();
    let old = b"(version: 1, /* mine */ levels: [(rows: [\"@$.\"])])";
    let result = String::from_utf8(rewritten(old, |pack| *pack = new.collection)).unwrap();
    assert!(
        result.starts_with("(version: 2, ") && result.contains("/* mine */ levels"),
        "{result}"
    );
}

#[test]
fn the_remark_that_repeats_a_title_follows_it() {
    let mut pack = Collection::from(vec![level(BOARDS[0]), level(BOARDS[1])]);
    (pack.title, pack.levels[0].title) = ("Pack".to_owned(), "One".to_owned());
    let text = boxwright::write(&pack, boxwright::Format::Xsb).unwrap().text;
    assert!(text.starts_with("; Pack\nCollection: Pack\n"), "{text}");
    let cases: [(Change<'_>, &str); 5] = [
        (&|pack| pack.title = "New".to_owned(), "; New\nCollection: New\n"),
        (&|pack| pack.levels[0].title = "New".to_owned(), "; New\nTitle: New\n"),
        (&|pack| pack.levels[1].title = "New".to_owned(), "; New\nTitle: New\n"),
        (&|pack| pack.levels[1].author = "Ann".to_owned(), "Author: Ann\n"),
        (&|pack| pack.levels.push(level(BOARDS[0])), "\nLevel 3\n#####\n#@$.#\n#####\n; Level 3\n"),
    ];
    for (edit, expected) in cases {
        assert_eq!(difference(text.as_bytes(), &rewritten(text.as_bytes(), edit))[1], expected);
    }
}

#[test]
fn the_mark_of_a_ring_never_stands_alone_above_an_untitled_board() {
    let file = b"One\n\n#####\n#@$.#\n#####\n\nTwo\n\n######\n#@ $.#\n######\n";
    let open = rewritten(file, |pack| pack.levels.push(level(BOARDS[4])));
    let [_, added] = difference(file, &open);
    assert!(added.contains("was added\n:: boxwright: to the board\n\n"), "{added}");
    let closed = rewritten(&open, |pack| pack.levels[2].board = level(BOARDS[2]).board);
    assert!(!String::from_utf8(closed).unwrap().contains("::"));
}

#[test]
fn an_inserted_level_repeats_no_number() {
    for word in [";Level ", ""] {
        let template = format!("{word}<N>\n<B>\nTitle: <C>\n");
        let (text, _) = file(["", &template, "\n", ""], &BOARDS[..3], "\n");
        let result = rewritten(text.as_bytes(), |pack| {
            for title in ["New", "Newer"] {
                pack.levels.insert_mut(2, level(BOARDS[4])).title = title.to_owned();
            }
        });
        let result = String::from_utf8(result).unwrap();
        let numbers = result.lines().filter_map(|it| it.strip_prefix(word)?.parse::<u8>().ok());
        assert!(numbers.eq([1, 2, 4, 5, 3]), "{result}");
    }
}

#[test]
fn a_solution_that_is_turned_with_its_level_keeps_its_lines() {
    let text = "#######\n#@ $ .#\n#######\n\nBest 3/2\nrR\nR\n\nOptimizer: mine\n";
    let mirrored = rewritten(text.as_bytes(), |pack| {
        pack.levels[0] = boxwright::internal::Symmetry::MIRROR_LEFT_RIGHT.level(&pack.levels[0])
    });
    assert_eq!(
        String::from_utf8(mirrored).unwrap(),
        text.replace("@ $ .", ". $ @").replace("rR\nR", "lL\nL")
    );
}
