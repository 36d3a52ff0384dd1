#include "client/screens/screen.hpp"

namespace throng::client {

namespace {

constexpr float head_height = 64;
constexpr float widest_toast = 480;
constexpr float toasts_under_hud = 104;

/// A page over a fight that goes on leaves the player's health in view.
void show_health(Context& context) {
    constexpr Vec2 size{300, 20};
    if (!context.visit || !context.visit->scene || !context.visit->has_strangers() ||
        context.visit->session().is_spectator() || context.visit->session().state() != SessionState::Playing)
        return;
    const Scene& scene = *context.visit->scene;
    if (scene.run.paused || scene.run.phase != Phase::Combat) return;
    Canvas& canvas = context.canvas;
    Rect foot = canvas.page().cut_bottom(height::chip);
    const float share = saturated(scene.me().health_share());
    const Rect bar = anchored(foot.cut_left(size.x, space::snug), Anchor::Left, size);
    canvas.fill(bar.inset(-2), groove_colour);
    canvas.bar(bar, share, canvas.swatch(health_hue(share)));
    canvas.text(foot, tr("{amount} HP", scene.me().hp), Font::Small, bright);
}

/// It takes no focus, since only a finger needs it.
void show_menu_button(Context& context, Rect foot) {
    const Rect button = Rect::around(foot.centre(), 2 * least_button_width, height::small);
    context.canvas.fill(button, raised_colour, corner::control);
    context.canvas.text(button, tr("Menu"), Font::Small, paper, Align::Centre);
    if (context.ui.clicked(button)) context.ui.press_later(Verb::Pause);
}

} // namespace

void dim_behind(Canvas& canvas, float opacity) {
    canvas.flush();
    canvas.fade_down(canvas.screen(), faded(rgb(0x131a28), opacity), faded(rgb(0x190f16), opacity));
}

void show_subtitle(Canvas& canvas, Rect head, std::string_view subtitle) {
    head.cut_left(space::tight);
    canvas.text(head.moved(0, space::tight), subtitle, Font::Body, muted);
}

Rect begin_dialogue(Canvas& canvas, Vec2 size) {
    dim_behind(canvas, dimming::light);
    return canvas.padded_panel(anchored(canvas.screen(), Anchor::Centre, size), space::loose);
}

Rect begin_page(Context& context, std::string_view title, std::string_view subtitle, bool goes_back) {
    Canvas& canvas = context.canvas;
    const float age = context.ui.view_age();
    dim_behind(canvas, dimming::page);
    show_health(context);
    Rect page = canvas.page();
    const float slide = space::vast * (1 - arrived(age));
    Rect head = page.cut_top(head_height, space::snug).moved(-slide, 0);
    canvas.fill(head.cut_left(9, space::normal).inset(0, space::snug), canvas.swatch(Hue::Yellow).base,
                corner::slight);
    canvas.leading_text(head, title, Font::Title, bright);
    context.page_head = head.moved(slide, 0).inset(0, (head_height - height::row) / 2);
    show_subtitle(canvas, head, subtitle);

    const bool pad = context.ui.input.device() == Device::Pad;
    const std::array<std::pair<std::string, std::string>, 3> hints{
        {{pad ? tr("D-pad") : tr("Arrows"), tr_in("the focus, in a menu", "Move")},
         {pad ? "A" : key_label(SDL_SCANCODE_RETURN), tr("Select")},
         {!goes_back ? context.ui.input.label(Verb::Pause)
          : pad      ? "B"
                     : key_label(SDL_SCANCODE_ESCAPE),
          goes_back ? tr("Back") : tr("Menu")}}};
    const Rect foot = page.cut_bottom(height::chip, space::normal);
    if (context.ui.input.device() != Device::Touch)
        context.ui.key_hints(foot, hints);
    else if (!goes_back)
        show_menu_button(context, foot);
    return page.moved(0, space::wide * still_to_drop(age));
}

void Context::attempt(const std::function<void()>& work) try {
    work();
} catch (const std::runtime_error& error) {
    toast(sentence_of(error).text());
}

void show_toasts(Context& context) {
    const auto life_of = [](const Context::Toast& toast) {
        constexpr float least_seconds = 5, letters_read_in_a_second = 16;
        return std::max(least_seconds, static_cast<float>(toast.text.size()) / letters_read_in_a_second);
    };
    constexpr std::size_t most = 4;
    Canvas& canvas = context.canvas;
    std::vector<Context::Toast>& toasts = context.toasts;
    std::erase_if(toasts, [&](const Context::Toast& toast) { return toast.age > life_of(toast); });
    if (toasts.size() > most) toasts.erase(toasts.begin(), toasts.end() - most);
    const float margin = std::exchange(context.side_margin, 0);
    canvas.flush();
    // Under the HUD, or above a page's buttons if there is a margin.
    float y = context.shows_world || canvas.is_handheld() ? toasts_under_hud : space::wide;
    for (Context::Toast& toast : toasts) {
        toast.age += context.ui.seconds();
        const float width = std::min(canvas.width_of(toast.text, Font::Small), widest_toast);
        const float height = Canvas::line_height(Font::Small) *
                             static_cast<float>(canvas.wrap(toast.text, Font::Small, width + 1).size());
        const float shown = std::min(overshoot(toast.age * 4), ease_out((life_of(toast) - toast.age) * 4));
        const Rect box{canvas.screen().right() - (margin + width + 64) * shown, y, width + 40, height + 22};
        canvas.fill(box, panel_colour);
        canvas.fill({box.x, box.y, 5, box.h}, canvas.swatch(Hue::Blue).base, corner::slight);
        Rect inner = box.inset(space::normal, space::tight);
        canvas.paragraph(inner, toast.text, Font::Small);
        y += box.h + 8;
    }
}

void show_spinner(Canvas& canvas, Vec2 middle, float radius) {
    const auto turned = static_cast<float>(std::fmod(canvas.now() * 4, double{tau}));
    for (Seat seat = 0; seat < max_players; ++seat)
        canvas.shapes().disc(middle + unit_at(turned + tau * seat / max_players) * radius, radius / 3,
                             canvas.swatch(seat_hue(seat)).base);
}

void show_sunburst(Canvas& canvas, Vec2 middle, const Sunburst& burst, Colour colour) {
    for (int ray = 0; ray < burst.rays; ++ray)
        canvas.shapes()
            .disc(middle, ray % 2 == 0 ? burst.longer : burst.shorter, colour,
                  unit_at(tau * ray / burst.rays + burst.turned))
            .trimmed(Trim::Sector, burst.half_angle);
}

std::string clock_text(float seconds) {
    const int whole = static_cast<int>(std::ceil(seconds));
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

} // namespace throng::client
