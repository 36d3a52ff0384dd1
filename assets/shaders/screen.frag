// Compiled as FLOOR, under everything, or VEIL, over the world.
in vec2 v_screen;
out vec4 o_colour;

#ifdef FLOOR
uniform vec4 u_view;
uniform vec2 u_arena;
uniform vec4 u_floor;

void main() {
    vec2 world = u_view.xy + v_screen * u_view.zw;
    vec2 tile = floor(world / 96.0 + 0.5);
    float shade = mix(1.0, 46.0 / 48.0, 2.0 * fract(0.5 * (tile.x + tile.y)));
    vec2 beyond = abs(world) - u_arena;
    float stripe = step(0.5, fract((world.x + world.y) / 72.0));
    shade = max(beyond.x, beyond.y) > 0.0 ? 0.45 + 0.075 * stripe : shade;
    vec2 corner = v_screen * v_screen;
    o_colour = vec4(u_floor.rgb * shade * (1.0 - 0.11 * dot(corner, corner)), 1.0);
}
#else
uniform vec4 u_vignette;
uniform vec4 u_flash;

void main() {
    float edge = u_vignette.a * smoothstep(0.35, 1.9, dot(v_screen, v_screen));
    o_colour = vec4(u_flash.rgb, 1.0) * u_flash.a + vec4(u_vignette.rgb, 1.0) * edge * (1.0 - u_flash.a);
}
#endif
