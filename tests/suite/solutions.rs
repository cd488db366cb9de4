//! Solutions belong to people: what is listed, what is kept, and what goes into a file.

use std::fs;

use boxwright::Direction::{Down, Left, Right, Up};
use boxwright::Format;
use boxwright::internal::{
    AfterSolving, AnalysisCommand, Choice, ClipboardCommand, Dialog, EditCommand, Editor, Export,
    FileCommand, Included, Input, Measure, ModeCommand, OpenCommand, Owner, Place, PlayCommand,
    Question, Reply, SolutionCommand, Tool,
};

use crate::support::collection_in;
use crate::support::{
    CORNER, at, drag, editor_with, opened, perform, read_file, ron, save_as, settle, walk,
};

/// Its fewest moves are 8/4, and its fewest pushes 10/2.
const DETOUR: &str = "####### #-#---# #-----# #---#-# #--$@.# #######";
const RECORDS: &str = "#######\n# #   #\n#     #\n#   # #\n#  $@.#\n#######\n\nSolution\nruulldldRR\n\nSnapshot\nruu*ll\n";

fn with_solution(rows: &str, lurd: &str) -> String {
    ron(rows).replace("rows", &format!("solution: {lurd:?}, rows"))
}

fn listed(editor: &Editor) -> Vec<String> {
    editor.tab().solutions().listed().map(|it| format!("{} {}", it.title, it.score)).collect()
}

fn stored(editor: &Editor) -> Vec<String> {
    crate::support::moves_in(editor.tab().document.level())
}

#[test]
fn a_record_by_pushes_survives_the_solvers_fewer_moves() {
    let (folder, path, mut editor) = opened("records.sok", RECORDS);
    let before = collection_in(editor.tab());
    assert_eq!(listed(&editor), ["Solution 10/2", "Snapshot 3/0", "The solver's best 8/4"]);
    let best = Measure::BOTH.map(|it| editor.tab().solutions().best(it).unwrap().owner);
    assert_eq!(best, [Owner::Solver, Owner::Level(Place::Solution)]);

    perform(&mut editor, [FileCommand::Save.into()]);
    assert_eq!(fs::read_to_string(&path).unwrap(), RECORDS);
    save_as(&mut editor, &folder.path().join("records.ron"));
    let level = &read_file(&folder.path().join("records.ron")).collection.levels[0];
    assert_eq!((level.solution.len(), &level.saved_games[0].moves[..]), (8, "ruulldldRR"));
    assert_eq!(collection_in(editor.tab()), before);
}

#[test]
fn a_broken_solution_outlives_any_number_of_saves_and_counts_again() {
    let (_folder, path, mut editor) = opened("pack.ron", &with_solution(DETOUR, "ruulldldRR"));
    for cell in [at(2, 5), at(1, 1), at(2, 1)] {
        drag(&mut editor, &[cell]);
        settle(&mut editor);
        perform(
            &mut editor,
            [
                FileCommand::Save.into(),
                OpenCommand::New.into(),
                Reply::Answer(Choice::Yes).into(),
                OpenCommand::File(path.clone()).into(),
            ],
        );
        assert_eq!(stored(&editor), ["ruulldldRR"]);
        assert!(!editor.tab().solutions().listed().next().unwrap().trace.is_solved());
    }
    editor.apply(EditCommand::UseTool(Tool::Floor));
    drag(&mut editor, &[at(2, 5)]);
    assert_eq!(editor.tab().solutions().best(Measure::Pushes).unwrap().score.pushes, 2);
}

#[test]
fn the_solvers_earlier_answers_leave_no_trace_even_after_a_restart() {
    let (_folder, path, _) = opened("pack.ron", &ron("@----- -$---- -----."));
    for column in 2..4 {
        let mut editor = crate::support::editor_in(None);
        perform(
            &mut editor,
            [OpenCommand::File(path.clone()).into(), EditCommand::UseTool(Tool::Box).into()],
        );
        drag(&mut editor, &[at(1, column)]);
        settle(&mut editor);
        perform(&mut editor, [FileCommand::Save.into()]);
        let level = &read_file(&path).collection.levels[0];
        assert_eq!(Some(level.solution.len()), crate::support::oracle(&level.board));
        assert_eq!(level.saved_games, []);
    }
    let text = fs::read_to_string(&path).unwrap();
    let typed_over = text.replace(&read_file(&path).collection.levels[0].solution, "rl");
    assert_eq!(stored(&opened("typed.ron", &typed_over).2), ["rl"]);
}

#[test]
fn other_formats_gain_the_solvers_solutions_only_when_asked() {
    let (folder, _, mut editor) = opened("pack.ron", &ron(CORNER));
    let out = folder.path().join("out.xsb");
    for (asks, expected) in [(false, vec![]), (true, vec!["rruuulllDDD"])] {
        perform(
            &mut editor,
            asks.then_some(AnalysisCommand::SolveAll(AfterSolving::KeepSolutions).into()),
        );
        perform(&mut editor, [FileCommand::Export(Export::Levels(Format::Xsb)).into()]);
        let Some(Dialog::File(Question::Export(form))) = editor.dialog() else {
            panic!("nothing was asked")
        };
        assert_eq!(
            std::mem::replace(&mut form.options.solutions, Included::Stored),
            Included::None
        );
        perform(
            &mut editor,
            [Reply::Answer(Choice::Yes).into(), Reply::FileChosen(vec![out.clone()]).into()],
        );
        assert_eq!(crate::support::moves_in(&read_file(&out).collection.levels[0]), expected);
    }
}

#[test]
fn a_pasted_solution_is_kept_if_best_by_either_measure_and_else_on_request() {
    let mut editor = editor_with(DETOUR);
    settle(&mut editor);
    for (lurd, kept) in
        [("rlruulldldRR", 1), ("ruulldldRR", 2), ("rlrlruulldldRR", 2), ("ruulldldRR", 2)]
    {
        editor.apply(ClipboardCommand::Paste(lurd.to_owned()));
        assert_eq!(stored(&editor).len(), kept, "{lurd}");
    }
    perform(
        &mut editor,
        [
            ClipboardCommand::Paste("rlrlruulldldRR".to_owned()).into(),
            SolutionCommand::Keep(Owner::Clipboard).into(),
        ],
    );
    assert_eq!(stored(&editor), ["rlruulldldRR", "ruulldldRR", "rlrlruulldldRR"]);
}

#[test]
fn a_win_that_is_no_best_can_be_kept() {
    let mut editor = editor_with("@-$. ----");
    perform(&mut editor, [ModeCommand::TogglePlay.into()]);
    walk(&mut editor, &[Down, Up, Right, Left, Right, Right]);
    assert_eq!(stored(&editor), [""; 0]);
    editor.apply(PlayCommand::Keep);
    assert_eq!(stored(&editor), ["durlrR"]);
}

#[test]
fn renaming_and_deleting_are_undone() {
    let (_folder, _, mut editor) = opened("records.sok", RECORDS);
    let before = listed(&editor);
    editor.apply(SolutionCommand::Rename(Place::Solution, "Mine".to_owned()));
    assert_eq!(listed(&editor)[..2], ["Mine 10/2", "Snapshot 3/0"]);
    editor.apply(SolutionCommand::Delete(Place::SavedGame(0)));
    assert_eq!(stored(&editor), ["ruu*ll"]);
    perform(&mut editor, [Input::Undo.into(), Input::Undo.into()]);
    assert_eq!(listed(&editor), before);
    assert!(!editor.tab().document.is_dirty());
}

#[test]
fn a_very_long_solution_is_listed_from_the_background() {
    let (_folder, _, editor) = opened("long.ron", &with_solution("@-$. ----", "40000(du)rR"));
    assert_eq!(listed(&editor)[0], "Solution 80002/1");
}
