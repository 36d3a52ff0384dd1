#include "client/app/desktop/error_box.hpp"

#include "client/app/window.hpp"
#include "client/screens/screen.hpp"
#include "shared/platform/console.hpp"
#include "shared/platform/process.hpp"
#include <SDL.h>
#include <string>

namespace throng::client {

namespace {

constexpr MsgId error_title = msgid("Throng cannot go on");
constexpr int error_window_width = 880, error_window_height = 495, error_frame_ms = 100;
constexpr float error_scale = 1.6f;
/// A script that meets the error leaves no window open for good.
constexpr Seconds longest_error_window = 300;
constexpr std::size_t box_line_bytes = 90, box_lines = 16;

/// SDL breaks no lines.
std::string wrapped_for_box(std::string_view text) {
    std::string box;
    for (std::size_t line = 0; !text.empty() && line < box_lines; ++line) {
        std::size_t end = std::min(text.find('\n'), text.size());
        if (end > box_line_bytes) {
            const std::size_t space = text.rfind(' ', box_line_bytes);
            end = std::min(end, space == std::string_view::npos ? text.find(' ') : space);
        }
        box.append(text.substr(0, end)).push_back('\n');
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return text.empty() ? box : box + "...";
}

void show_error_window(const Sentence& sentences, const Options& asked) {
    Window window(error_window_width, error_window_height, Window::Unseen::Refused);

    const Options options;
    Settings settings;
    settings.language = !asked.language.empty()
                            ? asked.language
                            : SettingsFile(asked.data_dir / "settings.toml").values.language;
    const Looks looks;
    Renderer renderer(looks.atlas());
    Input input(settings.bindings);
    Canvas canvas(window.handle(), renderer, looks);
    Ui ui(canvas, input);
    ModShelf mods(options, settings);
    Context context{options, settings, ui, canvas, mods};
    SDL_SetWindowTitle(window.handle(), tr(error_title).c_str());
    const std::unique_ptr<Screen> notice = notice_screen(tr(error_title), sentences.text(), {}, tr("Close"));
    const Seconds opened = steady_now();
    for (Seconds now = opened; context.closing == 0 && now - opened < longest_error_window;) {
        SDL_WaitEventTimeout(nullptr, error_frame_ms);
        input.begin_frame();
        for (SDL_Event event; SDL_PollEvent(&event) != 0; input.handle(event))
            if (event.type == SDL_QUIT) return;
        const Seconds before = std::exchange(now, steady_now());
        input.end_events(now);
        const Vec2 size = window.size_px();
        canvas.begin(size, error_scale, now - opened);
        ui.begin(static_cast<float>(now - before),
                 input.mouse().position_px * window.pixels_per_point() / canvas.unit_px(), true);
        canvas.fill(canvas.screen(), ink, corner::square);
        notice->show(context);
        ui.end();
        canvas.end();
        renderer.begin(rounded(size.x), rounded(size.y), true);
        canvas.render();
        window.show_frame();
    }
}

} // namespace

void show_error_box(const Sentence& sentences, const Options& options) {
    if (has_terminal()) return;
    run_detached([sentences, options] {
        try {
            show_error_window(sentences, options);
        } catch (const std::runtime_error&) {
            // SDL's own box needs no OpenGL, but fonts or programs that a desktop may lack.
            SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, std::string(error_title.id).c_str(),
                                     wrapped_for_box(sentences.english()).c_str(), nullptr);
        }
    });
}

} // namespace throng::client
