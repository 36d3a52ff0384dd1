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
        constexpr Vec2 bare_size{960, 330};
        constexpr float button_width = 310;
        const auto lines =
            static_cast<float>(canvas.wrap(sentence_, Font::Body, bare_size.x - 2 * space::loose).size());
        Rect box = begin_dialogue(
            canvas,
            {bare_size.x, std::min(bare_size.y + lines * Canvas::line_height(Font::Body), canvas.page().h)});
        canvas.icon(canvas.looks.sign("warning"), box.cut_top(height::large, space::snug).centre(),
                    icon::huge);
        canvas.text(box.cut_top(height::control, space::snug), title_, Font::Title, bright, Align::Centre);
        const Rect buttons = anchored(box.cut_bottom(height::control), Anchor::Centre,
                                      {button_width * (retry_ ? 2 : 1), height::control});
        canvas.paragraph(box, sentence_, Font::Body, paper, Align::Centre);
        if (retry_ &&
            ui.button("retry", buttons.column(0, 2, space::wide), "Try again", Ui::Style::Primary)) {
            context.close();
            context.visiting = retry_;
        }
        if (ui.button("back", retry_ ? buttons.column(1, 2, space::wide) : buttons,
                      retry_ ? "Back" : "Continue") ||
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

} // namespace throng::client
