in vec3 direction;

out vec4 result;

void main() {
    // Half a step of noise hides the bands in a dark gradient.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    result = vec4(sky_color(normalize(direction).y) + noise * 0.9 / 255.0, 1.0);
}
