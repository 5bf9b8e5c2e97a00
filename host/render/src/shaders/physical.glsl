// Finishes a surface of glTF's metallic-roughness model: GGX, with Smith's masking and Schlick's Fresnel term.

uniform vec4 cab_reflectance; // head on, and edge on
uniform sampler2D cab_scene;

float cab_roughness;
vec3 cab_head_on;
float cab_edge_on;

void cab_add_light(Surface s, vec3 light, vec3 to_light, inout vec3 diffuse, inout vec3 glint) {
    vec3 halfway = cab_unit(to_light + s.to_eye);
    float facing = max(dot(s.normal, to_light), 0.0), seen = max(dot(s.normal, s.to_eye), 0.0);
    float aligned = clamp(dot(s.normal, halfway), 0.0, 1.0), width = pow(cab_roughness, 4.0);
    float spread = aligned * aligned * (width - 1.0) + 1.0;
    float masked = facing * sqrt(mix(seen * seen, 1.0, width)) + seen * sqrt(mix(facing * facing, 1.0, width));
    vec3 fresnel = mix(cab_head_on, vec3(cab_edge_on), pow(clamp(1.0 - dot(halfway, s.to_eye), 1e-4, 1.0), 5.0));
    diffuse += light * facing;
    glint += light * fresnel * (facing * 0.5 * width / max(spread * spread * masked, 1e-12));
}

// What the reflectances head on and edge on each count for, under light from all round. This is
// Brian Karis's fit to that integral.
vec2 cab_shares(float seen) {
    vec4 r = cab_roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    return vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * seen)) * r.x + r.y) + r.zw;
}

// What is drawn behind it, frosted by its roughness. The wall is thin, so nothing is bent.
vec3 cab_behind() {
    vec2 size = vec2(textureSize(cab_scene, 0));
    float level = max(log2(resolution.x) * cab_roughness - 0.6, 0.0);
    vec2 side = vec2(0.45, -0.45) * (exp2(level) - 1.0);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++) {
        sum += textureLod(cab_scene, (gl_FragCoord.xy + vec2(side[tap & 1], side[tap >> 1])) / size, level).rgb;
    }
    return 0.25 * sum;
}

// What a crevice keeps out comes back in part from its own sides, again and again.
vec3 cab_bounced_in(float openness, vec3 color) {
    return openness / (1.0 - 0.92 * min(color, 1.0) * (1.0 - openness));
}

void cab_finish(Surface s) {
    // Where the normal turns quickly from pixel to pixel, a sharp highlight would sparkle.
    vec3 normal = cab_unit(cab_normal), turn = max(abs(dFdx(normal)), abs(dFdy(normal)));
    cab_roughness = min(max(1.0 - s.gloss, 0.0525) + cab_peak(turn), 1.0);
    cab_head_on = mix(cab_reflectance.rgb, s.color, s.metal);
    cab_edge_on = mix(cab_reflectance.a, 1.0, s.metal);
    vec3 diffuse = vec3(0.0), glint = vec3(0.0);
    cab_add_lights(s, diffuse, glint);

    float seen = clamp(dot(s.normal, s.to_eye), 0.0, 1.0), openness = cab_openness(s);
    vec2 shares = cab_shares(seen);
    vec3 once = cab_head_on * shares.x + cab_edge_on * shares.y;
    // What the first bounce loses among the bumps comes out after more of them.
    float lost = 1.0 - shares.x - shares.y;
    vec3 mean = mix(cab_head_on, vec3(1.0), 1.0 / 21.0), again = once * mean * lost / (1.0 - lost * mean);
    vec3 around = cab_ambient(s.normal);
    vec3 bounced = cab_unit(mix(reflect(-s.to_eye, s.normal), s.normal, pow(cab_roughness, 4.0)));
    float mirrored = clamp(pow(seen + openness + 1e-4, exp2(-16.0 * cab_roughness - 1.0)) - 1.0 + openness, 0.0, 1.0);
    vec3 reflected = (cab_surroundings(bounced, cab_roughness) * once + around * again) * cab_bounced_in(mirrored, cab_head_on);
    diffuse += around * cab_bounced_in(openness, s.color * (1.0 - s.metal)) * (1.0 - cab_peak(once + again));
#if TRANSMITS
    diffuse = mix(diffuse, cab_behind() * (1.0 - once), s.transmission);
#endif
    cab_cover_lit(s, s.color * (1.0 - s.metal) * diffuse + glint + reflected + s.emission, cab_bloom(s, glint));
}
