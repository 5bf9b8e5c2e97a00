//! The computer's sound output, which may be absent or go away.

use std::error::Error;
use std::time::{Duration, Instant};

use kira::backend::cpal::cpal::{self, traits::HostTrait};
use kira::backend::cpal::{CpalBackend, CpalBackendSettings};
use kira::{AudioManager, AudioManagerSettings};

use crate::Mixer;

/// A device that has asked for no samples for this long has gone. kira tries another by itself.
const STALL_LIMIT: Duration = Duration::from_secs(3);
/// A longer time between two looks was the computer asleep, or a file being read.
const LONGEST_LOOK: Duration = Duration::from_millis(250);

pub struct Device {
    pub mixer: Mixer<CpalBackend>,
    looked: Instant,
    stalled_for: Duration,
}

/// Opens the output once, to see whether it works.
pub fn try_output() -> Result<(), String> {
    Device::open().map(drop).map_err(|error| error.to_string())
}

impl Device {
    pub fn open() -> Result<Self, Box<dyn Error>> {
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
            looked: Instant::now(),
            stalled_for: Duration::ZERO,
        })
    }

    pub fn is_alive(&mut self) -> bool {
        let since = std::mem::replace(&mut self.looked, Instant::now()).elapsed().min(LONGEST_LOOK);
        // There is one report for each buffer that the device has taken.
        let buffers =
            std::iter::from_fn(|| self.mixer.backend().pop_cpu_usage()).take(1000).count();
        self.stalled_for = if buffers > 0 { Duration::ZERO } else { self.stalled_for + since };
        self.stalled_for < STALL_LIMIT
    }
}
