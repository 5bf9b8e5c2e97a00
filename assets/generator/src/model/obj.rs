//! A model as OBJ and MTL. Colours are written in sRGB, as the host reads them.

use std::collections::HashMap;
use std::io::{self, Write};

use glam::Vec3;

use super::Model;
use crate::folder::{Asset, wrong_ending};
use crate::picture::{Canvas, to_srgb};

/// Numbers to so many decimal places, with no needless zeros.
fn numbers(values: &[f32], places: i32) -> String {
    let scale = 10f32.powi(places);
    // Adding zero turns -0 into 0.
    values
        .iter()
        .map(|value| ((value * scale).round() / scale + 0.0).to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The lines of one kind (`v`, `vt` or `vn`), each written once.
#[derive(Default)]
struct Lines {
    numbered: HashMap<String, usize>,
    text: String,
}

impl Lines {
    fn number(&mut self, line: String) -> usize {
        let next = self.numbered.len() + 1;
        *self.numbered.entry(line).or_insert_with_key(|line| {
            self.text.extend([line, "\n"]);
            next
        })
    }
}

impl Model {
    fn obj(&self, library: &str) -> String {
        let painted = self.vertices().any(|vertex| vertex.color != Vec3::ONE);
        let mapped = self.vertices().any(|vertex| vertex.uv.length() > 0.0);
        let [mut places, mut uvs, mut normals]: [Lines; 3] = Default::default();
        let mut faces = String::new();
        for (material, mesh) in &self.parts {
            faces += &format!("usemtl {}\n", material.name);
            for (corners, _) in mesh.faces() {
                let corners = corners.map(|vertex| {
                    let color = painted
                        .then(|| format!(" {}", numbers(&vertex.color.map(to_srgb).to_array(), 3)));
                    let place = places.number(format!(
                        "v {}{}",
                        numbers(&vertex.position.to_array(), 4),
                        color.unwrap_or_default()
                    ));
                    // OBJ counts v from the bottom of the picture.
                    let uv = mapped.then(|| {
                        uvs.number(format!("vt {}", numbers(&[vertex.uv.x, 1.0 - vertex.uv.y], 4)))
                            .to_string()
                    });
                    let normal =
                        normals.number(format!("vn {}", numbers(&vertex.normal.to_array(), 3)));
                    format!("{place}/{}/{normal}", uv.unwrap_or_default())
                });
                faces += &format!("f {}\n", corners.join(" "));
            }
        }
        format!("mtllib {library}\n{}{}{}{faces}", places.text, uvs.text, normals.text)
    }

    fn mtl(&self) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        for (material, _) in &self.parts {
            writeln!(out, "newmtl {}", material.name)?;
            let strength = material.glow.max_element().max(1.0);
            let (color, glow) =
                (material.color.map(to_srgb), (material.glow / strength).map(to_srgb) * strength);
            for (key, color) in
                [("Kd", color), ("Ke", glow), ("Ks", Vec3::splat(material.gloss / 2.0))]
            {
                writeln!(out, "{key} {}", numbers(&color.to_array(), 4))?;
            }
            writeln!(
                out,
                "Ns {}\nd {}",
                (1000.0 * material.gloss * material.gloss).round(),
                material.opacity
            )?;
            if let Some(texture) = &material.texture {
                writeln!(out, "map_Kd {texture}")?;
            }
            if let Some(normals) = &material.normal_map {
                writeln!(out, "norm {normals}")?;
            }
            if let Some(metal) = material.metal {
                writeln!(out, "Pm {metal}")?;
            }
        }
        Ok(out)
    }
}

impl Asset for Model {
    fn files(&self, name: &str) -> io::Result<Vec<(String, Vec<u8>)>> {
        self.check()?;
        let library =
            format!("{}.mtl", name.strip_suffix(".obj").ok_or_else(|| wrong_ending(".obj"))?);
        let obj = self.obj(library.rsplit('/').next().unwrap_or_default());
        Ok(vec![(library, self.mtl()?), (name.into(), obj.into_bytes())])
    }

    fn summary(&self) -> String {
        let triangles: usize = self.parts.iter().map(|(_, mesh)| mesh.faces().count()).sum();
        let (low, high) = self.bounds();
        format!("{triangles} triangles, from {low:.2} to {high:.2}")
    }

    fn preview(&self) -> Canvas {
        self.four_views()
    }
}
