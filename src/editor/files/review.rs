//! What an export will write, and what in it deserves a look before it goes.

use std::collections::HashMap;
use std::sync::Arc;

use super::export::{Export, ExportOptions, Included};
use super::pending_write::Snapshot;
use crate::bundle::{Bundle, Lack, Par, Task};
use crate::editor::analysis::{Analysis, Need};
use crate::editor::document::Document;
use crate::editor::runtime::{Derived, Priority, Run};
use crate::format::{self, Format};
use crate::insight::Shape;
use crate::level::{Collection, Data, Level, PublicCopy, Puzzle, UNKNOWN_AUTHOR, counted, listed};
use crate::page::Page;
use crate::picture::{Art, Canvas, Look, Sheet, Skin};
use crate::solver::Outcome;
use crate::storage::disk::file_name;

/// The longest side of a picture's preview, and of its cells, in pixels.
const PREVIEW_SIDE: usize = 1024;
const PREVIEW_TILE: usize = 64;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    /// The format cannot hold the level.
    Unwritable,
    Private,
    Draft,
    Unsolvable,
    BrokenSolution,
    Unsolved,
    Repeat,
    NoAuthor,
    NoTitle,
    /// Words that the copy is without.
    Removed,
    /// From here on they are the texts that go out, with a remark for each line.
    Notes,
    Credits,
    Data,
    Names,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Collection,
    /// By its index in the document.
    Level(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub concern: Concern,
    pub subject: Subject,
    pub label: String,
    pub detail: String,
}

pub enum Preview {
    /// The file's lines.
    Text(Vec<String>),
    Picture(Arc<Canvas>),
    /// So many levels of a bundle are still to be solved and rated.
    Waiting(usize),
    /// Why nothing can be written.
    Refusal(String),
}

pub struct Review {
    pub count: usize,
    /// What stays in, as in "2 unpublished levels".
    pub withheld: Option<String>,
    /// What the format has no place for.
    pub warnings: Vec<String>,
    /// Sorted by concern.
    pub remarks: Vec<Remark>,
    pub preview: Preview,
}

/// The question of what to export, and how.
pub struct ExportForm {
    pub export: Export,
    pub options: ExportOptions,
    pub selected: usize,
    /// Whether the document has anything private to ask for, and whether the level on show is unpublished.
    pub has_private: bool,
    pub is_unpublished: bool,
    /// The one that a level file starts with.
    pub usual_format: Format,
    /// That of the skin that the window shows.
    pub skin_name: Option<String>,
    pub review: Derived<(Export, ExportOptions, Look), Option<Review>>,
    /// The subject of the remark that has been clicked.
    pub goes_to: Option<Subject>,
}

impl ExportForm {
    pub fn new(export: Export, document: &Document) -> Self {
        let has_private = document.about().has_private_fields()
            || document.entries().iter().any(|entry| entry.level.has_private_fields());
        let (selected, is_unpublished) = (document.selected_count(), document.level().unpublished);
        let options = ExportOptions { only_selected: selected > 1, ..ExportOptions::default() };
        let (skin_name, review, goes_to) = Default::default();
        let usual_format = Format::Xsb.or_ron(document.entries().iter().map(|it| it.board()));
        Self {
            export,
            options,
            selected,
            has_private,
            is_unpublished,
            usual_format,
            skin_name,
            review,
            goes_to,
        }
    }

    /// Makes the review anew when the options have changed.
    pub fn refresh(&mut self, document: &Document, analysis: &Analysis, skin: Option<&Arc<Skin>>) {
        self.skin_name = skin.map(|it| file_name(&it.path));
        if self.review.follow(Some((self.export, self.options, self.options.look(skin)))) {
            let snapshot = Snapshot::of(document, analysis);
            self.review.start(
                &analysis.scheduler,
                Priority::Requested,
                move |(export, options, look), run| match export {
                    Export::Bundle => review_and_find_pars(options, &look, &snapshot, run),
                    _ => review_and_search(export, options, &look, snapshot, run),
                },
            );
        }
    }
}

fn review_and_find_pars(
    options: ExportOptions,
    look: &Look,
    snapshot: &Snapshot,
    run: &Run<'_, Option<Review>>,
) {
    let review = || Review::of(Export::Bundle, options, look, snapshot);
    let first = review();
    let is_waiting = matches!(first.preview, Preview::Waiting(_));
    run.set(Some(first));
    if let (true, Ok(copy)) = (is_waiting, Export::Bundle.public_copy(options, snapshot)) {
        let tasks: Vec<Task> = copy.indices.iter().map(|&index| snapshot.task(index)).collect();
        snapshot.pars.find(&tasks, run.budget, run.cancel, |left| {
            run.update(move |review| {
                review.iter_mut().for_each(|it| it.preview = Preview::Waiting(left))
            });
        });
        run.set(Some(review()));
    }
}

/// Hands in the review at once. Levels that nobody has looked at yet then get a short search each.
fn review_and_search(
    export: Export,
    options: ExportOptions,
    look: &Look,
    mut snapshot: Snapshot,
    run: &Run<'_, Option<Review>>,
) {
    let review = Review::of(export, options, look, &snapshot);
    let unsolved = review.remarks.iter().filter(|it| it.concern == Concern::Unsolved);
    let unsolved: Vec<Subject> = unsolved.map(|remark| remark.subject).collect();
    run.set(Some(review));
    let mut has_news = false;
    for subject in unsolved.into_iter().take_while(|_| !run.cancel.is_cancelled()) {
        let Subject::Level(index) = subject else { continue };
        let entry = Arc::clone(&snapshot.content.entries[index]);
        if snapshot.outcome(entry.board()).is_some() {
            continue;
        }
        let stores = (&snapshot.reporter, &Arc::default());
        let Some(outcome) = Need::Verdict.supply(&entry, stores, run.budget, run.cancel) else {
            continue;
        };
        if outcome.solution().is_some() {
            let is_settled =
                move |it: &Remark| (it.concern, it.subject) == (Concern::Unsolved, subject);
            run.update(move |review| {
                review.iter_mut().for_each(|it| it.remarks.retain(|it| !is_settled(it)))
            });
        }
        snapshot.found.insert(entry.board().clone(), outcome);
        has_news = true;
    }
    if has_news && !run.cancel.is_cancelled() {
        run.set(Some(Review::of(export, options, look, &snapshot)));
    }
}

impl Review {
    fn of(export: Export, options: ExportOptions, look: &Look, snapshot: &Snapshot) -> Self {
        let copy = match export.public_copy(options, snapshot) {
            Ok(copy) => copy,
            Err(error) => {
                let (count, withheld, warnings, remarks) = Default::default();
                let preview = Preview::Refusal(format!("It cannot be written: {error}."));
                return Self { count, withheld, warnings, remarks, preview };
            }
        };
        let mut remarks = remarks_on(&copy, export, snapshot);
        let refusal = |words: &str| (Preview::Refusal(words.to_owned()), Vec::new());
        let (preview, warnings) = match export {
            _ if copy.indices.is_empty() && export.is_of_one() => {
                refusal("This level is unpublished.")
            }
            _ if copy.indices.is_empty() => refusal("Every level is unpublished."),
            Export::Gif if snapshot.solution.is_none() => {
                refusal("This level has no solution to show.")
            }
            Export::Levels(format) => text_of(&copy, format, &mut remarks),
            Export::Page => text_of_page(&copy),
            Export::Bundle => (text_of_bundle(&copy, options, look, snapshot), Vec::new()),
            Export::Png | Export::Gif => {
                let board = &copy.collection.levels[0].board;
                let tile = (PREVIEW_SIDE / board.rows().max(board.columns())).min(PREVIEW_TILE);
                let canvas = Canvas::of_board(board, &Art::new(tile, look, !board.is_classic()));
                (Preview::Picture(canvas.into()), Vec::new())
            }
            Export::Sheet => {
                match Sheet::of(&copy, |index| index + 1).preview(PREVIEW_SIDE, look) {
                    Ok(canvas) => (Preview::Picture(canvas.into()), Vec::new()),
                    Err(error) => refusal(&format!("It cannot be drawn: {error}.")),
                }
            }
        };
        remarks.sort_by_key(|remark| remark.concern);
        let goes_out = |level: &&Level| export != Export::Page || Puzzle::new(&level.board).is_ok();
        Self {
            count: copy.collection.levels.iter().filter(goes_out).count(),
            withheld: copy.withheld_words(),
            warnings,
            remarks,
            preview,
        }
    }
}

/// A level that the format cannot hold is added to the `remarks`.
fn text_of(copy: &PublicCopy, format: Format, remarks: &mut Vec<Remark>) -> (Preview, Vec<String>) {
    let error = match format::write(&copy.collection, format) {
        Ok(it) => {
            return (Preview::Text(it.text.lines().map(str::to_owned).collect()), it.warnings);
        }
        Err(error) => error,
    };
    let remark = |(at, detail): (usize, String)| {
        let (index, concern) = (copy.indices[at], Concern::Unwritable);
        let label = copy.collection.levels[at].label(index + 1);
        Remark { concern, subject: Subject::Level(index), label, detail }
    };
    let first = error.in_a_level().map(remark);
    let cause =
        first.as_ref().map_or(error.to_string(), |it| format!("{}: {}", it.label, it.detail));
    let levels = copy.collection.levels.iter().enumerate();
    let unfit: Vec<Remark> =
        levels.filter_map(|(at, it)| Some(remark((at, format.lacks_for(&it.board)?)))).collect();
    remarks.extend(if unfit.is_empty() { Vec::from_iter(first) } else { unfit });
    (Preview::Refusal(format!("It cannot be written. {cause}.")), Vec::new())
}

/// Its `levels.json`, once every level has its par.
fn text_of_bundle(
    copy: &PublicCopy,
    options: ExportOptions,
    look: &Look,
    snapshot: &Snapshot,
) -> Preview {
    let refusal = |cause: String| {
        Preview::Refusal(format!("No bundle can be made: {}.", cause.trim_end_matches('.')))
    };
    let bundle = match Bundle::of(copy, None, look) {
        Ok(bundle) => bundle,
        Err(error) => return refusal(error.to_string()),
    };
    let mut pars: Vec<Par> = Vec::new();
    for (level, &index) in copy.collection.levels.iter().zip(&copy.indices) {
        let draft = Puzzle::new(&level.board).err().map(|it| Err(Lack::Draft(it.words())));
        match draft.or_else(|| snapshot.par(index)) {
            Some(Err(lack)) => return refusal(format!("in {}, {lack}", level.label(index + 1))),
            found => pars.extend(found.and_then(Result::ok)),
        }
    }
    if pars.len() < copy.indices.len() {
        return Preview::Waiting(copy.indices.len() - pars.len());
    }
    match bundle.files(&pars, options.solutions != Included::None).map(|mut it| it.pop()) {
        Ok(index) => Preview::Text(
            String::from_utf8_lossy(&index.unwrap_or_default())
                .lines()
                .map(str::to_owned)
                .collect(),
        ),
        Err(error) => refusal(error.to_string()),
    }
}

/// What the page will hold, since its HTML would tell the author nothing.
fn text_of_page(copy: &PublicCopy) -> (Preview, Vec<String>) {
    let page = match Page::of(copy) {
        Ok(page) => page,
        Err(error) => {
            return (Preview::Refusal(format!("No page can be made: {error}.")), Vec::new());
        }
    };
    let about = [&page.pack.title, &page.pack.author, &page.pack.notes].map(String::clone);
    let levels = (1..).zip(&page.pack.levels).flat_map(|(number, level)| {
        let rows = format::closed_rows(&level.board).0.join("\n");
        let rules = listed(&level.board.rule_names());
        let rows = if rules.is_empty() { rows } else { format!("With {rules}:\n{rows}") };
        let author = page.pack.author_of(level).to_owned();
        [
            "\n".to_owned(),
            level.label(number),
            author,
            rows,
            level.notes.clone(),
            level.solution.clone(),
        ]
    });
    let lines = about
        .into_iter()
        .chain(levels)
        .flat_map(|it| it.lines().map(str::to_owned).collect::<Vec<String>>());
    let drafts =
        format!("page leaves out {} that cannot be played", counted(page.drafts.len(), "level"));
    let words =
        [(!page.drafts.is_empty()).then_some(drafts), page.words_on_numbers(|index| index + 1)];
    (Preview::Text(lines.collect()), words.into_iter().flatten().collect())
}

fn remarks_on(copy: &PublicCopy, export: Export, snapshot: &Snapshot) -> Vec<Remark> {
    let PublicCopy { collection, indices, removals, .. } = copy;
    let has_texts = !matches!(export, Export::Levels(format) if !format.holds_everything());
    let mut remarks = Vec::new();
    let mut add = |index: Option<usize>, found: Vec<(Concern, String)>| {
        let label = index.and_then(|index| {
            Some(collection.levels[indices.binary_search(&index).ok()?].label(index + 1))
        });
        let label = label.unwrap_or("The collection".to_owned());
        let subject = index.map_or(Subject::Collection, Subject::Level);
        let found =
            found.into_iter().filter(|(concern, _)| has_texts || *concern <= Concern::Repeat);
        remarks.extend(found.map(|(concern, detail)| Remark {
            concern,
            subject,
            label: label.clone(),
            detail,
        }));
    };
    let lacks_title = collection.title.is_empty() && indices.len() > 1;
    add(None, Vec::from_iter(lacks_title.then(|| (Concern::NoTitle, String::new()))));
    add(None, texts_of_collection(collection, export));
    let mut first_with_shape: HashMap<Shape, usize> = HashMap::new();
    for (level, &index) in collection.levels.iter().zip(indices) {
        let shape = Shape::of_puzzle(&level.board);
        let goes_out = shape.is_some() || export != Export::Page;
        let first = shape.map(|it| *first_with_shape.entry(it).or_insert(index));
        let repeat =
            first.filter(|&first| first != index).map(|first| format!("as level {}", first + 1));
        let lacks_author = ["", UNKNOWN_AUTHOR].contains(&collection.author_of(level).trim());
        let concerns = [
            level.unpublished.then(|| (Concern::Private, "unpublished".to_owned())),
            doubt_about(index, snapshot),
            repeat.map(|detail| (Concern::Repeat, detail)),
            lacks_author.then(|| (Concern::NoAuthor, String::new())),
            level.title.trim().is_empty().then(|| (Concern::NoTitle, String::new())),
        ];
        let broken = snapshot.content.entries[index]
            .level
            .broken_solutions()
            .map(|(title, fault)| (Concern::BrokenSolution, format!("{title}: {fault}")));
        let texts = goes_out.then(|| texts_of_level(level, export)).into_iter().flatten();
        add(Some(index), concerns.into_iter().flatten().chain(broken).chain(texts).collect());
    }
    removals.iter().for_each(|it| add(it.level, vec![(Concern::Removed, it.to_string())]));
    remarks
}

fn texts_of_collection(about: &Collection, export: Export) -> Vec<(Concern, String)> {
    let mut texts = lines(Concern::Private, about.private_notes.lines());
    texts.extend(lines(Concern::Notes, about.notes.lines()));
    texts.extend(lines(Concern::Names, names(&about.title, &about.author).lines()));
    if let Export::Levels(_) | Export::Bundle = export {
        texts.extend(pairs(&about.data));
    }
    texts
}

fn texts_of_level(level: &Level, export: Export) -> Vec<(Concern, String)> {
    let mut texts = lines(Concern::Private, level.private_notes.lines());
    texts.extend(lines(Concern::Names, names(&level.title, &level.author).lines()));
    if matches!(export, Export::Levels(_) | Export::Page | Export::Bundle) {
        texts.extend(lines(Concern::Notes, level.own_note_lines()));
        texts.extend(lines(Concern::Credits, level.credit_lines()));
    } else {
        texts.extend(level.models().map(|model| (Concern::Credits, format!("after {model}"))));
    }
    if let Export::Levels(_) = export {
        let games = || level.saved_games.iter();
        texts.extend(lines(Concern::Notes, games().flat_map(|game| game.notes.lines())));
        texts.extend(lines(Concern::Names, games().flat_map(|game| game.title.lines())));
    }
    if let Export::Levels(_) | Export::Bundle = export {
        texts.extend(pairs(&level.data));
    }
    texts
}

fn names(title: &str, author: &str) -> String {
    if author.is_empty() { title.to_owned() } else { format!("{title} by {author}") }
}

fn pairs(data: &Data) -> impl Iterator<Item = (Concern, String)> {
    data.iter().map(|(key, value)| (Concern::Data, format!("{key}: {value}").replace('\n', " ")))
}

/// Those of the lines that say anything.
fn lines<'a>(concern: Concern, lines: impl Iterator<Item = &'a str>) -> Vec<(Concern, String)> {
    let lines = lines.map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| (concern, line.to_owned())).collect()
}

/// Why the level at `index` may not be solvable. Solutions count even if they are not exported.
fn doubt_about(index: usize, snapshot: &Snapshot) -> Option<(Concern, String)> {
    let entry = &snapshot.content.entries[index];
    if let Err(draft) = Puzzle::new(entry.board()) {
        return Some((Concern::Draft, draft.to_string()));
    }
    match snapshot.outcome(entry.board()) {
        Some(Outcome::Unsolvable) => Some((Concern::Unsolvable, String::new())),
        Some(outcome) if outcome.solution().is_some() => None,
        _ if entry.solutions(snapshot.reporter.measure).next().is_some() => None,
        _ if snapshot.par(index).is_some_and(|it| it.is_ok()) => None,
        _ => Some((Concern::Unsolved, String::new())),
    }
}
