#include "client/app/window.hpp"
#include "client/effects/presentation.hpp"
#include "client/render/renderer.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/support/rig.hpp"

#include <epoxy/gl.h>

#include <ctime>

namespace throng {
namespace {

constexpr int warm_up_frames = 60; // until particles and numbers reach their steady count
constexpr int measured_frames = 300;
constexpr int frames_between_draws = 10;

} // namespace

Report bench_render(int enemies) {
    const client::Window window(1280, 720, client::Window::Unseen::Allowed);
    const client::Looks looks;
    client::Renderer renderer(looks.atlas());
    const Vec2 size = window.size_px();
    const auto draw = [&](const client::Presentation& presentation, std::size_t shapes_per_call) {
        renderer.shapes_per_call = shapes_per_call;
        return milliseconds_for([&] {
            renderer.begin(rounded(size.x), rounded(size.y), presentation.settings.low_effects);
            renderer.draw_world(presentation.frame);
            glFinish();
        });
    };
    const std::size_t batched = renderer.shapes_per_call;

    // The rig's clock waits for the drawing, so every frame is one tick after the last.
    Rig rig;
    rig.start_run(max_players,
                  {.setup = RunSetup{.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = enemies}});
    for (RigClient& context : rig.clients) context.piloted = true;
    rig.run_for(settling_seconds);
    Session& session = rig.clients.front().session;
    session.take_events();

    const client::Settings full, low{.low_effects = true};
    client::Presentation presentation(looks, full, session.content()),
        low_stage(looks, low, session.content());
    std::vector<double> build_times, frame_times, processor_times, baseline_times, low_times;
    std::vector<std::size_t> drawn;
    int calls = 0, baseline_calls = 0;
    for (int frame = -warm_up_frames; frame < measured_frames; ++frame) {
        for (int i = 0; i < Rig::frames_per_tick; ++i) rig.frame();
        const std::vector<Event> events = session.take_events();
        const double built =
            milliseconds_for([&] { present(presentation, session.scene(), events, tick_seconds, size); });
        present(low_stage, session.scene(), events, tick_seconds, size);
        presentation.cues.clear();
        if (frame < 0) continue;
        build_times.push_back(built);
        if (frame % frames_between_draws != 0) continue;

        const std::clock_t before = std::clock();
        frame_times.push_back(built + draw(presentation, batched));
        processor_times.push_back(1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
        calls = std::max(calls, renderer.draw_calls());
        baseline_times.push_back(built + draw(presentation, 1));
        baseline_calls = std::max(baseline_calls, renderer.draw_calls());
        low_times.push_back(built + draw(low_stage, batched));
        drawn.push_back(presentation.frame.bodies.silhouettes() + presentation.frame.tide.silhouettes());
    }
    return {{"enemies", enemies},
            {"renderer", reinterpret_cast<const char*>(glGetString(GL_RENDERER))},
            {"enemies_drawn", percentile(drawn, 0.5)},
            {"draw_calls", calls},
            {"baseline_draw_calls", baseline_calls},
            {"build_ms", percentile(build_times, 0.5)},
            {"full_tick_ms", bench_crowd({.enemies = enemies, .no_baseline = true})["full_tick_ms"]},
            {"frame_ms", percentile(frame_times, 0.5)},
            {"draw_processor_ms", percentile(processor_times, 0.5)},
            {"baseline_frame_ms", percentile(baseline_times, 0.5)},
            {"low_effects_frame_ms", percentile(low_times, 0.5)}};
}

} // namespace throng
