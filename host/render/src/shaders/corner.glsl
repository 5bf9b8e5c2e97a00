// Goes before every object's vertex shader: a mesh's corner, and the object that it is part of.

layout(location = 0) in vec3 cab_corner_position;
layout(location = 1) in vec3 cab_corner_normal;
layout(location = 2) in vec4 cab_corner_color;
layout(location = 3) in vec2 cab_corner_uv;
layout(location = 4) in vec3 cab_position;
layout(location = 5) in vec4 cab_rotation;
layout(location = 6) in vec3 cab_scale;
layout(location = 7) in vec4 cab_color;
layout(location = 8) in vec3 cab_numbers;
layout(location = 9) in vec4 cab_crop;
#if POSED
layout(location = 10) in uint cab_pose; // its first row
layout(location = 11) in uvec4 cab_joints;
layout(location = 12) in vec4 cab_weights;
layout(location = 15) in uint cab_tint_row;
uniform usampler2D cab_poses;
uniform usampler2D cab_morphs;
#endif
#if DETAILED
layout(location = 13) in vec4 cab_corner_tangent;
layout(location = 14) in vec2 cab_corner_second_uv;
#endif

// Repeats across and down, repeats in a unit, and how those are laid: see `tiling` in material.rs.
uniform vec4 cab_tiling;

// A mirror's face is drawn by several shaders, which must agree on its depth.
invariant gl_Position;

vec3 vertex_position;
vec3 vertex_normal;
vec2 vertex_uv;
vec4 vertex_color;
vec4 cab_vertex_tangent;
mat4 object_to_world;
mat3 normal_to_world;

mat3 cab_axes() {
    vec4 q = cab_rotation;
#if FACES_SCREEN
    vec2 twist = dot(q.wz, q.wz) > 1e-6 ? normalize(q.wz) : vec2(1.0, 0.0);
    float c = twist.x * twist.x - twist.y * twist.y, s = 2.0 * twist.x * twist.y;
    mat3 camera = mat3(cab_eye_to_world);
    camera[0] *= cab_handedness;
    return camera * mat3(c, s, 0.0, -s, c, 0.0, 0.0, 0.0, 1.0);
#else
    vec3 twice = 2.0 * q.xyz, squares = q.xyz * twice, pairs = q.yzx * twice.zxy, w = q.w * twice;
    vec3 y = vec3(pairs.z - w.z, 1.0 - squares.x - squares.z, pairs.x + w.x);
#if FACES_ABOUT_AXIS
    vec3 x = cab_unit(cross(y, cab_towards_eye(cab_position)));
    return mat3(x, y, cross(x, y));
#else
    vec3 x = vec3(1.0 - squares.y - squares.z, pairs.z + w.z, pairs.y - w.y);
    return mat3(x, y, vec3(pairs.y + w.y, pairs.x - w.x, 1.0 - squares.x - squares.y));
#endif
#endif
}

vec2 cab_tiled(vec2 uv) {
    vec3 n = vertex_normal, size = abs(cab_scale) * cab_tiling.z, p = (vertex_position + 0.5) * size;
    float wraps = max(round(3.1416 * size.x), 1.0);
    if (cab_tiling.w == 0.0) return uv * cab_tiling.xy;
    if (cab_tiling.w == 1.0) return uv * vec2(wraps, 1.5708 * size.y);
    if (cab_tiling.w == 2.0 && abs(n.y) < 0.99) return uv * vec2(wraps, size.y);
    if (abs(n.y) >= max(abs(n.x), abs(n.z))) return p.xz;
    return vec2(abs(n.x) > abs(n.z) ? -sign(n.x) * p.z : sign(n.z) * p.x, -p.y);
}

#if POSED
void cab_take_pose() {
    int pose = int(cab_pose);
#if MORPHED
    // A vertex's entry says where its shifts begin and end. Each is a move with its weight's row, and a turn.
    ivec2 shifts = ivec2(cab_entry(cab_morphs, gl_VertexID).xy);
    for (int shift = shifts.x; shift < shifts.y; shift += 2) {
        uvec4 move = cab_entry(cab_morphs, shift);
        float weight = cab_numbers_at(cab_poses, pose + int(move.w)).x;
        vertex_position += weight * uintBitsToFloat(move.xyz);
        vertex_normal += weight * cab_numbers_at(cab_morphs, shift + 1).xyz;
    }
#endif
    vec4 x = vec4(0.0), y = x, z = x;
    for (int part = 0; part < 4; part++) {
        float weight = cab_weights[part];
        if (weight == 0.0) break;
        int row = pose + 3 * int(cab_joints[part]);
        x += weight * cab_numbers_at(cab_poses, row);
        y += weight * cab_numbers_at(cab_poses, row + 1);
        z += weight * cab_numbers_at(cab_poses, row + 2);
    }
    // The corners of a hidden node all fall on one point.
    vec4 tint = cab_tint_row == 0u ? vec4(1.0) : cab_numbers_at(cab_poses, pose + int(cab_tint_row));
    vertex_color.rgb *= tint.rgb;
    vertex_position = vec4(vertex_position, 1.0) * mat3x4(x, y, z) * tint.a;
    // The cofactors are the inverse transpose but for a factor.
    vertex_normal = cab_unit(vertex_normal * mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz)));
    cab_vertex_tangent.xyz *= mat3(x.xyz, y.xyz, z.xyz);
}
#endif

void cab_begin() {
    vertex_position = cab_corner_position;
    vertex_normal = cab_corner_normal;
    vertex_color = cab_corner_color;
#if DETAILED
    cab_vertex_tangent = cab_corner_tangent;
#else
    cab_vertex_tangent = vec4(0.0);
#endif
#if POSED
    cab_take_pose();
#endif
    object_color = cab_color;
    object_position = cab_position;
    object_scale = cab_scale;
    object_glow = max(cab_numbers.x, 0.0);
    object_gloss = clamp(cab_numbers.y, 0.0, 1.0);
    object_value = cab_numbers.z;
    vertex_uv = mix(cab_crop.xy, 1.0 - cab_crop.zw, cab_tiled(cab_corner_uv));

    mat3 axes = cab_axes();
    vec3 size = cab_scale;
#if LINE
    float depth = (world_to_clip * vec4(cab_position + axes[1] * (vertex_position.y * size.y), 1.0)).w;
    size.x = max(size.x, 2.0 * depth / (projection[1][1] * resolution.y));
#endif
    object_to_world = mat4(axes[0] * size.x, 0.0, axes[1] * size.y, 0.0, axes[2] * size.z, 0.0, cab_position, 1.0);
    vec3 shrink = 1.0 / (size + vec3(equal(size, vec3(0.0))) * 1e-9);
    normal_to_world = mat3(axes[0] * shrink.x, axes[1] * shrink.y, axes[2] * shrink.z);
}
