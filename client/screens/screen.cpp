#include "client/screens/screen.hpp"

namespace throng::client {
namespace {

class NoticeScreen : public Screen {
public:
    NoticeScreen(std::string title, std::string sentence, std::optional<Venue> retry)
        : title_(std::move(title)), sentence_(std::move(sentence)), retry_(std::move(retry)) {}

    void show(Context& context) override {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        ui.enter("notice", retry_ ? "retry" : "back");
        dim_behind(canvas, 0.75f);
        constexpr float width = 960;
        const auto lines = static_cast<float>(canvas.wrap(sentence_, Font::Body, width - 100).size());
        Rect box = Rect::around(canvas.screen().centre() + Vec2(0, 30 * spring(ui.view_age(), 2, 9)), width,
                                std::min(340 + lines * Canvas::line_height(Font::Body), canvas.page().h));
        canvas.panel(box);
        box = box.inset(50, 36);
        canvas.icon(canvas.looks.sign("warning"), box.cut_top(80).centre(), 36);
        canvas.text(box.cut_top(64, 12), title_, Font::Title, bright, Align::Centre);
        const Rect buttons = box.cut_bottom(62).inset(retry_ ? 110 : 280, 0);
        canvas.paragraph(box, sentence_, Font::Body, paper, Align::Centre);
        if (retry_ && ui.button("retry", buttons.column(0, 2, 24), "Try again", Ui::Style::Primary)) {
            context.close();
            context.visiting = retry_;
        }
        if (ui.button("back", retry_ ? buttons.column(1, 2, 24) : buttons, retry_ ? "Back" : "Continue") ||
            ui.back())
            context.close();
        if (context.closing > 0) context.failure.clear();
    }

private:
    std::string title_;
    std::string sentence_;
    std::optional<Venue> retry_;
};

} // namespace

std::unique_ptr<Screen> notice_screen(std::string title, std::string sentence, std::optional<Venue> retry) {
    return std::make_unique<NoticeScreen>(std::move(title), std::move(sentence), std::move(retry));
}

void dim_behind(Canvas& canvas, float opacity) {
    canvas.flush();
    canvas.fade_down(canvas.screen(), faded(rgb(0x131a28), opacity), faded(rgb(0x190f16), opacity));
}

Rect begin_page(Context& context, std::string_view title, std::string_view subtitle, bool goes_back) {
    Canvas& canvas = context.canvas;
    const float age = context.ui.view_age();
    dim_behind(canvas, 0.82f);
    Rect page = canvas.page();
    Rect head = page.cut_top(64, 14).moved(-40 * (1 - ease_out(age * 4)), 0);
    canvas.fill(head.cut_left(9, 18).inset(0, 11), canvas.swatch(Hue::Yellow).base, 4);
    canvas.text(head.cut_left(canvas.width_of(title, Font::Title), 26), title, Font::Title, bright);
    canvas.text(head.moved(0, 7), subtitle, Font::Body, muted);

    const bool pad = context.ui.input.device() == Device::Pad;
    const std::array<std::pair<std::string, std::string_view>, 3> hints{
        {{pad ? "D-pad" : "Arrows", "Move"},
         {pad ? "A" : "Enter", "Select"},
         {!goes_back ? context.ui.input.label(Verb::Pause)
          : pad      ? "B"
                     : "Esc",
          goes_back ? "Back" : "Menu"}}};
    context.ui.key_hints(page.cut_bottom(30, 16), hints);
    return page.moved(0, 24 * (1 - overshoot(age * 3.5f)));
}

void show_toasts(Context& context) {
    constexpr float life_seconds = 5;
    constexpr std::size_t most = 4;
    Canvas& canvas = context.canvas;
    std::vector<Context::Toast>& toasts = context.toasts;
    std::erase_if(toasts, [](const Context::Toast& toast) { return toast.age > life_seconds; });
    if (toasts.size() > most) toasts.erase(toasts.begin(), toasts.end() - most);
    canvas.flush();
    float y = context.shows_world ? 104 : 22; // under the HUD, or above a page's buttons
    for (Context::Toast& toast : toasts) {
        toast.age += context.ui.seconds();
        const float width = std::min(canvas.width_of(toast.text, Font::Small), 480.f);
        const float height = Canvas::line_height(Font::Small) *
                             static_cast<float>(canvas.wrap(toast.text, Font::Small, width + 1).size());
        const float shown = std::min(overshoot(toast.age * 4), ease_out((life_seconds - toast.age) * 4));
        const Rect box{canvas.screen().right() - (width + 64) * shown, y, width + 40, height + 22};
        canvas.fill(box, panel_colour);
        canvas.fill({box.x, box.y, 5, box.h}, canvas.swatch(Hue::Blue).base, 3);
        Rect inner = box.inset(19, 10);
        canvas.paragraph(inner, toast.text, Font::Small);
        y += box.h + 8;
    }
}

} // namespace throng::client
