// Dims the cells that have brightened too quickly, and changes colours by a matrix.

in vec2 cab_uv;

uniform sampler2D cab_scene;
uniform sampler2D cab_texture;
// The matrix's columns. After each comes whether to dim.
uniform vec4 cab_numbers[3];

out vec4 result;

void main() {
    const float LEEWAY = 0.035;
    vec3 light = pow(textureLod(cab_scene, cab_uv, 0.0).rgb, vec3(2.2));
    vec2 cell = textureLod(cab_texture, cab_uv, 0.0).rg;
    light *= mix(1.0, min((cell.g + LEEWAY) / max(cell.r, 1e-4), 1.0), cab_numbers[0].w);
    light = mat3(cab_numbers[0].xyz, cab_numbers[1].xyz, cab_numbers[2].xyz) * light;
    result = vec4(pow(clamp(light, 0.0, 1.0), vec3(1.0 / 2.2)), 1.0);
}
