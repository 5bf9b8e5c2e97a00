//! The same rounds each time, with no guidance. `CABINET_FUZZ=N` runs N times as many.

use cabinet_hostile::{EXAMPLES, play};

#[test]
fn an_honest_puppet_is_played_and_one_that_lies_breaks_nothing() {
    for example in 0..EXAMPLES.len() as u8 {
        assert!(play(&[example, 2, 0x40, 12, 0x15, 0, 11, 0, 10, 0x40, 12]), "{example}");
    }
    let rounds = 150 * std::env::var("CABINET_FUZZ").map_or(1, |times| times.parse().unwrap());
    let is_accepted = |seed: &u64| {
        println!("seed {seed}");
        let mut rng = plugin_api::Rng::new(*seed);
        play(&Vec::from_iter((0..rng.range(14..80)).map(|_| rng.bits() as u8)))
    };
    let accepted = (0..rounds).filter(is_accepted).count() as u64;
    assert!(0 < accepted && accepted < rounds, "{accepted} of {rounds} were accepted");
}
