//! `boxwright attempts`

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::batch::Output;
use super::input::Input;
use super::options::{BudgetOptions, ReadFlags, level_number};
use super::report::write_json;
use super::{Status, interrupt, saver, terminal};
use crate::format::{ReadOptions, Reading, lurd};
use crate::insight::attempts::{
    Attempt, Finder, SentGame, Standing, Summary, is_no_attempt, judge, losing_pushes,
    words_on_left_out,
};
use crate::level::{Ending, Level, PLAYER, Puzzle, SavedGame, Solution, counted};
use crate::solver::{Budget, threads};
use crate::storage::disk;

#[derive(Args)]
pub struct Arguments {
    /// The file of levels that were played
    pack: PathBuf,
    /// Files of saved games, or folders of them; - is standard input
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Only this level, counted from 1
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,
    /// Print a JSON object for each attempt
    #[arg(long)]
    json: bool,
    /// Add the games to the pack's levels
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    budget: BudgetOptions,
}

/// The attempts on one level, each with its file and its standing.
struct Played<'a> {
    level: &'a Level,
    attempts: Vec<Attempt>,
    files: Vec<String>,
    standings: Vec<Standing>,
}

#[derive(Serialize)]
struct Line<'a> {
    level: usize,
    title: &'a str,
    file: &'a str,
    game: &'a str,
    moves: usize,
    pushes: usize,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_at: Option<usize>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let pack = Input::read(std::slice::from_ref(&arguments.pack), arguments.read.options())?;
    let numbers = pack.numbers(arguments.level)?;
    if arguments.save {
        saver::check_files(&pack)?;
    }
    // The legend and the encoding are the pack's. Friends' files have their own.
    let games = Input::read_for(Some(&arguments.pack), &arguments.games, ReadOptions::default())?;
    [&pack, &games].into_iter().for_each(Input::report_bad_levels);
    let levels = numbers.filter_map(|number| Some((number, pack.reading.level(number)?.ok()?)));
    let mut played: BTreeMap<usize, Played<'_>> = levels
        .map(|(number, level)| {
            (number, Played { level, attempts: vec![], files: vec![], standings: vec![] })
        })
        .collect();
    let left_out = gather(&pack, &games, &mut played);
    if !left_out.is_empty() {
        terminal::note(left_out.trim_start());
    }
    if arguments.save {
        interrupt::defer();
        save(&pack, &played)?;
    }
    judge_all(&mut played, &arguments.budget.budget());

    let mut output = Output::new(0);
    for (place, (&number, played)) in played.iter().enumerate() {
        match arguments.json {
            true => write_lines(output.lines(), number, played)?,
            false => write_row(output.lines(), number, played, place == 0)?,
        }
    }
    output.finish()?;
    let is_whole = [&pack, &games]
        .iter()
        .all(|it| it.reading.bad_levels.is_empty() && it.unread_files.is_empty());
    Ok(match played.values().any(|it| it.standings.contains(&Standing::Unknown)) {
        _ if !is_whole => Status::Failure,
        true => Status::OutOfBudget,
        false => Status::Success,
    })
}

/// Gives each game to its level, if that is wanted, and gives words on those that are left out.
fn gather(pack: &Input, games: &Input, played: &mut BTreeMap<usize, Played<'_>>) -> String {
    let finder = Finder::new(pack.reading.collection.levels.iter().enumerate());
    let (mut others, mut backwards) = (0, 0);
    for (index, other) in games.reading.collection.levels.iter().enumerate() {
        let (mut records, found) = (games.reading.records_in_order(index), finder.find(other));
        backwards += records.extract_if(.., |it| is_no_attempt(it, &other.board)).count();
        let Some((own, turn)) = found else {
            others += records.len();
            continue;
        };
        let Some(own) = played.get_mut(&pack.number_of(own)) else { continue };
        let file = games.file_of(games.number_of(index)).path.display().to_string();
        for record in records {
            own.attempts.push(Attempt::on(&own.level.board, turn(SentGame::of(&record, &file))));
            own.files.push(file.clone());
            own.standings.push(Standing::Unknown);
        }
    }
    words_on_left_out(others, backwards)
}

/// Levels are judged side by side, each with the budget's time.
fn judge_all(played: &mut BTreeMap<usize, Played<'_>>, budget: &Budget) {
    let tried: Vec<&mut Played<'_>> =
        played.values_mut().filter(|it| !it.attempts.is_empty()).collect();
    let each = if tried.len() > 1 { budget.share(budget.time) } else { *budget };
    let (bar, cancel) = (terminal::progress_bar(tried.len()), interrupt::token());
    threads::for_each(
        budget.threads.get(),
        tried.into_iter(),
        |Played { level, attempts, standings, .. }| {
            let stored = level.best_record();
            let wins = Vec::from_iter(stored.as_ref().map(Solution::moves));
            if let Ok(puzzle) = Puzzle::new(&level.board) {
                judge(puzzle, attempts, &wins, (&each, &cancel), |index, it| standings[index] = it);
            }
            bar.inc(1);
        },
    );
    bar.finish_and_clear();
}

/// Adds each game that replays and is not there yet.
fn save(pack: &Input, played: &BTreeMap<usize, Played<'_>>) -> anyhow::Result<()> {
    let tried: Vec<(&usize, &Played<'_>)> =
        played.iter().filter(|(_, it)| !it.attempts.is_empty()).collect();
    let (added, mut in_all) = (std::cell::Cell::new(0), 0);
    for levels in tried.chunk_by(|a, b| std::ptr::eq(pack.file_of(*a.0), pack.file_of(*b.0))) {
        let file = pack.file_of(*levels[0].0);
        saver::change(pack, file, &|reading: &mut Reading| {
            let add = |(number, played): &(&usize, &Played<'_>)| {
                let index =
                    reading.find_board(&played.level.board, *number - 1 - file.levels_before)?;
                Some(add_games(&mut reading.collection.levels[index], played))
            };
            levels
                .iter()
                .map(add)
                .sum::<Option<usize>>()
                .inspect(|&count| added.set(count))
                .is_some()
        })?;
        in_all += added.get();
    }
    terminal::note(format_args!("Added {} to {}.", counted(in_all, "game"), pack.name));
    Ok(())
}

/// Says how many were new. Two players may find the same moves, but a game that names no player
/// cannot be told from another with its moves.
fn add_games(level: &mut Level, played: &Played<'_>) -> usize {
    let plain = |moves: &str| lurd::spelled_out(&moves.replace('*', "")).to_ascii_lowercase();
    let mut there: HashMap<String, HashSet<String>> = HashMap::new();
    for record in level.records() {
        there
            .entry(plain(record.moves))
            .or_default()
            .insert(record.player().unwrap_or_default().to_owned());
    }
    let before = level.saved_games.len();
    for (Attempt { game, trace, .. }, file) in played.attempts.iter().zip(&played.files) {
        let (players, is_named) =
            (there.entry(plain(&game.moves)).or_default(), game.player != *file);
        // The folders above a file are no business of whoever gets the pack.
        let player = if is_named { game.player.clone() } else { disk::file_name(file.as_ref()) };
        let replays = matches!(trace.ending, Ending::Solved | Ending::Unfinished);
        if replays && (is_named || players.is_empty()) && players.insert(player.clone()) {
            let SentGame { title, moves, .. } = game.clone();
            level.saved_games.push(SavedGame { title, moves, notes: [PLAYER, &player].concat() });
        }
    }
    level.saved_games.len() - before
}

fn write_lines(out: &mut Vec<u8>, number: usize, played: &Played<'_>) -> io::Result<()> {
    for ((attempt, file), &standing) in
        played.attempts.iter().zip(&played.files).zip(&played.standings)
    {
        let (result, lost_at) = match standing {
            Standing::Won => ("won", None),
            Standing::Open => ("open", None),
            Standing::Lost(loss) => ("lost", loss.map(|loss| loss.at)),
            Standing::Unknown => ("unknown", None),
            Standing::Broken => ("broken", None),
        };
        let (title, game, score) = (&played.level.title, &attempt.game.title, attempt.score);
        let (moves, pushes) = (score.moves, score.pushes);
        write_json(
            out,
            &Line { level: number, title, file, game, moves, pushes, result, lost_at },
        )?;
    }
    Ok(())
}

fn write_row(
    out: &mut Vec<u8>,
    number: usize,
    played: &Played<'_>,
    is_first: bool,
) -> io::Result<()> {
    let mut row = |[level, players, wins, best, push, title]: [&str; 6]| {
        let line = format!("{level:>5}  {players:>7}  {wins:>4}  {best:>9}  {push:<34}  {title}");
        writeln!(out, "{}", terminal::printable(line.trim_end()))
    };
    if is_first {
        row(["level", "players", "wins", "best", "the push that lost most often", "title"])?;
    }
    // A player's later file repeats the games of their earlier one.
    let mut seen = HashSet::new();
    let all = played.attempts.iter().zip(&played.standings);
    let all = all.filter(|(it, _)| seen.insert((&it.game.player, &it.game.moves)));
    let (attempts, standings): (Vec<Attempt>, Vec<Standing>) =
        all.map(|(it, &standing)| (it.clone(), standing)).unzip();
    let Summary { players, wins, .. } = Summary::of(&attempts);
    let best = wins.first().map_or("-".to_owned(), |&best| attempts[best].score.to_string());
    let losses = losing_pushes(standings.into_iter());
    let push =
        losses.first().map_or("-".to_owned(), |(push, lost)| format!("{push} ({}x)", lost.len()));
    let [number, players, wins] = [number, players, wins.len()].map(|count| count.to_string());
    row([&number, &players, &wins, &best, &push, &played.level.title])
}
