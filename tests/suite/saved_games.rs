//! Games pass to and from other programs, and stay out of what is written without them.

use boxwright::Format;
use boxwright::internal::{
    Choice, ClipboardCommand, Export, FileCommand, LevelsCommand, Reply, Request,
};

use crate::support::program::{Run, run};
use crate::support::{case, opened, perform};

const HALL: &str = "#######\n#     #\n#@$  .#\n#     #\n#######\n";

#[test]
fn a_stored_game_counts_as_far_as_its_win_and_whichever_way_it_was_played() {
    let with_game = |moves: &str| format!("{HALL}\nSolution\n{moves}\n");
    let saved = r########"(version: 1, levels: [(rows: ["#@$--.#"], saved_games: [(title: "Mine", moves: "RRR")])])"########;
    for (text, moves) in [
        (case("moves-after-win.sok"), Some(3)),
        (case("reverse-solution.sok"), Some(3)),
        (with_game("RRRurrrrr"), Some(3)),
        (with_game("<rrr>LLL"), Some(3)),
        (with_game("[u3r]d3Lud"), Some(3)),
        (
            with_game("[rrr]LLL").replace("#     #\n#@", "#@    #\n# ").replace("[rrr", "[drrr"),
            Some(4),
        ),
        (with_game("[rrr]LL"), None),
        (saved.to_owned(), Some(3)),
    ] {
        let checked = run("check --time 0 --json", &text).json().remove(0);
        assert_eq!(checked["moves"].as_u64(), moves, "{text}");
        assert_eq!(checked["warnings"], serde_json::json!([]), "{text}");
    }
}

/// The games that follow a line with one of the words that JSoko looks for.
fn games_for_jsoko(text: &str) -> Vec<&str> {
    let lines: Vec<&str> = text.lines().collect();
    let is_game = |pair: &&[&str]| {
        let (title, moves) = (pair[0].to_lowercase(), pair[1]);
        let is_solution = title.contains("solution") && moves.ends_with("RRR");
        (is_solution || title.contains("snapshot") || title.contains("savegame"))
            && !title.contains("id:")
            && moves.chars().all(|sign| "lurdLURD*".contains(sign))
    };
    lines.windows(2).filter(is_game).map(|pair| pair[1]).collect()
}

#[test]
fn every_game_is_written_so_that_jsoko_finds_it_and_keeps_its_title() {
    let titled = case("titled-solutions.ron");
    for (text, games) in [
        (titled.clone(), &["RRR", "udRRR", "duRRR", "RR"][..]),
        (
            titled.replace("My best", "Hybrid: fast").replace("Halfway", "No solution"),
            &["RRR", "udRRR", "duRRR", "RR"],
        ),
        (case("savegame-at-start.sok"), &["*RR"]),
    ] {
        let collection = boxwright::read(text.as_bytes()).unwrap().collection;
        let written = boxwright::write(&collection, Format::Xsb).unwrap().text;
        assert_eq!(games_for_jsoko(&written), games, "{written}");
        assert_eq!(boxwright::read(written.as_bytes()).unwrap().collection, collection);
    }
}

#[test]
fn no_text_gives_a_solution_away_and_the_other_words_stay() {
    for (note, left) in [
        ("Easiest as udRRR, I think.", "Easiest as …, I think."),
        ("© Bo. Solution: udrrr", "© Bo. Solution: …"),
        ("First line\n  udR2R\nLast line", "First line\nLast line"),
        ("Wrapped:\nudR\nRR", "Wrapped:"),
        ("I'd say u, d, R, R, R (5/3)", "I'd say … (5/3)"),
        ("Try **2(ud)R2(R)** now", "Try **…** now"),
        ("Backwards it is [rrr]LLL or so", "Backwards it is … or so"),
        (
            "See best(udRRR), (udRRR)(5) or 1. udR\n2. RR (0r)",
            "See best(…), (…)(5) or 1. …\n2. … (0r)",
        ),
        ("Moves: udR\nMoves: RR\nBy Lulu", "Moves: …\nMoves: …\nBy Lulu"),
        ("[rrr]LLL. R restarts", "…. R restarts"),
        ("答案是udRRR。", "答案是…。"),
        ("RRR or ud3R or RRRlll", "RRR or ud3R or RRRlll"),
        ("Oh 99999999(99999999(0r))udud", "Oh 99999999(99999999(0r))udud"),
        ("A dull lull. Begin with RR.", "A dull lull. Begin with RR."),
    ] {
        let text = format!("{HALL}Comment:\n{note}\nComment-End:\n");
        let written = run("convert - - --no-solutions", &text).out;
        let notes = &boxwright::read(written.as_bytes()).unwrap().collection.levels[0].notes;
        assert_eq!(notes, left, "{note}");
    }
}

#[test]
fn convert_export_and_copy_leave_out_the_solutions_in_notes() {
    let text = case("solutions-in-notes.xsb");
    let (folder, _, mut editor) = opened("pack.xsb", &text);
    let exported = folder.path().join("public.xsb");
    perform(
        &mut editor,
        [
            FileCommand::Export(Export::Levels(Format::Xsb)).into(),
            Reply::Answer(Choice::Yes).into(),
        ],
    );
    perform(&mut editor, [Reply::FileChosen(vec![exported.clone()]).into()]);
    perform(&mut editor, [LevelsCommand::PickAll.into(), ClipboardCommand::Copy.into()]);
    let Some(Request::Copy(copied)) = editor.take_requests().pop() else {
        panic!("nothing was copied")
    };
    let converted = run("convert - - --no-solutions", &text).out;
    for written in [converted, std::fs::read_to_string(exported).unwrap(), copied] {
        assert!(!written.contains("rrRR") && written.contains("I think"), "{written}");
    }
}

#[test]
fn an_extract_does_not_give_away_the_levels_that_it_leaves_out() {
    let text =
        "The second takes rlrlrlrlrrRRR. Or rlrlrlrrRRR.\n\n; One\n#@$.#\n\n; Two\n#@  $  .#\n";
    let Run { out, errors, .. } = run("convert - - --no-solutions --level 1", text);
    assert!(out.contains("The second takes …. Or rlrlrlrrRRR."), "{out}");
    assert_eq!(errors, "The collection: took the winning moves rlrlrlrlrrRRR from its notes.\n");
}

#[test]
fn words_that_win_by_chance_stay_and_what_goes_is_reported() {
    let text = case("words-like-moves.json");
    let Run { out, errors, .. } = run("convert - - --no-solutions", &text);
    let read = |text: &str| boxwright::read(text.as_bytes()).unwrap().collection;
    assert_eq!(read(&out), read(&text.replace("rrRRR", "…")));
    assert_eq!(errors, "Level 3: took the winning moves rrRRR from its notes.\n");
}

#[test]
fn no_hint_of_a_large_pack_is_removed_untested() {
    let row = format!("#{}#\n", " ".repeat(98));
    let level = |number: usize| {
        let hint: String =
            (0..12).map(|bit| if number >> bit & 1 == 0 { 'r' } else { 'd' }).collect();
        format!("#@{}#\n{}#$.#\nHint: {hint}\n\n", " ".repeat(97), row.repeat(40))
    };
    let text: String = (0..1000).map(level).collect();
    let Run { out, errors, .. } = run("convert - - --no-solutions --to xsb", &text);
    assert_eq!((out.matches("Hint: ").count(), out.contains('…'), &*errors), (1000, false, ""));
}

#[test]
fn moves_that_were_read_as_a_title_and_a_note_are_left_out() {
    let written = run("convert - - --no-solutions", &format!("{HALL}; udRud\n; udRR\n")).out;
    assert!(written.contains("#@$--.#") && !written.contains("udR"), "{written}");
}
