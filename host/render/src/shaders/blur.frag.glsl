// One step of bloom, down or up. With FIRST it picks out what blooms. It goes by the colour that
// will show, so that one bright pixel cannot flare. The cube undoes sRGB, and some of the burning.

in vec2 cab_uv;

uniform sampler2D cab_texture;

out vec4 result;

vec3 tap(vec2 texels) {
    vec4 texel = textureLod(cab_texture, cab_uv + texels / vec2(textureSize(cab_texture, 0)), 0.0);
#if FIRST
    vec3 shown = clamp(to_display(texel.rgb), 0.0, 1.0);
    float bloom = clamp(texel.a, 0.0, 1.0);
    return shown * shown * shown * bloom * (2.4 + 6.0 * bloom);
#else
    return texel.rgb;
#endif
}

void main() {
#if ADDED
    const float REACH = 0.75, SHARE = 0.2;
#else
    const float REACH = 1.0, SHARE = 0.25;
#endif
    vec2 side = vec2(REACH, -REACH);
    result = vec4((tap(side.xx) + tap(side.xy) + tap(side.yx) + tap(side.yy)) * SHARE, 0.0);
}
