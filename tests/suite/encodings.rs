//! Files that are not UTF-8: choosing their encoding, and staying valid in it.

use std::fs;

use boxwright::internal::{
    Choice, Field, FileCommand, FileToOpen, LevelsCommand, OpenCommand, Reply, Risk,
};
use encoding_rs::{GBK, WINDOWS_1250};

use crate::rewriting::rewritten;
use crate::support::app::Window;
use crate::support::program::run_in;
use crate::support::{budget, editor_in, level, perform, read_file, risks};

const POLISH: &str = "Żółw śpi";

fn polish_file() -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) =
        (folder.path().join("pack.sok"), format!("#####\n#@$.#\n#####\nTitle: {POLISH}\n"));
    fs::write(&path, WINDOWS_1250.encode(&text).0).unwrap();
    (folder, path)
}

#[test]
fn a_command_takes_the_encoding_and_does_not_write_a_guess_over_its_input() {
    let (folder, path) = polish_file();
    let convert =
        |arguments: &str| run_in(folder.path(), &format!("convert pack.sok {arguments}"), "");
    let (before, guessed) = (fs::read(&path).unwrap(), convert("pack.sok"));
    assert!(guessed.status == 1 && guessed.errors.contains("--encoding"), "{}", guessed.errors);
    assert_eq!(convert("- --encoding klingon").status, 2);
    assert_eq!(fs::read(&path).unwrap(), before);
    assert_eq!(convert("pack.sok --encoding windows-1250").status, 0);
    assert!(fs::read_to_string(path).unwrap().contains(POLISH));
}

#[test]
fn the_window_shows_the_guess_and_reads_the_file_again_in_another_encoding() {
    let (_folder, path) = polish_file();
    let mut window = Window::open(Some(path), budget(1));
    let guess = window.editor().tab().file.source().unwrap().charset.encoding.name();
    window.click(&format!("{guess} (a guess)"));
    window.click("Central European (windows-1250)");
    window.wait_until("the title", |editor| editor.tab().document.level().title == POLISH);
    window.frames(2);
    assert!(window.shows("windows-1250") && !window.shows("a guess"));
}

#[test]
fn text_that_the_encoding_lacks_makes_the_whole_file_utf8_but_only_when_asked() {
    let ((_folder, path), mut editor) = (polish_file(), editor_in(None));
    let open = OpenCommand::Files(vec![FileToOpen {
        intent: Default::default(),
        path: path.clone(),
        level: 0,
        encoding: Some(WINDOWS_1250),
        is_shown: true,
    }])
    .into();
    let sign = |name: &str| {
        [
            LevelsCommand::WriteLevelText(Field::Author, name.to_owned()).into(),
            FileCommand::Save.into(),
        ]
    };
    perform(&mut editor, [open].into_iter().chain(sign("Ślęża")));
    let kept = fs::read(&path).unwrap();
    assert!(WINDOWS_1250.decode(&kept).0.contains(&format!("{POLISH}\nAuthor: Ślęża")));

    perform(&mut editor, sign("倉庫"));
    assert_eq!(risks(&mut editor), [Risk::Encoding("windows-1250")]);
    assert_eq!(fs::read(&path).unwrap(), kept);
    perform(&mut editor, [Reply::Answer(Choice::Yes).into()]);
    assert!(fs::read_to_string(&path).unwrap().contains(&format!("{POLISH}\nAuthor: 倉庫")));
    assert_eq!(read_file(&path).collection.levels[0].author, "倉庫");
}

#[test]
fn a_guess_reads_each_script() {
    for (encoding, title) in [
        (encoding_rs::WINDOWS_1252, "Pokorný © 2001"),
        (GBK, "初涉江湖的第一关"),
        (encoding_rs::WINDOWS_1251, "Первый склад"),
    ] {
        let text = format!("#@$.#\nTitle: {title}\n");
        assert_eq!(
            boxwright::read(&encoding.encode(&text).0).unwrap().collection.levels[0].title,
            title
        );
    }
}

#[test]
fn an_edited_slc_file_is_valid_in_its_encoding_with_unique_ids_true_sizes_and_its_own_elements() {
    let slc: &[u8] = b"<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n\
        <!DOCTYPE SokobanLevels [<!-- <!ENTITY amp \"wrong\"> -->]>\n<SokobanLevels>\n<Title>Caf\xe9 &amp; co</Title>\n\
        <LevelCollection MaxWidth=\"5\" MaxHeight=\"3\">\n<Level Id=\"One\" Width=\"5\" Height=\"3\">\n\
        <L>#####</L>\n<L>#@$.#</L>\n<L>#####</L>\n<Rating stars=\"3\">good</Rating>\n</Level>\n</LevelCollection>\n</SokobanLevels>\n";
    let bytes = rewritten(slc, |pack| {
        assert_eq!(pack.title, "Café & co");
        pack.levels[0].notes = "5 € 倉".to_owned();
        let mut twin = level("###### #@-$.# #----# ######");
        twin.title = "One".to_owned();
        pack.levels.push(twin);
    });
    assert!(bytes.iter().all(|&byte| byte < 0x80 || byte == 0xe9));
    let text = String::from_utf8_lossy(&bytes);
    for part in [
        "ISO-8859-1",
        "MaxWidth=\"6\" MaxHeight=\"4\"",
        "Width=\"6\" Height=\"4\">\n<",
        "<Rating stars=\"3\">good</Rating>",
        "Id=\"One\"",
    ] {
        assert_eq!(text.matches(part).count(), 1, "{part} in {text}");
    }
}

#[test]
fn every_command_names_a_guess_with_a_title_as_it_was_read() {
    let (folder, path) = polish_file();
    let title = &read_file(&path).collection.levels[0].title;
    for line in ["solve pack.sok", "check .", "page pack.sok -", "similar - --among pack.sok"] {
        let errors = run_in(folder.path(), line, "#@$.#").errors;
        assert!(
            errors.contains(&format!("by a guess, which gives “{title}”; --encoding")),
            "{errors}"
        );
    }
    assert_eq!(run_in(folder.path(), "solve pack.sok --encoding windows-1250", "").errors, "");
}
