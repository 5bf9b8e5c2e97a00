// Turns the scene's light into a picture, with its blurred glow if BLOOMS.

in vec2 cab_uv;

uniform sampler2D cab_scene;
uniform sampler2D cab_texture;

out vec4 result;

void main() {
    vec4 drawn = textureLod(cab_scene, cab_uv, 0.0);
    vec3 light = min(drawn.rgb * cab_heat(drawn.rgb, drawn.a), max(drawn.rgb, 1.6));
#if BLOOMS
    vec3 glow = 0.4 * textureLod(cab_texture, cab_uv, 0.0).rgb;
    light += max(1.0 - light, 0.0) * glow / (1.0 + 0.5 * glow);
#endif
    result = vec4(to_display(light), 1.0);
}
