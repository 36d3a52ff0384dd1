#include "client/connection/prediction.hpp"

namespace throng {
namespace {

constexpr double correction_fade_seconds = 0.07;
constexpr float longest_hidden_correction = 200;

} // namespace

bool Prediction::play(InputFrame frame) {
    pending_.push_back(frame);
    return move_player(motion_, mobility_, arena_, frame) && mobility_.dash_speed > 0;
}

float Prediction::reconcile(Tick tick, const PlayerView& confirmed) {
    const bool had_predicted = confirmed_tick_ > 0 && tick <= this->tick();
    const Vec2 before = motion_.position;
    for (; confirmed_tick_ < tick && !pending_.empty(); ++confirmed_tick_) pending_.pop_front();
    confirmed_tick_ = tick;
    mobility_ = confirmed.mobility;
    motion_ = confirmed.motion;
    for (const InputFrame frame : pending_) move_player(motion_, mobility_, arena_, frame);

    hidden_correction_ += before - motion_.position;
    if (length(hidden_correction_) > longest_hidden_correction) hidden_correction_ = {};
    return had_predicted ? distance(before, motion_.position) : 0;
}

void Prediction::fade_correction(double elapsed_seconds) {
    hidden_correction_ *= static_cast<float>(std::exp(-elapsed_seconds / correction_fade_seconds));
}

Vec2 Prediction::drawn_position(InputFrame held, float share_of_tick) const {
    PlayerMotion next = motion_;
    move_player(next, mobility_, arena_, held);
    return motion_.position + (next.position - motion_.position) * share_of_tick + hidden_correction_;
}

} // namespace throng
