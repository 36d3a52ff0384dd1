// Compiled as SPRITE, SHADOW or FORM, and with PLAIN when effects are low. CELLS is the atlas's columns and rows.
layout(location = 0) in vec4 a_place; // centre, half size
layout(location = 1) in vec2 a_axis;
layout(location = 2) in vec4 a_colour;
layout(location = 3) in vec4 a_second;
layout(location = 4) in vec4 a_third;
layout(location = 5) in vec4 a_rim;
layout(location = 6) in vec4 a_measures; // corner, line, span, inside
layout(location = 7) in vec4 a_fill;     // pattern, colouring, dither, dots
layout(location = 8) in float a_cell;
layout(location = 9) in vec2 a_trim_flash;

uniform vec4 u_view;   // centre, half size
uniform float u_pixel; // the size of a screen pixel in the view's units
uniform float u_seconds;

out vec4 v_point; // in the atlas or the form; then upright, from -1 to 1, for fills
flat out vec4 v_colour;
flat out vec4 v_measures;
#ifdef SPRITE
flat out vec3 v_rim;
#endif
#ifdef FORM
flat out vec4 v_form; // half size, trim, the sector's cosine
#endif
#if !defined(SHADOW) && !defined(PLAIN)
flat out vec4 v_second; // with the drift's phase
flat out vec4 v_third;  // with the dots across the shape
flat out vec4 v_fill;
#endif

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 half_size = max(a_place.zw, 0.001);
#ifdef FORM
    vec2 local = corner * (half_size + u_pixel);
    v_point.xy = local;
    v_measures = vec4(min(a_measures.x, min(half_size.x, half_size.y)), a_measures.yzw);
    v_form = vec4(half_size, a_trim_flash.x, cos(a_measures.z));
#else
    // A silhouette spans 10 units each way and its cell 13; distances are stored to 4 units either side.
    float reach = min(1.28, 1.08 + 0.1 * a_measures.y);
    vec2 local = corner * half_size * reach;
    float row = floor((a_cell + 0.5) / CELLS.x);
    v_point.xy = (vec2(a_cell - row * CELLS.x, row) + 0.5 + corner * reach * (5.0 / 13.0)) / CELLS;
    float unit_px = max(0.05 * (half_size.x + half_size.y) / u_pixel, 0.3);
    v_measures = vec4(8.0 * unit_px, a_measures.y * unit_px, a_trim_flash.y / 255.0, a_measures.w);
#endif
    vec2 offset = local.x * a_axis + local.y * vec2(-a_axis.y, a_axis.x);
    v_point.zw = offset / max(half_size.x, half_size.y);
    v_colour = a_colour;
#ifdef SPRITE
    v_rim = a_rim.rgb;
#endif
#ifdef SHADOW
    offset += vec2(0.5, 1.0) * (2.5 + 0.14 * half_size.y);
#elif !defined(PLAIN)
    v_second = vec4(a_second.rgb, u_seconds * 0.45 + (a_place.x + a_place.y * 0.6) * 0.004);
    v_third = vec4(a_third.rgb, max(max(half_size.x, half_size.y) / 11.0, 2.5));
    v_fill = a_fill;
#endif
    vec2 place = (a_place.xy + offset - u_view.xy) / u_view.zw;
    gl_Position = vec4(place.x, -place.y, 0.0, 1.0);
}
