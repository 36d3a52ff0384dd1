in vec2 v_screen;
out vec4 o_colour;

#ifdef FLOOR
in vec2 v_world;
flat in vec2 v_arena;
flat in vec3 v_floor;
in vec2 v_tiles;
flat in vec3 v_tile;  // width, height, stagger
flat in vec4 v_marks; // wave, checker, mottle, seam

void main() {
    vec2 place = v_tiles;
    place.y += v_marks.x * abs(fract(place.x) * 2.0 - 1.0);
    place.x += v_tile.z * floor(place.y);
    vec2 tile = floor(place);
    vec2 from_seam = (0.5 - abs(place - tile - 0.5)) * v_tile.xy;
    float chance = fract(tile.x * 0.618 + tile.y * 0.755 + fract(tile.x * 0.137) * tile.y);
    float shade = 1.0 - v_marks.y * 2.0 * fract(0.5 * (tile.x + tile.y)) - v_marks.z * chance -
                  v_marks.w * clamp(1.7 - 0.6 * min(from_seam.x, from_seam.y), 0.0, 1.0);
    vec2 beyond = abs(v_world) - v_arena;
    float stripe = fract((v_world.x + v_world.y) * (1.0 / 72.0)) < 0.5 ? 0.45 : 0.525;
    shade = max(beyond.x, beyond.y) > 0.0 ? stripe : shade;
    vec2 corner = v_screen * v_screen;
    o_colour = vec4(v_floor * (shade * (1.0 - 0.11 * dot(corner, corner))), 1.0);
}
#else
flat in vec4 v_vignette;
flat in vec4 v_flash;

void main() {
    o_colour = v_flash + v_vignette * smoothstep(0.35, 1.9, dot(v_screen, v_screen));
}
#endif
