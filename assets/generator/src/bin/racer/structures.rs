//! The campaign's set pieces and props. Those that surround the lane have it along Z, at their true size.

use cabinet_art::prelude::*;

use crate::scenery::{around, ring};

fn block(size: [f32; 3], at: [f32; 3]) -> Mesh {
    Mesh::cuboid(size.into(), 0.0).moved(at.into())
}

fn plated(name: &str, color: u32) -> Material {
    Material::new(name).textured("plates.jpg").colored(rgb(color)).glossy(0.35)
}

fn lamps(name: &str, color: u32) -> Material {
    Material::new(name).colored(Vec3::ZERO).glowing(rgb(color) * 1.8)
}

/// One length of a freighter's hold: ten sides of plating on ribs. A torn one has lost its upper plates.
pub fn hull(is_torn: bool) -> Model {
    const RADIUS: f32 = 15.0;
    let side = |number: u8| {
        let is_lost = is_torn && [0, 1, 3, 7, 8, 9].contains(&number);
        let (length, shift) =
            if is_lost { (3.0 + f32::from(number % 3), 5.0) } else { (15.4, 0.0) };
        block(
            [10.4, 0.8, length],
            [0.0, RADIUS + 0.6, shift * if number.is_multiple_of(2) { 1.0 } else { -1.0 }],
        )
        .box_mapped(10.0)
    };
    let rib = |_| {
        block([10.6, 3.4, 1.3], [0.0, RADIUS + 0.4, 0.0])
            .with(block([0.7, 1.0, 15.4], [4.6, RADIUS - 0.3, 0.0]))
    };
    let pipe = Mesh::tube(6, 1, |t| (vec3(12.6, 0.5, 15.4 * (t - 0.5)), 0.55));
    let pipes = pipe.clone().with(pipe.moved(vec3(0.1, 1.5, 0.0))).mirrored();
    let cargo =
        block([9.0, 7.0, 11.0], [21.0, -2.0, 0.0]).with(block([7.0, 6.0, 9.0], [20.0, 5.0, 1.0]));
    let strips = block([2.6, 0.3, 1.5], [0.0, RADIUS - 1.4, 0.0]);
    let alarms =
        block([1.4, 0.4, 1.5], [0.0, RADIUS - 1.4, 0.0]).turned(Vec3::Z, TAU / 5.0).mirrored();
    let model = Model::new()
        .with(plated("plates", 0x98a0a0), around(10, &side))
        .with(Material::new("ribs").colored(rgb(0x9c4c2c)).glossy(0.3), around(10, &rib))
        .with(Material::new("pipes").colored(rgb(0x60b0a8)).glossy(0.6), pipes)
        .with(lamps("alarms", 0xff3018), alarms);
    let model = match is_torn {
        true => model,
        false => model
            .with(plated("cargo", 0x6888a8), cargo.mirrored().box_mapped(9.0))
            .with(lamps("strips", 0xffd8a0), strips),
    };
    model.map(|mesh| mesh.moved(Vec3::Y * 3.0))
}

/// The freighter's engines, fins and bridge, which stand around its hold.
pub fn stern() -> Model {
    let bell = ring(
        14,
        &[
            (5.0, -34.0),
            (8.0, -28.0),
            (8.0, -6.0),
            (4.5, -2.0),
            (8.5, 10.0),
            (7.5, 10.0),
            (0.0, -1.0),
        ],
    );
    let places = [vec3(31.0, 6.0, 0.0), vec3(21.0, 28.0, -4.0), vec3(24.0, -16.0, -4.0)];
    let at_each = |part: &Mesh| {
        places.map(|place| part.clone().moved(place)).into_iter().collect::<Mesh>().mirrored()
    };
    let embers = ring(14, &[(4.2, 4.4), (0.0, 1.0)]);
    let fin = Mesh::slab(
        &[(14.0, -40.0), (70.0, -8.0), (74.0, 8.0), (14.0, -4.0)].map(Vec2::from),
        2.0,
        0.5,
    );
    let fins = fin.turned(Vec3::X, PI / 2.0).turned(Vec3::Z, 0.35).mirrored();
    let bridge = block([14.0, 30.0, 34.0], [0.0, 34.0, -34.0])
        .with(block([38.0, 8.0, 18.0], [0.0, 52.0, -28.0]));
    let mast = block([1.0, 24.0, 1.0], [6.0, 66.0, -28.0])
        .with(block([0.7, 14.0, 0.7], [-9.0, 62.0, -26.0]));
    let windows: Mesh = [-15.0, -9.0, 3.0, 9.0, 15.0]
        .map(|x| block([4.0, 1.8, 0.4], [x, 52.5, -18.9]))
        .into_iter()
        .collect();
    Model::new()
        .with(plated("engines", 0x788088), at_each(&bell).box_mapped(12.0))
        .with(plated("fins", 0xb86038), fins.box_mapped(16.0))
        .with(plated("bridge", 0xb0b4b0), bridge.with(mast).box_mapped(12.0))
        .with(lamps("embers", 0x902808), at_each(&embers))
        .with(lamps("windows", 0xffd8a0), windows)
}

/// A smaller ship that has broken in two. Its radius is about 1.
pub fn hulk() -> Model {
    let half = |sections: &[(f32, f32, f32)]| {
        Mesh::loft(&Vec::from_iter(
            sections.iter().map(|(z, x, y)| oval(8, Vec3::Z * z, vec2(*x, *y), 3.0)),
        ))
        .flat()
    };
    let bow = half(&[(-0.95, 0.02, 0.02), (-0.7, 0.13, 0.09), (-0.15, 0.17, 0.13)]);
    let aft = half(&[(0.1, 0.17, 0.13), (0.6, 0.22, 0.16), (0.85, 0.16, 0.11)]);
    let tower = block([0.1, 0.2, 0.22], [0.0, 0.22, 0.55])
        .with(block([0.26, 0.05, 0.12], [0.0, 0.33, 0.55]));
    let spars =
        around(7, &|n| block([0.014, 0.014, 0.3 + 0.05 * f32::from(n % 3)], [0.0, 0.12, 0.03]));
    let engines = ring(8, &[(0.0, 0.45), (0.09, 0.55), (0.06, 0.85), (0.1, 1.0), (0.0, 0.9)])
        .moved(Vec3::X * 0.28)
        .mirrored();
    let ports: Mesh = (0..5_u8)
        .map(|n| block([0.42, 0.012, 0.025], [0.0, 0.03, 0.32 + 0.07 * f32::from(n)]))
        .collect();
    let snapped = bow.turned(Vec3::X, -0.4).turned(Vec3::Z, 0.3).moved(vec3(0.03, -0.03, -0.06));
    Model::new()
        .with(plated("plates", 0x98a0a0), snapped.with(aft).with(tower).box_mapped(0.25))
        .with(Material::new("rust").colored(rgb(0x9c4c2c)), spars.with(engines))
        .with(lamps("ports", 0xff9040), ports)
}

/// A wheel on a spindle, with solar panels. Its radius is about 1, and it turns about Y.
pub fn station() -> Model {
    let rim = ring(
        36,
        &[
            (0.84, -0.07),
            (0.95, -0.09),
            (1.0, -0.04),
            (1.0, 0.04),
            (0.95, 0.09),
            (0.84, 0.07),
            (0.84, -0.07),
        ],
    );
    let spindle = ring(
        12,
        &[
            (0.0, -0.85),
            (0.03, -0.8),
            (0.04, -0.3),
            (0.16, -0.2),
            (0.2, 0.0),
            (0.16, 0.2),
            (0.07, 0.28),
            (0.07, 0.5),
            (0.12, 0.56),
            (0.0, 0.66),
        ],
    );
    let spokes = around(6, &|_| block([0.045, 0.7, 0.045], [0.0, 0.52, 0.0]));
    let docks = around(6, &|_| block([0.16, 0.22, 0.22], [0.0, 0.92, 0.0]));
    let panels = around(4, &|_| {
        block([0.2, 0.42, 0.008], [0.0, 0.28, -0.62])
            .with(block([0.14, 0.3, 0.008], [0.0, 0.2, -0.74]))
    });
    let windows = around(48, &|_| block([0.06, 0.172, 0.025], [0.0, 0.918, 0.0]));
    Model::new()
        .with(plated("plates", 0xf0f4ff), rim.with(spindle).with(spokes).box_mapped(0.3))
        .with(Material::new("docks").colored(rgb(0xe86820)).glossy(0.4), docks)
        .with(plated("panels", 0x3058d0).glossy(0.8), panels.box_mapped(0.12))
        .with(lamps("windows", 0xffe0a0), windows)
        .map(|mesh| mesh.turned(Vec3::X, -PI / 2.0))
}

/// The bulkhead that a door's blades turn in, about its hub.
pub fn door() -> Model {
    let wall = ring(
        24,
        &[
            (18.4, -1.6),
            (25.0, -3.0),
            (27.0, -2.0),
            (27.0, 2.0),
            (25.0, 3.0),
            (18.4, 1.6),
            (18.4, -1.6),
        ],
    );
    let edge = ring(24, &[(17.4, -2.0), (19.2, -2.0), (19.2, 2.0), (17.4, 2.0), (17.4, -2.0)]);
    let hub =
        ring(12, &[(0.0, -2.4), (3.0, -2.0), (4.6, -1.0), (4.6, 1.0), (3.0, 2.0), (0.0, 2.4)]);
    let clamps = around(8, &|_| Mesh::cuboid(vec3(4.4, 7.0, 7.4), 0.6).moved(Vec3::Y * 25.0));
    let lights = around(24, &|_| block([2.2, 0.5, 4.6], [0.0, 20.3, 0.0]))
        .with(ring(12, &[(0.0, -2.5), (1.4, -2.3), (1.4, 2.3), (0.0, 2.5)]));
    Model::new()
        .with(plated("plates", 0xe0e6f4), wall.with(hub).box_mapped(9.0))
        .with(Material::new("edge").textured("stripes.jpg"), edge.box_mapped(4.0))
        .with(Material::new("clamps").colored(rgb(0x39425c)).glossy(0.5), clamps)
        .with(lamps("lights", 0x70d8ff), lights)
}

/// It is 1 wide and 1 long, with its hub at the top.
pub fn blade() -> Model {
    let plate =
        block([0.92, 1.0, 1.0], [0.0; 3]).edited(|it| it.uv = it.position.xy() * vec2(1.0, 2.8));
    Model::new()
        .with(Material::new("plate").textured("stripes.jpg").glowing(rgb(0x201408)), plate)
        .with(lamps("edges", 0xff3820), block([0.05, 1.0, 1.2], [0.475, 0.0, 0.0]).mirrored())
}

/// Its radius is 1.
pub fn hoop() -> Model {
    let tube = Mesh::tube(6, 24, |t| (Vec2::from_angle(TAU * t).extend(0.0), 0.06));
    let dart = Mesh::slab(&[vec2(0.0, 1.08), vec2(0.16, 1.34), vec2(-0.16, 1.34)], 0.05, 0.0);
    Model::new().with(Material::new("hoop"), tube.with(around(4, &|_| dart.clone())))
}

/// One winding of a mass driver.
pub fn coil() -> Model {
    let frame = ring(6, &[(16.0, -0.9), (18.5, -0.6), (18.5, 0.6), (16.0, 0.9), (16.0, -0.9)]);
    let windings = around(6, &|_| Mesh::cuboid(vec3(6.0, 3.2, 2.8), 0.5).moved(Vec3::Y * 15.0));
    let glow = ring(6, &[(15.7, -0.3), (16.1, -0.3), (16.1, 0.3), (15.7, 0.3), (15.7, -0.3)]);
    Model::new()
        .with(
            Material::new("frame").colored(rgb(0x454c68)).glossy(0.5),
            frame.turned(Vec3::Z, PI / 6.0),
        )
        .with(Material::new("windings").colored(rgb(0xe08848)).glossy(0.7).metallic(0.5), windings)
        .with(lamps("glow", 0x40ffa8), glow.turned(Vec3::Z, PI / 6.0))
        .map(|mesh| mesh.moved(Vec3::Y * 3.0))
}

/// A crag with a green top and trees, which floats. Its radius is about 1.
pub fn island() -> Model {
    let (crags, mut rng) = (Noise3::new(7, 1.9), Rng::new(7));
    let shape = |way: Vec3| {
        let rough = 1.0 + 0.35 * (crags.ridged(way, 3) - 0.5);
        let taper = if way.y > 0.0 { 1.0 } else { 1.0 + 0.55 * way.y };
        vec3(way.x * taper, way.y * if way.y > 0.0 { 0.2 } else { 1.25 }, way.z * taper) * rough
    };
    let land = Mesh::icosphere(3).warped(shape).flat().painted(|it| {
        let strata = ramp(
            &[(-1.3, 0x40344c), (-0.5, 0x80685c), (-0.08, 0xc0a078)],
            it.position.y + 0.1 * crags.value(3.0 * it.position),
        );
        if it.position.y > -0.03 {
            rgb(0x48a040).lerp(rgb(0xa8d860), it.position.y * 4.0)
        } else {
            strata
        }
    });
    let tree = |_| {
        let (height, spot) =
            (rng.range(0.22, 0.5), Vec2::from_angle(rng.range(0.0, TAU)) * rng.range(0.1, 0.75));
        let profile = [(0.04, 0.0), (0.04, 0.3), (0.3, 0.3), (0.13, 0.62), (0.2, 0.6), (0.0, 1.1)]
            .map(|it| Vec2::from(it) * height);
        Mesh::lathe(5, &profile)
            .flat()
            .colored(rgb(rng.pick(&[0x1c7048, 0x288858, 0xe878a8])))
            .moved(vec3(spot.x, 0.08, spot.y))
    };
    Model::new().with(Material::new("land"), land.with((0..13).map(tree).collect()))
}

/// Grey plains, under craters of three sizes.
pub fn moon() -> Canvas {
    let (seas, dust) = (Noise3::new(41, 1.3), Noise3::new(42, 14.0));
    let height = |way: Vec3| -> f32 {
        let crater = |(seed, frequency): (u64, f32)| {
            let cell = Noise3::new(seed, frequency).cells(way);
            crate::scenery::crater(cell.f1 / (0.15 + 0.35 * cell.id)) / frequency
        };
        [(43, 3.5), (44, 9.0), (45, 24.0)].map(crater).iter().sum::<f32>()
            + 0.012 * dust.fbm(way, 3)
    };
    Canvas::panorama(1024, 1, |way| {
        let slope = height(way) - height((way + vec3(0.002, 0.003, 0.002)).normalize());
        let ground = ramp(&[(-0.15, 0x6c7088), (0.1, 0xc8c8d0)], seas.fbm(way, 5));
        ground * (1.0 + 26.0 * slope + 0.7 * height(way)).clamp(0.35, 1.3)
    })
}
