//! The pieces that the platformer's levels are built of.

use cabinet_art::prelude::*;

const STEP: Vec2 = vec2(0.4, 0.24);

pub struct Scenery {
    rng: Rng,
    noise: Noise3,
    grass: [u32; 2],
    leaves: [u32; 3],
    paint: Vec<Mesh>,
    bricks: Vec<Mesh>,
    cobbles: Vec<Mesh>,
}

fn block(top: Vec3, size: Vec3) -> Mesh {
    let outline = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|it| Vec2::from(it) * size.xy() / 2.0);
    let ring = |z: f32| outline.map(|it| it.extend(z * size.z / 2.0)).into();
    Mesh::loft(&[ring(-1.0), ring(1.0)]).flat().moved(top - Vec3::Y * size.y / 2.0)
}

impl Scenery {
    pub fn new(seed: u64, grass: [u32; 2], leaves: [u32; 3]) -> Self {
        let (paint, bricks, cobbles) = Default::default();
        Self {
            rng: Rng::new(seed),
            noise: Noise3::new(seed, 0.3),
            grass,
            leaves,
            paint,
            bricks,
            cobbles,
        }
    }

    pub fn model(self) -> Model {
        let mapped =
            |meshes: Vec<Mesh>, tile: f32| meshes.into_iter().collect::<Mesh>().box_mapped(tile);
        Model::new()
            .with(Material::new("paint").glossy(0.05), self.paint.into_iter().collect())
            .with(Material::new("bricks").textured("masonry.jpg"), mapped(self.bricks, 3.0))
            .with(Material::new("cobbles").textured("cobbles.jpg"), mapped(self.cobbles, 3.0))
    }

    /// A level lawn on a hanging rock.
    pub fn island(&mut self, top: Vec3, radius: f32) {
        let (noise, sides) = (self.noise, if radius > 10.0 { 40 } else { 12 });
        let depth = 1.1 * radius.min(12.0);
        let outline = move |at: Vec3| {
            let rim = at.with_y(0.0).normalize_or_zero() * 4.0 + top;
            top + (at * (1.03 + 0.1 * noise.gradient(rim))).with_y(at.y)
        };
        let rings = if radius > 10.0 { 10 } else { 1 };
        let lawn =
            (0..=rings).rev().map(|ring| vec2((radius - 0.15) * ring as f32 / rings as f32, 0.0));
        let lawn = Vec::from_iter(
            [vec2(radius - 0.1, -0.45), vec2(radius + 0.05, -0.2)].into_iter().chain(lawn),
        );
        let [dark, light] = self.grass.map(rgb);
        let green = |it: &Vertex| {
            dark.lerp(light, 0.5 + noise.gradient(it.position)) * (1.0 + it.position.y - top.y)
        };
        self.paint.push(Mesh::lathe(sides, &lawn).warped(outline).creased(20.0).painted(green));

        let cliff = [(0.0, -1.0), (0.2, -0.85), (0.45, -0.55), (0.7, -0.35), (0.9, -0.15)];
        let cliff = cliff.map(|(out, down)| vec2(out * radius, down * depth - 0.3));
        let cliff = Vec::from_iter(cliff.into_iter().chain([vec2(radius - 0.2, -0.3)]));
        let craggy = |at: Vec3| {
            outline(at * (1.0 + 0.3 * noise.gradient(at * 25.0 / radius) * f32::from(at.y < -0.4)))
        };
        let earth = |it: &Vertex| {
            ramp(
                &[(0.0, 0xb07a4a), (0.4, 0x9a7a6c), (1.0, 0x6a6690)],
                (top.y - it.position.y) / depth,
            )
        };
        self.paint.push(Mesh::lathe(sides.min(20), &cliff).warped(craggy).flat().painted(earth));
        if radius > 10.0 {
            (0..90).for_each(|_| self.flower(top, radius));
        }
    }

    pub fn distant_islands(&mut self) {
        for number in 0..9 {
            let way = Vec2::from_angle(TAU * (number as f32 + self.rng.range(0.0, 0.5)) / 9.0)
                * self.rng.range(40.0, 54.0);
            let (top, radius) =
                (vec3(way.x, self.rng.range(-5.0, 12.0), way.y), self.rng.range(2.5, 6.0));
            self.island(top, radius);
            self.tree(top, radius / 4.0);
        }
    }

    pub fn tree(&mut self, foot: Vec3, size: f32) {
        let trunk = [(0.42, 0.0), (0.27, 0.5), (0.2, 2.8)].map(Vec2::from);
        self.paint.push(Mesh::lathe(7, &trunk).scaled(size).moved(foot).colored(rgb(0x7d5236)));
        let color = rgb(self.rng.pick(&self.leaves));
        for (place, radius) in [
            (vec3(0.0, 4.0, 0.0), 1.55),
            (vec3(1.1, 3.2, 0.4), 1.05),
            (vec3(-1.0, 3.3, -0.3), 1.15),
        ] {
            let shaded = |it: &Vertex| color * (0.8 + 0.2 * it.position.y);
            let crown = Mesh::icosphere(1)
                .displaced(|at| 0.2 * self.noise.gradient(at * 6.0 + foot))
                .flat()
                .painted(shaded);
            self.paint.push(
                crown.scaled(radius).moved(place).turned(Vec3::Y, foot.x).scaled(size).moved(foot),
            );
        }
    }

    pub fn paving(&mut self, middle: Vec3, size: Vec2) {
        self.cobbles.push(block(middle + Vec3::Y * 0.03, vec3(size.x, 0.2, size.y)));
    }

    /// `top` is the middle of the walk along it.
    pub fn wall(&mut self, top: Vec3, size: Vec3) {
        self.bricks.push(block(top - Vec3::Y * 0.25, size));
        self.cobbles.push(block(top, size.with_y(0.25)));
    }

    /// They rise towards -Z.
    pub fn stairs(&mut self, foot: Vec3, width: f32, height: f32) {
        let count = (height / STEP.y).ceil();
        for step in (0..count as u32).map(|step| step as f32) {
            let top = vec3(0.0, height * (step + 1.0) / count, -STEP.x * (step + 0.5));
            self.bricks.push(block(foot + top, vec3(width, top.y, STEP.x)));
        }
    }

    pub fn battlements(&mut self, from: Vec3, to: Vec3) {
        let gaps = (from.distance(to) / 1.3).round();
        for number in 0..=gaps as u32 {
            let top = from.lerp(to, number as f32 / gaps) + Vec3::Y * 0.7;
            self.bricks.push(block(top, vec3(0.66, 0.9, 0.66)));
        }
    }

    pub fn turret(&mut self, foot: Vec3, radius: f32, height: f32) {
        let shaft = [
            vec2(radius, -1.0),
            vec2(radius, height - 1.0),
            vec2(radius * 1.15, height - 0.7),
            vec2(radius * 1.15, height),
        ];
        self.bricks.push(Mesh::lathe(8, &shaft).flat().moved(foot));
        let roof =
            [(0.0, 0.0), (1.4, 0.0), (0.6, 0.8), (0.0, 2.0)].map(|it| Vec2::from(it) * radius);
        let roof = Mesh::lathe(8, &roof).flat().moved(foot + Vec3::Y * height);
        self.paint.push(roof.colored(rgb(0xd8503c)));
    }

    /// It lies flat, so that no foot catches on it.
    fn flower(&mut self, middle: Vec3, radius: f32) {
        let place =
            Vec2::from_angle(self.rng.range(0.0, TAU)) * self.rng.unit().sqrt() * 0.9 * radius;
        let petals = rgb(self.rng.pick(&[0xffffff, 0xffe04a, 0xff9ec4]));
        let disc = Mesh::lathe(5, &[vec2(self.rng.range(0.07, 0.12), 0.008), vec2(0.0, 0.012)]);
        self.paint.push(disc.colored(petals).moved(middle + vec3(place.x, 0.0, place.y)));
    }
}
