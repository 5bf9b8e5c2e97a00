//! Two drivers, with datagrams that the test carries between them.

use std::collections::VecDeque;
use std::mem;
use std::task::Poll;
use std::time::Duration;

use cabinet_driver::{Command, NOT_ONLINE, Plan, Role};
use cabinet_mock::{Counter, PUSH, WIN, holding};
use cabinet_protocol::Clock;
use plugin_api::abi::Input;

use crate::rig::{GUEST, HOST, Rig};

const FRAME: Duration = Duration::from_micros(16_667);
const FRAMES_ON_THE_WAY: usize = 5;

fn player(role: Role) -> Rig {
    Rig::new::<Counter<1>>(Plan { role: Some(role), is_kept: true, ..Plan::default() })
}

/// Lets a driver idle until this much time has passed, or it has news.
fn idle(rig: &mut Rig, time: Duration) {
    let (clock, end) = (rig.clock, rig.clock.now() + time);
    let link = rig.outside.borrow().link.clone().unwrap();
    clock.finish(rig.driver.idle(|task| {
        link.ping();
        clock.wake_at(end, task.waker());
        if clock.now() >= end { Poll::Ready(()) } else { Poll::Pending }
    }));
}

struct Pair {
    rigs: [Rig; 2],
    /// What each sent in each of the last frames.
    on_the_way: VecDeque<[Vec<Vec<u8>>; 2]>,
}

impl Pair {
    fn met() -> Self {
        let rigs = [Role::Host(HOST.into()), Role::Guest(HOST.into())].map(player);
        let mut pair =
            Self { rigs, on_the_way: vec![Default::default(); FRAMES_ON_THE_WAY].into() };
        pair.play_until([Input::default(); 2], |rig| rig.driver.info().tick() > 0);
        pair
    }

    fn frame(&mut self, inputs: [Input; 2]) {
        let sent = |rig: &Rig| mem::take(&mut *rig.outside.borrow().datagrams.lock().unwrap());
        self.on_the_way.push_back(self.rigs.each_ref().map(sent));
        let [hosts, guests] = self.on_the_way.pop_front().unwrap();
        for ((rig, input), (from, arrived)) in
            self.rigs.iter_mut().zip(inputs).zip([(GUEST, guests), (HOST, hosts)])
        {
            let link = rig.outside.borrow().link.clone().unwrap();
            for bytes in arrived {
                link.on_datagram(from.parse().unwrap(), &bytes);
                // ggrs sends again by the wall clock, so nothing may come before its match begins.
                if rig.driver.run().is_err() {
                    idle(rig, FRAME);
                }
            }
            link.ping();
            idle(rig, FRAME);
            rig.play(input, 1);
        }
    }

    fn play_until(&mut self, inputs: [Input; 2], is_done: impl Fn(&Rig) -> bool) {
        let is_done = (0..1000).any(|_| {
            self.frame(inputs);
            self.rigs.iter().all(&is_done)
        });
        assert!(is_done);
    }
}

#[test]
fn both_roll_back_their_wrong_guesses_and_end_in_the_same_state() {
    let mut pair = Pair::met();
    for frame in 0..120 {
        pair.frame(
            [7, 11].map(|period| if frame % period < 3 { holding(PUSH) } else { Input::default() }),
        );
    }
    pair.play_until([Input::default(), holding(WIN)], |rig| rig.driver.info().progress.is_over);
    let [host, guest] = &mut pair.rigs;
    assert_eq!(host.snapshot(), guest.snapshot());
    for (seat, rig) in (0..).zip(&mut pair.rigs) {
        assert!(
            rig.driver.run().unwrap().online.as_ref().unwrap().rollbacks > 10 && rig.score() > 40
        );
        rig.finish().unwrap();
        let latest = rig.outside.borrow().latest.clone().unwrap();
        assert_eq!((latest.viewer, latest.assisted), (Some(seat), false));
    }
}

#[test]
fn a_network_game_is_never_rewound_and_goes_on_alone_unattended_when_the_other_falls_silent() {
    let [mut host, _guest] = Pair::met().rigs;
    let tick = host.session().tick();
    host.notices();
    assert_eq!(host.send(Command::Seek(0)).notices(), [NOT_ONLINE]);
    assert_eq!(host.session().tick(), tick);
    idle(&mut host, Duration::from_secs(20));
    assert_eq!(host.notices(), ["Player 2 has left"]);
    assert!(host.session().tick() > tick + 300);
}

#[test]
fn with_no_window_a_player_gives_up_on_a_lobby_in_time() {
    for (role, words, seconds) in [
        (Role::Host(HOST.into()), "only 1 of 2 players came", 120),
        (Role::Guest(HOST.into()), "no host answers there", 20),
    ] {
        let mut rig = player(role);
        let failure = rig.clock.finish(rig.driver.fast_forward(Some(1), &[])).err().unwrap();
        assert!(failure.to_string().contains(words), "{failure}");
        assert_eq!(rig.clock.now().as_secs(), seconds);
    }
}

#[test]
fn a_guest_whose_host_falls_silent_is_cut_off_unless_the_hosts_computer_says_that_it_has_gone() {
    for (is_refused, notice) in [(false, "You are cut off"), (true, "Player 1 has left")] {
        let [_host, mut guest] = Pair::met().rigs;
        guest.notices();
        idle(&mut guest, Duration::from_secs(2));
        let link = guest.outside.borrow().link.clone().unwrap();
        assert!(link.misses_host());
        if is_refused {
            link.on_refusal();
        }
        idle(&mut guest, Duration::from_secs(3));
        assert!(guest.notices()[0].starts_with(notice));
        assert_eq!(guest.finish().is_ok(), is_refused);
    }
}

#[test]
fn a_guest_that_hears_and_is_not_heard_is_told_by_the_host_that_it_is_cut_off() {
    let mut pair = Pair::met();
    for _ in 0..300 {
        pair.frame([Input::default(); 2]);
        pair.rigs[1].outside.borrow().datagrams.lock().unwrap().clear();
    }
    let [host, guest] = pair.rigs.each_mut().map(|rig| rig.notices().pop().unwrap());
    assert!(host == "Player 2 has left" && guest.starts_with("You are cut off"), "{guest}");
}
