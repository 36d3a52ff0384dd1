#pragma once

#include "client/app/game.hpp"
#include "shared/platform/files.hpp"
#include "tests/client/virtual_pad.hpp"
#include "tests/support/scratch.hpp"

#include <SDL.h>

#include <functional>

namespace throng::client {

/// The real game in a real window, and a pair of hands on its keyboard or on a virtual gamepad.
class Hands {
public:
    enum Press : std::uint8_t { Up, Down, Left, Right, Confirm, Back, Pause, Dash };

    /// With no `mod` at all, the content is the built-in one.
    explicit Hands(Options options = {}, std::string_view mod = "format = 1",
                   std::string_view settings = "frame_cap = 30\nlow_effects = true") {
        SDL_setenv("SDL_AUDIODRIVER", "none", 0);
        // Xvfb has no window manager to give the window focus.
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        options.data_dir = data.path();
        if (options.language.empty()) options.language = english_code;
        if (!mod.empty()) {
            options.content = {data.path() / "mod"};
            write_file_atomically(data.path() / "mod/rest.toml", mod);
            write_file_atomically(data.path() / "mod/quick.toml", quick_waves);
        }
        options.bind = "127.0.0.1";
        if (options.width == 0) {
            options.width = 640;
            options.height = 360;
        }
        if (!settings.empty()) write_file_atomically(options.data_dir / "settings.toml", settings);
        game.emplace(options);
        SDL_EventState(SDL_MOUSEMOTION,
                       SDL_IGNORE); // the display's own pointer, which Windows reports unasked
        wait(0.1);
    }

    void frame() {
        game->frame();
        if (after_frame) after_frame();
    }

    void plug_in_pad() {
        pad_.emplace();
        wait(0.1);
    }
    void unplug_pad() { pad_.reset(); }

    static void key(SDL_Scancode code, bool down) {
        SDL_Event event{};
        event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
        event.key.keysym.scancode = code;
        SDL_PushEvent(&event);
    }

    static void send_text(SDL_EventType type, const char* text) {
        SDL_Event event{};
        event.type = type;
        SDL_strlcpy(type == SDL_TEXTINPUT ? event.text.text : event.edit.text, text, sizeof event.text.text);
        SDL_PushEvent(&event);
    }

    void press(Press what) {
        static constexpr std::array keys{SDL_SCANCODE_UP,     SDL_SCANCODE_DOWN,   SDL_SCANCODE_LEFT,
                                         SDL_SCANCODE_RIGHT,  SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE,
                                         SDL_SCANCODE_ESCAPE, SDL_SCANCODE_SPACE};
        static constexpr std::array buttons{SDL_CONTROLLER_BUTTON_DPAD_UP,   SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                            SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                            SDL_CONTROLLER_BUTTON_A,         SDL_CONTROLLER_BUTTON_B,
                                            SDL_CONTROLLER_BUTTON_START};
        for (const bool down : {true, false}) {
            if (!pad_)
                key(keys[what], down);
            else if (what != Dash)
                pad_->hold(buttons[what], down);
            else
                pad_->tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
                           down ? SDL_JOYSTICK_AXIS_MAX : SDL_JOYSTICK_AXIS_MIN);
            frame();
        }
    }

    void tap(SDL_Scancode code) {
        key(code, true);
        key(code, false);
        frame();
    }
    void tap(SDL_GameControllerButton button) {
        for (const bool down : {true, false}) {
            pad_->hold(button, down);
            frame();
        }
    }

    void squeeze(SDL_GameControllerAxis trigger) {
        for (const int depth : {SDL_JOYSTICK_AXIS_MAX, SDL_JOYSTICK_AXIS_MIN}) tilt(trigger, depth);
    }
    void hold(SDL_GameControllerButton button, bool down) { pad_->hold(button, down); }

    /// Moves the pointer in steps until the widget has the focus, and clicks it.
    void click(std::string_view widget, Vec2 from, Vec2 step = {0, 10}) {
        point_at(from);
        for (int i = 0; i < 60 && ui().focus() != widget; ++i) point_at(from += step);
        REQUIRE(ui().focus() == widget);
        for (const bool down : {true, false}) mouse_button(from, down);
    }
    void point_at(Vec2 at) {
        SDL_Event event{};
        event.motion = {.type = SDL_MOUSEMOTION, .x = rounded(at.x), .y = rounded(at.y), .xrel = 1};
        SDL_PushEvent(&event);
        frame();
    }
    void turn_wheel(float notches_up) {
        SDL_Event event{};
        event.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = notches_up};
        SDL_PushEvent(&event);
        frame();
    }
    void mouse_button(Vec2 at, bool down) {
        SDL_Event event{};
        event.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                        .button = SDL_BUTTON_LEFT,
                        .x = rounded(at.x),
                        .y = rounded(at.y)};
        SDL_PushEvent(&event);
        frame();
    }

    void tilt(SDL_GameControllerAxis axis, int value) {
        pad_->tilt(axis, value);
        frame();
    }

    void run_right(bool running) {
        if (pad_)
            pad_->tilt(SDL_CONTROLLER_AXIS_LEFTX, running ? SDL_JOYSTICK_AXIS_MAX : 0);
        else
            key(SDL_SCANCODE_D, running);
    }

    /// Steps one way until the widget has the focus, and activates it.
    void choose(std::string_view widget, Press way = Down) {
        for (int steps = 0; steps < 14 && ui().focus() != widget; ++steps) press(way);
        REQUIRE(ui().focus() == widget);
        press(Confirm);
    }

    /// Steps toward the widget until it has the focus. Wherever that has led in a circle, it tries another
    /// way.
    void go_to(std::string_view widget) {
        std::map<std::string, std::size_t> visits;
        for (int steps = 0; steps < 80 && ui().focus() != widget; ++steps) {
            const auto found = std::ranges::find(ui().widgets(), widget, &Canvas::Named::name);
            INFO("There is no " << widget << " in " << ui().view());
            REQUIRE(found != ui().widgets().end());
            const Vec2 away = found->rect.centre() - ui().focus_rect().centre();
            std::array ways{away.y > 0 ? Down : Up, away.x > 0 ? Right : Left, away.y > 0 ? Up : Down,
                            away.x > 0 ? Left : Right};
            if (2 * std::abs(away.y) < std::max(found->rect.h, ui().focus_rect().h))
                std::swap(ways[0], ways[1]);
            press(ways[visits[ui().focus()]++ % ways.size()]);
        }
        REQUIRE(ui().focus() == widget);
    }
    void select(std::string_view widget) {
        go_to(widget);
        press(Confirm);
    }

    /// A stalled frame counts for little, since the game does not make up for one either.
    void wait(double seconds) {
        constexpr Seconds longest_counted_frame = 0.09;
        while (seconds > 0) {
            const Seconds before = steady_now();
            frame();
            seconds -= std::min(steady_now() - before, longest_counted_frame);
        }
    }
    bool until(const std::function<bool()>& holds, double seconds = 20) {
        for (const Seconds end = steady_now() + seconds; steady_now() < end; frame())
            if (holds()) return true;
        return false;
    }
    /// Waits for the view, and for the moment in which it ignores presses.
    void reach(std::string_view view) {
        until([&] { return ui().view() == view && ui().view_age() > 0.5f; });
        REQUIRE(ui().view() == view);
    }

    /// From the title into a fight.
    void start_solo(Press way = Down) {
        choose("solo", way);
        reach("set-up");
        choose("ready");
        reach("combat");
    }

    bool shows(std::string_view words) {
        if (!std::exchange(game->context().canvas.keeps_texts, true)) frame();
        return std::ranges::any_of(game->context().canvas.texts(), [&](const Canvas::Named& text) {
            return text.name.find(words) != std::string::npos;
        });
    }

    Ui& ui() { return game->context().ui; }
    Visit& visit() { return *game->context().visit; }
    const Scene& scene() { return *visit().scene; }
    Kit kit() {
        const auto lock = visit().lock();
        return visit().session().kit(0);
    }

    Scratch data;
    std::optional<Game> game;
    std::function<void()> after_frame;

private:
    /// A short first wave whose first kill is a level, and gold for any ware.
    static constexpr std::string_view quick_waves = R"(
        format = 1
        [rules]
        combat_seconds_first = 6
        start_gold = 200
        marked_chance = 0
        [enemy.walker]
        name = "Walker"
        hp = 1
        speed = 400
        damage = 1
        xp = 4
        weight = 10)";

    std::optional<VirtualPad> pad_;
};

} // namespace throng::client
