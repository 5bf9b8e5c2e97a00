//! Chooses the mirrors that get a pass: the largest on screen first, at whatever depth.

use std::collections::BTreeMap;

use cabinet_scene::{Aabb, Batch, Scene};
use glam::{Mat3, Mat3A, Quat, Vec2, Vec3, Vec4};
use plugin_api::abi::Instance;

use super::grid::{Grid, Opening};
use super::{VisibleObject, needs_grid, unhidden, within};
use crate::View;
use crate::quality::Budget;

/// Faces whose planes agree to about one part in this many share a pass.
const PLANE_STEPS: f32 = 512.0;

/// One side of a mirror, as a quad.
pub struct Face<'a> {
    pub batch: &'a Batch,
    pub instance: Instance,
    pub bounds: Aabb,
}

/// The faces in one plane that a view sees.
pub struct Portal<'a> {
    pub faces: Vec<Face<'a>>,
    /// The index of the pass that fills it, unless the budget has run out.
    pub pass: Option<usize>,
    plane: Vec4,
    opening: Opening,
}

pub struct Pass<'a> {
    pub view: View,
    /// How many mirrors it is seen through.
    pub bounces: u8,
    /// The range of clip space that it may draw in.
    pub range: [Vec2; 2],
    /// All but the mirrors.
    pub objects: Vec<VisibleObject<'a>>,
    pub portals: Vec<Portal<'a>>,
}

/// The first pass is the view's own.
pub fn plan<'a>(scene: &'a Scene, view: &View, budget: &Budget) -> Vec<Pass<'a>> {
    if !needs_grid(scene) {
        let (range, objects) = ([Vec2::NEG_ONE, Vec2::ONE], within(scene, view, true));
        return vec![Pass { view: *view, bounces: 0, range, objects, portals: Vec::new() }];
    }
    let mut passes = vec![Pass::new(scene, *view, Grid::new(view), 0)];
    while passes.len() <= budget.mirror_passes {
        let open = passes.iter().enumerate().filter(|(_, pass)| pass.bounces < budget.bounces);
        let portals = open.flat_map(|(outer, pass)| {
            let waiting =
                pass.portals.iter().enumerate().filter(|(_, portal)| portal.pass.is_none());
            waiting.map(move |(index, portal)| (portal.opening.area(), outer, index))
        });
        let Some((1.., outer, index)) = portals.max() else { break };
        let (number, outer) = (passes.len(), &mut passes[outer]);
        let portal = &mut outer.portals[index];
        portal.pass = Some(number);
        let view = outer.view.reflected(portal.plane);
        let inner =
            Pass::new(scene, view, Grid::through(&view, &portal.opening), outer.bounces + 1);
        passes.push(inner);
    }
    passes
}

impl<'a> Pass<'a> {
    fn new(scene: &'a Scene, view: View, mut grid: Grid, bounces: u8) -> Self {
        let (mirrors, objects): (Vec<_>, Vec<_>) =
            unhidden(scene, &view, &mut grid).into_iter().partition(|it| it.batch.is_real_mirror());
        let (eye, forward) = view.ray(Vec2::ZERO);
        let mut portals: BTreeMap<[i32; 4], Portal<'a>> = BTreeMap::new();
        for (face, plane) in mirrors.iter().flat_map(faces) {
            let towards = if view.is_flat() { -forward.extend(0.0) } else { eye.extend(1.0) };
            if plane.dot(towards) > 0.0 {
                let portal = portals.entry((plane * PLANE_STEPS).round().as_ivec4().into());
                let portal = portal.or_insert(Portal {
                    faces: Vec::new(),
                    pass: None,
                    plane,
                    opening: Opening::NONE,
                });
                if grid.widen(&mut portal.opening, &face.instance, &face.bounds) {
                    portal.faces.push(face);
                }
            }
        }
        let portals = portals.into_values().filter(|portal| !portal.faces.is_empty()).collect();
        Self { view, bounces, range: grid.clip_range(), objects, portals }
    }
}

/// Each with its plane.
fn faces<'a>(mirror: &VisibleObject<'a>) -> impl Iterator<Item = (Face<'a>, Vec4)> {
    let (batch, instance) = (mirror.batch, mirror.first());
    let half = batch.slab().unwrap_or_default() * Vec3::from(instance.scale).abs();
    let rotation = Quat::from_array(instance.rotation);
    Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter_map(move |out| {
        let across = Vec3::Y.cross(out).normalize_or(Vec3::X);
        let axes = Mat3::from_cols(across, out.cross(across), out);
        let size = (2.0 * axes.transpose() * half).abs().with_z(0.0);
        let position = Vec3::from(instance.position) + rotation * (out * half);
        let turn = rotation * Quat::from_mat3(&axes);
        let instance = Instance {
            position: position.into(),
            rotation: turn.into(),
            scale: size.with_z(1.0).into(),
            ..*instance
        };
        let bounds = Aabb {
            centre: position.into(),
            half: (Mat3A::from_quat(turn).abs() * size / 2.0).into(),
        };
        let normal = rotation * out;
        (size.x * size.y > 0.0)
            .then_some((Face { batch, instance, bounds }, normal.extend(-normal.dot(position))))
    })
}
