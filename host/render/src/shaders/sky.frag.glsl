in vec3 cab_ray;

out vec4 result;

void main() {
    // Half a step of noise hides the bands in a dark gradient.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    result = vec4(cab_exactly(sky(cab_ray) + grain * 0.7 / 255.0), 0.0);
}
