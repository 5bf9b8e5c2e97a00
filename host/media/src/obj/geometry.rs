//! What the statements of an OBJ file list.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::statements::{self, Statement};
use crate::fault::{Fault, malformed, shortened};
use crate::limits;

/// The three lists that a corner points into.
const LISTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

/// A place in each list, from 1. Zero is none.
pub(super) type Corner = [u32; 3];

pub(super) struct Face {
    line: usize,
    pub corners: Range<usize>,
    pub material: usize,
}

#[derive(Default)]
pub(super) struct Geometry {
    /// Each with its colour, which is NaN if it has none.
    pub positions: Vec<(Vec3, Vec3)>,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
    pub corners: Vec<Corner>,
    pub faces: Vec<Face>,
    pub libraries: Vec<String>,
    /// The names that faces use. Faces before any `usemtl` have the empty name.
    pub materials: Vec<String>,
    material_places: HashMap<String, usize>,
    material: String,
}

impl Geometry {
    /// Every corner of the result has a position, and no place is past the end of a list that has
    /// anything in it.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let mut geometry = Self::default();
        statements::each(text, |statement| geometry.read(&statement))?;
        let lengths = geometry.lengths();
        for face in &geometry.faces {
            for corner in &geometry.corners[face.corners.clone()] {
                // Some exporters write `1/1/1` even when they were told to leave a list out.
                let mut needed = (0..3).filter(|list| *list == 0 || lengths[*list] > 0);
                if let Some(list) = needed.find(|&it| corner[it] as usize > lengths[it]) {
                    return Err(out_of_range(face.line, list, corner[list].into(), lengths[list]));
                }
            }
        }
        Ok(geometry)
    }

    fn lengths(&self) -> [usize; 3] {
        [self.positions.len(), self.uvs.len(), self.normals.len()]
    }

    fn read(&mut self, statement: &Statement) -> Result<(), Fault> {
        match statement.keyword {
            "v" => self.positions.push(position(statement)?),
            "vt" => {
                let uv = Vec2::from(statement.numbers(1)?.0);
                self.uvs.push(if uv.is_finite() { uv } else { Vec2::ZERO });
            }
            // Exporters spell the normal of a face with no area in many ways. It is made anew.
            "vn" => {
                let normal = statement.numbers(3).map_or(Vec3::ZERO, |(xyz, _)| xyz.into());
                self.normals.push(normal.normalize_or_zero());
            }
            "f" => self.read_face(statement)?,
            "usemtl" => statement.rest.clone_into(&mut self.material),
            "mtllib" if !self.libraries.iter().any(|known| known == statement.rest) => {
                self.libraries.push(statement.rest.to_owned());
                limits::MATERIAL_FILES.check(self.libraries.len())?;
            }
            _ => {}
        }
        limits::VERTICES.check(self.lengths().into_iter().max().unwrap_or(0))
    }

    fn read_face(&mut self, statement: &Statement) -> Result<(), Fault> {
        let first = self.corners.len();
        for word in statement.words() {
            self.corners.push(self.corner(word, statement.line)?);
            limits::FACE_CORNERS.check(self.corners.len() - first)?;
        }
        if self.corners.len() - first < 3 {
            self.corners.truncate(first);
            return Ok(());
        }
        let material = self.material_places.get(&self.material).copied().unwrap_or_else(|| {
            self.material_places.insert(self.material.clone(), self.materials.len());
            self.materials.push(self.material.clone());
            self.materials.len() - 1
        });
        self.faces.push(Face {
            line: statement.line,
            corners: first..self.corners.len(),
            material,
        });
        limits::MATERIALS.check(self.materials.len())?;
        limits::TRIANGLES.check(self.corners.len() - 2 * self.faces.len())
    }

    fn corner(&self, word: &str, line: usize) -> Result<Corner, Fault> {
        let mut corner = Corner::default();
        for (list, (digits, length)) in word.split('/').zip(self.lengths()).enumerate() {
            let written: i64 = match digits.parse() {
                Ok(number) => number,
                Err(_) if digits.is_empty() && list > 0 => 0,
                Err(_) => {
                    let word = shortened(word);
                    return Err(malformed!(
                        "line {line} has \"{word}\", which is not a face's corner"
                    ));
                }
            };
            corner[list] = match written {
                0 if list == 0 => {
                    return Err(malformed!("line {line} uses vertex 0, but vertices count from 1"));
                }
                ..0 if list > 0 && length == 0 => Some(0),
                ..0 => u32::try_from(length as i64 + 1 + written).ok().filter(|place| *place > 0),
                _ => u32::try_from(written).ok(),
            }
            .ok_or_else(|| out_of_range(line, list, written, length))?;
        }
        Ok(corner)
    }
}

fn position(statement: &Statement) -> Result<(Vec3, Vec3), Fault> {
    let ([x, y, z, red, green, blue], count) = statement.numbers(3)?;
    if !Vec3::new(x, y, z).is_finite() {
        let (line, numbers) = (statement.line, shortened(statement.rest));
        return Err(malformed!("line {line} has a vertex at \"{numbers}\", which is no place"));
    }
    let color = Vec3::new(red, green, blue);
    Ok((Vec3::new(x, y, z), if count == 6 && color.is_finite() { color } else { Vec3::NAN }))
}

fn out_of_range(line: usize, list: usize, place: i64, length: usize) -> Fault {
    malformed!("line {line} uses {} {place}, but the file has {length}", LISTS[list])
}
