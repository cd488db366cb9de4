//! What the tests share: boards from text, random boards, the oracle, and a driven editor.

pub mod app;
pub mod plain;
pub mod plain_rules;
pub mod program;
pub mod pushes;
pub mod random_rules;
pub mod tally;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use boxwright::Collection;
use boxwright::internal::Tab;
use boxwright::internal::{
    Choice, ClipboardCommand, Command, Dialog, Editor, Export, FileCommand, GameCommand, Input,
    OpenCommand, Puzzle, Question, Reply, Request, Risk, Runner, Setup,
};
use boxwright::{Board, Budget, Direction, Level, Position, Reading, Solution};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

pub const CORNER: &str = "---#-- ------ #$##-- --##-# --@--- -.#---";

/// Sixteen boxes in the open: solved at once, and never proved.
pub const UNPROVABLE: &str = "@----------- -$-$-$-$---- ------------ -$-$-$-$---- ------------ -$-$-$-$---- \
    ------------ -$-$-$-$---- --------.... --------.... --------.... --------....";

/// Rows in the XSB legend, with `-` for floor, parted by spaces.
pub fn level(rows: &str) -> Level {
    let rows: Vec<&str> = rows.split_whitespace().collect();
    let reading =
        boxwright::read(format!("(version: 1, levels: [(rows: {rows:?})])").as_bytes()).unwrap();
    assert_eq!(reading.bad_levels, []);
    reading.collection.levels[0].clone()
}

pub fn rows(board: &Board) -> String {
    board.to_string().split_whitespace().collect::<Vec<&str>>().join(" ")
}

pub fn at(row: usize, column: usize) -> Position {
    Position::new(row, column)
}

pub fn cells(board: &Board) -> impl Iterator<Item = Position> + use<> {
    let columns = board.columns();
    (0..board.rows() * columns).map(move |index| at(index / columns, index % columns))
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn budget(threads: usize) -> Budget {
    let mut budget = Budget::default();
    budget.time = Duration::from_secs(120);
    budget.threads = NonZeroUsize::new(threads).unwrap();
    budget
}

/// The fewest moves by the plain search.
pub fn oracle(board: &Board) -> Option<usize> {
    plain::breadth_first(Puzzle::new(board).unwrap(), usize::MAX).unwrap()
}

pub fn solves(board: &Board, solution: &Solution) -> bool {
    let mut board = board.clone();
    solution.moves().iter().all(|made| board.step(made.direction) == Some(*made))
        && board.is_solved()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(20_261_225),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Complete levels as rows. Boxes mostly keep off the rim, or hardly any could be solved.
pub fn random_rows(
    sides: RangeInclusive<usize>,
    boxes: RangeInclusive<usize>,
) -> impl Strategy<Value = String> {
    (sides.clone(), sides, boxes, 0.0..0.3).prop_perturb(
        |(rows, columns, boxes, walls), mut random| {
            let columns = columns.max(3);
            let boxes = boxes.min(rows * columns - 1);
            let mut signs: Vec<char> = (0..rows * columns)
                .map(|_| if random.random_bool(walls) { '#' } else { '-' })
                .collect();
            let is_inner = |cell: usize| {
                (1..rows - 1).contains(&(cell / columns))
                    && (1..columns - 1).contains(&(cell % columns))
            };
            let mut place = |sign_for: &dyn Fn(char) -> Option<char>, rim_chance: f64| loop {
                let cell = random.random_range(0..signs.len());
                if let Some(sign) = sign_for(signs[cell])
                    .filter(|_| is_inner(cell) || random.random_bool(rim_chance))
                {
                    break signs[cell] = sign;
                }
            };
            (0..boxes).for_each(|_| place(&|old| (old != '.').then_some('.'), 0.5));
            (0..boxes).for_each(|_| {
                place(
                    &|old| (!"$*".contains(old)).then_some(if old == '.' { '*' } else { '$' }),
                    0.04,
                )
            });
            place(&|old| (!"$*".contains(old)).then_some(if old == '.' { '+' } else { '@' }), 1.0);
            signs.chunks(columns).map(String::from_iter).collect::<Vec<String>>().join(" ")
        },
    )
}

pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_micros(300));
    }
}

pub fn editor_on(budget: Budget, data_folder: Option<&Path>) -> Editor {
    let runner = Runner::Threads(Arc::new(|| ()));
    Editor::new(&Setup { budget, data_folder: data_folder.map(Path::to_owned), runner }, Vec::new())
}

pub fn editor_in(data_folder: Option<&Path>) -> Editor {
    editor_on(budget(2), data_folder)
}

/// An editor whose background work is done only when it is polled.
pub fn stepped_editor(data_folder: Option<&Path>) -> Editor {
    let data_folder = data_folder.map(Path::to_owned);
    Editor::new(&Setup { budget: budget(1), data_folder, runner: Runner::Stepped }, Vec::new())
}

/// An editor that has opened a file with this text.
pub fn opened(name: &str, text: &str) -> (TempDir, PathBuf, Editor) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    let mut editor = editor_in(None);
    perform(&mut editor, [OpenCommand::File(path.clone()).into()]);
    (folder, path, editor)
}

/// Applies each command, and waits for all that it starts.
pub fn perform(editor: &mut Editor, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        editor.apply(command);
        settle(editor);
    }
}

pub fn save_as(editor: &mut Editor, path: &Path) {
    perform(editor, [FileCommand::SaveAs.into(), Reply::FileChosen(vec![path.to_owned()]).into()]);
}

/// Exports with the dialog's own options, and gives the file's bytes if one was written.
pub fn exported(editor: &mut Editor, export: Export, path: &Path) -> Option<Vec<u8>> {
    perform(editor, [FileCommand::Export(export).into()]);
    if let Some(Dialog::File(Question::Export(_))) = editor.dialog() {
        editor.apply(Reply::Answer(Choice::Yes));
    }
    perform(editor, [Reply::FileChosen(vec![path.to_owned()]).into()]);
    while editor.is_asking() {
        editor.apply(Reply::Answer(Choice::Cancel));
    }
    std::fs::read(path).ok()
}

/// The bytes of each file in a folder, by name.
pub fn files_in(folder: &Path) -> std::collections::BTreeMap<String, Vec<u8>> {
    let files = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    files
        .map(|it| (it.file_name().into_string().unwrap(), std::fs::read(it.path()).unwrap()))
        .collect()
}

/// What the command has put on the clipboard, if anything.
pub fn copied(editor: &mut Editor, command: ClipboardCommand) -> Option<String> {
    editor.take_requests();
    editor.apply(command);
    let text = |request: Request| if let Request::Copy(text) = request { Some(text) } else { None };
    editor.take_requests().into_iter().find_map(text)
}

/// Puts the frozen sample of one of the app's stores into a data folder.
pub fn restore_store(data: &Path, kind: &str, version: usize) {
    std::fs::create_dir(data.join(kind)).unwrap();
    for file in std::fs::read_dir(project_file(&format!("tests/frozen/{kind}-{version}")))
        .unwrap()
        .flatten()
    {
        std::fs::copy(file.path(), data.join(kind).join(file.file_name())).unwrap();
    }
}

pub fn read_file(path: &Path) -> Reading {
    boxwright::read(&std::fs::read(path).unwrap()).unwrap()
}

/// Its solution, unless a saved game repeats that, and then its saved games.
pub fn moves_in(level: &Level) -> Vec<String> {
    let games: Vec<String> = level.saved_games.iter().map(|game| game.moves.clone()).collect();
    let solution = Some(level.solution.clone()).filter(|it| !it.is_empty() && !games.contains(it));
    solution.into_iter().chain(games).collect()
}

pub fn walk(editor: &mut Editor, directions: &[Direction]) {
    directions.iter().for_each(|&direction| editor.apply(GameCommand::Walk(direction)));
}

/// An editor into which a level has been pasted.
pub fn editor_with(rows: &str) -> Editor {
    let mut editor = editor_in(None);
    editor.apply(ClipboardCommand::Paste(ron(rows)));
    editor
}

pub fn ron(rows: &str) -> String {
    boxwright::write(&vec![level(rows)].into(), boxwright::Format::Ron).unwrap().text
}

pub fn settle(editor: &mut Editor) {
    wait_until("the editor's background work", || {
        editor.poll();
        !editor.is_busy()
    });
}

pub fn drag(editor: &mut Editor, path: &[Position]) {
    editor.apply(Input::Press { at: path[0], erases: false });
    path[1..].iter().for_each(|&at| editor.apply(Input::DragTo(at)));
    editor.apply(Input::Release);
}

/// Says how many steps that took.
pub fn undo_all(editor: &mut Editor) -> usize {
    std::iter::from_fn(|| editor.allows(Input::Undo).then(|| editor.apply(Input::Undo))).count()
}

/// What the editor is asking about before it writes; nothing if it is not.
pub fn risks(editor: &mut Editor) -> Vec<Risk> {
    match editor.dialog() {
        Some(Dialog::File(Question::Replace { risks, .. })) => risks.list.clone(),
        _ => Vec::new(),
    }
}

/// The text of one of the small files that each stand for a kind of fault.
pub fn case(name: &str) -> String {
    std::fs::read_to_string(project_file("tests/fixtures/cases").join(name)).unwrap()
}

/// Only what people have put into a tab's document.
pub fn collection_in(tab: &Tab) -> Collection {
    let mut collection = tab.document.about().clone();
    collection.levels = tab.document.entries().iter().map(|entry| entry.level.clone()).collect();
    collection
}
