#include "client/render/renderer.hpp"

#include "client/render/assets.hpp"
#include "client/render/opengl.hpp"
#include "client/render/shadows.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <utility>

namespace throng::client {
namespace {

/// A silhouette and its rim stay in their cell, so a point is at most this many times its body's half size.
constexpr float widest_point_share = 3;

/// Up to this half size there are three texels to a pixel, and the nearest one misplaces an edge by only a
/// sixth of a pixel.
constexpr float largest_unfiltered_px = 10.25f;

/// Owns the name of an OpenGL object.
class Object {
public:
    using Release = void (*)(GLuint);
    Object(GLuint name, Release release) : name_(name), release_(release) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)), release_(other.release_) {}
    ~Object() { release_(name_); }
    operator GLuint() const { return name_; }

private:
    GLuint name_;
    Release release_;
};

Object generate(void (*make)(GLsizei, GLuint*), Object::Release release) {
    GLuint name = 0;
    make(1, &name);
    return {name, release};
}

Object link_program(const std::string& name, const std::string& defines) {
    Object program(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); });
    std::array<char, 1024> log{};
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const Object shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
        std::string source = shader_version + ("\nprecision highp float;\n" + defines);
        source += file_named(shader_files(), name + (stage == GL_VERTEX_SHADER ? ".vert" : ".frag"));
        const char* text = source.c_str();
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        if (!log[0]) glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    if (!log[0]) glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw std::runtime_error("The graphics driver refused the " + name + " shader: " + log.data());
}

/// The atlas's size is a constant, since a software renderer fetches a uniform again for every few pixels.
Object link_for_atlas(const std::string& name, const Atlas& atlas, const std::string& defines) {
    return link_program(name,
                        fmt::format("#define CELLS vec2({}, {})\n{}", Atlas::columns, atlas.rows(), defines));
}

/// The programs that draw silhouettes from one pair of shaders.
struct Programs {
    Object shadow;
    Object sprite;
    Object plain_sprite;

    Programs(const std::string& name, const Atlas& atlas)
        : shadow(link_for_atlas(name, atlas, "#define SHADOW\n")),
          sprite(link_for_atlas(name, atlas, "#define SPRITE\n")),
          plain_sprite(link_for_atlas(name, atlas, "#define SPRITE\n#define PLAIN\n")) {}
    GLuint body(bool plain) const { return plain ? plain_sprite : sprite; }
};

/// How large a crowd's bodies are on the screen, from the middle to the edge.
struct CrowdSize {
    float mean_px = 0;
    float largest_px = 0;

    CrowdSize(const std::vector<Shape>& crowd, float pixel) {
        for (const Shape& shape : crowd) {
            const float half = std::max(shape.half.x, shape.half.y) * (1 / pixel);
            mean_px += half;
            largest_px = std::max(largest_px, half);
        }
        if (!crowd.empty()) mean_px /= static_cast<float>(crowd.size());
    }
};

void fill_texture(GLuint texture, int width, int height, std::span<const std::uint8_t> rgba) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
}

struct Attribute {
    GLint count;
    GLenum type;
    bool normalised;
    std::size_t offset;
};

/// In the order of the locations in shape.vert and crowd.vert.
constexpr std::array<Attribute, 10> attributes{{{4, GL_FLOAT, false, offsetof(Shape, centre)},
                                                {2, GL_FLOAT, false, offsetof(Shape, axis)},
                                                {4, GL_UNSIGNED_BYTE, true, offsetof(Shape, colour)},
                                                {4, GL_UNSIGNED_BYTE, true, offsetof(Shape, second)},
                                                {4, GL_UNSIGNED_BYTE, true, offsetof(Shape, third)},
                                                {4, GL_UNSIGNED_BYTE, true, offsetof(Shape, rim)},
                                                {4, GL_FLOAT, false, offsetof(Shape, corner)},
                                                {4, GL_UNSIGNED_BYTE, false, offsetof(Shape, fill)},
                                                {1, GL_UNSIGNED_SHORT, false, offsetof(Shape, cell)},
                                                {2, GL_UNSIGNED_BYTE, false, offsetof(Shape, trim)}}};

void point_at_shape(std::size_t first) {
    for (GLuint i = 0; i < attributes.size(); ++i) {
        const Attribute& attribute = attributes[i];
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer.
        const auto* offset = reinterpret_cast<const void*>(first * sizeof(Shape) + attribute.offset);
        glVertexAttribPointer(i, attribute.count, attribute.type, attribute.normalised, sizeof(Shape),
                              offset);
    }
}

void upload(GLuint buffer, const std::vector<Shape>& shapes) {
    if (shapes.empty()) return;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(shapes) * GLsizeiptr{sizeof(Shape)}, shapes.data(),
                 GL_STREAM_DRAW);
}

void set_colour(GLuint program, const char* name, Colour colour) {
    glUniform4f(glGetUniformLocation(program, name), colour.r / 255.f, colour.g / 255.f, colour.b / 255.f,
                colour.a / 255.f);
}

void use_program(GLuint program, const View& view) {
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "u_view"), view.centre.x, view.centre.y, view.half.x,
                view.half.y);
}

} // namespace

struct Renderer::Parts {
    Object floor = link_program("screen", "#define FLOOR\n");
    Object veil = link_program("screen", "#define VEIL\n");
    Programs quads;
    Programs points;
    Object form = link_program("shape", "#define FORM\n");
    Object plain_form = link_program("shape", "#define FORM\n#define PLAIN\n");
    Object texture = generate(glGenTextures, [](GLuint id) { glDeleteTextures(1, &id); });
    Object bounds = generate(glGenTextures, [](GLuint id) { glDeleteTextures(1, &id); });
    Object unfiltered = generate(glGenSamplers, [](GLuint id) { glDeleteSamplers(1, &id); });
    Object buffer = generate(glGenBuffers, [](GLuint id) { glDeleteBuffers(1, &id); });
    Object layout = generate(glGenVertexArrays, [](GLuint id) { glDeleteVertexArrays(1, &id); });
    Object crowd_buffer = generate(glGenBuffers, [](GLuint id) { glDeleteBuffers(1, &id); });
    Object point_layout = generate(glGenVertexArrays, [](GLuint id) { glDeleteVertexArrays(1, &id); });
    Object no_layout = generate(glGenVertexArrays, [](GLuint id) { glDeleteVertexArrays(1, &id); });
    std::vector<Shape> shadow_casters;
    float widest_point_px = allow_wide_points();
    int width_px = 1;
    int height_px = 1;
    bool plain = false;
    int calls = 0;

    explicit Parts(const Atlas& atlas) : quads("shape", atlas), points("crowd", atlas) {}

    void set_measures(GLuint program, float pixel, float seconds) const {
        const auto uniform = [program](const char* name) { return glGetUniformLocation(program, name); };
        glUniform1f(uniform("u_pixel"), pixel);
        glUniform1f(uniform("u_seconds"), seconds);
        glUniform2f(uniform("u_window"), width_px, height_px);
        glUniform1i(uniform("u_bounds"), 1);
    }

    void draw_shapes(std::size_t count, std::size_t per_call, bool as_points) {
        glBindVertexArray(as_points ? point_layout : layout);
        for (std::size_t first = 0; first < count; first += per_call, ++calls) {
            const auto shapes = static_cast<GLsizei>(std::min(per_call, count - first));
            point_at_shape(first);
            if (as_points)
                glDrawArrays(GL_POINTS, 0, shapes);
            else
                glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, shapes);
        }
    }

    void cover_screen() {
        glBindVertexArray(no_layout);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        ++calls;
    }
};

Renderer::Renderer(const Atlas& atlas) {
    load(atlas);
}

void Renderer::load(const Atlas& atlas) {
    parts_.reset();
    parts_ = std::make_unique<Parts>(atlas);
    fill_texture(parts_->texture, Atlas::columns * Atlas::cell_px, atlas.rows() * Atlas::cell_px,
                 atlas.rgba());
    fill_texture(parts_->bounds, Atlas::turns, atlas.cells(), atlas.bounds());
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glSamplerParameteri(parts_->unfiltered, filter, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glSamplerParameteri(parts_->unfiltered, wrap, GL_CLAMP_TO_EDGE);
    glBindVertexArray(parts_->layout);
    for (GLuint i = 0; i < attributes.size(); ++i) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    glBindVertexArray(parts_->point_layout);
    for (GLuint i = 0; i < attributes.size(); ++i) glEnableVertexAttribArray(i);
}

void Renderer::load(const Atlas& atlas, Cell cell) {
    glBindTexture(GL_TEXTURE_2D, parts_->texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, Atlas::columns * Atlas::cell_px);
    glTexSubImage2D(GL_TEXTURE_2D, 0, cell % Atlas::columns * Atlas::cell_px,
                    cell / Atlas::columns * Atlas::cell_px, Atlas::cell_px, Atlas::cell_px, GL_RGBA,
                    GL_UNSIGNED_BYTE, atlas.texel(cell, 0, 0));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

Renderer::~Renderer() = default;

void Renderer::begin(int width_px, int height_px, bool plain) {
    glViewport(0, 0, width_px, height_px);
    parts_->width_px = width_px;
    parts_->height_px = height_px;
    parts_->plain = plain;
    parts_->calls = 0;
}

void Renderer::draw_world(const WorldFrame& frame) {
    Parts& parts = *parts_;
    glDisable(GL_BLEND);
    use_program(parts.floor, frame.view);
    glUniform2f(glGetUniformLocation(parts.floor, "u_arena"), frame.arena_half.x, frame.arena_half.y);
    set_colour(parts.floor, "u_floor", rgb(frame.floor.colour));
    const FloorDef& floor = frame.floor;
    glUniform4f(glGetUniformLocation(parts.floor, "u_tile"), floor.tile.x, floor.tile.y, floor.stagger,
                floor.slant);
    glUniform4f(glGetUniformLocation(parts.floor, "u_marks"), floor.wave, floor.checker, floor.mottle,
                floor.seam);
    parts.cover_screen();

    for (const Batch* batch : {&frame.ground, &frame.tide, &frame.loot, &frame.bodies, &frame.effects,
                               &frame.numbers, &frame.threats, &frame.players})
        draw(*batch, frame.view, frame.seconds,
             batch == &frame.bodies || batch == &frame.threats || batch == &frame.players);

    if (frame.vignette.a == 0 && frame.flash.a == 0) return;
    glUseProgram(parts.veil);
    set_colour(parts.veil, "u_vignette", frame.vignette);
    set_colour(parts.veil, "u_flash", frame.flash);
    parts.cover_screen();
}

void Renderer::draw(const Batch& batch, const View& view, float seconds, bool shadows) {
    Parts& parts = *parts_;
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, parts.bounds);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, parts.texture);

    const float pixel = 2 * view.half.y / parts.height_px;
    const auto pass = [&](GLuint program, GLuint buffer, std::size_t count, bool points = false) {
        if (count == 0) return;
        use_program(program, view);
        parts.set_measures(program, pixel, seconds);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        parts.draw_shapes(count, shapes_per_call, points);
    };
    const CrowdSize size(batch.crowd, pixel);
    const bool points =
        widest_point_share * size.largest_px <= std::min(widest_point_px, parts.widest_point_px);
    const Programs& for_crowd = points ? parts.points : parts.quads;
    const auto crowd_pass = [&](GLuint program, const std::vector<Shape>& shapes) {
        if (shapes.empty()) return;
        upload(parts.crowd_buffer, shapes);
        if (size.mean_px <= largest_unfiltered_px) glBindSampler(0, parts.unfiltered);
        pass(program, parts.crowd_buffer, shapes.size(), points);
        glBindSampler(0, 0);
    };

    upload(parts.buffer, batch.forms);
    pass(parts.plain ? parts.plain_form : parts.form, parts.buffer, batch.forms.size());
    upload(parts.buffer, batch.sprites);
    if (shadows && !parts.plain) {
        find_shadow_casters(batch.crowd, view, parts.shadow_casters);
        crowd_pass(for_crowd.shadow, parts.shadow_casters);
        pass(parts.quads.shadow, parts.buffer, batch.sprites.size());
    }
    crowd_pass(for_crowd.body(parts.plain), batch.crowd);
    pass(parts.quads.body(parts.plain), parts.buffer, batch.sprites.size());
}

int Renderer::draw_calls() const {
    return parts_->calls;
}

} // namespace throng::client
