// One cell of a picture: how bright it is, and how bright it has had time to become.
// The strongest channel counts, so that a red flash does too.

in vec2 cab_uv;

uniform sampler2D cab_scene;
uniform sampler2D cab_texture;
// How far it may rise, and how many cells there are across and up.
uniform vec4 cab_numbers;

out vec4 result;

void main() {
    const int TAPS = 8;
    vec2 stride = 1.0 / (cab_numbers.yz * float(TAPS));
    float level = log2(max(stride.y * float(textureSize(cab_scene, 0).y), 1.0));
    float sum = 0.0;
    for (int tap = 0; tap < TAPS * TAPS; tap++) {
        vec2 offset = vec2(tap % TAPS, tap / TAPS) + 0.5 - 0.5 * float(TAPS);
        vec3 color = textureLod(cab_scene, cab_uv + offset * stride, level).rgb;
        sum += pow(max(color.r, max(color.g, color.b)), 2.2);
    }
    float now = sum / float(TAPS * TAPS);
    result = vec4(now, min(now, textureLod(cab_texture, cab_uv, 0.0).g + cab_numbers.x), 0.0, 1.0);
}
