//! Finds the ground that a figure can walk on, with Recast's steps.

use glam::{UVec3, Vec3, Vec3A};
use plugin_api::abi::physics::Figure;
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, ContourSet, DetailNavmesh,
    HeightfieldBuilder, PolygonNavmesh, TriMesh,
};
use serde::{Deserialize, Serialize};

use super::holes::join_holes;
use crate::mesh::{Patches, Triangle};

/// A level is measured in at most so many columns. A wider one gets wider columns.
const MAX_COLUMNS: f32 = 1_000_000.0;
const MAX_SIDE: f32 = 30_000.0;
const COLUMNS_PER_RADIUS: f32 = 3.0;
const LAYERS_PER_STEP: f32 = 12.0;
pub const MAX_CORNERS: usize = 6;
pub const NONE: u16 = u16::MAX;

/// A convex piece of ground, anticlockwise from above.
#[derive(Serialize, Deserialize, Clone)]
pub struct Polygon {
    pub corners: Vec<Vec3>,
    /// Across the edge that begins at each corner, or `NONE`.
    pub neighbours: Vec<u16>,
}

#[derive(Serialize, Deserialize, Default)]
pub struct Survey {
    pub polygons: Vec<Polygon>,
    /// They follow the ground's height closely. Each comes with its polygon.
    pub triangles: Vec<(Triangle, u16)>,
}

impl Survey {
    /// The error is words that follow "since".
    pub fn of(level: &Patches, figure: &Figure) -> Result<Self, String> {
        let (mut field, cell) = voxels(level, figure)?;
        field.erode_walkable_area((figure.radius / cell - 0.01).ceil() as u16);
        field.build_distance_field();
        field.build_regions(0, 16, 400).map_err(|error| error.to_string())?;
        let outlines = |error: f32| {
            let mut outlines = field.build_contours(error, 48, BuildContoursFlags::default());
            join_holes(&mut outlines.contours);
            outlines
        };
        let polygons = |outlines: ContourSet| outlines.into_polygon_mesh(MAX_CORNERS as u16);
        // An outline that is too simple can cross itself. One that does so still must not cost the rest.
        let mesh = polygons(outlines(1.2)).or_else(|_| polygons(outlines(0.8))).or_else(|_| {
            let mut all = outlines(0.4);
            let mut contours = std::mem::take(&mut all.contours);
            contours.retain(|it| {
                polygons(ContourSet { contours: vec![it.clone()], ..all.clone() }).is_ok()
            });
            polygons(ContourSet { contours, ..all })
        });
        let mesh = mesh.map_err(|error| format!("its ground is too intricate ({error})"))?;
        let detail = DetailNavmesh::new(&mesh, &field, 8.0 * cell, 3.0 * field.cell_height);
        let survey = Self::read(&mesh, &detail.map_err(|error| error.to_string())?);
        match survey.polygons.len() {
            0 => {
                Err("it has no ground that is level, wide and high enough for that `Figure`".into())
            }
            _ => Ok(survey),
        }
    }

    fn read(mesh: &PolygonNavmesh, detail: &DetailNavmesh) -> Self {
        let cell = Vec3::new(mesh.cell_size, mesh.cell_height, mesh.cell_size);
        let corner =
            |index: u16| mesh.aabb.min + mesh.vertices[usize::from(index)].as_vec3() * cell;
        let neighbours = mesh.polygon_neighbors.chunks_exact(MAX_CORNERS);
        let polygon = |(corners, neighbours): (_, &[u16])| {
            let corners: Vec<Vec3> = Iterator::map(corners, corner).collect();
            let known = |it: &u16| if usize::from(*it) < mesh.polygon_count() { *it } else { NONE };
            Polygon { neighbours: neighbours[..corners.len()].iter().map(known).collect(), corners }
        };
        let triangles = detail.meshes.iter().zip(0..).flat_map(|(part, polygon)| {
            let corners = &detail.vertices[part.base_vertex_index as usize..];
            let own = detail.triangles.iter().skip(part.base_triangle_index as usize);
            // Recast puts them two layers too high.
            let corner = move |index: u8| corners[usize::from(index)] - Vec3::Y * 1.5 * cell.y;
            own.take(part.triangle_count as usize).map(move |it| (it.map(corner), polygon))
        });
        Self {
            polygons: mesh.polygons().zip(neighbours).map(polygon).collect(),
            triangles: triangles.collect(),
        }
    }
}

/// Also returns the width of a column.
fn voxels(level: &Patches, figure: &Figure) -> Result<(CompactHeightfield, f32), String> {
    let indices: Vec<UVec3> = level.indices().map(UVec3::from).collect();
    let vertices = level.corners().iter().copied().map(Vec3A::from).collect();
    let area_types = vec![AreaType::NOT_WALKABLE; indices.len()];
    let mut mesh = TriMesh { vertices, indices, area_types };
    mesh.mark_walkable_triangles(figure.slope_degrees.to_radians());
    let Aabb3d { min, max } = mesh.compute_aabb().ok_or("it has no triangles")?;
    let size = max - min;
    let cell = (figure.radius / COLUMNS_PER_RADIUS)
        .max((size.x * size.z / MAX_COLUMNS).sqrt())
        .max(size.x.max(size.z) / MAX_SIDE);
    let step = figure.step.max(figure.height / 20.0);
    let layer = (step / LAYERS_PER_STEP).max((size.y + figure.height) / MAX_SIDE);
    // Rounding to layers may hide one, and a path must never lead up a step that is too high. Where
    // columns are wide, the slope from one to the next needs more than a step.
    let slope =
        cell * plugin_api::math::tan(figure.slope_degrees.min(45.0).to_radians()) / layer + 1.0;
    let climb = (figure.step / layer - 0.99).max(slope) as u16;
    let height = (figure.height / layer).ceil() as u16;

    let margin = Vec3::new(cell, layer, cell);
    let aabb = Aabb3d { min: min - margin, max: max + margin };
    let builder = HeightfieldBuilder { aabb, cell_size: cell, cell_height: layer };
    let mut field = builder.build().map_err(|error| error.to_string())?;
    field.rasterize_triangles(&mesh, climb).map_err(|error| error.to_string())?;
    // Recast's filter for ledges would drop steep ramps too, and erosion keeps off ledges anyway.
    field.filter_low_hanging_walkable_obstacles(climb);
    field.filter_walkable_low_height_spans(height);
    Ok((field.into_compact(height, climb).map_err(|error| error.to_string())?, cell))
}
