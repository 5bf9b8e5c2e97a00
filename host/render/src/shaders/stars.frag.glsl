in vec2 from_centre;
flat in vec3 starlight;

out vec4 result;

void main() {
    float density = max(1.0 - dot(from_centre, from_centre), 0.0);
    result = vec4(cab_added(starlight * density * density, cab_backdrop), 0.0);
}
