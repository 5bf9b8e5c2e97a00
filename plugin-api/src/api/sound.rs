use std::mem;
use std::rc::Rc;

use crate::api::link::Link;
use crate::{Place, wire};

/// In a tick or a frame. More could not be told apart, and are left out.
const MAX_SOUNDS: usize = 256;
const USUAL_REACH: f32 = 50.0;

/// A sound that is being asked for. Each call changes it; it is sent at the `;`.
pub struct Sound {
    link: Rc<Link>,
    sound: wire::Sound,
}

impl Sound {
    pub(crate) fn effect(link: &Rc<Link>, file: &str) -> Self {
        Self::looped(link, file, 0, false)
    }

    pub(crate) fn looped(link: &Rc<Link>, file: &str, key: u64, music: bool) -> Self {
        let (file, volume, pitch, reach) = (file.into(), 1.0, 1.0, USUAL_REACH);
        let sound = wire::Sound { file, key, music, volume, pitch, reach, ..Default::default() };
        Self { link: link.clone(), sound }
    }

    /// 1 is as loud as the file, and 0 is silent.
    pub fn volume(mut self, volume: f32) -> Self {
        self.sound.volume = volume;
        self
    }

    /// 2 is an octave higher and twice as fast.
    pub fn pitch(mut self, pitch: f32) -> Self {
        self.sound.pitch = pitch;
        self
    }

    /// Puts it in the world, so that it comes from one side of the camera and fades with distance.
    pub fn at(mut self, place: impl Place) -> Self {
        self.sound.position = Some(place.body().position);
        self
    }

    /// Sets the distance at which a sound with a place has faded to nothing. The default is 50.
    pub fn reach(mut self, reach: f32) -> Self {
        self.sound.reach = reach;
        self
    }

    /// Says what it is in a few words, such as "A shark growls", for a player who has captions on.
    pub fn caption(mut self, caption: &str) -> Self {
        self.sound.caption = caption.into();
        self
    }

    /// Lets only this player hear it.
    pub fn for_player(mut self, player: usize) -> Self {
        self.sound.player = Some(player as u32);
        self
    }
}

impl Drop for Sound {
    fn drop(&mut self) {
        let mut sounds = self.link.sounds.borrow_mut();
        if sounds.len() < MAX_SOUNDS {
            sounds.push(mem::take(&mut self.sound));
        }
    }
}
