//! The entities of XML itself, and those that a file declares in its own `DOCTYPE`.

use std::collections::HashMap;

use quick_xml::escape::{EscapeError, resolve_xml_entity, unescape_with};

use crate::format::Fault;

/// What all the declared entities of a file may expand to, in bytes.
const MAX_EXPANDED: usize = 1 << 20;

#[derive(Default)]
pub struct Entities {
    /// The value of each entity, already expanded. An entity can use only those declared before it.
    declared: HashMap<String, String>,
    expanded: usize,
}

impl Entities {
    /// Records the entities of a `DOCTYPE`. One that names a file or an address is skipped, and so
    /// is an error where it is used.
    pub fn declare(&mut self, doctype: &str) -> Result<(), Fault> {
        let mut parts = doctype.split("<!--");
        let first = parts.next().unwrap_or_default();
        let live = [first].into_iter().chain(parts.filter_map(|it| Some(it.split_once("-->")?.1)));
        for declaration in live.flat_map(|part| part.split("<!ENTITY").skip(1)) {
            let Some((name, rest)) = declaration.trim_start().split_once(char::is_whitespace)
            else {
                continue;
            };
            let rest = rest.trim_start();
            let value = ['"', '\'']
                .into_iter()
                .find_map(|quote| rest.strip_prefix(quote)?.split_once(quote));
            if let Some((value, _)) = value {
                let value = self.expand(value)?;
                self.declared.entry(name.to_owned()).or_insert(value);
            }
        }
        Ok(())
    }

    /// `text` with its references replaced.
    pub fn expand(&mut self, text: &str) -> Result<String, Fault> {
        let (declared, expanded) = (&self.declared, &mut self.expanded);
        let result = unescape_with(text, |name| {
            resolve_xml_entity(name).or_else(|| {
                let value = declared.get(name)?;
                *expanded += value.len();
                (*expanded <= MAX_EXPANDED).then_some(value)
            })
        });
        result.map(String::from).map_err(|error| match error {
            _ if self.expanded > MAX_EXPANDED => Fault::EntitiesTooLong,
            EscapeError::UnrecognizedEntity(_, name) => Fault::UndeclaredEntity(name),
            error => Fault::syntax(error),
        })
    }
}
