// This runs several times for each pixel of a full screen, so all that can be is worked out in crowd.vert.
uniform highp sampler2D u_atlas;

flat in vec4 v_centre;
flat in vec4 v_to_atlas;
flat in vec3 v_measures;
#ifdef SPRITE
flat in vec4 v_colour;
#ifndef PLAIN
flat in vec3 v_toward;
flat in vec2 v_slope;
#endif
#endif
out vec4 o_colour;

void main() {
    vec2 pixels = gl_FragCoord.xy - v_centre.xy;
    // A point does not turn with its body, so its corners can reach into the next cell.
    vec2 in_cell = clamp(vec2(dot(pixels, v_to_atlas.xy), dot(pixels, v_to_atlas.zw)), -0.49, 0.49);
    vec4 edges = texture(u_atlas, v_centre.zw + in_cell * (1.0 / CELLS)) * v_measures.x;
    float outer = clamp(v_measures.z - edges.r, 0.0, 1.0);
#ifdef SHADOW
    o_colour = vec4(0.0, 0.0, 0.0, 0.3 * outer);
#else
    vec4 cover = clamp(v_measures.y - edges, 0.0, 1.0); // body, shade, light, ink
    vec3 colour = v_colour.rgb;
#ifndef PLAIN
    colour += v_toward * dot(pixels, v_slope);
#endif
    float painted = cover.r * (1.0 - cover.a);
    float light = painted * cover.b;
    colour *= (painted - light) * (1.0 - v_colour.a * cover.g);
    o_colour = vec4(colour + vec3(0.96, 0.94, 0.9) * light + vec3(0.09, 0.09, 0.1) * (outer - painted), outer);
#endif
}
