// Wraps a game's full-screen effect.

in vec2 cab_uv;

uniform sampler2D cab_scene;
uniform sampler2D cab_scene_depth;

out vec4 cab_result;

vec3 scene_color(vec2 uv) {
    return textureLod(cab_scene, uv, 0.0).rgb;
}

float scene_depth(vec2 uv) {
    return cab_distance(uv, textureLod(cab_scene_depth, uv, 0.0).r);
}

vec3 effect(vec2 uv);

void main() {
    cab_result = vec4(effect(cab_uv), 1.0);
}
