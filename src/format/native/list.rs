//! A list or a record of RON or JSON, taken apart so that it can be put together with other members.

use super::outline::{comments, tokens};

pub struct Member {
    /// The field's name, or empty for an item of a list.
    pub name: String,
    /// The white space and comments above it.
    pub lead: String,
    /// Its name and colon, as they are written.
    key: String,
    pub value: String,
    /// The comments after it on its line.
    trail: String,
}

#[derive(Default)]
pub struct List {
    /// The text up to and including the opening bracket.
    opening: String,
    pub members: Vec<Member>,
    has_last_comma: bool,
    /// The text after the last member, including the closing bracket and all that follows it.
    closing: String,
    /// The white space to put between two members.
    pub spacing: String,
}

/// The comments in `text`, each followed by `spacing`, or by a line end where it needs one.
fn comments_with(text: &str, spacing: &str) -> String {
    let end = if spacing.starts_with('\n') { spacing } else { "\n" };
    comments(text).flat_map(|comment| [comment, end]).collect()
}

impl List {
    /// The first list or record in `text`, which has to have a member.
    pub fn parse(text: &str) -> Option<Self> {
        let (mut list, mut tokens) = (Self::default(), tokens(text).peekable());
        // A file may start with attributes: `#![enable(…)]`.
        while tokens.next_if(|(_, token)| *token == "#").is_some() {
            tokens.find(|(_, token)| *token == "]");
        }
        let mut done = tokens.find(|(_, token)| matches!(*token, "(" | "[" | "{"))?.0 + 1;
        text[..done].clone_into(&mut list.opening);
        let is_closing = |token: &str| matches!(token, ")" | "]" | "}");
        while let Some(&(start, first)) = tokens.peek().filter(|(_, token)| !is_closing(token)) {
            let (mut depth, mut name, mut value) = (0, "", start..start);
            while let Some((at, token)) =
                tokens.next_if(|(_, token)| depth > 0 || *token != "," && !is_closing(token))
            {
                depth += usize::from(matches!(token, "(" | "[" | "{"));
                depth -= usize::from(is_closing(token));
                if depth == 0 && token == ":" {
                    (name, value) = (first.trim_matches('"'), 0..0);
                } else {
                    value = if value.is_empty() { at } else { value.start }..at + token.len();
                }
            }
            let comma = tokens.next_if(|(_, token)| *token == ",").map(|(at, _)| at);
            let after = comma.map_or(value.end, |at| at + 1);
            let between = text.get(after..tokens.peek()?.0)?;
            let line = between.split_once('\n').map_or("", |(line, _)| line);
            let own = if line.contains("/*") { "" } else { line };
            list.members.push(Member {
                name: name.to_owned(),
                lead: text[done..start].to_owned(),
                key: text.get(start..value.start)?.to_owned(),
                value: text[value.clone()].to_owned(),
                trail: comments(&text[value.end..after]).chain([own]).collect(),
            });
            (done, list.has_last_comma) = (after + own.len(), comma.is_some());
        }
        text[done..].clone_into(&mut list.closing);
        let lead = &list.members.last()?.lead;
        let indent = lead.rfind('\n').map(|at| &lead[at..]).filter(|it| it.trim().is_empty());
        indent.unwrap_or(" ").clone_into(&mut list.spacing);
        Some(list)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|member| member.name == name)
    }

    pub fn insert(&mut self, index: usize, name: &str, key: String, value: String) {
        let mut lead = self.spacing.clone();
        // On one line, the first member has nothing before it.
        if let Some(next) = self.members.get_mut(index).filter(|next| next.lead.is_empty()) {
            std::mem::swap(&mut lead, &mut next.lead);
        }
        self.members
            .insert(index, Member { name: name.into(), lead, key, value, trail: "".into() });
    }

    /// Replaces a member's value. Comments inside the old value move above the member.
    pub fn set(&mut self, index: usize, value: String) {
        let member = &mut self.members[index];
        member.lead += &comments_with(&std::mem::replace(&mut member.value, value), &self.spacing);
    }

    /// Removes a member, but keeps its comments.
    pub fn remove(&mut self, index: usize) {
        let Member { lead, key, value, trail, .. } = self.members.remove(index);
        let kept = comments_with(&[lead, key, value, trail].join("\n"), &self.spacing);
        let next = self.members.get_mut(index).map_or(&mut self.closing, |next| &mut next.lead);
        next.insert_str(next.len() - next.trim_start().len(), &kept);
    }

    pub fn text(&self) -> String {
        let mut text = self.opening.clone();
        for (index, member) in self.members.iter().enumerate() {
            let next = self.members.get(index + 1);
            let comma = if next.is_some() || self.has_last_comma { "," } else { "" };
            text.extend([&member.lead, &member.key, &member.value, comma, &member.trail]);
            let is_line_ended = next.map_or(&self.closing, |it| &it.lead).starts_with('\n');
            text.extend((member.trail.contains("//") && !is_line_ended).then_some('\n'));
        }
        text + &self.closing
    }
}
