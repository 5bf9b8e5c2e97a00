use cabinet_art::prelude::*;

/// The shoulder, elbow, hand, hip, knee and ankle.
pub const LEFT_JOINTS: [Vec3; 6] = [
    vec3(0.21, 0.8, 0.0),
    vec3(0.27, 0.65, 0.0),
    vec3(0.3, 0.49, 0.0),
    vec3(0.105, 0.47, 0.0),
    vec3(0.11, 0.27, 0.0),
    vec3(0.11, 0.085, 0.0),
];

pub struct Limbs {
    pub arm: Bone,
    pub forearm: Bone,
    pub hand: Bone,
    pub thigh: Bone,
    pub shin: Bone,
}

pub struct Skeleton {
    pub hips: Bone,
    pub spine: Bone,
    pub head: Bone,
    pub scarf: Bone,
    pub tail: [Bone; 2],
    /// Left, and then right.
    pub sides: [Limbs; 2],
}

impl Skeleton {
    pub fn new(rig: &mut Rig) -> Self {
        let [pelvis, waist, neck, crown] = [0.47, 0.52, 0.9, 1.4].map(|height| Vec3::Y * height);
        let hips = rig.bone("hips", None, pelvis, waist);
        let spine = rig.bone("spine", Some(hips), waist, neck);
        let head = rig.bone("head", Some(spine), neck, crown);
        let scarf = rig.bone("scarf", Some(spine), neck, neck);
        let [root, middle, tip] =
            [vec3(0.0, 0.5, -0.15), vec3(0.0, 0.57, -0.4), vec3(0.0, 0.8, -0.67)];
        let tail = rig.bone("tail", Some(hips), root, middle);
        let tail = [tail, rig.bone("tail.tip", Some(tail), middle, tip)];
        let sides = [("l", 1.0), ("r", -1.0)].map(|(side, sign)| {
            let [shoulder, elbow, wrist, hip, knee, ankle] =
                LEFT_JOINTS.map(|it| it * vec3(sign, 1.0, 1.0));
            let mut bone = |name: &str, parent, head, tail| {
                rig.bone(&format!("{name}.{side}"), Some(parent), head, tail)
            };
            let arm = bone("arm", spine, shoulder, elbow);
            let forearm = bone("forearm", arm, elbow, wrist);
            let (hand, thigh) =
                (bone("hand", forearm, wrist, wrist), bone("thigh", hips, hip, knee));
            Limbs { arm, forearm, hand, thigh, shin: bone("shin", thigh, knee, ankle) }
        });
        Self { hips, spine, head, scarf, tail, sides }
    }
}
