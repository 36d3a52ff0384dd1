out vec2 v_screen; // from -1 to 1, y downward

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    v_screen = corner;
    gl_Position = vec4(corner.x, -corner.y, 0.0, 1.0);
}
