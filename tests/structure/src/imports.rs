//! Which file uses which. A name counts against the file that defines it, however it is re-exported.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::Visit;
use syn::{Item, UseTree, Visibility};

use crate::{checkout, host_crates};

/// A module or an item, from the root of its crate.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    file: PathBuf,
    /// Where each name that a `use` brings in comes from, and the modules that are used whole.
    imported: BTreeMap<String, Name>,
    globs: Vec<Name>,
    /// Every path that it names, but for those that it only re-exports.
    named: Vec<Name>,
}

impl Module {
    fn import(&mut self, tree: &UseTree, mut path: Name, is_re_export: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_re_export);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.import(tree, path.clone(), is_re_export);
                }
                return;
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(leaf) => (&leaf.ident, &leaf.ident),
            UseTree::Rename(leaf) => (&leaf.ident, &leaf.rename),
        };
        path.extend((name != "self").then(|| name.to_string()));
        let alias = if alias == "self" { path.last().unwrap().clone() } else { alias.to_string() };
        if !is_re_export {
            self.named.push(path.clone());
        }
        self.imported.insert(alias, path);
    }
}

fn is_test(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        syn::Meta::List(list) => list.path.is_ident("cfg") && list.tokens.to_string() == "test",
        other => other.path().is_ident("test"),
    })
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Fn(function) if is_test(&function.attrs) => {}
            // The only modules that are written out in their parent's file are tests and preludes.
            Item::Mod(_) => {}
            Item::Use(item) => {
                self.import(&item.tree, Name::new(), !matches!(item.vis, Visibility::Inherited))
            }
            _ => syn::visit::visit_item(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let steps: Name = path.segments.iter().map(|step| step.ident.to_string()).collect();
        // One word in lower case is a variable, which may share a module's name.
        if steps.len() > 1 || steps[0].starts_with(char::is_uppercase) {
            self.named.push(steps);
        }
        syn::visit::visit_path(self, path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(&mut self, name: Name, file: PathBuf) {
        let source = syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap();
        let folder = file.parent().unwrap();
        for item in &source.items {
            if let Item::Mod(child @ syn::ItemMod { content: None, .. }) = item
                && !is_test(&child.attrs)
            {
                // A module that has a file for each system is named by `#[path]`, and is left out.
                let places = [format!("{}.rs", child.ident), format!("{}/mod.rs", child.ident)];
                let found = places.iter().map(|place| folder.join(place)).find(|it| it.exists());
                if let Some(found) = found {
                    self.read([name.clone(), vec![child.ident.to_string()]].concat(), found);
                }
            }
        }
        let mut module = Module { file, ..Module::default() };
        module.visit_file(&source);
        self.0.insert(name, module);
    }

    /// The module that defines what a path names, as seen from another module.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<Name> {
        let Some((first, rest)) = path.split_first() else { return Some(from.to_vec()) };
        let (module, child) = (&self.0[from], [from, std::slice::from_ref(first)].concat());
        let is_ours = |path: &Name| {
            ["crate", "self", "super"].contains(&path[0].as_str())
                || self.0.contains_key(&[from, &path[..1]].concat())
        };
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "self" => self.resolve(from, rest),
            "super" => self.resolve(&from[..from.len() - 1], rest),
            _ if self.0.contains_key(&child) && !module.imported.contains_key(first) => {
                self.resolve(&child, rest)
            }
            _ => match module.imported.get(first) {
                // A function may have the name of the module that it comes from.
                Some(origin) if origin[0] == *first => self.0.contains_key(&child).then_some(child),
                Some(origin) if is_ours(origin) => self.resolve(from, &[origin, rest].concat()),
                Some(_) => None,
                None => {
                    let globs = module.globs.iter().filter(|glob| is_ours(glob));
                    let mut owners = globs.filter_map(|glob| self.resolve(from, glob));
                    owners.find(|owner| self.defines(owner, first)).or(Some(from.to_vec()))
                }
            },
        }
    }

    fn defines(&self, module: &[String], name: &str) -> bool {
        let source = fs::read_to_string(&self.0[module].file).unwrap();
        let words: Vec<&str> =
            source.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
        let kinds = ["struct", "enum", "fn", "const", "type", "trait"];
        words.windows(2).any(|pair| kinds.contains(&pair[0]) && pair[1] == name)
    }

    /// Each import that is part of a circle.
    fn circles(&self) -> Vec<String> {
        let uses = |(name, module): (&Name, &Module)| {
            let used = module.named.iter().filter_map(|path| self.resolve(name, path));
            (name.clone(), used.filter(|other| other != name).collect::<BTreeSet<Name>>())
        };
        let graph: BTreeMap<Name, BTreeSet<Name>> = self.0.iter().map(uses).collect();
        let reaches = |from: &Name, to: &Name| {
            let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
            while let Some(name) = next.pop() {
                next.extend(graph[name].iter().filter(|other| seen.insert(*other)));
            }
            seen.contains(to)
        };
        let mut circles = Vec::new();
        for (name, used) in &graph {
            let back = used.iter().filter(|other| reaches(other, name));
            let back: Vec<String> =
                back.map(|other| format!("crate::{}", other.join("::"))).collect();
            if !back.is_empty() {
                circles.push(format!("{} uses {}", self.0[name].file.display(), back.join(", ")));
            }
        }
        circles
    }
}

fn circles(folder: &Path) -> Vec<String> {
    let roots = ["src/lib.rs", "src/main.rs"].map(|root| folder.join(root));
    let mut source = Crate::default();
    source.read(Name::new(), roots.into_iter().find(|root| root.exists()).unwrap());
    source.circles()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let crates = host_crates().into_iter().chain([checkout().join("plugin-api")]);
    let found: Vec<String> = crates.flat_map(|folder| circles(&folder)).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    for (file, source) in [
        ("lib", "mod egg; mod farm; mod hen; pub use hen::Hen;"),
        ("egg", "use crate::Hen; pub struct Egg(Box<Hen>);"),
        ("hen", "pub struct Hen(super::egg::Egg);"),
        ("farm", "use crate::{Hen, egg::Egg}; struct Farm(Hen, Egg);"),
    ] {
        fs::write(folder.path().join(format!("src/{file}.rs")), source).unwrap();
    }
    let found = circles(folder.path());
    assert!(found.len() == 2 && found[0].ends_with("egg.rs uses crate::hen"), "{found:?}");
}
