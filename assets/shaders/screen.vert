// Compiled as FLOOR, under everything, or VEIL, over the world. The uniforms are all read here, since a software
// renderer would fetch them again for every few pixels.
out vec2 v_screen; // from -1 to 1, y downward

#ifdef FLOOR
uniform vec4 u_view;
uniform vec2 u_arena;
uniform vec4 u_floor;
uniform vec4 u_tile;  // width, height, stagger, slant
uniform vec4 u_marks; // wave, checker, mottle, seam
out vec2 v_tiles;
flat out vec3 v_tile;
flat out vec4 v_marks;
out vec2 v_world;
flat out vec2 v_arena;
flat out vec3 v_floor;
#else
uniform vec4 u_vignette;
uniform vec4 u_flash;
flat out vec4 v_vignette; // both are premultiplied
flat out vec4 v_flash;
#endif

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    v_screen = corner;
    gl_Position = vec4(corner.x, -corner.y, 0.0, 1.0);
#ifdef FLOOR
    v_world = u_view.xy + corner * u_view.zw;
    v_tiles = (v_world + u_tile.w * vec2(v_world.y, -v_world.x)) / u_tile.xy + 0.5;
    v_tile = u_tile.xyz;
    v_marks = u_marks;
    v_arena = u_arena;
    v_floor = u_floor.rgb;
#else
    v_vignette = vec4(u_vignette.rgb, 1.0) * u_vignette.a * (1.0 - u_flash.a);
    v_flash = vec4(u_flash.rgb, 1.0) * u_flash.a;
#endif
}
