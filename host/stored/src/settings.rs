//! `settings.toml`. People edit it too, so a change rewrites one value and keeps the rest as typed.

use cabinet_protocol::{listed, same_name};
use cabinet_session::{Bindings, Button};
use cabinet_ui::{Dial, Scale, Settings};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use crate::Profile;
use crate::file::{self, Contents, Unreadable};
use crate::typed_toml::TypedToml;

const FORMAT: i64 = 1;
/// The table of the host's own buttons, and the one that has a table for each game.
const HOST: &str = "buttons";
const GAMES: &str = "games";
/// The table that lists each game's toggles.
const TOGGLES: &str = "toggles";

impl Contents for TypedToml {
    const MAX_BYTES: usize = 1 << 20;

    fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        let typed = Self::read(bytes)?;
        let root = typed.document.as_table();
        let format = root.get(&key_like(root, "format")).and_then(Item::as_integer);
        if format > Some(FORMAT) { Err(Unreadable::TooNew) } else { Ok(typed) }
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.write()
    }
}

/// A line that makes no sense is warned of and left out.
pub fn load(profile: &Profile) -> Settings {
    let mut settings = Settings::default();
    let typed: TypedToml = file::load(profile, &profile.settings()).unwrap_or_default();
    let warn =
        |trouble| profile.warn(format!("in \"{}\", {trouble}", profile.settings().display()));
    typed.slips.into_iter().for_each(warn);
    for (key, item) in typed.document.iter() {
        read_item(&mut settings, key, item, &warn);
    }
    settings
}

pub fn save(profile: &Profile, dial: Dial, value: i32) {
    edit(profile, |root| put(root, dial.about().key, to_toml(&dial.about().scale, value)));
}

/// As [`Settings::bind`].
pub fn save_bindings(profile: &Profile, game: Option<&str>, changes: &Bindings) {
    edit(profile, |root| {
        let table = match game {
            Some(id) => table(table(root, GAMES), id),
            None => table(root, HOST),
        };
        if changes.is_empty() {
            table.clear();
        }
        for (control, buttons) in changes {
            put(table, control, buttons.iter().map(|it| it.name()).collect::<Array>().into());
        }
    });
}

pub fn save_toggles(profile: &Profile, game: &str, controls: &[String]) {
    edit(profile, |root| {
        put(table(root, TOGGLES), game, controls.iter().collect::<Array>().into())
    });
}

fn read_item(settings: &mut Settings, key: &str, item: &Item, warn: &dyn Fn(String)) {
    let dial = Dial::ALL.into_iter().find(|dial| same_name(dial.about().key, key));
    match (dial, key.to_lowercase().as_str(), item.as_table_like()) {
        (Some(dial), ..) => match from_toml(&dial.about().scale, item) {
            Some(value) => settings.set(dial, value),
            None => warn(format!("{key} must be {}", dial.about().scale.allowed())),
        },
        (_, "format", _) => {}
        (_, HOST, Some(_)) => _ = settings.bindings.insert(None, read_bindings(HOST, item, warn)),
        (_, GAMES, Some(games)) => {
            for (id, item) in games.iter() {
                settings.bindings.insert(Some(id.to_lowercase()), read_bindings(id, item, warn));
            }
        }
        (_, TOGGLES, Some(games)) => {
            for (id, item) in games.iter() {
                let name = |value: &Value| value.as_str().map(String::from);
                match each(item, name) {
                    Some(controls) => _ = settings.toggles.insert(id.to_lowercase(), controls),
                    None => {
                        warn(format!(r#"{TOGGLES}.{id} must list controls, such as ["thrust"]"#))
                    }
                }
            }
        }
        _ => {
            let known = listed(Dial::ALL.map(|dial| dial.about().key));
            warn(format!(
                "there is no setting {key}\nThey are {known}, [{HOST}], [{TOGGLES}] and [{GAMES}.ID]."
            ));
        }
    }
}

fn from_toml(scale: &Scale, item: &Item) -> Option<i32> {
    match *scale {
        Scale::Percent { min, max, .. } => {
            let typed = || item.as_str()?.trim_end_matches(['%', ' ']).parse().ok();
            let value = i32::try_from(item.as_integer().or_else(typed)?).ok();
            value.filter(|value| (min..=max).contains(value))
        }
        Scale::Switch => {
            item.as_bool().or_else(|| item.as_str()?.to_lowercase().parse().ok()).map(i32::from)
        }
        Scale::Choice(names) => {
            let typed =
                item.as_str().map(String::from).or(item.as_integer().map(|it| it.to_string()))?;
            names.iter().position(|name| same_name(name, &typed)).map(|index| index as i32)
        }
    }
}

fn to_toml(scale: &Scale, value: i32) -> Value {
    match scale {
        Scale::Percent { .. } => i64::from(value).into(),
        Scale::Switch => (value != 0).into(),
        Scale::Choice(names) => names[value as usize].into(),
    }
}

/// Reads a list. A lone value is a list of one.
fn each<T>(item: &Item, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    match item.as_array() {
        Some(list) => list.iter().map(read).collect(),
        None => item.as_value().and_then(read).map(|one| vec![one]),
    }
}

fn read_bindings(owner: &str, item: &Item, warn: &dyn Fn(String)) -> Bindings {
    let button = |value: &Value| Button::named(value.as_str()?);
    let read = |(control, item): (&str, &Item)| {
        let buttons = each(item, button);
        if buttons.is_none() {
            let typed = item.to_string();
            let advice = r#"It must list buttons, such as ["W", "ArrowUp", "pad:South"]."#;
            warn(format!("{owner}.{control} is {}\n{advice}", typed.trim()));
        }
        Some((control.into(), buttons?))
    };
    item.as_table_like().into_iter().flat_map(TableLike::iter).filter_map(read).collect()
}

fn edit(profile: &Profile, change: impl FnOnce(&mut dyn TableLike)) {
    file::update(profile, &profile.settings(), |typed: Option<TypedToml>| {
        let mut typed = typed.unwrap_or_else(|| first_document().into());
        change(typed.document.as_table_mut());
        Some(typed)
    });
}

/// Lists every setting, with what it may be.
fn first_document() -> DocumentMut {
    let mut document = DocumentMut::new();
    document["format"] = FORMAT.into();
    for about in Dial::ALL.map(Dial::about) {
        let remark = format!("  # {}", about.scale.allowed());
        document[about.key] = to_toml(&about.scale, about.default).decorated(" ", remark).into();
    }
    document
}

/// The key as it was typed, in whatever letter case.
fn key_like(table: &dyn TableLike, key: &str) -> String {
    let typed = table.iter().map(|(typed, _)| typed);
    typed.filter(|typed| same_name(typed, key)).last().unwrap_or(key).into()
}

fn put(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let item = table.entry(&key_like(table, key)).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}

fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> &'a mut dyn TableLike {
    let key = key_like(parent, key);
    if !parent.get(&key).is_some_and(Item::is_table_like) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(&key, table.into());
    }
    parent.get_mut(&key).and_then(Item::as_table_like_mut).expect("it has just been made a table")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const TYPED: &str =
        "# mine\nVolume = 30 # quiet\n\nquality = \"HIGH\"\n[games.Racer]\nthrust = \"i\"\n";

    fn with(bytes: impl AsRef<[u8]>) -> (Settings, Profile, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let profile = Profile::at(folder.path());
        fs::write(profile.settings(), bytes).unwrap();
        (load(&profile), profile, folder)
    }

    #[test]
    fn it_reads_the_same_however_it_was_saved() {
        let (clean, profile, _folder) = with(TYPED);
        assert_eq!((clean.get(Dial::Volume), clean.get(Dial::Quality)), (30, 3));
        assert_eq!(clean.bindings(Some("racer"))["thrust"], [plugin_api::Key::I.into()]);
        assert!(profile.take_warnings().is_empty());
        assert_eq!(with(TYPED.replace('\n', "\r")).0, clean);
        let marked = format!("\u{feff}{}", TYPED.replace('\n', "\r\n"));
        let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!([with(marked).0, with(wide).0], [clean.clone(), clean]);
    }

    #[test]
    fn a_change_keeps_comments_and_what_another_host_has_changed() {
        let (mut ours, profile, _folder) = with(TYPED);
        for (dial, value) in [(Dial::Music, 0), (Dial::Volume, 40)] {
            save(&profile, dial, value);
            ours.set(dial, value);
        }
        let odd = "a \"b\"\n[c]";
        let escape: Bindings = [(odd.into(), vec![Button::ESCAPE])].into();
        for (game, changes) in [(odd, escape), ("racer", Bindings::new())] {
            save_bindings(&profile, Some(game), &changes);
            ours.bind(Some(game), changes);
        }

        assert!(
            fs::read_to_string(profile.settings())
                .unwrap()
                .starts_with("# mine\nVolume = 40 # quiet\n")
        );
        assert_eq!(load(&profile), ours);
    }

    #[test]
    fn a_first_file_has_the_defaults_and_each_value_reads_back() {
        let (mut settings, profile, _folder) = with("");
        fs::remove_file(profile.settings()).unwrap();
        for dial in Dial::ALL {
            let steps = if dial == Dial::TextSize { 1 } else { -1 };
            settings.set(dial, dial.about().scale.stepped(settings.get(dial), steps));
            save(&profile, dial, settings.get(dial));
            assert_ne!(settings.get(dial), dial.about().default);
            assert_eq!(load(&profile), settings);
        }
        assert!(profile.take_warnings().is_empty());
    }

    #[test]
    fn a_wrong_line_is_named_and_the_rest_are_used() {
        for (line, words) in [
            ("music = 500", "music must be a whole number from 0 to 100"),
            ("music = loud", "music must be a whole number from 0 to 100"),
            ("volume = 70", "line 2 is left out, as it repeats an earlier one\nvolume = 70"),
            ("music 5", "line 2 is left out, as it cannot be read\nmusic 5"),
            ("buttons.pause = [\"P\",\nquality = \"low\"", "line 2 is left out"),
            ("[buttons\nmusic = 5", "line 2 is, with the lines under it, left out"),
            ("musik = 5", "there is no setting musik"),
            ("buttons.pause = [\"P\", \"Pause\"]", "buttons.pause is [\"P\", \"Pause\"]"),
        ] {
            let (settings, profile, _folder) = with(format!("volume = 20\n{line}"));
            assert_eq!([Dial::Volume, Dial::Music].map(|dial| settings.get(dial)), [20, 100]);
            assert!(
                profile.take_warnings()[0].contains(words) && profile.settings().exists(),
                "{line}"
            );
        }
    }

    #[test]
    fn a_value_with_no_quotes_or_in_capitals_means_what_it_says() {
        let (settings, profile, _folder) = with(
            "full_screen = True\nquality = low # slow laptop\nvolume = 80%\nbuttons.pause = P",
        );
        let clean = "full_screen = true\nquality = 'low'\nvolume = 80\nbuttons.pause = ['P']";
        assert_eq!((settings, profile.take_warnings()), (with(clean).0, Vec::new()));
    }

    #[test]
    fn a_change_keeps_what_was_left_out_and_accents_that_are_not_utf_8() {
        let (settings, profile, _folder) = with(b"# caf\xe9\r\nvolume = 20 # \xe0 moi\r\nwhat\r\n");
        assert_eq!((settings.get(Dial::Volume), profile.take_warnings().len()), (20, 1));
        save(&profile, Dial::Volume, 30);
        let saved = fs::read(profile.settings()).unwrap();
        assert_eq!(saved, b"# caf\xe9\nvolume = 30 # \xe0 moi\n# left out: what\n");
    }

    #[test]
    fn what_is_not_text_is_set_aside_and_a_newer_file_is_left_alone() {
        for junk in ["volume = 20\n\0\0\0".into(), "=\n".repeat(100_000)] {
            let (_, profile, folder) = with(&junk);
            assert!(profile.take_warnings()[0].contains("is damaged"));
            let aside = fs::read_to_string(folder.path().join("settings.toml.damaged-1"));
            assert_eq!(aside.unwrap(), junk);
        }

        let (_, profile, _folder) = with("format = 2\nvolume = 0.5");
        save(&profile, Dial::Volume, 10);
        assert_eq!(fs::read_to_string(profile.settings()).unwrap(), "format = 2\nvolume = 0.5");
        assert_eq!(profile.take_warnings().len(), 1);
    }
}
