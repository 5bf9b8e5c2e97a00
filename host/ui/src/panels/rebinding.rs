//! Gives a control a button, and leaves no other without one.

use cabinet_session::{Bindings, Button};
use plugin_api::wire::ControlInfo;

#[derive(Debug, Default, PartialEq)]
pub struct Rebound {
    pub changes: Bindings,
    /// The control that had the button, and any that it has got in its place.
    pub loser: Option<(usize, Option<Button>)>,
}

/// A key takes the place of the control's keys, and a pad's button that of its button. It fails with the
/// control that would be left with none.
pub fn rebind(
    controls: &[ControlInfo],
    row: usize,
    button: Button,
    bindings: &Bindings,
) -> Result<Rebound, usize> {
    let is_alike = |other: &Button| other.pad().is_some() == button.pad().is_some();
    let old = Button::of(&controls[row], bindings);
    let (mut spare, mut new): (Vec<Button>, Vec<Button>) = old.iter().partition(|it| is_alike(it));
    spare.retain(|it| *it != button && *it != Button::ESCAPE);
    new.push(button);
    let mut rebound = Rebound::default();
    for (index, control) in controls.iter().enumerate().filter(|(index, _)| *index != row) {
        let mut buttons = Button::of(control, bindings);
        if buttons.extract_if(.., |it| *it == button).count() > 0 {
            let given = if buttons.iter().any(is_alike) {
                None
            } else {
                Some(*spare.first().ok_or(index)?)
            };
            buttons.extend(given);
            rebound.changes.insert(control.name.clone(), buttons);
            rebound.loser = Some((index, given));
        }
    }
    rebound.changes.extend((new != old).then(|| (controls[row].name.clone(), new)));
    Ok(rebound)
}

#[test]
fn no_control_is_left_without_a_key_or_without_its_pad_button() {
    let control = |(name, keys, pad): (&str, &[&str], Option<&str>)| ControlInfo {
        name: name.into(),
        keys: keys.iter().map(|key| key.to_string()).collect(),
        pad: pad.map(String::from),
        ..ControlInfo::default()
    };
    let controls =
        [("go", &["W"][..], None), ("hop", &["Space"], Some("South")), ("fire", &["F", "G"], None)]
            .map(control);
    let bind = |name| rebind(&controls, 0, Button::named(name).unwrap(), &Bindings::new());
    let names = |name, control: &str| {
        Vec::from_iter(bind(name).unwrap().changes[control].iter().map(|it| it.name()))
    };
    assert_eq!(
        [names("Space", "go"), names("Space", "hop")],
        [vec!["Space"], vec!["pad:South", "W"]]
    );
    assert_eq!((names("F", "fire"), bind("F").unwrap().loser), (vec!["G"], Some((2, None))));
    assert_eq!((bind("pad:South"), bind("W")), (Err(1), Ok(Rebound::default())));
}
