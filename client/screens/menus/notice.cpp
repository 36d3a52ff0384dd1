#include "client/screens/screen.hpp"

namespace throng::client {

namespace {

class NoticeScreen : public Screen {
public:
    NoticeScreen(std::string title, std::string sentence, std::optional<Remedy> remedy, std::string way_on)
        : title_(std::move(title)), sentence_(std::move(sentence)), remedy_(std::move(remedy)),
          way_on_(remedy_ ? tr("Not now") : std::move(way_on)) {}

    void show(Context& context) override {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        const char* first = remedy_ && remedy_->is_advised ? "retry" : "back";
        // One notice may follow another.
        if (!std::exchange(has_been_shown_, true)) ui.enter("");
        ui.enter("notice", first);
        ui.ignore_stray_presses();
        constexpr Vec2 bare_size{960, 330};
        constexpr float button_width = 310;
        const auto lines =
            static_cast<float>(canvas.wrap(sentence_, Font::Body, bare_size.x - 2 * space::loose).size());
        Rect box = begin_dialogue(
            canvas, {bare_size.x, std::min(bare_size.y + lines * Canvas::line_height(Font::Body),
                                           canvas.screen().h - 2 * space::normal)});
        canvas.icon(canvas.looks.sign("warning"), box.cut_top(height::large, space::snug).centre(),
                    icon::huge);
        canvas.text(box.cut_top(height::control, space::snug), title_, Font::Title, bright, Align::Centre);
        const Rect buttons = anchored(box.cut_bottom(height::control), Anchor::Centre,
                                      {button_width * (remedy_ ? 2 : 1), height::control});
        canvas.paragraph(box, sentence_, Font::Body, paper, Align::Centre);
        if (remedy_ && ui.button("retry", buttons.column(0, 2, space::wide), remedy_->label,
                                 remedy_->is_advised ? Ui::Style::Primary : Ui::Style::Plain)) {
            context.close();
            remedy_->apply(context);
        }
        if (ui.button("back", remedy_ ? buttons.column(1, 2, space::wide) : buttons, way_on_) || ui.back())
            context.close();
        if (context.closing > 0) context.failure = {};
    }

private:
    std::string title_;
    std::string sentence_;
    std::optional<Remedy> remedy_;
    std::string way_on_;
    bool has_been_shown_ = false;
};

} // namespace

std::unique_ptr<Screen> notice_screen(std::string title, std::string sentence, std::optional<Remedy> remedy,
                                      std::string way_on) {
    return std::make_unique<NoticeScreen>(std::move(title), std::move(sentence), std::move(remedy),
                                          std::move(way_on));
}

Venue quick_play_at(const Address& hub) {
    return {.kind = Venue::Kind::Join, .address = hub, .is_quick_play = true};
}

Remedy try_again(const Venue& venue) {
    return {tr("Try again"), [venue](Context& context) { context.visiting = venue; }};
}

} // namespace throng::client
