use cabinet_media::{Font, Store};

use crate::sandbox::{Sandbox, assert_refused, font, wav};

#[test]
fn any_number_of_channels_becomes_two() {
    const QUARTER: i16 = 8192;
    let frames = [&[QUARTER][..], &[QUARTER, -QUARTER], &[QUARTER, 0, 2 * QUARTER]];
    for (frame, expected) in frames.into_iter().zip([[0.25, 0.25], [0.25, -0.25], [0.5, 0.25]]) {
        let sandbox = Sandbox::new();
        sandbox.write("beep.ogg", wav(8000, frame.len() as u16, &frame.repeat(4000)));
        let sound = sandbox.sound("beep.ogg").unwrap();
        assert_eq!((sound.sample_rate, sound.seconds(), sound.frames[3999]), (8000, 0.5, expected));
    }
}

#[test]
fn a_wav_that_was_written_to_a_pipe_has_all_its_samples() {
    let (sandbox, mut bytes) = (Sandbox::new(), wav(8000, 1, &[1; 4000]));
    [4, 40].into_iter().for_each(|length| bytes[length..][..4].fill(u8::MAX));
    sandbox.write("beep.wav", bytes);
    let seconds = sandbox.sound("beep.wav").map(|sound| sound.seconds());
    assert_eq!((seconds, sandbox.take_warnings()), (Some(0.5), vec![]));
}

#[test]
fn mp3_flac_and_adpcm_have_their_lengths_and_levels() {
    // 20 silent frames of 1,152 samples, at 32 kHz and 32 kbit/s.
    let mp3 = [&[0xff, 0xfb, 0x18, 0xc0][..], &[0; 140]].concat().repeat(20);

    // One frame of 192 samples at 8 kHz, all of one value.
    let crc = |bytes: &[u8], polynomial: u16| {
        let step = |sum: u16, _| (sum << 1) ^ ((sum >> 15) * polynomial);
        bytes
            .iter()
            .fold(0, |sum, byte| (0..8).fold(sum ^ (u16::from(*byte) << 8), step))
            .to_be_bytes()
    };
    let mut frame = vec![0xff, 0xf8, 0x14, 0x08, 0];
    frame.extend([crc(&frame, 0x0700)[0], 0, 0x20, 0]);
    frame.extend(crc(&frame, 0x8005));
    let format = (8000u64 << 44 | 15 << 36 | 192).to_be_bytes();
    let flac =
        [&b"fLaC\x80\0\0\x22\0\xc0\0\xc0\0\0\0\0\0\0"[..], &format, &[0; 16], &frame].concat();

    // One block of IMA's: a first sample, and then 504 steps of nothing.
    let format = b"RIFF\x28\x01\0\0WAVEfmt \x14\0\0\0\x11\0\x01\0\x40\x1f\0\0\xd7\x0f\0\0\0\x01\x04\0\x02\0\xf9\x01";
    let adpcm = [&format[..], b"data\0\x01\0\0\0\x20\0\0", &[0; 252]].concat();

    for (bytes, frames, level) in [(mp3, 20 * 1152, 0.0), (flac, 192, 0.25), (adpcm, 505, 0.25)] {
        let sandbox = Sandbox::new();
        sandbox.write("a", bytes);
        let sound = sandbox.sound("a").unwrap_or_else(|| panic!("{}", sandbox.warning()));
        assert_eq!((sound.frames.len(), sound.frames[100]), (frames, [level; 2]));
    }
}

#[test]
fn a_broken_or_foreign_sound_is_refused() {
    assert_refused(Store::sound, "a.m4a", "\0\0\0 ftypM4A", "open it in Audacity, and export it");
    assert_refused(Store::sound, "a.wav", wav(8000, 1, &[]), "it has no samples");
    assert_refused(Store::sound, "a.wav", wav(3, 1, &[0]), "its sample rate is 3 Hz");
    assert_refused(Store::sound, "a.wav", &wav(8000, 1, &[0])[..30], "damaged or cut short");
}

/// How wide egui makes a line in this font alone.
pub fn width_in_egui(font: &Font) -> f32 {
    let mut fonts = egui::FontDefinitions::empty();
    fonts.font_data.insert("own".into(), egui::FontData::from_owned(font.bytes.clone()).into());
    fonts.families.insert(egui::FontFamily::Proportional, vec!["own".into()]);
    let (context, mut width) = (egui::Context::default(), 0.0);
    context.set_fonts(fonts);
    let mut output = context.run_ui(Default::default(), |ui| {
        width = ui.label(egui::RichText::new("Café 42 ⏵").size(64.0)).rect.width();
    });
    output.textures_delta.clear();
    width
}

#[test]
fn real_fonts_are_accepted() {
    let sandbox = Sandbox::new();
    for (name, bytes) in
        [("hack.ttf", font()), ("ubuntu.ttf", epaint_default_fonts::UBUNTU_LIGHT.to_vec())]
    {
        sandbox.write(name, bytes);
        let font = sandbox.font(name).unwrap_or_else(|| panic!("{}", sandbox.warning()));
        assert!(width_in_egui(&font) > 0.0);
    }
}

#[test]
fn a_font_that_egui_would_panic_on_is_refused() {
    assert_refused(Store::font, "a.ttf", "wOF2 and so on", "it is not a TTF or OTF font");
    assert_refused(Store::font, "a.ttf", &font()[..300], "font");
    let mut bytes = font();
    let magic = bytes.windows(4).position(|four| four == b"\x5f\x0f\x3c\xf5").unwrap();
    let units_per_em = magic + 6;
    bytes[units_per_em..][..2].fill(0);
    assert_refused(Store::font, "a.ttf", bytes, "it has no usable size");
}
