// Goes before every shader.

uniform mat4 world_to_clip;
uniform mat4 sky_to_clip; // the same, without the camera's position
uniform mat4 clip_to_sky;
uniform vec4 eye;
uniform vec4 clip_plane;
uniform vec4 to_sun;
uniform vec4 sunlight; // linear
uniform vec4 ambient; // linear
uniform vec4 fog; // sRGB, and density
uniform vec4 sky_top; // sRGB, like the next two
uniform vec4 sky_horizon;
uniform vec4 sky_bottom;
uniform vec4 screen; // width, height, and the brightness of the stars

vec3 to_linear(vec3 color) {
    return pow(max(color, 0.0), vec3(2.2));
}

vec3 to_display(vec3 light) {
    return pow(light, vec3(1.0 / 2.2));
}

// `height` is the Y of a direction of length 1.
vec3 sky_color(float height) {
    float away = 1.0 - abs(height);
    away *= away;
    return mix(height > 0.0 ? sky_top.rgb : sky_bottom.rgb, sky_horizon.rgb, away * away);
}
