//! Difficulty, forced pushes, the Improve tab and playing backwards, in the window.

use boxwright::internal::{Editor, Order, ReplayCommand};
use egui::{Key, Modifiers};

use crate::support::app::Window;
use crate::support::{CORNER, UNPROVABLE, at, cells, oracle, ron, rows};

const SHED: &str = "@---. #$--- -$-#- -#$#- .---.";
const OPEN_SHED: &str = "@--$. ----- ----- $---$ .---.";
const CROWDED: &str = "-.--@ $--$# --$-- -#$#- .--..";
/// The upper box can go round either way.
const TWO_WAYS: &str = "@---- -$--- ---.- ----- -$.##";

fn boards(editor: &Editor) -> Vec<String> {
    editor.tab().document.entries().iter().map(|entry| rows(entry.board())).collect()
}

fn wait_for_candidates(window: &mut Window, count: usize) {
    window.wait_until("candidates", |editor| {
        editor.tab().analysis.improver.candidates().len() >= count
    });
    window.click("Stop improving");
}

#[test]
fn the_card_says_why_and_the_scrubber_marks_where() {
    let mut window = Window::showing(CROWDED).with_details();
    window.settle();
    let pitfalls = window.editor().tab().analysis.pitfalls.value.to_vec();
    assert!(
        window.shows("Looks ")
            && window
                .shows(&format!("box changes; {} places where most pushes lose", pitfalls.len()))
    );
    for pitfall in &pitfalls {
        window.harness.state_mut().editor_mut().apply(ReplayCommand::Seek(*pitfall.moves.end()));
        let now = window.editor().tab().mode().timeline().unwrap().board().clone();
        assert!(!pitfall.losing.is_empty());
        for push in &pitfall.losing {
            let signs = cells(&now).map(|cell| {
                match (
                    cell == push.from,
                    cell == push.to() || now.has_box(cell),
                    now.is_target(cell),
                ) {
                    _ if now.is_wall(cell) => '#',
                    (true, _, is_target) => {
                        if is_target {
                            '+'
                        } else {
                            '@'
                        }
                    }
                    (_, true, is_target) => {
                        if is_target {
                            '*'
                        } else {
                            '$'
                        }
                    }
                    (_, false, is_target) => {
                        if is_target {
                            '.'
                        } else {
                            '-'
                        }
                    }
                }
            });
            let after: Vec<String> =
                signs.collect::<Vec<char>>().chunks(5).map(String::from_iter).collect();
            assert_eq!(oracle(&crate::support::level(&after.join(" ")).board), None);
        }
    }
    window.frames(1);
    window.click(&format!("After {} moves, most pushes lose", pitfalls[1].moves.end()));
    assert!(window.shows(&format!("Here {} of", pitfalls[1].losing.len())));
}

#[test]
#[ignore = "slow"]
fn a_large_level_gets_a_band_and_its_pitfalls() {
    let large = "-.--@############ $--$############# --$-------------- -#$#-#-$-$-$-$-$- .--..#----------- ######-$-$-$-$-$- ######----------- ######.....-.....";
    let mut window = Window::showing(large).with_details();
    window.wait_for("Solvable in");
    window.click("Stop searching");
    // Which solution has been found by now varies, and not every one passes a pitfall.
    window.paste("lllddRDuRRddlLuuuurDldddrruuLulldlddRRRluUrrRRddrruLrRluLLDDDurDurrDDuuuurrDulDDDDuuRDuRRDDurRurDDuuuulDDDDuuulDDDuuuLulDDDDLLLulDulDulDuuuuLLLuLDDullddrRuuuullDDDurU");
    window.press(&[Key::Escape]);
    window.settle();
    let tab = window.editor().tab();
    let rating = tab.analysis.findings.rating_of(tab.board()).unwrap();
    assert_eq!(rating.basis, boxwright::internal::difficulty::Basis::Sampled);
    assert!(window.shows(&format!(
        "Looks {}: {}",
        rating.difficulty().band(),
        rating.signs.reason()
    )));
    assert!(window.shows("where most pushes lose"));
}

#[test]
fn a_pack_has_a_curve_and_sorts_by_difficulty() {
    let mut window = Window::new();
    window.settle();
    assert!(!window.shows("Difficulty curve"));
    let stroll = "@$.";
    for rows in ["@.$", UNPROVABLE, SHED, stroll] {
        window.paste(&ron(rows));
    }
    window.press(&[Key::F6]);
    window.click("Sort");
    window.click("Sort levels by difficulty");
    window.wait_for("Sorted by difficulty");
    let order = boards(window.editor());
    assert_eq!([&order[0], &order[2], &order[4], &order[5]], [stroll, CORNER, SHED, "@.$"]);
    let left_end = window.place_of("Difficulty curve") - egui::vec2(340.0, 0.0);
    window.drag_points(&[left_end], egui::PointerButton::Primary);
    assert_eq!(window.rows(), stroll);
}

#[test]
fn a_bypass_is_replayed_and_closed() {
    let mut window = Window::showing(TWO_WAYS);
    window.paste("dRRurDlddlldR");
    window.press(&[Key::Escape, Key::T]);
    window.settle();
    assert!(window.shows("1 forced") && window.shows("3 avoidable"));
    window.click("Forced push R from row 5, column 2");
    window.click("Avoidable push R from row 2, column 2");
    window.settle();
    let tab = window.editor().tab();
    assert!(window.rows() == TWO_WAYS && tab.mode().timeline().unwrap().board().is_solved());
    window.click("Close shortcuts");
    window.settle();
    assert!(window.shows("4 forced") && !window.shows("avoidable"));
}

#[test]
fn candidates_leave_the_level_alone_until_one_is_tried() {
    let mut window = Window::showing(OPEN_SHED);
    window.press(&[Key::S]);
    window.drag(&[at(0, 0), at(3, 4)]);
    window.click("Improve tab");
    window.click("Improve this level");
    wait_for_candidates(&mut window, 2);
    assert_eq!(window.rows(), OPEN_SHED);
    for name in ["Candidate 1", "Candidate 2"] {
        window.click(name);
        let board = window.editor().tab().board();
        assert!(
            window.rows() != OPEN_SHED
                && window.rows().ends_with(" .---.")
                && board.is_target(at(0, 4))
                && oracle(board).is_some()
        );
    }
    window.ctrl(Key::Z);
    assert_eq!(window.rows(), OPEN_SHED);
}

#[test]
fn a_new_level_takes_its_size_boxes_and_ring_from_the_one_on_show() {
    let ringed = "####### #@----# #-$$--# #--..-# #-----# #######";
    let mut window = Window::showing(ringed);
    window.ctrl(Key::G);
    assert_eq!(window.editor().tab().analysis.improver.working_on(), Some(Order::NewLevels));
    wait_for_candidates(&mut window, 1);
    window.click("Candidate 1");
    let board = window.editor().tab().board();
    assert_eq!(
        (board.rows(), board.columns(), cells(board).filter(|&cell| board.has_box(cell)).count()),
        (6, 7, 2)
    );
    assert!(
        window
            .rows()
            .split(' ')
            .all(|row| row.trim_matches('-').starts_with('#')
                && row.trim_matches('-').ends_with('#'))
    );
    assert_eq!(boards(window.editor())[2], ringed);
    window.ctrl(Key::Z);
    assert_eq!(boards(window.editor()).len(), 3);
}

#[test]
fn a_tried_level_that_has_been_changed_or_saved_is_not_replaced() {
    use boxwright::internal::{Command, Field, FileCommand, ImproveCommand, LevelsCommand};

    use crate::support::{opened, perform, ron, wait_until};
    let rename = LevelsCommand::WriteLevelText(Field::Title, "Mine".to_owned());
    let touches: [Option<Command>; 3] = [None, Some(rename.into()), Some(FileCommand::Save.into())];
    for (order, levels) in [(Order::NewLevels, 2), (Order::Variations, 1)] {
        for touch in touches.clone() {
            let (_folder, _, mut editor) = opened("pack.ron", &ron(OPEN_SHED));
            editor.apply(ImproveCommand::Start(order));
            wait_until("two candidates", || {
                editor.poll();
                editor.tab().analysis.improver.candidates().len() > 1
            });
            perform(&mut editor, [ImproveCommand::Stop.into(), ImproveCommand::Try(0).into()]);
            let (first, is_touched) = (rows(editor.tab().board()), touch.is_some());
            perform(&mut editor, touch.into_iter().chain([ImproveCommand::Try(1).into()]));
            assert_eq!(boards(&editor).len(), levels + usize::from(is_touched));
            assert_eq!(boards(&editor).contains(&first), is_touched);
        }
    }
}

fn gallery(window: &Window) -> Vec<String> {
    window.editor().tab().analysis.improver.candidates().iter().map(|it| rows(&it.board)).collect()
}

#[test]
fn nothing_moves_or_goes_while_candidates_arrive_under_the_pointer() {
    let mut window = Window::showing(OPEN_SHED);
    window.click("Improve tab");
    let places = |window: &Window| {
        ["Improve this level", "Make new levels", "Aim", "the chosen solution"]
            .map(|it| window.place_of(it).y)
    };
    window.click("Aim");
    window.click("the hardest");
    window.click("Make new levels");
    let before = places(&window);
    window.wait_for("Candidate 1");
    window.send(egui::Event::PointerMoved(window.place_of("Candidate 1")));
    let mut shown = gallery(&window);
    let started = std::time::Instant::now();
    while shown.len() < 4 || started.elapsed().as_secs() < 4 {
        window.frames(1);
        assert!(gallery(&window).starts_with(&shown) && started.elapsed().as_secs() < 120);
        shown = gallery(&window);
    }
    assert_eq!(places(&window), before);
}

#[test]
fn a_candidate_is_pinned_through_a_new_start_or_added_beside_the_level() {
    let mut window = Window::showing(OPEN_SHED);
    window.ctrl(Key::I);
    wait_for_candidates(&mut window, 2);
    let [first, second] = [0, 1].map(|place| gallery(&window)[place].clone());
    window.click("Add candidate 1");
    assert_eq!((window.rows(), &boards(window.editor())[3]), (OPEN_SHED.to_owned(), &first));
    window.click("Pin candidate 2");
    window.ctrl(Key::G);
    wait_for_candidates(&mut window, 3);
    assert!(gallery(&window)[1] == second && !gallery(&window).contains(&first));
    window.click("Candidate 2");
    assert_eq!((window.rows(), boards(window.editor()).len()), (second, 4));
}

#[test]
fn improve_aims_one_band_higher_and_no_more() {
    use boxwright::internal::difficulty::Band;
    let mut window = Window::showing("------- -@$.--- ------- ------- ------- -------");
    window.settle();
    let own = window
        .editor()
        .tab()
        .analysis
        .findings
        .difficulty_of(window.editor().tab().board())
        .unwrap();
    assert_eq!(own.band(), Band::VeryEasy);
    window.ctrl(Key::I);
    wait_for_candidates(&mut window, 4);
    let all = window.editor().tab().analysis.improver.candidates();
    let bands: Vec<Band> =
        all.iter().map(|it| it.difficulty.filter(|&it| it > own).unwrap().band()).collect();
    assert_eq!(bands.iter().max(), Some(&Band::Easy));
}

#[test]
fn pulling_boxes_from_a_draft_makes_a_level_with_its_solution() {
    let mut window = Window::showing("------ -.---- -.---- ------");
    window.press(&[Key::V]);
    window.drag(&[at(1, 2)]);
    window.press(&[Key::ArrowRight, Key::ArrowRight, Key::Z]);
    window.keys(Modifiers::SHIFT, &[Key::ArrowRight]);
    window.drag(&[at(2, 1)]);
    window.drag(&[at(2, 4)]);
    window.press(&[Key::P, Key::V]);
    assert!(window.shows("4 pulls back"));
    window.click("Edit from here");
    assert_eq!(window.rows(), "------ -.$--- -.--$@ ------");
    window.settle();
    let stored = window.editor().tab().solutions().listed().next().unwrap();
    assert!(
        stored.title.contains("backwards") && stored.trace.is_solved() && stored.score.pushes == 4
    );
}

#[test]
fn a_game_backwards_on_a_board_with_no_player_turns_with_it() {
    let mut window = Window::showing("------ ---.-- ------ -.---- ------");
    window.press(&[Key::V, Key::ArrowLeft, Key::ArrowLeft]);
    let position = |window: &Window| window.editor().tab().mode().game().unwrap().board().clone();
    let before = position(&window);
    window.press(&[Key::P]);
    window.keys(Modifiers::COMMAND | Modifiers::SHIFT, &[Key::M]);
    window.press(&[Key::V]);
    assert_eq!(position(&window), boxwright::internal::Symmetry::MIRROR_TOP_BOTTOM.board(&before));
    assert!(window.shows("2 pulls back"));
}

#[test]
fn what_if_shows_changes_even_where_nothing_is_proved() {
    use boxwright::internal::Forecast;
    let mut window = Window::showing(UNPROVABLE);
    window.wait_for("Solvable in");
    window.click("Stop searching");
    window.press(&[Key::W]);
    window.wait_for("no change found so far");
    assert!(!window.shows("solvable, in so many"));
    assert!(matches!(
        window.editor().tab().analysis.overlays.what_if.before,
        Forecast::Solvable(_)
    ));
}
