//! The shape of the source: each layer uses only those before it, and no modules use each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const CRATE_LAYERS: &str =
    "cancel level format storage solver game insight picture page bundle manual editor gui cli";
const EDITOR_LAYERS: &str = "runtime document game stores analysis modes files remix tab travelling_levels tabs kept_work data_form versions_form outbox arrivals clipboard command app";

/// The words of a path, such as `["solver", "grid", "Push"]`.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    /// The paths that it uses, as they are written. Passing one on with `pub use` does not count.
    uses: Vec<Name>,
    /// The paths in its `use` statements, through which others can name them too.
    imports: Vec<Name>,
}

type Modules = BTreeMap<Name, Module>;

fn read_modules(folder: &Path, parent: &[String], modules: &mut Modules) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let name = if stem == "mod" || stem == "lib" {
            parent.to_vec()
        } else {
            [parent, &[stem]].concat()
        };
        if path.is_dir() {
            read_modules(&path, &name, modules);
        } else {
            modules.insert(name, parse(&fs::read_to_string(path).unwrap()));
        }
    }
}

/// Finds every path in formatted source, with `a::{b, c}` spelled out as `a::b` and `a::c`.
fn parse(source: &str) -> Module {
    let code = source.split("#[cfg(test)]").next().unwrap().lines();
    let code: Vec<&str> = code.map(|line| line.split("//").next().unwrap()).collect();
    let mut module = Module::default();
    for statement in code.join(" ").replace("(in crate::", "(in ").split(';') {
        let is_export = ["pub use ", ") use "].iter().any(|start| statement.contains(start));
        let mut paths: Vec<Name> = Vec::new();
        let mut prefixes: Vec<String> = vec![String::new()];
        let is_in_path = |sign: char| sign.is_alphanumeric() || "_:".contains(sign);
        for piece in statement.split_inclusive(|sign: char| !is_in_path(sign)) {
            let word = piece.trim_end_matches(|sign: char| !is_in_path(sign));
            let path = format!("{}{word}", prefixes.last().unwrap());
            if piece.ends_with("::{") {
                prefixes.push(path);
                continue;
            } else if path.contains("::") && !word.is_empty() {
                paths.push(path.split("::").map(str::to_owned).collect());
            }
            if piece.ends_with('}') && prefixes.len() > 1 {
                prefixes.pop();
            }
        }
        module.imports.extend(paths.iter().filter(|_| statement.contains(" use ")).cloned());
        module.uses.extend(paths.into_iter().filter(|_| !is_export));
    }
    module
}

/// The module that defines what `path` means within the module `from`.
fn resolve(modules: &Modules, from: &[String], path: &[String]) -> Name {
    let mut module = from.to_vec();
    for (index, word) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(word)].concat();
        match word.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            _ if modules.contains_key(&child) => module = child,
            _ => {
                let import =
                    modules[&module].imports.iter().find(|it| index > 0 && it.last() == Some(word));
                return import.map_or(module.clone(), |it| resolve(modules, &module, it));
            }
        }
    }
    module
}

/// For each folder, which of its members use which. The folder's own `mod.rs` is the member "".
fn imports_by_folder() -> BTreeMap<String, BTreeSet<(String, String)>> {
    let mut modules = Modules::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    let mut folders: BTreeMap<String, BTreeSet<(String, String)>> = BTreeMap::new();
    for (from, module) in &modules {
        for to in
            module.uses.iter().map(|path| resolve(&modules, from, path)).filter(|to| to != from)
        {
            let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let member = |name: &Name| name.get(depth).cloned().unwrap_or_default();
            folders.entry(from[..depth].join("/")).or_default().insert((member(from), member(&to)));
        }
    }
    folders
}

#[test]
fn no_modules_use_each_other_in_a_circle() {
    let mut folders = imports_by_folder();
    assert!(folders.values().map(BTreeSet::len).sum::<usize>() > 400);
    for imports in folders.values_mut() {
        // A member that uses nothing, or that nothing uses, is in no circle.
        for _ in 0..imports.len() {
            let (users, used): (BTreeSet<String>, BTreeSet<String>) =
                imports.iter().cloned().unzip();
            imports.retain(|(from, to)| used.contains(from) && users.contains(to));
        }
    }
    folders.retain(|_, imports| !imports.is_empty());
    assert!(folders.is_empty(), "circles: {folders:?}");
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let folders = imports_by_folder();
    for (folder, layers) in [("", CRATE_LAYERS), ("editor", EDITOR_LAYERS)] {
        let rank = |layer: &str| {
            layers
                .split(' ')
                .position(|it| it == layer)
                .unwrap_or_else(|| panic!("{layer} is no layer"))
        };
        assert!(folders[folder].len() > 20);
        for (from, to) in &folders[folder] {
            assert!(rank(to) < rank(from), "in src/{folder}, {from} uses {to}");
        }
    }
}
