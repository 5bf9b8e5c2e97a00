use crate::Quality;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Lit,
    Physical,
    Unlit,
    Mirror,
    Glass,
    Depth,
    Sky,
    Stars,
    Blur,
    Occlusion,
    Develop,
    Effect,
    /// These two work on a finished picture, and know no stage.
    Brightness,
    Correct,
}

bitflags::bitflags! {
    /// Each is a macro of 0 or 1 in the host's GLSL.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Switches: u64 {
        const SKYBOX = 1;
        const SUN_DISC = 1 << 1;
        const CLOUDS = 1 << 2;
        const FOG = 1 << 3;
        const HAZE = 1 << 4;
        const SHADOWED = 1 << 5;
        const TEXTURED = 1 << 6;
        const CLEAR_TEXTURE = 1 << 7;
        const EMISSION = 1 << 8;
        const EMISSION_MAP = 1 << 9;
        const LINEAR = 1 << 10;
        const GLOSSY = 1 << 11;
        const TWO_SIDED = 1 << 12;
        const CUTOUT = 1 << 13;
        const BLENDED = 1 << 14;
        const ADDED = 1 << 15;
        const HALO = 1 << 16;
        const FILTERS = 1 << 17;
        const SLAB = 1 << 18;
        const FACES_SCREEN = 1 << 19;
        const FACES_ABOUT_AXIS = 1 << 20;
        const LINE = 1 << 21;
        const RIBBON = 1 << 22;
        const OWN_VERTEX = 1 << 23;
        const OWN_SURFACE = 1 << 24;
        const BROKEN = 1 << 25;
        const FIRST = 1 << 26;
        const HALF_CUBE = 1 << 27;
        const LIT_CORNERS = 1 << 28;
        const HDR = 1 << 29;
        const BLOOMS = 1 << 30;
        const TWO_RESULTS = 1 << 31;
        const POSED = 1 << 32;
        const MORPHED = 1 << 33;
        const DETAILED = 1 << 34;
        const CROPPED = 1 << 35;
        const NORMAL_MAP = 1 << 36;
        const ROUGHNESS_MAP = 1 << 37;
        const OCCLUSION_MAP = 1 << 38;
        const TRANSMISSION_MAP = 1 << 39;
        const TRANSMITS = 1 << 40;
        const THINNED = 1 << 41;
        const ALL_LAMPS = 1 << 42;
        const REAL_LAMPS = 1 << 43;
        const LAMP_SHADOWS = 1 << 44;
        const OCCLUDED = 1 << 45;
        const SKY_MAP = 1 << 46;
        const SKY_LIT = 1 << 47;
        const SPOTLIGHTS = 1 << 48;
    }
}

impl Switches {
    /// A stand-in may differ in these either way. Where one is not wanted, its uniforms make it do
    /// little or nothing.
    const SHADES: Self = Self::LINEAR
        .union(Self::LIT_CORNERS)
        .union(Self::EMISSION)
        .union(Self::GLOSSY)
        .union(Self::TWO_SIDED)
        .union(Self::FOG)
        .union(Self::HAZE)
        .union(Self::SUN_DISC)
        .union(Self::CLOUDS)
        .union(Self::ALL_LAMPS)
        .union(Self::REAL_LAMPS)
        .union(Self::SPOTLIGHTS);
    /// It may go without these. It may not have them unasked, since each needs a texture or a mesh.
    const REFINEMENTS: Self = Self::SHADOWED
        .union(Self::LAMP_SHADOWS)
        .union(Self::OCCLUDED)
        .union(Self::SKYBOX)
        .union(Self::SKY_MAP)
        .union(Self::SKY_LIT)
        .union(Self::EMISSION_MAP)
        .union(Self::NORMAL_MAP)
        .union(Self::ROUGHNESS_MAP)
        .union(Self::OCCLUSION_MAP)
        .union(Self::TRANSMISSION_MAP)
        .union(Self::DETAILED)
        .union(Self::HALF_CUBE)
        .union(Self::BLOOMS);

    pub fn those<const N: usize>(choices: [(Self, bool); N]) -> Self {
        choices.into_iter().filter_map(|(switch, on)| on.then_some(switch)).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub kind: Kind,
    pub switches: Switches,
    pub lights: u32,
    pub quality: Quality,
}

impl Variant {
    /// How much it differs from the one that is wanted. Nothing if it would draw that one's objects
    /// in the wrong place or shape, or blend them wrongly.
    pub fn distance_as_stand_in(self, wanted: Self) -> Option<u32> {
        let is_lit = |kind: Kind| matches!(kind, Kind::Lit | Kind::Physical);
        let differing = self.switches ^ wanted.switches;
        let allowed = Switches::SHADES | (Switches::REFINEMENTS & wanted.switches);
        let is_alike = self.kind == wanted.kind || is_lit(self.kind) && is_lit(wanted.kind);
        (is_alike && allowed.contains(differing)).then(|| {
            differing.bits().count_ones()
                + self.lights.abs_diff(wanted.lights)
                + u32::from(self.quality != wanted.quality)
                + 4 * u32::from(self.kind != wanted.kind)
        })
    }
}
