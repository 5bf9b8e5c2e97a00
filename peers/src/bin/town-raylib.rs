//! The town in raylib: `LoadModel`, `DrawMeshInstanced`, and skinning on the GPU.

use std::collections::HashMap;
use std::ffi::{CStr, CString};

use peers::raylib::*;
use peers::town::plan::{CAMERA_TARGET, FILES, SIGHT, SKY};
use peers::town::runs::Runs;
use peers::town::{ASSETS, Town, model, shaders};
use peers::{Mat4, Vec3};

const INSTANCED: &str = "
    in vec3 vertexPosition; in vec3 vertexNormal; in vec2 vertexTexCoord; in vec4 vertexColor;
    in mat4 instanceTransform;
    void main() {
        vec3 position = (instanceTransform * vec4(vertexPosition, 1.0)).xyz;
        place_corner(position, mat3(instanceTransform) * vertexNormal, vertexTexCoord, vertexColor.rgb);
    }";
const SKINNED: &str = "
    in vec3 vertexPosition; in vec3 vertexNormal; in vec2 vertexTexCoord; in vec4 vertexColor;
    in vec4 vertexBoneIndices; in vec4 vertexBoneWeights;
    uniform mat4 matModel, boneMatrices[11];
    void main() {
        mat4 skin = mat4(0.0);
        for (int pull = 0; pull < 4; pull++) {
            skin += boneMatrices[int(vertexBoneIndices[pull])] * vertexBoneWeights[pull];
        }
        vec3 position = (matModel * (skin * vec4(vertexPosition, 1.0))).xyz;
        place_corner(position, mat3(matModel) * (mat3(skin) * vertexNormal), vertexTexCoord, vertexColor.rgb);
    }";

struct Loaded {
    model: Model,
    material: Material,
    versions: Vec<Mesh>,
    clip: Option<ModelAnimation>,
}

struct Program {
    shader: Shader,
    world_to_clip: i32,
    eye: i32,
    lamps: i32,
}

fn main() {
    let mut town = Town::from_arguments();
    let (mut runs, mut programs, mut matrices) = (Runs::new(&town), HashMap::new(), Vec::new());
    // SAFETY: the window is opened first, and each pointer is to something that outlives its calls.
    unsafe {
        open_window(SIGHT);
        let models =
            Vec::from_iter(FILES.iter().zip(&town.models).map(|(file, it)| load(file, it)));
        loop {
            town.next_frame();
            BeginDrawing();
            ClearBackground(color(SKY));
            BeginMode3D(camera(town.eye, CAMERA_TARGET));
            for (needs, objects) in runs.find(&town) {
                let Loaded { model, material, ref versions, clip } = models[needs.model];
                let (mesh, lamps) = (versions[needs.version], runs.places(needs.lamps));
                let program = programs
                    .entry((lamps.len(), clip.is_some()))
                    .or_insert_with(|| Program::new(lamps.len(), clip.is_some()));
                program.set(runs.frustum.world_to_clip, town.eye, &lamps);
                let material = Material { shader: program.shader, ..material };
                if let Some(clip) = clip {
                    for object in objects {
                        UpdateModelAnimation(
                            model,
                            clip,
                            object.phase * (clip.keyframeCount - 1) as f32,
                        );
                        program.set_bones(&model);
                        DrawMesh(mesh, material, matrix(object.to_world));
                    }
                } else {
                    matrices.clear();
                    matrices.extend(objects.iter().map(|object| matrix(object.to_world)));
                    DrawMeshInstanced(mesh, material, matrices.as_ptr(), matrices.len() as i32);
                }
            }
            EndMode3D();
            if let Some(path) = town.picture_path() {
                save_picture(&path);
            }
            EndDrawing();
        }
    }
}

unsafe fn load(file: &str, read: &model::Model) -> Loaded {
    let path = CString::new(format!("{ASSETS}/{file}")).unwrap();
    unsafe {
        let model = LoadModel(path.as_ptr());
        let material = *model.materials.add(*model.meshMaterial as usize);
        let texture = &mut (*material.maps).texture;
        GenTextureMipmaps(texture);
        SetTextureFilter(*texture, TextureFilter::TEXTURE_FILTER_BILINEAR as i32);
        let coarser = read.versions[1..].iter().map(|version| {
            let mut mesh = Mesh {
                triangleCount: version.indices.len() as i32 / 3,
                indices: version.indices.as_ptr().cast_mut(),
                vaoId: 0,
                ..*model.meshes
            };
            UploadMesh(&mut mesh, false);
            mesh
        });
        let versions = [*model.meshes].into_iter().chain(coarser).collect();
        let clip = read.skin.as_ref().map(|_| *LoadModelAnimations(path.as_ptr(), &mut 0));
        Loaded { model, material, versions, clip }
    }
}

impl Program {
    unsafe fn new(lamps: usize, is_skinned: bool) -> Self {
        let main = if is_skinned { SKINNED } else { INSTANCED };
        let [vertex, fragment] = shaders::sources(lamps, "texture0", main);
        unsafe {
            let shader = shader(&vertex, &fragment);
            let [world_to_clip, eye, lamps] = [c"world_to_clip", c"eye", c"lamps"]
                .map(|name: &CStr| GetShaderLocation(shader, name.as_ptr()));
            Self { shader, world_to_clip, eye, lamps }
        }
    }

    unsafe fn set(&self, world_to_clip: Mat4, eye: Vec3, lamps: &[Vec3]) {
        const VEC3: i32 = ShaderUniformDataType::SHADER_UNIFORM_VEC3 as i32;
        unsafe {
            SetShaderValueMatrix(self.shader, self.world_to_clip, matrix(world_to_clip));
            SetShaderValue(self.shader, self.eye, (&raw const eye).cast(), VEC3);
            SetShaderValueV(
                self.shader,
                self.lamps,
                lamps.as_ptr().cast(),
                VEC3,
                lamps.len() as i32,
            );
        }
    }

    /// As `DrawModel` does, which can draw only the whole mesh.
    unsafe fn set_bones(&self, model: &Model) {
        const BONES: usize = ShaderLocationIndex::SHADER_LOC_MATRIX_BONETRANSFORMS as usize;
        unsafe {
            rlEnableShader(self.shader.id);
            rlSetUniformMatrices(
                *self.shader.locs.add(BONES),
                model.boneMatrices,
                model.skeleton.boneCount,
            );
        }
    }
}

fn matrix(matrix: Mat4) -> Matrix {
    let [m0, m1, m2, m3, m4, m5, m6, m7, m8, m9, m10, m11, m12, m13, m14, m15] =
        matrix.to_cols_array();
    Matrix { m0, m1, m2, m3, m4, m5, m6, m7, m8, m9, m10, m11, m12, m13, m14, m15 }
}
