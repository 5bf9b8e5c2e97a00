// Small craters over the moon's own picture, for those who skim it. The sun's far side is not quite dark.

uniform sampler2D craters;

void surface(inout Surface s) {
    vec3 near = texture(craters, s.uv * vec2(20.0, 10.0)).rgb, far = texture(craters, s.uv * vec2(6.0, 3.0)).rgb;
    s.color *= 5.0 * near * near * far;
    s.emission = 0.3 * s.color;
}
