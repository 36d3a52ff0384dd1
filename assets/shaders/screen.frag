in vec2 v_screen;
out vec4 o_colour;

#ifdef FLOOR
in vec2 v_world;
flat in vec2 v_arena;
flat in vec3 v_floor;

void main() {
    vec2 tile = floor(v_world * (1.0 / 96.0) + 0.5);
    float shade = 1.0 - fract(0.5 * (tile.x + tile.y)) * (4.0 / 48.0);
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
