use plugin_api::abi::Input;

/// Every player's input at every tick, kept as the ticks at which it changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    changes: Vec<(u64, Box<[Input]>)>,
}

impl Track {
    /// Sets the input from this tick on, forgetting whatever came after it.
    pub fn set(&mut self, tick: u64, inputs: &[Input]) {
        self.truncate(tick);
        if self.at(tick) != inputs {
            self.changes.push((tick, inputs.into()));
        }
    }

    /// Empty before the first change, which stands for no input at all.
    pub fn at(&self, tick: u64) -> &[Input] {
        self.changes[..self.count_before(tick.saturating_add(1))]
            .last()
            .map_or(&[], |(_, inputs)| inputs)
    }

    pub fn changes(&self) -> impl Iterator<Item = (u64, &[Input])> {
        self.changes.iter().map(|(tick, inputs)| (*tick, &**inputs))
    }

    pub(crate) fn truncate(&mut self, tick: u64) {
        self.changes.truncate(self.count_before(tick));
    }

    pub(crate) fn forget_before(&mut self, tick: u64) {
        self.changes.drain(..self.count_before(tick + 1).saturating_sub(1));
    }

    pub(crate) fn bytes(&self) -> usize {
        self.changes.len()
            * self.changes.first().map_or(0, |change| size_of_val(change) + size_of_val(&*change.1))
    }

    fn count_before(&self, tick: u64) -> usize {
        self.changes.partition_point(|(changed, _)| *changed < tick)
    }
}

/// Moves each control's bit from its place in one build's list to its place in another's.
pub fn rebind(inputs: &[Input], from: &[String], to: &[String]) -> Vec<Input> {
    let moved = |word: u64| {
        let set = from.iter().take(64).enumerate().filter(|(bit, _)| word >> bit & 1 == 1);
        set.filter_map(|(_, name)| to.iter().take(64).position(|other| other == name))
            .fold(0, |word, bit| word | 1 << bit)
    };
    let mut inputs = inputs.to_vec();
    for input in &mut inputs {
        input.held[0] = moved(input.held[0]);
        input.struck[0] = moved(input.struck[0]);
    }
    inputs
}

#[test]
fn controls_follow_their_names_into_another_build() {
    let names = |names: &[&str]| names.iter().map(ToString::to_string).collect::<Vec<_>>();
    let input = Input { held: [0b101, 7, 0], ..Input::default() };
    let rebound =
        rebind(&[input], &names(&["fire", "jump", "gone"]), &names(&["new", "jump", "fire"]));
    assert_eq!(rebound[0].held, [0b100, 7, 0]);
}
