//! A frame, as it crosses the ABI.

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Exact, HUD_SIZE, ShownMenus, Sound, Stance, Tunable};
use crate::math::atan;
use crate::{Color, Shape, Sky, Spot};

macro_rules! choices {
    ($($item:item)*) => {$(
        #[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $item
    )*};
}

/// For what a frame has hundreds of. A field that has its default is left out.
macro_rules! sparse {
    ($($(#[$about:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $type:ty,)* })*) => {
        named! {$(
            $(#[$about])*
            pub struct $name {
                $($(#[$doc])* #[serde(skip_serializing_if = "is_default")] pub $field: $type,)*
            }
        )*}
    };
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

named! {
    pub struct Drawing {
        pub stage: Stage,
        /// Seconds of play.
        pub time: f32,
        pub looks: Vec<Look>,
        /// How many of the objects are this frame's own. Those of `new_groups` follow, in order.
        pub objects: u32,
        /// The cached groups to draw.
        pub groups: Vec<u64>,
        pub new_groups: Vec<NewGroup>,
        pub new_resources: Vec<(u64, Resource)>,
        /// Keys that end with this frame, and will be sent again before they are next used.
        pub expired_groups: Vec<u64>,
        pub expired_resources: Vec<u64>,
        pub lights: Vec<Light>,
        pub viewports: Vec<Viewport>,
        /// Full-screen passes, in order.
        pub effects: Vec<Shading>,
        pub hud: Vec<HudItem>,
        pub loops: Vec<Sound>,
        pub tunables: Vec<Tunable>,
        /// Those of the looks, and of the looks of `new_groups`.
        pub stances: Vec<Stance>,
        pub menus: Option<ShownMenus>,
        /// It covers the HUD and the menus.
        pub veil: Option<Color>,
        pub frees_mouse: bool,
        pub has_own_clock: bool,
    }

    pub struct NewGroup {
        pub key: u64,
        pub looks: Vec<Look>,
        pub objects: u32,
    }

    #[derive(Copy, Eq, Hash)]
    pub struct Pose {
        pub clip: u64,
        pub seconds: Exact,
        pub looping: bool,
    }

    /// A surface's further values and maps. What is absent is left to a model's materials.
    #[derive(Copy, Eq, Hash)]
    pub struct Substance {
        pub metal: Option<Exact>,
        pub roughness: Option<Exact>,
        pub transmission: Option<Exact>,
        pub normal_map: Option<u64>,
        pub roughness_map: Option<u64>,
        pub occlusion_map: Option<u64>,
        /// With its brightness.
        pub emission_map: Option<(u64, Exact)>,
    }

    /// A game's own GLSL, and its uniforms.
    #[derive(Eq, Hash)]
    pub struct Shading {
        /// The file of a surface shader or an effect, or else a whole fragment shader.
        pub file: String,
        /// The whole vertex shader that goes with the last kind.
        pub vertex_file: Option<String>,
        pub params: Vec<(String, [Exact; 4])>,
        pub samplers: Vec<(String, u64)>,
    }

    #[derive(Copy)]
    pub struct Light {
        /// Absent for a light that comes from infinitely far away.
        pub position: Option<Vec3>,
        /// The way that its light travels.
        pub direction: Vec3,
        pub color: Color,
        pub brightness: f32,
        pub reach: f32,
        /// A spotlight's whole angle.
        pub cone_degrees: Option<f32>,
        /// The part of the cone, from its edge in, over which the light fades.
        pub softness: f32,
        pub shadows: bool,
    }

    /// Another view of the scene, in a rectangle of the HUD.
    #[derive(Copy)]
    pub struct Viewport {
        pub eye: Eye,
        pub spot: Spot,
        pub size: Vec2,
        pub flipped: bool,
    }
}

sparse! {
    /// What objects must share to be drawn together. Each `u64` is a resource's key.
    #[derive(Copy, Eq, Hash)]
    pub struct Look {
        pub shape: Shape,
        /// A generated mesh or a model's name, to use instead of `shape`.
        pub mesh: Option<u64>,
        /// Only release 1.0's games give a pose, where later ones give one of the drawing's stances.
        pub pose: Option<Pose>,
        pub stance: Option<u32>,
        pub texture: Option<u64>,
        pub shading: Option<u64>,
        pub substance: Option<u64>,
        pub style: Style,
    }

    #[derive(Copy, Eq, Hash)]
    pub struct Style {
        pub finish: Finish,
        pub facing: Facing,
        pub seen: Seen,
        pub tiling: Tiling,
        pub wireframe: bool,
        pub two_sided: bool,
        /// Whether backs are left out, whatever a model's materials say.
        pub one_sided: bool,
        /// Whether each point is solid or a hole, whatever its texture's edges are like.
        pub cutout: bool,
        pub pixelated: bool,
        pub no_shadow: bool,
        pub no_fog: bool,
        /// Whether the width is multiplied by that of the texture, over its height.
        pub keeps_aspect: bool,
        /// Whether a model's materials decide the gloss.
        pub own_gloss: bool,
        /// How bright a model's own lights are, if they shine.
        pub lights: Option<Exact>,
    }

    pub struct HudItem {
        pub figure: Figure,
        pub spot: Spot,
        /// The point of the item that lies on the spot: (0, 0) top left, (1, 1) bottom right.
        pub pivot: Vec2,
        pub color: Color,
        /// The height of text, the width of a line or outline, or 0 for a filled shape.
        pub size: f32,
        pub rounding: f32,
        pub bold: bool,
        /// An image's texture, or the name of a text's font.
        pub resource: Option<u64>,
        /// As in an `Instance`.
        pub crop: [u16; 4],
        pub angle: f32,
        pub wrap: Option<f32>,
        /// The corners of all that may be covered, measured from the spot's anchor.
        pub clip: Option<[Vec2; 2]>,
    }
}

choices! {
    pub enum Finish {
        #[default]
        Lit,
        Unlit,
        Halo,
        Additive,
        Mirror,
        Glass,
    }

    pub enum Facing {
        #[default]
        Fixed,
        /// Flat to the screen, turned only about its own Z.
        Screen,
        /// Turned about its own Y towards the eye.
        Axis,
        /// The same, and never thinner than a pixel.
        Line,
        /// Each vertex is moved sideways from its normal, by the length of that.
        Ribbon,
    }

    pub enum Seen {
        #[default]
        Everywhere,
        InMirrors,
        /// Over all else, and in no mirror, shadow or viewport.
        InFront,
    }

    pub enum Tiling {
        #[default]
        Once,
        /// So many times across and down.
        Times([Exact; 2]),
        /// Once in so many units.
        Every(Exact),
    }
}

/// Something that is sent once, and then named by its key.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub enum Resource {
    /// Of a file or a clip.
    Name(String),
    Mesh {
        /// Twelve native `f32` each: position, normal, colour, uv.
        #[serde(with = "serde_bytes")]
        vertices: Vec<u8>,
        /// Three native `u32` each.
        #[serde(with = "serde_bytes")]
        triangles: Vec<u8>,
    },
    Image {
        width: u32,
        height: u32,
        /// sRGB and opacity, top row first.
        #[serde(with = "serde_bytes")]
        pixels: Vec<u8>,
    },
    Shading(Shading),
    Substance(Substance),
}

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub enum Figure {
    #[default]
    Nothing,
    Text(String),
    Panel(Vec2),
    Bar(Vec2, f32),
    Dot(f32),
    Path(Vec<Vec2>),
    Polygon(Vec<Vec2>),
    Image(Vec2),
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
#[serde(default)]
pub struct View {
    pub player: u32,
    /// How many of the players after that one look at the same picture.
    pub sharers: u32,
    /// The time since the last tick, in ticks, from 0 to 1.
    pub lead: f32,
    /// Degrees right and up that no tick has used yet.
    pub look: Vec2,
    /// How many HUD units are on screen.
    pub hud_size: Vec2,
    /// The share of a camera's shake that the player wants.
    pub shake: f32,
    /// The player's factor on the width of the camera's view.
    pub field_of_view: f32,
    /// A factor on the distances at which a game should change to coarser models.
    pub detail: f32,
    /// What the player presses for each control, in order. With no player, there are none.
    pub labels: Vec<String>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            player: 0,
            sharers: 0,
            lead: 0.0,
            look: Vec2::ZERO,
            hud_size: HUD_SIZE,
            shake: 1.0,
            field_of_view: 1.0,
            detail: 1.0,
            labels: Vec::new(),
        }
    }
}

/// The camera, and the light and air of the whole scene.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[serde(default)]
pub struct Stage {
    pub eye: Eye,
    pub sky: Sky,
    /// The name of a cubemap, to show instead of `sky`.
    pub skybox: Option<u64>,
    /// The way that sunlight travels.
    pub sun_direction: Vec3,
    pub sun_color: Color,
    pub ambient: Color,
    /// How bright the sky's own light is, if that takes the place of `ambient`.
    pub sky_light: Option<f32>,
    /// Absent if the fog takes the colours of the sky.
    pub fog_color: Option<Color>,
    /// Where fog hides nearly everything; 0 for no fog.
    pub fog_distance: f32,
    /// Absent if the quality decides.
    pub shadows: Option<bool>,
    pub shadow_reach: f32,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            eye: Eye::default(),
            sky: Sky::DAY,
            skybox: None,
            sun_direction: Vec3::new(-0.45, -0.8, -0.4),
            sun_color: Color::hex(0xfff2dc),
            ambient: Color::hex(0x8c9bb8),
            sky_light: None,
            fog_color: None,
            fog_distance: 0.0,
            shadows: None,
            shadow_reach: 40.0,
        }
    }
}

/// A camera whose pose has been worked out.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[serde(default)]
pub struct Eye {
    pub position: Vec3,
    pub rotation: Quat,
    /// From the top of the picture to the bottom.
    pub fov_degrees: f32,
    pub far: f32,
    /// The same in units, for a camera with no perspective.
    pub height: Option<f32>,
    /// How far away its subject is.
    pub focus: f32,
}

impl Default for Eye {
    fn default() -> Self {
        let position = Vec3::new(0.0, 5.0, 10.0);
        Self {
            position,
            rotation: Quat::from_rotation_x(-atan(0.5)),
            fov_degrees: 60.0,
            far: 2000.0,
            height: None,
            focus: position.length(),
        }
    }
}
