//! What becomes of a file that has been read: a tab of its own, or attempts on the levels on show.

use super::files::{FileToOpen, Intent, Opened, Question};
use super::outbox::Outbox;
use super::tabs::Tabs;
use crate::insight::attempts::Sender;

/// A file that is open already only has its tab shown, even if it cannot be read just now.
pub fn receive(
    file: &FileToOpen,
    result: Result<Opened, Question>,
    tabs: &mut Tabs,
    outbox: &mut Outbox,
) {
    let Opened { reading, source, .. } = match result {
        Ok(opened) => opened,
        Err(Question::Mend(it))
            if let Some(open) = it.source.as_ref().and_then(|it| tabs.index_of(it)) =>
        {
            return tabs.show(open);
        }
        Err(question) => return outbox.ask(question),
    };
    let open = source.as_ref().and_then(|source| tabs.index_of(source));
    let are_attempts = match file.intent {
        Intent::Levels => false,
        Intent::Attempts => true,
        Intent::Either => open.is_none() && tabs.shown().takes_for_attempts(&reading),
    };
    if are_attempts {
        let sender = Sender::of_file(&file.path);
        return tabs.shown_mut().receive_attempts(&reading, &sender, &mut outbox.message);
    }
    let index =
        open.unwrap_or_else(|| tabs.open(reading.into(), source, false, &mut outbox.message));
    if file.level > 0 {
        tabs.all[index].document.show(file.level);
    }
    if file.is_shown {
        tabs.show(index);
    }
}
