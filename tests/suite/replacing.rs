//! No command and no way of saving replaces a file and loses what only that file held.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use boxwright::Format;
use boxwright::internal::{
    Choice, Command, EditCommand, Export, ExportOptions, FileCommand, Input, LevelsCommand,
    Purpose, Reply, Risk, Symmetry,
};
use proptest::prelude::*;
use proptest::sample::select;
use tempfile::{TempDir, tempdir};

use crate::support::program::{Run, run_in};
use crate::support::{case, opened, perform, read_file, risks, save_as, seeded};

const YES: Command = Command::Reply(Reply::Answer(Choice::Yes));

/// Files of each kind. Every `kept…` in one is text that exists nowhere else.
const KINDS: [(&str, &str); 17] = [
    ("xsb", "; keptA\n#####\n#@$.#\n#####\n\n; keptB\n######\n#@ $.#\n######\nAuthor: keptC\n"),
    ("sok", ":: keptA\n\nkeptB\n######\n#@ $.#\n######\n\nSolution keptC\nrR\n"),
    ("xsb", "; keptA\n#####\n#@$.#\n#####\n\n; keptB\n######\n#@ ?.#\n######\n"),
    (
        "ron",
        "// keptA\n(version: 1, levels: [(title: \"keptB\", rows: [\"@$.-\"]), (rows: [\"@-$.\"]) /* keptC */])",
    ),
    ("ron", "(version: 1, levels: [(title: \"keptA\", rows: [\"@$.\"]"),
    (
        "json",
        r#"{"version": 1, "notes": "keptA", "levels": [{"rows": ["@$.-"]}, {"title": "keptB", "rows": ["@-$."]}]}"#,
    ),
    ("json", r######"{"music": "keptA", "maps": [["#####", "#@$.#", "#####"]]}"######),
    (
        "slc",
        "<SokobanLevels><!-- keptA --><LevelCollection><Level Id=\"keptB\" Own=\"keptC\"><L>#@ $.#</L></Level></LevelCollection></SokobanLevels>",
    ),
    ("txt", "keptA, and the answer is 3.\n\n4 4\n....\n..*@\n....\n.X..\n\nkeptB\n"),
    ("py", "keptA = \"\"\"\n1 4\nX.*@\n\"\"\"\nprint(keptB)\n"),
    ("lua", "keptA = {\n[[\n######\n#@ $.#\n######\n]]}\nreturn keptB\n"),
    ("sh", "cat <<keptA\n######\n#@ $.#\n######\nkeptA\necho keptB\n"),
    ("txt", "Report\n\nkeptA.\nkeptB.\n\n#######\n#@  $.#\n#######\n\nkeptC.\n"),
    ("slc", "<SokobanLevels><Level><L>#@ $.#</L></Level></SokobanLevels>\nkeptA\n"),
    ("md", "# keptA\n\n```\n######\n#@ $.#\n######\n```\n\nkeptB\n"),
    ("txt", "keptA wrote:\n> ######\n> #@ $.#\n> ######\n"),
    ("txt", "keptA is a letter with no level in it."),
];

/// `X` is the file. It is also piped in, and lies in the folder `.` beside `other.xsb`.
const COMMANDS: [&str; 20] = [
    "convert X X",
    "convert X X --level 1",
    "convert X X --no-solutions",
    "convert X X --to grid",
    "convert X ./X --to xsb",
    "convert other.xsb X",
    "convert other.xsb other.xsb X",
    "convert other.xsb X X",
    "convert . X",
    "convert ./other.xsb X --to xsb",
    "convert - X --level 1",
    "generate X --size 4x4 --rounds 2",
    "generate X --size 4x4 --rounds 2 --append",
    "generate X --size 4x4 --rounds 2 --aim tests --count 2",
    "generate X --rounds 2 --from X",
    "generate X --rounds 2 --from .",
    "generate X --rounds 2 --from -",
    "solve --save X",
    "solve --save .",
    "render other.xsb X",
];

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn make_old(path: &Path) {
    let long_ago = SystemTime::now() - Duration::from_secs(3600);
    File::options().write(true).open(path).unwrap().set_modified(long_ago).unwrap();
}

fn assert_refused(run: &Run, loss: &str) {
    assert!(
        run.status == 1 && run.errors.contains(loss) && run.errors.contains("--force"),
        "{}",
        run.errors
    );
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn every_command_leaves_every_file_unchanged_or_with_all_its_other_text(
        word in "[a-kv-z]{4,9}",
        line_end in select(vec!["\n", "\r\n"]),
    ) {
        let mut changed = 0;
        for ((extension, text), command) in KINDS.iter().flat_map(|kind| COMMANDS.map(|it| (kind, it))) {
            let (name, text) = (format!("mine.{extension}"), text.replace("kept", &word).replace('\n', line_end));
            let folder = folder_with(&[(&name, &text), ("other.xsb", "#######\n#@  $.#\n#######\n")]);
            let path = folder.path().join(&name);
            make_old(&path);
            let run = run_in(folder.path(), &command.replace('X', &name), &text);
            let after = fs::read_to_string(&path).unwrap();
            changed += usize::from(after != text);
            for kept in ['A', 'B', 'C'].map(|letter| format!("{word}{letter}")) {
                prop_assert!(!text.contains(&kept) || after.contains(&kept), "{command} lost {kept} of\n{text}\n{}", run.errors);
            }
            let is_code = ["py", "lua", "sh"].contains(extension);
            prop_assert!(!is_code || after == text, "{command} changed\n{text}");
        }
        prop_assert!(changed > 20, "only {changed} commands wrote anything");
    }
}

#[test]
fn a_forgotten_output_is_refused_until_it_is_forced() {
    let folder =
        folder_with(&[("a.xsb", "#@$.#"), ("b.xsb", "#.$@#"), ("c.xsb", "; Mine\n#@ $.#")]);
    make_old(&folder.path().join("c.xsb"));
    assert_refused(&run_in(folder.path(), "convert a.xsb b.xsb c.xsb", ""), "1 level (1. Mine)");
    assert_eq!(run_in(folder.path(), "convert a.xsb b.xsb c.xsb --force", "").status, 0);
    assert_eq!(read_file(&folder.path().join("c.xsb")).collection.levels.len(), 2);
}

#[test]
fn not_even_force_writes_over_an_input_that_was_read_in_part() {
    for name in ["maps-in-prose.txt", "maps-in-code.py", "long-string.lua", "pack-title.json"] {
        let folder = folder_with(&[(name, &case(name))]);
        for command in [
            "convert X X --force",
            "generate X --append --force",
            "generate X --from X --force",
            "solve --save X",
        ] {
            assert_eq!(
                run_in(folder.path(), &command.replace('X', name), "").status,
                1,
                "{command}"
            );
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), case(name));
        }
    }
}

#[test]
fn no_name_age_or_shared_board_lets_a_file_be_replaced() {
    for (source, new, loss) in [
        ("pack.xsb", "#@   $.#\n\n#@    $.#\n", Some("2 levels")),
        ("other.xsb", "#@$.#\n\n#@    $.#\n", Some("1 level")),
        ("pack.xsb", "#@$.#\n\n#@ $.#\n\n#@  $.#\n", None),
    ] {
        let folder = folder_with(&[("first.xsb", "#@$.#\n\n#@ $.#\n"), (source, new)]);
        let run = |arguments: &str| run_in(folder.path(), arguments, "");
        assert_eq!(run("convert first.xsb pack.ron").status, 0);
        make_old(&folder.path().join("pack.ron"));
        let again = run(&format!("convert {source} pack.ron"));
        match loss {
            Some(loss) => assert_refused(&again, loss),
            None => assert_eq!(again.status, 0, "{}", again.errors),
        }
    }
}

#[test]
fn saving_asks_once_a_reload_has_been_undone() {
    let (_folder, path, mut editor) = opened("pack.xsb", "#@$.#\n");
    fs::write(&path, "#@$.#\n\n#@ $.#\n").unwrap();
    perform(
        &mut editor,
        [
            LevelsCommand::Duplicate.into(),
            FileCommand::Revert.into(),
            Input::Undo.into(),
            FileCommand::Save.into(),
        ],
    );
    assert_eq!(risks(&mut editor), [Risk::ChangedOnDisk]);
    perform(
        &mut editor,
        [
            Reply::Answer(Choice::Cancel).into(),
            Input::Redo.into(),
            LevelsCommand::Duplicate.into(),
            FileCommand::Save.into(),
        ],
    );
    assert_eq!(read_file(&path).collection.levels.len(), 3);
}

#[test]
fn exporting_again_asks_only_if_the_copy_was_changed_meanwhile() {
    let (folder, _, mut editor) = opened("pack.xsb", KINDS[0].1);
    let copy = folder.path().join("copy.xsb");
    for is_touched in [false, false, true] {
        if is_touched {
            fs::write(&copy, fs::read_to_string(&copy).unwrap() + "\n#@    $.#\n").unwrap();
        }
        let export = [
            FileCommand::Export(Export::Levels(Format::Xsb)).into(),
            YES,
            Reply::FileChosen(vec![copy.clone()]).into(),
        ];
        perform(
            &mut editor,
            [EditCommand::Turn(Symmetry::CLOCKWISE).into()].into_iter().chain(export),
        );
        assert_eq!(editor.is_asking(), is_touched);
    }
}

#[test]
fn an_output_in_the_input_folder_is_not_an_input() {
    let folder = folder_with(&[("a.xsb", "#@$.#"), ("b.xsb", "#.$@#")]);
    for _ in 0..2 {
        assert_eq!(run_in(folder.path(), "convert . all.ron", "").status, 0);
        assert_eq!(read_file(&folder.path().join("all.ron")).collection.levels.len(), 2);
    }
}

#[test]
fn the_window_asks_before_it_loses_any_text_of_any_kind_of_file() {
    for (extension, text) in KINDS {
        for format in [Format::Xsb, Format::Ron, Format::Slc, Format::Json] {
            let (_folder, path, mut editor) = opened(&format!("mine.{extension}"), text);
            perform(
                &mut editor,
                [Reply::Answer(Choice::Otherwise).into(), Reply::Answer(Choice::Cancel).into()],
            );
            let chosen = || Reply::FileChosen(vec![path.clone()]).into();
            perform(
                &mut editor,
                [
                    FileCommand::Export(Export::Levels(format)).into(),
                    YES,
                    chosen(),
                    Reply::Answer(Choice::Cancel).into(),
                ],
            );
            perform(
                &mut editor,
                [
                    LevelsCommand::Duplicate.into(),
                    FileCommand::SaveAs.into(),
                    chosen(),
                    Reply::Answer(Choice::Cancel).into(),
                ],
            );
            let after = fs::read_to_string(&path).unwrap();
            assert!(
                ["keptA", "keptB", "keptC"]
                    .iter()
                    .all(|it| !text.contains(it) || after.contains(it)),
                "{text}\n{after}"
            );
        }
    }
}

#[test]
fn export_never_suggests_the_open_file() {
    let (folder, _, editor) = opened("pack.xsb", KINDS[0].1);
    let suggestion = |format: Format, only_selected: bool| {
        editor.suggested_path(Purpose::Export(
            Export::Levels(format),
            ExportOptions { only_selected, ..ExportOptions::default() },
        ))
    };
    assert_eq!(suggestion(Format::Xsb, false), folder.path().join("pack-export.xsb"));
    assert_eq!(suggestion(Format::Xsb, true), folder.path().join("pack-selection.xsb"));
    assert_eq!(suggestion(Format::Slc, false), folder.path().join("pack.slc"));
}

#[test]
fn agreeing_to_one_risk_waives_no_other() {
    let (folder, _, mut editor) = opened("pack.xsb", KINDS[0].1);
    let other = folder.path().join("other.xsb");
    fs::write(&other, "; First\n#@   $.#\n").unwrap();
    save_as(&mut editor, &other);
    assert!(matches!(risks(&mut editor)[..], [Risk::OtherLevels { count: 1, .. }]));
    fs::write(&other, "; First\n#@   $.#\n\n; Written meanwhile\n#@    $.#\n").unwrap();
    perform(&mut editor, [YES]);
    assert!(matches!(risks(&mut editor)[..], [Risk::OtherLevels { count: 2, .. }]));
    perform(&mut editor, [YES]);
    assert_eq!(read_file(&other).collection.levels[0].title, "keptA");

    perform(&mut editor, [LevelsCommand::Duplicate.into()]);
    fs::write(&other, "; Written later\n#@   $.#\n").unwrap();
    perform(&mut editor, [FileCommand::Save.into()]);
    assert_eq!(risks(&mut editor), [Risk::ChangedOnDisk]);
}
