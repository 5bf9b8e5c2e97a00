// Lays the blurred glow over the picture.

in vec2 cab_uv;

uniform sampler2D cab_scene;
uniform sampler2D cab_texture;

out vec4 result;

void main() {
    vec3 picture = textureLod(cab_scene, cab_uv, 0.0).rgb;
    vec3 glow = 0.32 * textureLod(cab_texture, cab_uv, 0.0).rgb;
    vec3 light = picture * picture;
    result = vec4(sqrt(light + (1.0 - light) * glow / (1.0 + 0.5 * glow)), 1.0);
}
