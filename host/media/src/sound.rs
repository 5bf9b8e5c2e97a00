//! WAV, Ogg Vorbis, MP3 and FLAC.

use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;
use std::sync::Arc;

use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::fault::{Fault, malformed};
use crate::limits;

const CONVERT: &str = "open it in Audacity, and export it as PCM WAV or Ogg Vorbis";
const SAMPLE_RATES_HZ: RangeInclusive<u32> = 1000..=768_000;
/// How loud the channels after the first two are, in each ear.
const SURROUND_GAIN: f32 = 0.5;

#[derive(Clone, Debug)]
pub struct Sound {
    /// Frames a second. Never 0 in a sound from a file.
    pub sample_rate: u32,
    /// Left and right, from -1 to 1. A sound from a file has at least one.
    pub frames: Arc<[[f32; 2]]>,
}

impl Sound {
    pub fn seconds(&self) -> f32 {
        (self.frames.len() as f64 / f64::from(self.sample_rate)) as f32
    }

    pub(crate) fn decode(bytes: Vec<u8>) -> Result<Self, Fault> {
        let is_wav = bytes.starts_with(b"RIFF");
        let is_mp3 = matches!(bytes[..], [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..]);
        if !(is_wav || is_mp3 || bytes.starts_with(b"OggS") || bytes.starts_with(b"fLaC")) {
            return Err(malformed!("it is not a WAV, OGG, MP3 or FLAC sound; {CONVERT}"));
        }
        let file_bytes = bytes.len() as u64;
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probe = symphonia::default::get_probe();
        let mut file =
            probe.probe(&Default::default(), stream, Default::default(), Default::default())?;
        let track = file.default_track(TrackType::Audio).ok_or(Error::Unsupported("no track"))?;
        let Some(CodecParameters::Audio(codec)) = &track.codec_params else {
            return Err(Error::Unsupported("unknown codec").into());
        };
        let sample_rate = codec.sample_rate.unwrap_or(0);
        if !SAMPLE_RATES_HZ.contains(&sample_rate) {
            return Err(malformed!("its sample rate is {sample_rate} Hz; export it at 44100"));
        }
        // A WAV that was written to a pipe claims the greatest length there is.
        let claimed = track.num_frames.unwrap_or(0);
        limits::SOUND_FRAMES.check(if is_wav && claimed > file_bytes { 0 } else { claimed })?;
        let codecs = symphonia::default::get_codecs();
        let (id, mut decoder) = (track.id, codecs.make_audio_decoder(codec, &Default::default())?);

        let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
        loop {
            let packet = match file.next_packet() {
                Ok(Some(packet)) if packet.track_id == id => packet,
                Ok(Some(_)) => continue,
                Ok(None) | Err(Error::ResetRequired) => break,
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
                Err(error) => return Err(error.into()),
            };
            let decoded = match decoder.decode(&packet) {
                // An MP3 that was cut from a longer one begins with frames that lean on lost ones.
                Err(Error::DecodeError(_)) if is_mp3 => continue,
                decoded => decoded?,
            };
            limits::SOUND_FRAMES.check(frames.len() + decoded.frames())?;
            decoded.copy_to_vec_interleaved(&mut samples);
            frames.extend(samples.chunks_exact(decoded.num_planes().max(1)).map(stereo));
        }
        if frames.is_empty() {
            return Err(malformed!("it has no samples"));
        }
        Ok(Self { sample_rate, frames: frames.into() })
    }
}

fn stereo(channels: &[f32]) -> [f32; 2] {
    let ears = match *channels {
        [] => [0.0; 2],
        [both] => [both; 2],
        [left, right, ref others @ ..] => {
            [left, right].map(|ear| ear + SURROUND_GAIN * others.iter().sum::<f32>())
        }
    };
    ears.map(|sample| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) })
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsupported(what) => {
                malformed!("its encoding cannot be read ({what}); {CONVERT}")
            }
            other => malformed!("the sound is damaged or cut short ({other})"),
        }
    }
}
