//! `boxwright attempts`

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::batch::Output;
use super::input::Input;
use super::options::{BudgetOptions, ReadFlags, level_number};
use super::report::write_json;
use super::{Status, interrupt, saver, terminal};
use crate::format::{ReadOptions, Reading, Sent, Wanted};
use crate::insight::attempts::{
    Attempt, CUT_SHORT, Finder, Players, Sender, SentGame, Standing, Summary, judge, losing_pushes,
    page_numbers, save_into, saved_in, which_count,
};
use crate::level::{Level, Puzzle, Solution, counted};
use crate::solver::{Budget, threads};
use crate::storage::disk;

#[derive(Args)]
pub struct Arguments {
    /// The file of levels that were played
    pack: PathBuf,
    /// Files of saved games, or folders of them; - is standard input
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Only this level, counted from 1. Moves with no board are an attempt on it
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
    /// Its number on the pack's page, if that is another.
    page_level: Option<usize>,
    attempts: Vec<Attempt>,
    files: Vec<String>,
    standings: Vec<Standing>,
}

#[derive(Serialize)]
struct Line<'a> {
    level: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    page_level: Option<usize>,
    title: &'a str,
    player: &'a str,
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
    let board = arguments.level.and_then(|it| Some(pack.level(Some(it)).ok()?.board.clone()));
    let options = ReadOptions { wanted: Wanted::Games(board), ..ReadOptions::default() };
    let games = Input::read_for(Some(&arguments.pack), &arguments.games, options)?;
    [&pack, &games].into_iter().for_each(Input::report_bad_levels);
    for file in games.files.iter().filter(|it| it.sent == Sent::CutShort) {
        terminal::warning(format_args!("{} {CUT_SHORT}", file.name()));
    }
    let levels = &pack.reading.collection.levels;
    let all =
        levels.iter().zip(page_numbers(levels)).enumerate().map(|(index, (level, on_page))| {
            let number = pack.number_of(index);
            let (page_level, attempts) = (on_page.filter(|&it| it != number), Vec::new());
            (number, Played { level, page_level, attempts, files: vec![], standings: vec![] })
        });
    let mut played = BTreeMap::from_iter(all.filter(|(number, _)| numbers.contains(number)));
    let (players, left_out) = gather(&pack, &games, &mut played);
    if !left_out.is_empty() {
        terminal::note(left_out.trim_start());
    }
    if arguments.save {
        interrupt::defer();
        save(&pack, &played, &players)?;
    }
    judge_all(&mut played, &arguments.budget.budget());

    let mut output = Output::new(0);
    for (place, (&number, played)) in played.iter().enumerate() {
        match arguments.json {
            true => write_lines(output.lines(), number, played, &players)?,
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

/// Gives each game that counts to its level, if that is wanted. Gives the players, and words on the
/// games that are left out.
fn gather(
    pack: &Input,
    games: &Input,
    played: &mut BTreeMap<usize, Played<'_>>,
) -> (Players, String) {
    let levels = &pack.reading.collection.levels;
    let (found, left_out) = Finder::new(levels.iter()).attempts_in(&games.reading);
    let mut senders: HashMap<&Path, Sender> = HashMap::new();
    let mut all: Vec<SentGame> = levels.iter().flat_map(saved_in).map(|(_, it)| it).collect();
    for (index, found, records) in found {
        let file = games.file_of(games.number_of(index));
        let sender = senders.entry(&file.path).or_insert_with(|| sender_of(&file.path, games));
        let sent =
            Vec::from_iter(records.iter().map(|it| SentGame::of(it, &found.address, sender)));
        all.extend_from_slice(&sent);
        let is_bare = file.sent == Sent::Moves;
        let own = if is_bare {
            played.values_mut().next()
        } else {
            played.get_mut(&pack.number_of(found.index))
        };
        let Some(own) = own else { continue };
        for game in sent {
            let game =
                if is_bare { game } else { SentGame { moves: found.suited(&game.moves), ..game } };
            own.attempts.push(Attempt::on(&own.level.board, game));
            own.files.push(file.path.display().to_string());
        }
    }
    for own in played.values_mut() {
        let counts = which_count(&own.attempts);
        let both = own.attempts.drain(..).zip(own.files.drain(..)).zip(counts);
        (own.attempts, own.files) = both.filter_map(|(it, counts)| counts.then_some(it)).unzip();
        own.standings = vec![Standing::Unknown; own.attempts.len()];
    }
    (Players::of(&all), left_out.words())
}

fn sender_of(path: &Path, games: &Input) -> Sender {
    if !disk::is_standard_stream(path) {
        return Sender::of_file(path);
    }
    // Standard input has no path, so as with a pasted message its content stands for the sender.
    let moves = games.reading.collection.levels.iter().flat_map(Level::records).map(|it| it.moves);
    Sender::of_message(&Vec::from_iter(moves).join(" "))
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
fn save(
    pack: &Input,
    played: &BTreeMap<usize, Played<'_>>,
    players: &Players,
) -> anyhow::Result<()> {
    let tried: Vec<(&usize, &Played<'_>)> =
        played.iter().filter(|(_, it)| !it.attempts.is_empty()).collect();
    let (added, mut in_all) = (std::cell::Cell::new(0), 0);
    for levels in tried.chunk_by(|a, b| std::ptr::eq(pack.file_of(*a.0), pack.file_of(*b.0))) {
        let file = pack.file_of(*levels[0].0);
        saver::change(pack, file, &|reading: &mut Reading| {
            let add = |(number, played): &(&usize, &Played<'_>)| {
                let index =
                    reading.find_board(&played.level.board, *number - 1 - file.levels_before)?;
                Some(save_into(&mut reading.collection.levels[index], &played.attempts, players))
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

fn write_lines(
    out: &mut Vec<u8>,
    number: usize,
    played: &Played<'_>,
    players: &Players,
) -> io::Result<()> {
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
        let line = Line {
            level: number,
            page_level: played.page_level,
            title: &played.level.title,
            player: players.name_of(&attempt.game),
            file,
            game: &attempt.game.title,
            moves: attempt.score.moves,
            pushes: attempt.score.pushes,
            result,
            lost_at,
        };
        write_json(out, &line)?;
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
        row(["level", "players", "wins", "best", "the move that lost most often", "title"])?;
    }
    let Played { level, page_level, attempts, standings, .. } = played;
    let Summary { players, wins, .. } = Summary::of(attempts);
    let best = wins.first().map_or("-".to_owned(), |&best| attempts[best].score.to_string());
    let losses = losing_pushes(standings.iter().copied());
    let push =
        losses.first().map_or("-".to_owned(), |(push, lost)| format!("{push} ({}x)", lost.len()));
    let [number, players, wins] = [number, players, wins.len()].map(|count| count.to_string());
    let on_page = page_level.map(|it| format!(" (level {it} on the page)")).unwrap_or_default();
    row([&number, &players, &wins, &best, &push, [&*level.title, &on_page].concat().trim_start()])
}
