// Draws each sprite as one point, with no triangles to set up and little left to do for each pixel. Compiled as
// SPRITE or SHADOW, with the other definitions of shape.vert, whose picture it is meant to match.
layout(location = 0) in vec4 a_place; // centre, half size
layout(location = 1) in vec2 a_axis;
layout(location = 2) in vec4 a_colour;
layout(location = 3) in vec4 a_second;
layout(location = 6) in vec4 a_measures; // y is the rim
layout(location = 7) in vec4 a_fill;     // pattern, colouring
layout(location = 8) in float a_cell;
layout(location = 9) in vec2 a_trim_flash;

uniform highp sampler2D u_bounds; // Atlas::bounds
uniform vec4 u_view;              // centre, half size
uniform float u_pixel;            // the size of a screen pixel in the view's units
uniform float u_seconds;
uniform vec2 u_window; // in pixels

flat out vec4 v_centre;   // in the window, and in the atlas
flat out vec4 v_to_atlas; // carries an offset in pixels into the cell
flat out vec3 v_measures; // pixels across the stored distances; cover at a texel of 0, without and with the rim
#ifdef SPRITE
flat out vec4 v_colour; // at the centre, and how much darker shade is
#ifndef PLAIN
flat out vec3 v_toward; // the second colour, less the first
flat out vec2 v_slope;  // the pattern's change with each pixel

// As in shape.frag, for the patterns that are nearly straight across a body.
float pattern_at(vec2 p) {
    float phase = u_seconds * 0.45 + (a_place.x + a_place.y * 0.6) * 0.004;
    vec2 t = abs(fract(p * vec2(0.22, 0.3) + p.yx * vec2(0.13, -0.09) + phase * vec2(1.0, 0.7)) * 2.0 - 1.0);
    return a_fill.x < 0.5   ? 0.5
           : a_fill.x < 1.5 ? dot(t * t, 1.5 - t)
                            : 0.5 - 0.55 * p.y - 0.15 * p.x;
}
#endif
#endif

void main() {
    vec2 half_size = max(a_place.zw, 0.001);
    vec2 half_px = half_size / u_pixel;
    float largest_px = max(half_px.x, half_px.y);
    vec2 offset = a_place.xy - u_view.xy;
#ifdef SHADOW
    offset += vec2(0.5, 1.0) * (2.5 + 0.14 * half_size.y);
#endif
    vec2 centre = (vec2(offset.x, -offset.y) / u_view.zw + 1.0) * 0.5 * u_window;

    // The point is the smallest square round the turned silhouette and its rim.
    int turns = textureSize(u_bounds, 0).x;
    int turn = int((atan(a_axis.y, a_axis.x) / 6.2831853 + 1.0) * float(turns) + 0.5) % turns;
    vec4 bounds = (texelFetch(u_bounds, ivec2(turn, a_cell), 0) * 16.0 + a_measures.y) * 0.1 * largest_px;
    vec2 middle = centre + 0.5 * (bounds.xw - bounds.zy);
    gl_PointSize = max(bounds.x + bounds.z, bounds.y + bounds.w) + 0.5;
    // Some drivers drop a point whose middle is off the screen. Moved onto it, it still covers all that shows.
    gl_Position = vec4(clamp(middle / u_window * 2.0 - 1.0, -0.9999, 0.9999), 0.0, 1.0);

    float row = floor((a_cell + 0.5) / CELLS.x);
    v_centre = vec4(centre, (vec2(a_cell - row * CELLS.x, row) + 0.5) / CELLS);
    v_to_atlas = vec4(a_axis.x, -a_axis.y, -a_axis.y, -a_axis.x) * (5.0 / 13.0) / half_px.xxyy;
    float unit_px = max(0.05 * (half_px.x + half_px.y), 0.3);
    v_measures = vec3(8.0, 4.0, 4.0 + a_measures.y) * unit_px + vec3(0.0, 0.5, 0.5);
#ifdef SPRITE
    float flash = a_trim_flash.y / 255.0;
    vec3 colour = a_colour.rgb;
#ifndef PLAIN
    vec4 around = vec4(pattern_at(vec2(0.5, 0.0)), pattern_at(vec2(0.0, -0.5)), pattern_at(vec2(-0.5, 0.0)),
                       pattern_at(vec2(0.0, 0.5)));
    vec3 toward = (a_second.rgb - colour) * a_fill.y;
    colour += toward * dot(around, vec4(0.25));
    v_toward = toward * (1.0 - flash);
    v_slope = (around.xy - around.zw) / largest_px;
#endif
    v_colour = vec4(mix(colour, vec3(0.95), flash), 0.38 * (1.0 - flash));
#endif
}
