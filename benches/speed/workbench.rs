//! The generator, the what-if overlay, and the cost of a frame.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use boxwright::internal::{
    AnalysisCommand, App, ClipboardCommand, Command, EditCommand, Editor, Input, LevelsCommand,
    Options, Overlay, Runner, Setup, SkinCommand, Tool,
};
use boxwright::{Budget, Position};
use egui_kittest::Harness;

use crate::{levels, median, program, square_level, timed};

pub fn run() {
    for (boxes, seconds) in [(1, 2), (4, 5)] {
        let moves = median(7, |seed| {
            let made = program(
                format!("generate --boxes {boxes} --time {seconds} --seed {seed}").split(' '),
            )
            .output()
            .unwrap();
            boxwright::read(&made.stdout).unwrap().collection.levels[0].solution.len()
        });
        println!("generate, 8×8 with {boxes} box(es) for {seconds} s: a median of {moves} moves");
    }
    what_if();
    frames();
}

fn what_if() {
    let longest = levels(Path::new("levels/one-box.ron")).pop().unwrap();
    let mut editor = Editor::new(
        &Setup {
            budget: Budget::default(),
            data_folder: None,
            runner: Runner::Threads(Arc::new(|| ())),
        },
        Vec::new(),
    );
    editor.apply(ClipboardCommand::Paste(
        boxwright::write(&vec![longest].into(), boxwright::Format::Ron).unwrap().text,
    ));
    let mut show = |command: Command| {
        editor.apply(command);
        while editor.is_busy() {
            std::thread::yield_now();
            editor.poll();
        }
    };
    let times = [Tool::Wall, Tool::Floor, Tool::Player, Tool::Box, Tool::Target].map(|tool| {
        show(EditCommand::UseTool(tool).into());
        median(21, |_| {
            let time = timed(|| show(AnalysisCommand::ToggleOverlay(Overlay::WhatIf).into()));
            show(AnalysisCommand::ToggleOverlay(Overlay::WhatIf).into());
            time
        })
    });
    println!(
        "what if, the longest 8×8 level with the slowest tool: {:.2?}",
        times.into_iter().max().unwrap()
    );
}

/// The window's own thread, up to the triangles that go to the graphics card.
fn frames() {
    let mut harness = Harness::builder()
        .with_size([1920.0, 1080.0])
        .build_eframe(|context| App::new(context, Options::default()));
    let mut frame = |command: Command| -> Duration {
        // As at sixty frames a second, the searches get the time between frames.
        std::thread::sleep(Duration::from_millis(12));
        timed(|| {
            harness.state_mut().editor_mut().apply(command);
            harness.step();
            harness.ctx.tessellate(harness.output().shapes.clone(), 1.0)
        })
    };
    let skin = tempfile::NamedTempFile::new().unwrap();
    let painted =
        image::RgbImage::from_fn(256, 512, |x, y| [x, y, x * y].map(|it| it as u8).into());
    painted.save_with_format(&skin, image::ImageFormat::Png).unwrap();
    for side in [256, 140] {
        frame(
            ClipboardCommand::Paste(square_level(side, |row, column| match (row, column) {
                (0, 0) => '@',
                (2, 2) => '$',
                (99, 99) => '.',
                _ if (row * 7 + column * column * 3) % 11 == 5 => '#',
                _ => '-',
            }))
            .into(),
        );
        frame(Input::Press { at: Position::new(120, 0), erases: false }.into());
        let time =
            median(101, |column| frame(Input::DragTo(Position::new(120, column + 1)).into()));
        frame(Input::Release.into());
        frame(SkinCommand::Use(skin.path().to_owned()).into());
        frame(Input::Press { at: Position::new(121, 0), erases: false }.into());
        let with_skin =
            median(101, |column| frame(Input::DragTo(Position::new(121, column + 1)).into()));
        frame(Input::Release.into());
        frame(SkinCommand::UseBuiltIn.into());
        println!(
            "a frame at 1920×1080, painting on {side}×{side} while the search restarts: {time:.2?}, and with a skin {with_skin:.2?}"
        );
    }
    frame(ClipboardCommand::Paste("3 4\nX*.@\n....\n.#..\n".repeat(10_000)).into());
    let time = median(101, |page| frame(LevelsCommand::Show(page * 97).into()));
    println!("a frame that shows a new page of 10,000 levels: {time:.2?}");
    harness.key_press(egui::Key::F6);
    harness.hover_at(egui::pos2(600.0, 500.0));
    let time = median(301, |_| {
        std::thread::sleep(Duration::from_millis(12));
        let (unit, source) = (egui::MouseWheelUnit::Point, egui::MouseWheelSource::Unknown);
        let (delta, phase, modifiers) =
            (egui::vec2(0.0, -200.0), egui::TouchPhase::Move, egui::Modifiers::NONE);
        harness.input_mut().events.push(egui::Event::MouseWheel {
            unit,
            delta,
            phase,
            source,
            modifiers,
        });
        timed(|| {
            harness.step();
            harness.ctx.tessellate(harness.output().shapes.clone(), 1.0)
        })
    });
    assert!(harness.state().editor().facts.visible_levels.len() > 24);
    println!("a frame that scrolls the grid of those levels by a row: {time:.2?}");
}
