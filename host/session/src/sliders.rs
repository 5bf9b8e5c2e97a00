use std::collections::BTreeMap;

use plugin_api::wire::{Tunable, Tuning};

/// A game's tunables, and where the developer has put them.
#[derive(Clone, Default)]
pub struct Sliders {
    pub moved: BTreeMap<String, Tuning>,
    /// A new runner knows none until it has run a tick, so they are remembered here.
    known: Vec<Tunable>,
    /// Whether some of those may be of older code.
    pub outdated: bool,
}

impl Sliders {
    pub fn set(&mut self, tunable: &Tunable) {
        self.moved.remove(&tunable.name);
        if tunable.is_tuned() {
            let tuning = Tuning { default: tunable.default, value: tunable.value };
            self.moved.insert(tunable.name.clone(), tuning);
        }
    }

    /// A tick is about to ask for those that the code still has.
    pub fn before_tick(&mut self) {
        if std::mem::take(&mut self.outdated) {
            self.known.clear();
        }
    }

    /// Takes in what the latest code has asked for. A slider's value is forgotten once the number
    /// in the code has changed; returns whether any was.
    pub fn learn(&mut self, reported: Vec<Tunable>) -> bool {
        let before = self.moved.len();
        for tunable in reported {
            self.moved
                .retain(|name, tuning| *name != tunable.name || tuning.default == tunable.default);
            match self.known.iter_mut().find(|known| known.name == tunable.name) {
                Some(known) => *known = tunable,
                None => self.known.push(tunable),
            }
        }
        self.moved.len() < before
    }

    pub fn list(&self) -> Vec<Tunable> {
        let value = |known: &Tunable| {
            self.moved.get(&known.name).map_or(known.default, |tuning| tuning.value)
        };
        self.known.iter().map(|known| Tunable { value: value(known), ..known.clone() }).collect()
    }
}

#[test]
fn a_moved_slider_is_forgotten_for_good_when_the_code_changes_its_number() {
    let knob = |default, value| Tunable { name: "knob".into(), min: 0.0, max: 9.0, default, value };
    let mut sliders = Sliders::default();
    sliders.set(&knob(2.0, 5.0));
    let values = [2.0, 1.0, 2.0]
        .map(|default| (sliders.learn(vec![knob(default, default)]), sliders.list()[0].value));
    assert_eq!(values, [(false, 5.0), (true, 1.0), (false, 2.0)]);
}
