//! A sound as 16-bit WAV or Ogg Vorbis.

use std::io::{self, Cursor};
use std::num::NonZero;

use glam::vec2;
use vorbis_rs::{
    VorbisBitrateManagementStrategy, VorbisDecoder, VorbisEncoderBuilder, VorbisError,
};

use super::{SAMPLE_RATE, Sound};
use crate::folder::{Asset, wrong_ending};
use crate::picture::Canvas;

const RATE: NonZero<u32> = NonZero::new(SAMPLE_RATE as u32).unwrap();
const VORBIS_QUALITY: f32 = 0.4;
const QUALITY_STEPS: u32 = 20;
const CLICKING_SEAM: f32 = 2.0;
const VORBIS_BLOCK_FRAMES: usize = 4096;
/// Any number will do, so long as it is the same each time.
const STREAM_SERIAL: i32 = 1;

impl Sound {
    fn channels(&self) -> NonZero<u8> {
        NonZero::<u8>::MIN.saturating_add(self.frames.iter().any(|frame| frame.x != frame.y).into())
    }

    fn wav(&self) -> hound::Result<Vec<u8>> {
        let channels = self.channels().get();
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec {
            channels: channels.into(),
            sample_rate: RATE.get(),
            bits_per_sample: 16,
            sample_format,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
        for sample in
            self.frames.iter().flat_map(|frame| frame.to_array().into_iter().take(channels.into()))
        {
            writer.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
        writer.finalize()?;
        Ok(bytes.into_inner())
    }

    fn ogg_at(&self, target_quality: f32) -> Result<Vec<u8>, VorbisError> {
        let channels = self.channels();
        let mut encoder =
            VorbisEncoderBuilder::new_with_serial(RATE, channels, Vec::new(), STREAM_SERIAL)
                .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr {
                    target_quality,
                })
                .build()?;
        for block in self.frames.chunks(VORBIS_BLOCK_FRAMES) {
            let channel = |side| block.iter().map(|frame| frame[side]).collect::<Vec<f32>>();
            encoder
                .encode_audio_block((0..channels.get().into()).map(channel).collect::<Vec<_>>())?;
        }
        encoder.finish()
    }

    fn from_ogg(bytes: &[u8]) -> Result<Self, VorbisError> {
        let (mut decoder, mut sound) = (VorbisDecoder::<&[u8]>::new(bytes)?, Self::default());
        while let Some(block) = decoder.decode_audio_block()? {
            let (left, right) = (block.samples()[0], block.samples()[block.samples().len() - 1]);
            sound.frames.extend(left.iter().zip(right).map(|(&left, &right)| vec2(left, right)));
        }
        Ok(sound)
    }

    /// Vorbis errs differently at a loop's two ends, which can tick, so the quality rises until they meet.
    fn ogg(&self) -> io::Result<Vec<u8>> {
        for step in 0..QUALITY_STEPS {
            let quality =
                VORBIS_QUALITY + (1.0 - VORBIS_QUALITY) * step as f32 / QUALITY_STEPS as f32;
            let bytes = self.ogg_at(quality).map_err(io::Error::other)?;
            if !self.looping
                || Self::from_ogg(&bytes).map_err(io::Error::other)?.levels().seam < CLICKING_SEAM
            {
                return Ok(bytes);
            }
        }
        Err(io::Error::other(
            "the loop would tick at its seam; end with `crossfaded` and `mastered`, or use .wav",
        ))
    }
}

impl Asset for Sound {
    fn files(&self, name: &str) -> io::Result<Vec<(String, Vec<u8>)>> {
        if self.frames.is_empty() || !self.frames.iter().all(|frame| frame.is_finite()) {
            return Err(io::Error::other("it is silent, or a sample is not a number"));
        }
        if self.levels().peak_db > 0.0 {
            return Err(io::Error::other("it would clip; end with `mastered`"));
        }
        let bytes = match name.rsplit('.').next() {
            Some("wav") => self.wav().map_err(io::Error::other)?,
            Some("ogg") => self.ogg()?,
            _ => return Err(wrong_ending(".wav or .ogg")),
        };
        Ok(vec![(name.into(), bytes)])
    }

    fn summary(&self) -> String {
        format!(
            "{:.2} s{}, {}",
            self.seconds(),
            if self.looping { " loop" } else { "" },
            self.levels()
        )
    }

    fn preview(&self) -> Canvas {
        self.spectrogram()
    }
}
