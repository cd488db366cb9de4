//! What an export will write, and what in it deserves a look before it goes.

use std::collections::HashMap;
use std::sync::Arc;

use super::export::{Export, ExportOptions};
use super::pending_write::Snapshot;
use crate::editor::analysis::{Analysis, QUICK_SEARCH, search_level};
use crate::editor::document::Document;
use crate::editor::runtime::{Derived, Priority, Run};
use crate::format::{self, Format};
use crate::insight::Shape;
use crate::level::{Level, PublicCopy, Puzzle, UNKNOWN_AUTHOR, counted};
use crate::page::Page;
use crate::picture::{Canvas, Sheet};
use crate::solver::Outcome;

/// The longest side of a sheet's preview, in pixels.
const PREVIEW_SIDE: usize = 1024;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    /// The format cannot hold the level.
    Unwritable,
    Private,
    Draft,
    Unsolvable,
    Unsolved,
    Repeat,
    NoAuthor,
    NoTitle,
    Notes,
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

/// The question before an export of several levels.
pub struct ExportForm {
    pub export: Export,
    pub options: ExportOptions,
    pub selected: usize,
    /// Whether the document has anything private to ask for.
    pub has_private: bool,
    pub review: Derived<ExportOptions, Option<Review>>,
    /// The subject of the remark that has been clicked.
    pub goes_to: Option<Subject>,
}

impl ExportForm {
    pub fn new(export: Export, options: ExportOptions, document: &Document) -> Self {
        let has_private = document.about().has_private_fields()
            || document.entries().iter().any(|entry| entry.level.has_private_fields());
        let selected = document.selected_count();
        Self { export, options, selected, has_private, review: Derived::default(), goes_to: None }
    }

    /// Makes the review anew when the options have changed.
    pub fn refresh(&mut self, document: &Document, analysis: &Analysis) {
        if self.review.follow(Some(self.options)) {
            let (export, snapshot) = (self.export, Snapshot::of(document, analysis));
            self.review.start(&analysis.scheduler, Priority::Requested, move |options, run| {
                review_and_search(export, options, snapshot, run)
            });
        }
    }
}

/// Hands in the review at once. Levels that nobody has looked at yet then get a short search each.
fn review_and_search(
    export: Export,
    options: ExportOptions,
    mut snapshot: Snapshot,
    run: &Run<'_, Option<Review>>,
) {
    let review = Review::of(export, options, &snapshot);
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
        let budget = run.budget.share(QUICK_SEARCH);
        let Some(outcome) = search_level(&entry, &snapshot.reporter, &budget, run.cancel) else {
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
        run.set(Some(Review::of(export, options, &snapshot)));
    }
}

impl Review {
    fn of(export: Export, options: ExportOptions, snapshot: &Snapshot) -> Self {
        let copy = export.public_copy(options, snapshot);
        let mut remarks = remarks_on(&copy, snapshot);
        let (preview, warnings) = match export {
            _ if copy.indices.is_empty() => {
                (Preview::Refusal("Every level is unpublished.".to_owned()), Vec::new())
            }
            Export::Levels(format) => text_of(&copy, format, &mut remarks),
            Export::Page => text_of_page(&copy),
            Export::Sheet | Export::Png | Export::Gif => {
                let canvas =
                    Sheet::of(&copy, |index| index + 1).preview(PREVIEW_SIDE, options.theme());
                let refuse = |error| Preview::Refusal(format!("It cannot be drawn: {error}."));
                (canvas.map_or_else(refuse, |it| Preview::Picture(it.into())), Vec::new())
            }
        };
        remarks.retain(|remark| match (export, remark.concern) {
            (
                _,
                Concern::Unwritable
                | Concern::Draft
                | Concern::Unsolvable
                | Concern::Unsolved
                | Concern::Repeat,
            ) => true,
            (Export::Levels(format), _) => {
                format.holds_everything() || remark.concern == Concern::Private
            }
            (Export::Page, _) => true,
            (_, concern) => concern != Concern::Notes || remark.subject == Subject::Collection,
        });
        remarks.sort_by_key(|remark| remark.concern);
        Self {
            count: copy.indices.len(),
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
    let mut cause = error.to_string();
    if let Some((at, detail)) = error.in_a_level() {
        let (index, concern) = (copy.indices[at], Concern::Unwritable);
        let label = copy.collection.levels[at].label(index + 1);
        cause = format!("{label}: {detail}");
        remarks.push(Remark { concern, subject: Subject::Level(index), label, detail });
    }
    (Preview::Refusal(format!("It cannot be written. {cause}.")), Vec::new())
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
        let rows = format::closed_rows(&level.board).join("\n");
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
        format!("page leaves out {}, which cannot be played", counted(page.drafts.len(), "draft"));
    (Preview::Text(lines.collect()), Vec::from_iter((!page.drafts.is_empty()).then_some(drafts)))
}

fn remarks_on(copy: &PublicCopy, snapshot: &Snapshot) -> Vec<Remark> {
    let PublicCopy { collection, indices, .. } = copy;
    let of_collection = [
        (collection.title.is_empty() && indices.len() > 1)
            .then(|| (Concern::NoTitle, String::new())),
        note(Concern::Private, collection.private_notes.lines()),
        note(Concern::Notes, collection.notes.lines()),
    ];
    let remark = |(concern, detail): (Concern, String)| Remark {
        concern,
        subject: Subject::Collection,
        label: "The collection".to_owned(),
        detail,
    };
    let mut remarks: Vec<Remark> = of_collection.into_iter().flatten().map(remark).collect();
    let mut first_with_shape: HashMap<Shape, usize> = HashMap::new();
    for (level, &index) in collection.levels.iter().zip(indices) {
        let first =
            Shape::of_puzzle(&level.board).map(|it| *first_with_shape.entry(it).or_insert(index));
        let repeat =
            first.filter(|&first| first != index).map(|first| format!("as level {}", first + 1));
        let concerns = [
            level.unpublished.then(|| (Concern::Private, "unpublished".to_owned())),
            note(Concern::Private, level.private_notes.lines()),
            doubt_about(index, snapshot),
            repeat.map(|detail| (Concern::Repeat, detail)),
            ["", UNKNOWN_AUTHOR]
                .contains(&collection.author_of(level).trim())
                .then(|| (Concern::NoAuthor, String::new())),
            level.title.trim().is_empty().then(|| (Concern::NoTitle, String::new())),
            note(Concern::Notes, level.own_note_lines().chain(notes_of_games(level))),
        ];
        let remark = |(concern, detail): (Concern, String)| Remark {
            concern,
            subject: Subject::Level(index),
            label: level.label(index + 1),
            detail,
        };
        remarks.extend(concerns.into_iter().flatten().map(remark));
    }
    remarks
}

fn notes_of_games(level: &Level) -> impl Iterator<Item = &str> {
    level.saved_games.iter().flat_map(|game| game.notes.lines())
}

/// The lines run together, if they say anything.
fn note<'a>(concern: Concern, lines: impl Iterator<Item = &'a str>) -> Option<(Concern, String)> {
    let words: Vec<&str> = lines.flat_map(str::split_whitespace).collect();
    (!words.is_empty()).then(|| (concern, words.join(" ")))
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
        _ => Some((Concern::Unsolved, String::new())),
    }
}
