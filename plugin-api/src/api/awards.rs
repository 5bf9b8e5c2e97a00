//! Achievements and medals, which the launcher shows.
//!
//! ```
//! use plugin_api::{awards::*, prelude::*};
//!
//! const UNHURT: Achievement = Achievement::new("Not a scratch", "Win with all three hearts");
//! const LEVEL: GameOption = GameOption::stages(&["The reef", "The wreck"]);
//! const INFO: Info = Info::new("Diver").options(&[LEVEL]).achievements(&[UNHURT]);
//! # fn run(ctx: &mut Context) {
//! ctx.award(UNHURT);
//! ctx.award(Medal::Gold);
//! # }
//! ```

use crate::wire;

/// Something to strive for. List it in [`Info::achievements`](crate::Info::achievements).
#[derive(Clone, Copy, Debug)]
pub struct Achievement {
    title: &'static str,
    about: &'static str,
}

impl Achievement {
    /// `about` says how it is earned. A player's record knows it by its title.
    pub const fn new(title: &'static str, about: &'static str) -> Self {
        Self { title, about }
    }

    pub(crate) fn describe(&self) -> wire::AchievementInfo {
        wire::AchievementInfo { title: self.title.into(), about: self.about.into() }
    }
}

/// How well a [stage](crate::GameOption::stages) was played. The launcher shows the best of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Medal {
    /// The least.
    Bronze = 1,
    /// The middle one.
    Silver,
    /// The best.
    Gold,
}

impl Medal {
    /// This medal for a stage that may not be the one that the run began at, counting from 1. It is
    /// for a run that goes on through several stages, and opens the next as a win does.
    pub const fn for_stage(self, stage: u8) -> StageMedal {
        StageMedal { medal: self, stage }
    }
}

/// A medal for a certain stage, from [`Medal::for_stage`].
#[derive(Clone, Copy, Debug)]
pub struct StageMedal {
    medal: Medal,
    stage: u8,
}

/// Something that can be awarded: an [`Achievement`] or a [`Medal`].
pub trait Award: Copy {
    #[doc(hidden)]
    fn among(self, declared: &[Achievement]) -> wire::Award;
}

impl Award for Medal {
    fn among(self, _: &[Achievement]) -> wire::Award {
        wire::Award::Medal(self as u8)
    }
}

impl Award for StageMedal {
    fn among(self, _: &[Achievement]) -> wire::Award {
        wire::Award::StageMedal(self.medal as u8, self.stage)
    }
}

impl Award for Achievement {
    #[track_caller]
    fn among(self, declared: &[Achievement]) -> wire::Award {
        let Some(index) = declared.iter().position(|known| known.title == self.title) else {
            panic!(
                "the achievement \"{}\" is not declared: add it to `.achievements(&[..])` in the game's INFO",
                self.title
            );
        };
        wire::Award::Achievement(index as u8)
    }
}
