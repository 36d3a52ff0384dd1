#include "client/app/frame_pacer.hpp"
#include "shared/storage/database.hpp"
#include "tests/client/hands.hpp"
#include <imgui.h>
#include <thread>

using namespace throng;
using namespace throng::client;

TEST_CASE("A pad on the table neither cancels the stick in use nor pauses the game by going") {
    const Bindings bindings = default_bindings();
    Input input(bindings);
    const auto frame = [&](std::initializer_list<SDL_Event> events) {
        input.begin_frame();
        for (const SDL_Event& event : events) input.handle(event);
        input.end_events(0);
    };
    const auto axis = [](int pad, int which, Sint16 value) {
        return SDL_Event{.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                                   .which = pad,
                                   .axis = static_cast<Uint8>(which),
                                   .value = value}};
    };
    frame({axis(1, SDL_CONTROLLER_AXIS_LEFTX, 32767), axis(2, SDL_CONTROLLER_AXIS_LEFTX, -300),
           axis(1, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767)});
    CHECK(input.movement().x > 0.99f);
    CHECK(input.pressed(Verb::Dash));
    frame({axis(2, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 10), axis(1, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32000)});
    CHECK_FALSE(input.pressed(Verb::Dash));
    frame({{.cdevice = {.type = SDL_CONTROLLERDEVICEREMOVED, .which = 2}}});
    CHECK(input.movement().x > 0.99f);
    CHECK_FALSE(input.interrupted());
}

#ifndef _WIN32 // it needs /dev/full
TEST_CASE("Sound comes back after its device has been lost") {
    // SDL's disk driver loses its device when a write fails.
    const Scratch scratch;
    const std::filesystem::path speaker = scratch.path() / "speaker";
    std::filesystem::create_symlink("/dev/full", speaker);
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", speaker.c_str(), 1);
    Hands hands;
    hands.wait(0.5);
    std::filesystem::remove(speaker);
    CHECK(hands.until([&] { return !is_unused(speaker); }));
    hands.game.reset();
    SDL_setenv("SDL_AUDIODRIVER", "none", 1);
}
#endif

TEST_CASE("The frame cap is met although every sleep is too long, and a stall is not raced through") {
    FramePacer pacer;
    Seconds now = 100;
    const auto frames_in = [&](Seconds span) {
        int frames = 0;
        for (const Seconds end = now + span; now < end; ++frames) {
            now += 0.002;
            if (const Seconds due = pacer.next_frame(now, 120); due > now) now = due + 0.001;
        }
        return frames;
    };
    frames_in(1);
    CHECK(std::abs(frames_in(10) - 1200) <= 1);
    now += 5;
    CHECK(frames_in(1) <= 123);
}

TEST_CASE("Fonts are baked once a resize is over, and stretched meanwhile") {
    Hands hands;
    Canvas& canvas = hands.game->context().canvas;
    const int bakes = canvas.font_bakes;
    const auto width_at = [&](float window_height, double now) {
        canvas.begin({window_height * 16 / 9, window_height}, 1, now);
        const float width = canvas.width_of("The quick brown fox", Font::Title);
        canvas.end();
        return width;
    };
    const float before = width_at(360, 100);
    for (int frame = 1; frame <= 60; ++frame)
        CHECK(std::abs(width_at(360 + 6.f * frame, 100 + frame / 60.0) - before) < 1);
    CHECK(canvas.font_bakes == bakes);
    for (const double now : {102, 103}) width_at(720, now);
    CHECK(canvas.font_bakes == bakes + 1);
}

TEST_CASE("Ctrl+V and Ctrl+A go by the letter on the key, and pasted lines stay apart") {
    Hands hands;
    hands.choose("join");
    hands.reach("join");
    const auto control = [&](SDL_Scancode place, SDL_Keycode letter) {
        for (const auto& [type, key] : std::initializer_list<std::pair<Uint32, SDL_Keysym>>{
                 {SDL_KEYDOWN, {place, letter, KMOD_LCTRL}}, {SDL_KEYUP, {place, letter}}}) {
            SDL_Event event{.key = {.type = type, .keysym = key}};
            SDL_PushEvent(&event);
            hands.wait(0.1);
        }
    };
    SDL_SetClipboardText("wrong.invalid");
    control(SDL_SCANCODE_V, 0x43c);  // Russian
    control(SDL_SCANCODE_Q, SDLK_a); // AZERTY
    SDL_SetClipboardText("**throng://127.0.0.1:9/ABCD2345\r\nsee you**");
    control(SDL_SCANCODE_PERIOD, SDLK_v); // Dvorak
    control(SDL_SCANCODE_Q, SDLK_a);
    control(SDL_SCANCODE_I, SDLK_c);
    const std::unique_ptr<char, decltype(&SDL_free)> copied(SDL_GetClipboardText(), SDL_free);
    CHECK(std::string(copied.get()) == "**throng://127.0.0.1:9/ABCD2345 see you**");
}

TEST_CASE("In a text field a held key repeats, and one that is tapped across a stalled frame does not") {
    Hands hands;
    hands.choose("join");
    hands.reach("join");
    Hands::send_text(SDL_TEXTINPUT, "abcdef");
    hands.wait(0.1);
    const auto backspace = [&](Uint32 type) {
        SDL_Event event{.key = {.type = type, .keysym = {SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE}}};
        SDL_PushEvent(&event);
        hands.frame();
    };
    const bool is_held = GENERATE(false, true);
    backspace(SDL_KEYDOWN);
    if (is_held)
        hands.wait(1.5);
    else
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
    backspace(SDL_KEYUP);
    hands.press(Hands::Down);
    CHECK_FALSE(hands.shows("abcdef"));
    CHECK(hands.shows("abcde") != is_held);
}

TEST_CASE("On a dense display the pointer is scaled once, however long it rests") {
    Hands hands;
    Canvas& canvas = hands.game->context().canvas;
    canvas.handle({.motion = {.type = SDL_MOUSEMOTION, .x = 100, .y = 50}});
    for (int frame = 0; frame < 4; ++frame) {
        canvas.begin({1280, 720}, 1, 0); // twice the window's points
        CHECK(Vec2(ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y) == Vec2(200, 100));
        canvas.end();
    }
}
