out vec3 cab_place;
CAB_FACE out vec3 cab_normal;
out vec3 cab_local;
out vec2 cab_uv;
CAB_FACE out vec4 cab_paint; // linear if LINEAR, and otherwise sRGB
flat out float cab_thickness;
flat out vec4 cab_cell;
out vec4 cab_tangent;
out vec2 cab_second_uv;

void vertex(inout Vertex v);

void main() {
    cab_begin();
    Vertex v = Vertex(vertex_position, vertex_normal, vertex_uv, vertex_color);
#if HALF_CUBE
    // The three faces are reflected to the eye's side. After an odd number of reflections, one more
    // swaps two of them, so that their corners run the right way round.
    vec3 sides = 2.0 * step(0.0, cab_towards_eye(cab_position) * normal_to_world) - 1.0;
    bool is_odd = sides.x * sides.y * sides.z < 0.0;
    v.position = (is_odd ? v.position.yxz : v.position) * sides;
    v.normal = (is_odd ? v.normal.yxz : v.normal) * sides;
#endif
#if OWN_VERTEX
    vertex(v);
#endif
    vec3 place = mat3(object_to_world) * v.position + cab_position;
#if RIBBON
    vec3 along = mat3(object_to_world) * v.normal;
    cab_normal = cab_unit(cab_towards_eye(place));
    place += cab_unit(cross(along, cab_normal)) * length(along);
#else
    cab_normal = cab_unit(normal_to_world * v.normal);
#endif
    cab_place = place;
    cab_local = v.position;
    cab_uv = v.uv;
    cab_cell = vec4(cab_crop.xy, 1.0 - cab_crop.zw);
#if DETAILED
    float handedness = cab_vertex_tangent.w * sign(cab_scale.x * cab_scale.y * cab_scale.z);
    cab_tangent = vec4(cab_unit(mat3(object_to_world) * cab_vertex_tangent.xyz), handedness);
    cab_second_uv = cab_corner_second_uv;
#else
    cab_tangent = vec4(0.0);
    cab_second_uv = v.uv;
#endif
    cab_thickness = 2.0 * abs(dot(v.position * cab_scale, v.normal));
    cab_paint = clamp(cab_color * v.color, 0.0, 1.0);
#if LIT_CORNERS
#if TWO_SIDED
    cab_normal *= sign(dot(cab_normal, cab_towards_eye(place)));
#endif
    vec3 light = cab_ambient(cab_normal) + sunlight * max(dot(cab_normal, to_sun), 0.0) + object_glow;
    light *= to_linear(cab_paint.rgb);
#if TEXTURED
    cab_paint.rgb = pow(light, vec3(1.0 / 2.3));
#else
    cab_paint.rgb = to_display(light);
#endif
#elif LINEAR
    cab_paint.rgb = to_linear(cab_paint.rgb);
#endif
    gl_Position = world_to_clip * vec4(place, 1.0);
}

// A game's file goes into both stages, and may hold words that only the other one knows.
#define discard
#define dFdx(value) (value)
#define dFdy(value) (value)
#define fwidth(value) (value)
#define gl_FragCoord vec4(0.0)
#define gl_FrontFacing true
