//! Checks what a game says of itself.

use cabinet_protocol::{Unfit, same_name};
use plugin_api::wire::{self, Description, FEATURE_LEVEL};

pub fn read_description(bytes: &[u8]) -> Result<Description, Unfit> {
    let description: Description = wire::decode(bytes).map_err(|_| Unfit::NeedsNewerHost)?;
    if description.feature_level > FEATURE_LEVEL {
        return Err(Unfit::NeedsNewerHost);
    }
    let controls: Vec<&str> = description.controls.iter().map(|it| it.name.as_str()).collect();
    let options: Vec<&str> = description.options.iter().map(|it| it.name.as_str()).collect();
    check_names("control", &controls)?;
    check_names("option", &options)?;
    check_names("game", &[&description.id])?;
    Ok(description)
}

/// Names are typed in scripts and commands, in any letter case, and an id becomes a file name.
fn check_names(what: &str, names: &[&str]) -> Result<(), Unfit> {
    for (index, name) in names.iter().enumerate() {
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
        };
        if !name.split(' ').all(is_word) {
            return Err(Unfit::BadInfo(format!(
                "the {what} name {name:?} may have only letters, digits, _, - and single spaces"
            )));
        }
        if names[..index].iter().any(|earlier| same_name(earlier, name)) {
            return Err(Unfit::BadInfo(format!("two {what}s are named {name:?}")));
        }
    }
    Ok(())
}

#[test]
fn names_must_be_typeable_and_distinct() {
    assert_eq!(check_names("control", &["fire", "turn left", "süd-2"]), Ok(()));
    for names in [&["fire", "Fire"][..], &[""], &["a#b"], &["../x"], &["key:W"]] {
        assert!(matches!(check_names("control", names), Err(Unfit::BadInfo(_))), "{names:?}");
    }
}
