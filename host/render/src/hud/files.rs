//! Hands a HUD's images and fonts to egui, each once.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;

use cabinet_media::{Font, Image};
use cabinet_scene::Scene;
use egui::load::SizedTexture;
use egui::mutex::Mutex;
use egui::{
    ColorImage, Context, FontData, FontFamily, Id, TextureFilter, TextureHandle, TextureOptions,
};
use xxhash_rust::xxh3::xxh3_64;

use crate::fonts;
use crate::uploads::Shared;

/// egui lets its font atlas grow to the largest texture before it starts afresh, and text whose size
/// changes fills any atlas. So it is told of this side, which takes 64 MB, and images go round it.
const MAX_ATLAS_SIDE: usize = 4096;

/// By the scene's keys.
pub struct Files {
    pub textures: HashMap<u64, SizedTexture>,
    pub families: HashMap<u64, FontFamily>,
}

#[derive(Default)]
struct Loaded {
    max_texture_side: usize,
    textures: Shared<Image, TextureHandle>,
    fonts: Shared<Font, (String, Arc<FontData>)>,
    /// The names of those that are the system's. They last as long as the process.
    fallbacks: Vec<String>,
}

fn loaded(context: &Context) -> Arc<Mutex<Loaded>> {
    context.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Loaded>>>(Id::NULL).clone())
}

/// Returns the largest side that egui should be told of.
pub fn prepare(context: &Context, max_texture_side: usize) -> usize {
    loaded(context).lock().max_texture_side = max_texture_side;
    max_texture_side.min(MAX_ATLAS_SIDE)
}

pub fn load(context: &Context, scene: &Scene) -> Files {
    let loaded = loaded(context);
    let Loaded { max_texture_side, textures, fonts, fallbacks } = &mut *loaded.lock();
    textures.sweep();
    fonts.sweep();

    let mut name = |font: &Arc<Font>| {
        let named = || {
            let data = FontData { index: font.index, ..FontData::from_owned(font.bytes.clone()) };
            (format!("{:x}-{}", xxh3_64(&font.bytes), font.index), Arc::new(data))
        };
        let Ok::<_, Infallible>((name, _)) = fonts.get(font, || Ok(named()));
        name
    };
    let family = |name: &str| FontFamily::Name(name.into());
    let mut families: HashMap<u64, FontFamily> =
        scene.hud_fonts.iter().map(|(key, font)| (*key, family(&name(font)))).collect();
    let needed: Vec<String> = scene.fallback_fonts.iter().map(name).collect();
    let is_known = |family: &FontFamily| {
        context.fonts(|fonts| fonts.definitions().families.contains_key(family))
    };
    if !families.values().all(is_known) || !needed.iter().all(|name| is_known(&family(name))) {
        fallbacks.extend(
            needed.into_iter().filter(|name| !fallbacks.contains(name)).collect::<Vec<_>>(),
        );
        fonts::install_with(context, fonts.all().cloned(), fallbacks);
        // If text has been laid out already, egui takes new fonts only in the next frame.
        families.retain(|_, family| is_known(family));
        context.request_repaint();
    }

    let texture = |(key, image): (&u64, &Arc<Image>)| {
        let size = [image.width() as usize, image.height() as usize];
        let upload = || {
            let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
            if size[0].max(size[1]) > *max_texture_side {
                return Err(());
            }
            let pixels = ColorImage::from_rgba_unmultiplied(size, image.pixels().as_flattened());
            let id = context.tex_manager().write().alloc("hud".into(), pixels.into(), options);
            Ok(TextureHandle::new(context.tex_manager(), id))
        };
        Some((*key, SizedTexture::from_handle(&textures.get(image, upload).ok()?)))
    };
    Files { textures: scene.hud_images.iter().filter_map(texture).collect(), families }
}
