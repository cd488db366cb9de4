//! What 10,000 versions of one level cost when it is opened and drawn on.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use boxwright::internal::{
    Choice, ClipboardCommand, Command, Dialog, DialogCommand, Editor, FileCommand, Input,
    OpenCommand, Reply, Runner, Setup,
};
use boxwright::{Budget, Position};

use crate::{median, timed};

const VERSIONS: usize = 10_000;
const LEVEL: &str = "@$.-----\n########\n--------\n--------\n";

fn perform(editor: &mut Editor, command: impl Into<Command>) {
    editor.apply(command);
    while editor.is_busy() {
        std::thread::yield_now();
        editor.poll();
    }
}

fn open(data: &Path, file: &Path) -> Editor {
    let runner = Runner::Threads(Arc::new(|| ()));
    let setup = Setup { budget: Budget::default(), data_folder: Some(data.to_owned()), runner };
    let mut editor = Editor::new(&setup, Vec::new());
    perform(&mut editor, OpenCommand::File(file.to_owned()));
    editor
}

/// Builds or removes a wall in the last two rows.
fn flip(editor: &mut Editor, cell: usize) {
    let at = Position::new(2 + cell / 8, cell % 8);
    editor.apply(Input::Press { at, erases: editor.tab().board().is_wall(at) });
    editor.apply(Input::Release);
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let [full, empty, file] = ["full", "empty", "level.ron"].map(|it| folder.path().join(it));
    std::fs::write(
        &file,
        format!("(version: 1, levels: [(rows: {:?})])", Vec::from_iter(LEVEL.lines())),
    )
    .unwrap();
    let mut editor = open(&full, &file);
    for number in 1..=VERSIONS {
        // A Gray code, so that no board comes twice.
        flip(&mut editor, number.trailing_zeros() as usize);
        editor.apply(ClipboardCommand::Copy);
    }
    perform(&mut editor, FileCommand::Save);
    drop(editor);

    for (name, data) in [("no versions", &empty), ("10,000 versions", &full)] {
        let (mut first_strokes, mut later_strokes) = (Vec::<Duration>::new(), Vec::new());
        let opening = median(21, |_| {
            let mut editor = None;
            let time = timed(|| editor = Some(open(data, &file)));
            let mut editor = editor.unwrap();
            for strokes in [&mut first_strokes, &mut later_strokes] {
                strokes.push(timed(|| flip(&mut editor, 15)));
            }
            perform(&mut editor, FileCommand::Revert);
            time
        });
        let [first, later] = [first_strokes, later_strokes].map(|all| median(21, |it| all[it]));
        println!(
            "{name}: opening {opening:.2?}, the first stroke {first:.2?}, a later one {later:.2?}"
        );
    }
    let mut editor = open(&full, &file);
    let time = timed(|| perform(&mut editor, DialogCommand::ShowVersions));
    editor.poll();
    let Some(Dialog::Versions(form)) = editor.dialog() else { panic!("no versions are shown") };
    assert_eq!(form.versions.as_ref().map(Vec::len), Some(VERSIONS));
    editor.apply(Reply::Answer(Choice::Cancel));
    println!("listing them all, in the background: {time:.2?}");
}
