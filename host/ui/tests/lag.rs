//! How long a press takes to reach the screen, on a clock that is moved by hand.

use std::sync::Arc;
use std::time::Duration;

use cabinet_driver::{Pace, RunInfo};
use cabinet_mock::{Counter, HandClock, MockProgram};
use cabinet_protocol::Clock;
use cabinet_session::Build;
use cabinet_ui::{Costs, Feed, Request, Update};

/// The milliseconds of a frame and of a press's lag, once they are steady. The game takes so long
/// over each frame, the renderer so long, and the display shows one in each `refresh`.
fn measure(game: u64, renderer: u64, refresh: u64) -> (u64, u64) {
    let [game, renderer, refresh] = [game, renderer, refresh].map(Duration::from_millis);
    let (clock, (requests, mut inbox)) = (HandClock::leak(), futures_channel::mpsc::unbounded());
    let build = Build { program: MockProgram::of::<Counter<0>>(), description: Default::default() };
    let info = RunInfo { build: Some(Arc::new(build)), ..RunInfo::default() };
    let asked = std::rc::Rc::new(std::cell::Cell::new(None));
    let (own_info, began) = (info.clone(), asked.clone());
    let mut due = None;
    let receive = move |patience| {
        if let Ok(Request::Frame { .. }) = inbox.try_recv() {
            due = Some(began.take().unwrap_or(clock.now()) + game);
        }
        let left = due?.saturating_sub(clock.now());
        clock.pass(left.min(patience));
        due.take_if(|_| left <= patience)?;
        let costs = Some(Costs { whole: game, ..Costs::default() });
        Some(Update { info: own_info.clone(), costs, ..Update::default() })
    };
    let mut feed =
        Feed::new((requests, Box::new(receive)), clock, Arc::default(), Default::default());
    feed.latest.info = info;
    let mut frame_time = Duration::ZERO;
    for _ in 0..9 {
        let start = clock.now();
        feed.lag.press(start);
        feed.frame(Pace::Step, &mut []);
        // A request that was not waited for has been worked on since now.
        asked.set(feed.works_ahead().then(|| clock.now()));
        clock.pass(renderer);
        feed.presented(renderer.max(refresh));
        clock.pass(refresh.saturating_sub(clock.since(start)));
        frame_time = clock.since(start);
    }
    (frame_time.as_millis() as u64, feed.lag.latest.unwrap().as_millis() as u64)
}

#[test]
fn a_press_shows_in_the_frame_that_it_begins_while_the_screen_sets_the_pace() {
    assert_eq!(measure(1, 2, 16), (16, 3));
    assert_eq!(measure(9, 2, 16), (16, 11));
    assert_eq!(measure(2, 30, 16), (32, 32));
}

#[test]
fn a_game_that_is_slower_than_the_screen_works_while_its_last_frame_is_drawn() {
    // In turns, a frame would take 10. A press that came just after one began would then take 20.
    assert_eq!(measure(6, 4, 4), (6, 12));
}
