//! Predicted ticks, and taking them back, on a mock runner.

use cabinet_mock::{Counter, MockProgram, PUSH, WIN, finish, holding, seeded};
use cabinet_session::{Connection, Session, TickInput};
use plugin_api::abi::Input;
use plugin_api::wire::Setup;
use proptest::prelude::*;

async fn start() -> Session {
    let runner = Connection::open(MockProgram::of::<Counter<1>>()).await.unwrap();
    Session::start(runner, Setup { players: 1, ..Setup::default() }).await.unwrap()
}

fn pushing(ticks: &[bool]) -> Vec<Vec<Input>> {
    ticks.iter().map(|&push| vec![if push { holding(PUSH) } else { Input::default() }]).collect()
}

proptest! {
    #![proptest_config(seeded(32))]

    /// Each tick is first guessed, and is put right `lag` ticks later.
    #[test]
    fn wrong_guesses_leave_no_trace(ticks in prop::collection::vec(any::<(bool, bool)>(), 1..150), lag in 0..12_usize) {
        let (truth, guesses): (Vec<bool>, Vec<bool>) = ticks.into_iter().unzip();
        finish(async {
            let (mut plain, mut online) = (start().await, start().await);
            plain.advance(pushing(&truth).into_iter().map(TickInput::Given).collect()).await.unwrap();
            for known in 0..truth.len() {
                let guessed = &guesses[known + 1..(known + 1 + lag).min(truth.len())];
                online.predict(known as u64, pushing(&[&truth[known..=known], guessed].concat())).await;
                online.confirm(known as u64 + 1);
            }
            assert_eq!(online.save().await, plain.save().await);
            assert_eq!(online.take_keepsakes(), plain.take_keepsakes());
            assert_eq!(online.sound_counts(), plain.sound_counts());
            assert_eq!(online.recording().await, plain.recording().await);
        });
    }
}

#[test]
fn what_a_predicted_tick_keeps_is_given_out_only_once_it_is_confirmed() {
    finish(async {
        let mut session = start().await;
        session.predict(0, pushing(&[false, true, false, true])).await;
        assert!(session.take_keepsakes().is_empty());
        session.predict(3, pushing(&[false])).await;
        session.confirm(4);
        assert_eq!(session.take_keepsakes(), [("pushed".into(), vec![1])].into());
    });
}

#[test]
fn an_end_that_was_only_guessed_is_taken_back() {
    finish(async {
        let mut session = start().await;
        session.predict(0, vec![vec![], vec![holding(WIN)], vec![], vec![]]).await;
        assert_eq!((session.status().is_over(), session.tick()), (true, 2));
        session.predict(1, pushing(&[false; 3])).await;
        assert_eq!(
            (session.status().is_over(), session.tick(), session.is_assisted()),
            (false, 4, false)
        );
    });
}
