// Writes premultiplied colour, so a glow adds light in the same blend mode as everything else.
uniform highp sampler2D u_atlas;
uniform float u_pixel;

in vec4 v_point;
flat in vec4 v_colour;
flat in vec4 v_measures;
#ifdef SPRITE
flat in vec3 v_rim;
#endif
#ifdef FORM
flat in vec4 v_form;
#endif
out vec4 o_colour;

#if defined(SHADOW) || defined(PLAIN)
vec4 paint() { return vec4(v_colour.rgb, 1.0); }
#else
flat in vec4 v_second;
flat in vec4 v_third;
flat in vec4 v_fill;

// From 0 to 1 and back, smoothly, with a period of 1.
vec2 wave(vec2 x) {
    vec2 t = abs(fract(x) * 2.0 - 1.0);
    return t * t * (3.0 - 2.0 * t);
}

float bayer(vec2 pixel) {
    vec2 fine = floor(pixel);
    vec2 coarse = floor(pixel * 0.5);
    return fract(fine.x * 0.5 + fine.y * fine.y * 0.75) + 0.25 * fract(coarse.x * 0.5 + coarse.y * coarse.y * 0.75);
}

// The pattern gives a value, dither steps it, the colouring turns it to colour, and alpha holds the dots.
vec4 paint() {
    vec2 p = v_point.zw;
    vec2 drift = wave(p * vec2(0.22, 0.3) + p.yx * vec2(0.13, -0.09) + v_second.w * vec2(1.0, 0.7));
    float t = v_fill.x < 0.5   ? 0.5
              : v_fill.x < 1.5 ? 0.5 * (drift.x + drift.y)
              : v_fill.x < 2.5 ? 0.5 - 0.55 * p.y - 0.15 * p.x
              : v_fill.x < 3.5 ? 1.0 - dot(p, p)
                               : 0.5 + 0.3 * (p.x + p.y);
    t = clamp(t, 0.0, 1.0);
    t = mix(t, floor(t * 3.0 + bayer(mod(gl_FragCoord.xy * 0.5, 4.0))) / 3.0, v_fill.z);
    vec3 colour = mix(v_colour.rgb, v_second.rgb, min(t * v_fill.y, 1.0));
    colour = mix(colour, v_third.rgb, max(t * v_fill.y - 1.0, 0.0));
    vec2 in_cell = fract(p * v_third.w) - 0.5;
    float spot = clamp((0.03 + 0.09 * t - dot(in_cell, in_cell)) * 24.0, 0.0, 1.0);
    return vec4(colour, mix(1.0, 0.55 + 0.9 * spot, v_fill.w));
}
#endif

#ifdef FORM
void main() {
    vec2 p = abs(v_point.xy);
    vec2 q = p - v_form.xy + v_measures.x;
    float edge = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - v_measures.x;
    float sharp = 1.0 / u_pixel;
    float whole = clamp(0.5 - edge * sharp, 0.0, 1.0);
    float outline = v_measures.y > 0.0 ? clamp(0.5 + (edge + v_measures.y) * sharp, 0.0, 1.0) : 0.0;
    float trim = v_form.z;
    vec2 from_corner = p - v_form.xy + v_measures.z;
    float kept = trim == 1.0   ? min(from_corner.x, from_corner.y)
                 : trim == 2.0 ? min(p.x, p.y) - 0.4142 * max(p.x, p.y)
                               : 1000.0;
    outline *= clamp(0.5 + kept * sharp, 0.0, 1.0);
    float in_sector = clamp(0.5 + (v_point.x - v_form.w * length(p)) * sharp * 2.0, 0.0, 1.0);
    whole *= trim == 3.0 && v_form.w > -0.999 ? in_sector : 1.0;

    vec4 painted = paint();
    float depth = clamp(-edge / min(v_form.x, v_form.y), 0.0, 1.0);
    float cover = trim < 3.5 ? whole * mix(min(v_measures.w * painted.a, 1.0), 1.0, outline)
                             : depth * depth * (trim == 5.0 ? 3.0 - 2.0 * depth : 1.0);
    float alpha = v_colour.a * cover;
    o_colour = vec4(painted.rgb * alpha, trim == 4.0 ? 0.0 : alpha);
}
#elif defined(SHADOW)
void main() {
    float edge = (texture(u_atlas, v_point.xy).r - 0.5) * v_measures.x - v_measures.y;
    o_colour = vec4(0.0, 0.0, 0.0, 0.3 * v_colour.a * clamp(0.5 - edge, 0.0, 1.0));
}
#else
void main() {
    vec4 edges = (texture(u_atlas, v_point.xy) - 0.5) * v_measures.x; // body, shade, light, ink
    vec4 cover = clamp(0.5 - edges, 0.0, 1.0);
    vec4 painted = paint();
    vec3 colour = painted.rgb * mix(1.0, painted.a, 0.35) * (1.0 - 0.38 * cover.g);
    colour = mix(colour, vec3(0.96, 0.94, 0.9), cover.b);
    colour = mix(colour, vec3(0.95), v_measures.z);
    colour = mix(colour, vec3(0.09, 0.09, 0.1), cover.a); // faces show through a flash
    colour = mix(colour, v_rim, (1.0 - cover.r) * min(v_measures.y * 4.0, 1.0));
    float outer = clamp(0.5 - edges.r + v_measures.y, 0.0, 1.0);
    float alpha = v_colour.a * (outer - cover.r * (1.0 - v_measures.w));
    o_colour = vec4(colour * alpha, alpha);
}
#endif
