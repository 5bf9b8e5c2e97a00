// Wraps a game's whole vertex shader, so that it works in mirrors too.

void cab_main();

void main() {
    cab_begin();
    cab_main();
    vec3 place = (object_to_world * vec4(vertex_position, 1.0)).xyz;
    gl_ClipDistance[0] = dot(cab_clip_plane, vec4(place, 1.0));
}

#define main cab_main
