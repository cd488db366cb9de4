//! Files as authors keep them, and what other programs need of ours.

use std::fs;

use boxwright::{Collection, Format, Level, Reading};
use tempfile::tempdir;

use crate::support::program::{run, run_in};
use crate::support::{level, project_file, read_file, ron, rows};

const A: &str = "#####\n#@$.#\n#####";
const B: &str = "######\n#@ $.#\n######";

fn case(name: &str) -> Collection {
    read_file(&project_file("tests/fixtures/cases").join(name)).collection
}

fn read(text: &str) -> Reading {
    boxwright::read(text.replace("<A>", A).replace("<B>", B).as_bytes()).unwrap()
}

fn each(collection: &Collection, text: fn(&Level) -> &str) -> String {
    collection.levels.iter().map(text).collect::<Vec<&str>>().join("|")
}

fn written(collection: &Collection, format: Format) -> String {
    boxwright::write(collection, format).unwrap().text
}

#[test]
fn titles_and_authors_go_to_their_own_levels() {
    for (name, titles, authors) in [
        ("title-below.xsb", "One|Two|Three", "||"),
        ("title-and-credit-below.xsb", "1|2", "Example Club|Example Club"),
        ("number-and-name.txt", "1|Short walk|3", "||"),
        ("separator.txt", "1|2|3", "||"),
        ("remarks-above.txt", "LEVEL 1|LEVEL 2", "|Example Club"),
        ("nul-separator.data", "Tiny pack|", "|"),
        ("fields-above.sok", "One||Three", "First Club||Third Club"),
        ("fields.sok", "1|2", "|"),
        ("template-strings.js", "|", "|"),
        ("quoted-rows.json", "One", ""),
    ] {
        let read = case(name);
        assert_eq!(
            [each(&read, |it| &it.title), each(&read, |it| &it.author)],
            [titles, authors],
            "{name}"
        );
    }
    assert_eq!(case("title-below.xsb").notes, "A tiny pack,\nmade for a test.");
    assert_eq!(each(&case("number-and-name.txt"), |it| &it.notes), "||");
    assert_eq!(
        each(&case("title-and-credit-below.xsb"), |it| &it.notes),
        "Copyright: Example Club|Copyright: Example Club"
    );
    assert_eq!(case("fields.sok").author, "Example Club");
}

#[test]
fn more_layouts() {
    for (text, titles, notes) in [
        ("; Pack\n\n<A>\n\n; 1\n\n<B>\n\n; 2\n", "1|2", "|"),
        ("; 0\n<A>\n\n; 1\n<B>\n\n; The end\n", "0|1", "|The end"),
        ("; 1\n<A>\n; easy\n\n; 2\n<B>\n; hard\n", "1|2", "easy|hard"),
        ("<A>\nFirst\n\n<B>\nSecond\n", "First|Second", "|"),
        ("<A>\n; One\n<B>\n; Two\n", "One|Two", "|"),
        ("; One\n<A>\n; Two\n<B>\n", "One|Two", "|"),
        ("; Pack\n; Ann\n; by Bo\n<A>\n\n; Cy\n; by Di\n<B>\n", "Ann|Cy", "by Bo|by Di"),
        ("Level 1\n'First'\n<A>\n\u{c}\nLevel 2\n<B>\n", "First|Level 2", "|"),
        ("<A>\n\nDate: 1999\n\n<B>\n", "|", "Date: 1999|"),
        ("Lull\n<A>\n\nDull\n<B>\n", "Lull|Dull", "|"),
        ("<A>\nIt took me ages", "", "It took me ages"),
    ] {
        let read = read(text).collection;
        assert_eq!(
            [each(&read, |it| &it.title), each(&read, |it| &it.notes)],
            [titles, notes],
            "{text:?}"
        );
    }
}

#[test]
fn every_record_keeps_its_title_and_notes() {
    let records = case("records.sok");
    let detour = &records.levels[0];
    assert_eq!(
        [&detour.author, &detour.notes, &detour.solution],
        ["Example Club", "Date: 1999", "ruulldldRR"]
    );
    let json: serde_json::Value = serde_json::from_str(&written(&records, Format::Json)).unwrap();
    let expected = serde_json::json!([
        {"title": "Solution/Pushes 10/2", "moves": "ruulldldRR", "notes": "Solver: by hand\nDate: 2001-01-01"},
        {"title": "Snapshot 3/0", "moves": "ruu*ll", "notes": "Try the long way round."},
        {"title": "Reverse Mode Snapshot", "moves": "[r]L"},
    ]);
    assert_eq!((&json["version"], &json["levels"][0]["saved_games"]), (&2.into(), &expected));
    assert_eq!(written(&records, Format::Xsb).matches("ruulldldRR").count(), 1);

    let text = format!("{B}\n\nMine\nrR\n*\nAuthor: Player\n");
    let own = &read(&text).collection.levels[0];
    assert_eq!([&own.author, &own.saved_games[0].moves], ["", "rR*"]);
    assert_eq!(run("check --time 0", &text).status, 0);
}

#[test]
fn old_encodings_keep_their_signs() {
    let notes = case("windows-1252.sok").notes;
    assert!(notes.contains("© Example") && notes.contains("soft ® only"), "{notes}");
}

#[test]
fn other_notations_are_solved() {
    for (arguments, expected) in [
        ("no-header.grid", "3\n"),
        ("quoted-rows.json", "1\n"),
        ("template-strings.js", "1\n2\n"),
        ("numbers.js --legend 10432", "1\n"),
        ("cell-arrays.json --legend #.SBT", "6\n"),
        ("cell-arrays.json --legend #.SBT --goal pushes", "2\n"),
    ] {
        let run = run(&format!("solve tests/fixtures/cases/{arguments}"), "");
        assert_eq!((run.status, run.out.as_str()), (0, expected), "{arguments}: {}", run.errors);
    }
    let mut spaced = crate::support::program::program(
        &project_file("tests/fixtures/cases"),
        "solve other-signs.txt --legend",
    );
    assert_eq!(spaced.arg("# PXO").output().unwrap().stdout, b"2\n");
    for text in
        ["4 4\n1 1 1 1\n4 3 2 1\n", "[[1,1,1,1],[4,3,2,1]]", "1111\n4321\n", "'1111',\n'4321'"]
    {
        assert_eq!(run("solve --legend 10432", text).out, "1\n", "{text}");
    }
    for text in [
        "x = [\"#####\", \"#@$.#\", \"#####\"]; // it's easy",
        "s = \"#####\\n#@$.#\\n#####\\n\";",
        "\"#####\\n\" +\n\"#@$.#\\n\" +\n\"#####\";",
        "a = \"\"\"\n<A>\n\"\"\"",
        "let a = `<A>`;",
    ] {
        assert_eq!(rows(&read(text).collection.levels[0].board), "##### #@$.# #####", "{text}");
    }
    assert_eq!(run("solve", "....\n..*@\n.X..\n\nX*.@\n....\n").out, "2\n2\n");
    assert!(run("solve tests/fixtures/cases/numbers.js", "").errors.contains("--legend"));
    assert_eq!(run("solve --legend ##.SB", "").status, 2);
}

#[test]
fn a_compressed_file_and_too_many_moves_are_named() {
    assert!(
        boxwright::read(b"PK\x03\x04#####").unwrap_err().to_string().contains("compressed (ZIP)")
    );
    let long = "######\n#@-$.#\n#----#\n######\nSolution\n4999990(du)rR\n\n";
    assert_eq!(read(&long.repeat(10)).collection.levels[9].solution, "4999990(du)rR");
    assert!(
        boxwright::read(long.repeat(11).as_bytes())
            .unwrap_err()
            .to_string()
            .contains("100 million moves")
    );
}

#[test]
fn warnings_are_as_promised_and_new_ones_need_strict() {
    let status =
        |arguments: &str| run(&format!("check tests/fixtures/cases/{arguments}"), "").status;
    assert_eq!(
        [
            status("decoration.xsb --strict"),
            status("broken-solution.sok"),
            status("broken-solution.sok --deny-warnings"),
            status("records.sok --deny-warnings")
        ],
        [0, 0, 1, 0]
    );
    let pack = r#"(version: 2, levels: [
        (title: "Same", data: {"id": "1"}, rows: ["@-$.", "----"], solution: "durR"),
        (title: "Same", data: {"id": "1"}, rows: ["@$.*"]),
    ])"#;
    assert_eq!(run("check --deny-warnings", pack).status, 0);
    let strict = run("check --strict", pack);
    for words in [
        "takes 4 moves, but 2",
        "row 1, column 4 starts on a target",
        "same title",
        "same id",
        "4 warnings",
    ] {
        assert!(strict.status == 1 && strict.out.contains(words), "{words}: {}", strict.out);
    }
}

#[test]
fn what_is_written_suits_other_programs() {
    let mut levels = vec![level("@$."), level("##### #@$.# #####"), level("###### #@-$.# ######")];
    levels[1].notes = "Date: 2020\n- a list\n#####\n2 boxes\nCo-author: Bo".to_owned();
    (levels[1].title, levels[2].title) = ("Twin".to_owned(), "Twin".to_owned());
    let mut collection = Collection::from(levels);
    collection.notes = "About\nEmail: a@example.org\nUrl: example.org".to_owned();
    let xsb = written(&collection, Format::Xsb);
    for part in [
        "wall was added\n\nLevel 1\n#####",
        "#####\n; Level 1\n",
        "#####\n; Twin\nTitle: Twin\n",
        "\n\n; 2\n#####",
        "Twin\nDate: 2020\nComment:",
        "\n; - a list\n; #####\n; 2 boxes\n",
    ] {
        assert!(xsb.contains(part), "{part:?} in {xsb}");
    }
    assert!(!xsb.to_lowercase().contains("author:"), "{xsb}");
    let slc = written(&collection, Format::Slc);
    for part in [
        "Id=\"1\"",
        "Id=\"Twin\"",
        "Id=\"Twin (2)\"",
        "MaxWidth=\"6\" MaxHeight=\"3\"",
        "<Email>a@example.org</Email>",
        "<Url>",
    ] {
        assert!(slc.contains(part), "{part:?} in {slc}");
    }
}

#[test]
fn a_note_that_looks_like_a_field_is_plain_above_the_real_one() {
    let mut pack = read("<A>\nTitle: One\nAuthor: Ann\nCo-author: Bo\nSubtitle: Two\n").collection;
    let xsb = written(&pack, Format::Xsb);
    assert!(
        xsb.ends_with("; One\nCo-author: Bo\nSubtitle: Two\nTitle: One\nAuthor: Ann\n"),
        "{xsb}"
    );
    assert_eq!(read(&xsb).collection, pack);
    pack.levels[0].author.clear();
    assert!(!written(&pack, Format::Xsb).contains("author:"));
}

#[test]
fn slc_has_line_breaks_and_its_own_entities() {
    let file = |doctype: &str| {
        format!(
            "<?xml version=\"1.0\"?><!DOCTYPE SokobanLevels [{doctype}]><SokobanLevels><Description>a<br/>b &me;</Description><Level Id=\"&me;\"><L>@$.</L></Level></SokobanLevels>"
        )
    };
    let collection = read(&file("<!ENTITY c \"&#169;\"><!ENTITY me '&c; Me'>")).collection;
    assert_eq!([&collection.notes, &collection.levels[0].title], ["a\nb © Me", "© Me"]);
    let laughs: String =
        (1..40).map(|n| format!("<!ENTITY e{n} \"&e{0};&e{0};\">", n - 1)).collect();
    for (doctype, cause) in [
        (format!("<!ENTITY e0 \"ha\">{laughs}"), "1 MiB"),
        ("<!ENTITY me SYSTEM \"other.txt\">".to_owned(), "not declared"),
    ] {
        assert!(
            boxwright::read(file(&doctype).as_bytes()).unwrap_err().to_string().contains(cause)
        );
    }
}

#[test]
fn several_files_or_a_folder_are_one_collection() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("pack")).unwrap();
    for (name, text) in [
        ("10.xsb", format!("Author: Ten\n\n{B}\n")),
        ("2.xsb", format!("{A}\nTitle: Two\n")),
        ("README.txt", "Hello".to_owned()),
    ] {
        fs::write(folder.path().join("pack").join(name), text).unwrap();
    }
    let lines = run_in(folder.path(), "check pack --json", "").json();
    let fields = |name: &str| {
        lines
            .iter()
            .map(|line| line[name].to_string().replace("\\\\", "/"))
            .collect::<Vec<String>>()
            .join(" ")
    };
    assert_eq!(
        ["level", "title", "author", "file"].map(fields),
        ["1 2", r#""Two" "10""#, r#""" "Ten""#, r#""pack/2.xsb" "pack/10.xsb""#]
    );
    let converted = run_in(folder.path(), "convert pack/10.xsb pack/2.xsb all.levels", "");
    assert!(converted.status == 0 && converted.errors.contains(".levels is no format"));
    assert_eq!(
        each(&read_file(&folder.path().join("all.levels")).collection, |it| &it.author),
        "Ten|"
    );
    assert_eq!(run_in(folder.path(), "render pack sheet.png --sheet --theme dark", "").status, 0);
    assert!(fs::read(folder.path().join("sheet.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(
        !run("convert tests/fixtures/cases/records.sok - --no-solutions", "").out.contains("ruu")
    );
}

#[test]
fn solve_saves_better_solutions_and_removes_none() {
    let folder = tempdir().unwrap();
    let (path, before) = (
        folder.path().join("records.sok"),
        fs::read_to_string(project_file("tests/fixtures/cases/records.sok")).unwrap(),
    );
    fs::write(&path, &before).unwrap();
    for _ in 0..2 {
        assert_eq!(run_in(folder.path(), "solve records.sok --save", "").out, "8\n1\n");
        assert_eq!(
            fs::read_to_string(&path).unwrap().replacen("\r\nSolution\r\nLulldRRR\r\n", "", 1),
            before
        );
    }
    assert_eq!(read_file(&path).collection.levels[0].solution, "LulldRRR");
    assert_eq!(run("solve --save", &ron("@$.")).status, 1);
}

#[test]
fn generate_suits_the_format_and_leaves_the_rest_of_a_pack() {
    for seed in 0..20 {
        let made =
            run(&format!("generate --to grid --size 5x5 --count 8 --rounds 3 --seed {seed}"), "");
        assert_eq!(made.status, 0, "{}", made.errors);
    }
    let folder = tempdir().unwrap();
    let (path, first) =
        (folder.path().join("pack.ron"), "(version: 2, levels: [\n  (rows: [\"@$.\"]), // mine\n");
    fs::write(&path, format!("{first}  (title: \"Two\", data: {{\"id\": \"2\"}}, rows: [\"@-$.\", \"----\", \"----\"]),\n])")).unwrap();
    for arguments in ["--from pack.ron --level 2", "--append --size 4x4"] {
        assert_eq!(
            run_in(
                folder.path(),
                &format!("generate pack.ron {arguments} --rounds 5 --seed 1"),
                ""
            )
            .status,
            0
        );
    }
    let (text, pack) = (fs::read_to_string(&path).unwrap(), read_file(&path).collection);
    assert!(text.starts_with(first) && text.matches("\"id\"").count() == 1, "{text}");
    assert!(each(&pack, |it| &it.title) == "|Two|Generated 3" && pack.levels[1].solution.len() > 2);
}

#[cfg(target_os = "linux")]
#[test]
fn writing_to_standard_output_by_name_appends() {
    let folder = tempdir().unwrap();
    let script =
        "(echo before; echo '1 3 X*@' | \"$0\" convert - /dev/stdout --to grid; echo after) >log";
    let mut shell = std::process::Command::new("sh");
    assert!(
        shell
            .args(["-c", script, env!("CARGO_BIN_EXE_boxwright")])
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), "before\n1 3\nX*@\nafter\n");
}
