//! A back end for kira that queues short buffers with Web Audio.
//!
//! kira's own, on cpal, cannot be resumed from a click, and keeps no more in hand after a slow frame.

use std::cell::OnceCell;

use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};
use web_sys::{AudioContext, AudioContextState};

use crate::playback::Output;
use crate::{Mixer, Volumes};

/// How far ahead the sound is mixed, in seconds. That doubles whenever the queue runs dry, and then
/// shrinks by the share for each second of sound.
const LEAST_LEAD: f64 = 0.06;
const MOST_LEAD: f64 = 0.3;
const SHRINKING: f64 = 0.05;
/// A buffer that is queued for sooner than this may start late, in seconds.
const MARGIN: f64 = 0.01;

thread_local! {
    /// It is made at the first click, and is absent in a browser that has no sound.
    static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
}

/// Call it from each click, tap and key. A browser lets sound begin only there.
pub fn allow_sound() {
    let context = CONTEXT.with(|it| it.get_or_init(|| AudioContext::new().ok()).clone());
    let _ = context.filter(|it| it.state() != AudioContextState::Running).map(|it| it.resume());
}

#[derive(Default)]
pub struct WebAudio {
    mixer: Option<Mixer<Queue>>,
    volumes: Volumes,
}

impl Output for WebAudio {
    type Backend = Queue;

    fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
        self.mixer.iter_mut().for_each(|mixer| mixer.set_volumes(volumes));
    }

    fn mixer(&mut self) -> Result<&mut Mixer<Queue>, Option<&'static str>> {
        const NO_SOUND: Option<&str> = Some("this browser plays no sound");
        let context = CONTEXT.with(|it| it.get().cloned()).ok_or(None)?.ok_or(NO_SOUND)?;
        if context.state() != AudioContextState::Running {
            return Err(None);
        }
        if self.mixer.is_none() {
            let settings =
                AudioManagerSettings { backend_settings: Some(context), ..Default::default() };
            self.mixer = AudioManager::new(settings).ok().and_then(|it| Mixer::new(it).ok());
            self.set_volumes(self.volumes);
        }
        self.mixer.as_mut().ok_or(NO_SOUND)
    }
}

pub struct Queue {
    context: AudioContext,
    renderer: Option<Renderer>,
    /// Where the queue ends, in sample frames by the context's clock.
    end: f64,
    lead: f64,
}

impl Backend for Queue {
    type Settings = Option<AudioContext>;
    type Error = ();

    fn setup(context: Self::Settings, _: usize) -> Result<(Self, u32), ()> {
        let context = context.ok_or(())?;
        let rate = context.sample_rate() as u32;
        Ok((Self { context, renderer: None, end: 0.0, lead: LEAST_LEAD }, rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

impl Queue {
    pub fn mix_ahead(&mut self) {
        let (now, rate) = (self.context.current_time(), f64::from(self.context.sample_rate()));
        if self.end / rate < now + MARGIN {
            self.lead = if self.end > 0.0 { (2.0 * self.lead).min(MOST_LEAD) } else { self.lead };
            self.end = ((now + 2.0 * MARGIN) * rate).ceil();
        }
        let lacking = (now + self.lead - self.end / rate).max(0.0);
        self.lead = (self.lead * (1.0 - SHRINKING * lacking)).max(LEAST_LEAD);
        self.mix(lacking);
    }

    /// Adds so many seconds to the queue. Buffers meet at whole frames, so no joint is heard.
    pub fn mix(&mut self, seconds: f64) -> Option<()> {
        let (renderer, rate) = (self.renderer.as_mut()?, self.context.sample_rate());
        let frames = Some((seconds * f64::from(rate)) as u32).filter(|frames| *frames > 0)?;
        let mut samples = vec![0.0; 2 * frames as usize];
        renderer.on_start_processing();
        renderer.process(&mut samples, 2);
        let start = self.end / f64::from(rate);
        self.end += f64::from(frames);
        if samples.iter().all(|sample| *sample == 0.0) {
            return None;
        }
        let buffer = self.context.create_buffer(2, frames, rate).ok()?;
        for ear in 0..2 {
            let channel = Vec::from_iter(samples[ear..].iter().step_by(2).copied());
            buffer.copy_to_channel(&channel, ear as i32).ok()?;
        }
        let source = self.context.create_buffer_source().ok()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination()).ok()?;
        source.start_with_when(start).ok()
    }
}
