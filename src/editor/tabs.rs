//! The open documents: which is on show, where a new one goes, and closing them with nothing lost.
//!
//! The user can go on editing while a file is written. So whether a tab has unsaved work is decided
//! anew at the moment when it would really be dropped.

use super::document::{Content, Revision, arrange};
use super::files::{DiskFile, DiskNews, Question, examples, first_example};
use super::runtime::Message;
use super::tab::{Services, Start, Tab};
use super::travelling_levels::TravellingLevels;
use crate::storage::Source;
use crate::storage::disk::is_same_file;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TabsCommand {
    Show(usize),
    Next,
    Previous,
    /// Copies the selected levels to the tab with this index.
    CopyLevelsTo(usize),
    MoveLevelsTo(usize),
    OpenFirstExample,
    /// Opens the collection with this index among the examples.
    OpenExample(usize),
    Close,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    ShownTab,
    AllTabs,
    /// The window may close.
    Done,
}

pub struct Tabs {
    /// Never empty.
    pub all: Vec<Tab>,
    shown: usize,
    pub closing: Option<Closing>,
    /// The revisions that the user has agreed to drop in this closing.
    waived: Vec<Revision>,
    pub services: Services,
}

impl Tabs {
    pub fn new(services: Services) -> Self {
        let all = vec![Tab::new(Content::blank(8, 8), None, &services)];
        Self { all, shown: 0, closing: None, waived: Vec::new(), services }
    }

    pub fn shown_index(&self) -> usize {
        self.shown
    }

    pub fn shown(&self) -> &Tab {
        &self.all[self.shown]
    }

    pub fn shown_mut(&mut self) -> &mut Tab {
        &mut self.all[self.shown]
    }

    pub fn allows(&self, command: TabsCommand) -> bool {
        match command {
            TabsCommand::Show(index) => index < self.all.len(),
            TabsCommand::Next | TabsCommand::Previous => self.all.len() > 1,
            TabsCommand::CopyLevelsTo(index) | TabsCommand::MoveLevelsTo(index) => {
                index < self.all.len() && index != self.shown
            }
            TabsCommand::OpenFirstExample | TabsCommand::OpenExample(_) => true,
            TabsCommand::Close | TabsCommand::Quit => true,
        }
    }

    pub fn handle(&mut self, command: TabsCommand, user: &str, message: &mut Message) {
        let count = self.all.len();
        match command {
            TabsCommand::Show(index) => self.show(index),
            TabsCommand::Next => self.show((self.shown + 1) % count),
            TabsCommand::Previous => self.show((self.shown + count - 1) % count),
            TabsCommand::CopyLevelsTo(index) => {
                message.say(self.copy_levels_to(index, "Copied", user))
            }
            TabsCommand::MoveLevelsTo(index) => {
                message.say(self.copy_levels_to(index, "Moved", user));
                arrange::delete(self.shown_mut().edit());
            }
            TabsCommand::OpenFirstExample => self.open_example(first_example(), message),
            TabsCommand::OpenExample(index) => {
                self.open_example(examples().get(index).map(|it| it.clone().into()), message)
            }
            TabsCommand::Close => {
                (self.closing, self.waived) = (Some(Closing::ShownTab), Vec::new())
            }
            TabsCommand::Quit => (self.closing, self.waived) = (Some(Closing::AllTabs), Vec::new()),
        }
    }

    fn open_example(&mut self, content: Option<Content>, message: &mut Message) {
        let Some(index) = content.map(|it| self.open(it, None, false, message)) else { return };
        self.show(index);
        self.shown_mut().start = Start::Example;
    }

    /// Copies the selected levels, and gives words such as "Moved 3 levels to pack.sok."
    fn copy_levels_to(&mut self, index: usize, verb: &str, user: &str) -> String {
        let welcome =
            TravellingLevels::selected_in(self.shown()).add_to(&mut self.all[index], user);
        welcome.words(verb, &format!(" to {}", self.all[index].name()))
    }

    /// Brings a tab to the front. The last one's searches stop, and closing that one is called off.
    pub fn show(&mut self, index: usize) {
        if index != self.shown {
            self.shown_mut().end_drag();
            self.shown_mut().analysis.suspend();
            self.closing.take_if(|closing| *closing == Closing::ShownTab);
            self.shown = index;
        }
    }

    /// The tab that has this file open, unless that is in another encoding than the one that is chosen.
    pub fn index_of(&self, source: &Source) -> Option<usize> {
        let is_same = |own: &Source| {
            is_same_file(&own.path, &source.path)
                && source.chosen.is_none_or(|it| own.chosen == Some(it))
        };
        self.all.iter().position(|tab| tab.file.source().is_some_and(is_same))
    }

    /// Gives a document a tab, and says which. It takes the place of an older reading of its file, or
    /// of a lone example or blank level, if that has nothing to lose.
    pub fn open(
        &mut self,
        content: Content,
        source: Option<Source>,
        is_unsaved: bool,
        message: &mut Message,
    ) -> usize {
        let makes_way = |tab: &Tab| match tab.file.source() {
            Some(own) => source.as_ref().is_some_and(|new| is_same_file(&own.path, &new.path)),
            None => self.all.len() == 1 && !tab.document.can_redo(),
        };
        let spare = self
            .all
            .iter()
            .position(|tab| makes_way(tab) && !tab.is_unsaved() && !tab.file.is_writing());
        if spare.is_none()
            && self.all.iter().any(|tab| makes_way(tab) && tab.file.source().is_some())
        {
            message.say("This file's unsaved changes are still in its other tab.");
        }
        let mut tab = self.new_tab(content, source);
        if is_unsaved {
            tab.document.mark_saved(None);
        }
        match spare {
            Some(index) => {
                // A file that is read again or recovered stays on its level.
                let old = &self.all[index];
                tab.document.show(old.file.source().map_or(0, |_| old.document.current()));
                self.all[index] = tab;
            }
            None => self.all.push(tab),
        }
        spare.unwrap_or(self.all.len() - 1)
    }

    /// It starts with the overlay and the measure of the tab on show.
    fn new_tab(&self, content: Content, source: Option<Source>) -> Tab {
        let mut tab = Tab::new(content, source, &self.services);
        tab.analysis.overlays.chosen = self.shown().analysis.overlays.chosen;
        tab.analysis.findings.count_by(self.shown().measure());
        tab
    }

    /// The user has agreed to drop the work on show.
    pub fn waive(&mut self) {
        self.waived.push(self.shown().document.revision());
    }

    /// Closes what is to be closed, or else shows the next tab that has to be asked about.
    pub fn go_on_closing(&mut self) -> Option<Question> {
        let closing = self.closing.filter(|&it| it != Closing::Done)?;
        let range = if closing == Closing::AllTabs {
            0..self.all.len()
        } else {
            self.shown..self.shown + 1
        };
        if self.all[range.clone()].iter().any(|tab| tab.file.is_writing()) {
            return None;
        }
        for index in range.clone() {
            let tab = &mut self.all[index];
            tab.end_drag();
            tab.file.disk.iter_mut().for_each(DiskFile::check_it_exists);
            if tab.is_unsaved() && !self.waived.contains(&tab.document.revision()) {
                let is_deleted = tab.file.news() == Some(DiskNews::Gone);
                self.show(index);
                return Some(Question::Unsaved { is_deleted });
            }
        }
        self.all[range].iter_mut().for_each(|tab| tab.recovery.remove_copy());
        self.closing = (closing == Closing::AllTabs).then_some(Closing::Done);
        if closing == Closing::ShownTab {
            if self.all.len() == 1 {
                self.all.push(self.new_tab(Content::blank(8, 8), None));
            }
            self.all.remove(self.shown);
            self.shown = self.shown.min(self.all.len() - 1);
        }
        None
    }
}
