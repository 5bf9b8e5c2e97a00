//! The computer's sound output, which may be absent or go away.

use std::error::Error;
use std::time::{Duration, Instant};

use kira::backend::cpal::cpal::{self, traits::HostTrait};
use kira::backend::cpal::{CpalBackend, CpalBackendSettings};
use kira::{AudioManager, AudioManagerSettings};

use crate::playback::Output;
use crate::{Mixer, Volumes};

/// A device that has asked for no samples for this long has gone. kira tries another by itself.
const STALL_LIMIT: Duration = Duration::from_secs(3);
/// A longer time between two looks was the computer asleep, or a file being read.
const LONGEST_LOOK: Duration = Duration::from_millis(250);
/// How long to wait before the next try for a device.
const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

struct Device {
    mixer: Mixer<CpalBackend>,
    opened: Instant,
    looked: Instant,
    stalled_for: Duration,
}

/// The default device, whenever there is one. It is looked for again after it has gone.
pub struct DefaultDevice {
    device: Option<Device>,
    volumes: Volumes,
    next_try: Instant,
    /// It doubles with each device that stalls, as one that is stuck keeps its thread.
    wait: Duration,
    /// Why there is no device.
    trouble: &'static str,
}

impl DefaultDevice {
    pub fn new() -> Self {
        let (volumes, next_try) = (Volumes::default(), Instant::now());
        Self {
            device: None,
            volumes,
            next_try,
            wait: FIRST_WAIT,
            trouble: "no sound device can be opened",
        }
    }
}

impl Output for DefaultDevice {
    type Backend = CpalBackend;

    fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
        self.device.iter_mut().for_each(|device| device.mixer.set_volumes(volumes));
    }

    fn mixer(&mut self) -> Result<&mut Mixer<CpalBackend>, Option<&'static str>> {
        if let Some(gone) = self.device.take_if(|device| !device.is_alive()) {
            let has_lasted = gone.opened.elapsed() > 4 * STALL_LIMIT;
            self.wait = if has_lasted { FIRST_WAIT } else { (2 * self.wait).min(LONGEST_WAIT) };
            (self.trouble, self.next_try) =
                ("the sound device has stopped", Instant::now() + self.wait);
        }
        if self.device.is_none() && Instant::now() >= self.next_try {
            self.device =
                Device::open().inspect_err(|error| log::debug!("no device: {error}")).ok();
            self.next_try = Instant::now() + FIRST_WAIT;
            self.set_volumes(self.volumes);
        }
        self.device.as_mut().map(|device| &mut device.mixer).ok_or(Some(self.trouble))
    }
}

/// Opens the output once, to see whether it works.
pub fn try_output() -> Result<(), String> {
    Device::open().map(drop).map_err(|error| error.to_string())
}

impl Device {
    fn open() -> Result<Self, Box<dyn Error>> {
        // ALSA prints a page of its own about each device that it fails to open.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        // Unless it is given a device, kira opens the default again twice a second to see whether
        // it has changed. ALSA's default follows the user's choice by itself.
        let device =
            cfg!(target_os = "linux").then(|| cpal::default_host().default_output_device());
        let backend_settings = CpalBackendSettings { device: device.flatten(), config: None };
        let manager =
            AudioManager::new(AudioManagerSettings { backend_settings, ..Default::default() })?;
        Ok(Self {
            mixer: Mixer::new(manager)?,
            opened: Instant::now(),
            looked: Instant::now(),
            stalled_for: Duration::ZERO,
        })
    }

    fn is_alive(&mut self) -> bool {
        let since = std::mem::replace(&mut self.looked, Instant::now()).elapsed().min(LONGEST_LOOK);
        // There is one report for each buffer that the device has taken.
        let buffers =
            std::iter::from_fn(|| self.mixer.backend().pop_cpu_usage()).take(1000).count();
        self.stalled_for = if buffers > 0 { Duration::ZERO } else { self.stalled_for + since };
        self.stalled_for < STALL_LIMIT
    }
}
