// The sky that a ray from the eye meets after it has bounced off the surface.

in vec3 position;
in vec3 blended_normal;

void main() {
    vec3 bounced = reflect(normalize(position - eye), normalize(blended_normal));
    result = vec4(sky(bounced) * object_color.rgb, 1.0);
}
