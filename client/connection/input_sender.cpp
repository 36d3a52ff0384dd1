#include "client/connection/input_sender.hpp"

#include <utility>

namespace throng {
namespace {

constexpr Tick ticks_per_packet = 2;
/// The server repeats a frame that it lacks, so with nothing new only the acknowledgement has to go.
constexpr Tick ticks_per_quiet_packet = ticks_per_snapshot;
constexpr double most_spare_packets = 30, packets_kept_for_news = 2;
/// A frame is in at least three packets and in those of this many ticks. After that it would come too late.
constexpr Tick fewest_frames_repeated = 6;
constexpr int repeats_of_change = 2;
constexpr Seconds stalled_interval = 0.1;

} // namespace

void InputSender::add(std::size_t seat_index, Tick tick, InputFrame frame) {
    auto& [recent, newest] = frames_[seat_index];
    const InputFrame before = recent.empty() ? InputFrame{} : recent.back();
    news_ = std::max(news_, frame.buttons != 0         ? News::Button
                            : is_urgent(frame, before) ? News::Urgent
                            : frame != InputFrame{before.move_x, before.move_y, 0, before.view_delay}
                                ? News::Slight
                                : News::None);
    if (std::exchange(newest, tick) != tick - 1) recent.clear();
    recent.push_back(frame);
    if (recent.size() > max_frames_per_packet) recent.pop_front();
}

bool InputSender::is_due(Seconds now, Tick made, bool has_new_loss) const {
    if (made == 0) return now - last_sent_ >= stalled_interval;
    if (news_ == News::Button) return true;
    // A lost snapshot leaves the picture wrong until the server hears of it.
    if ((news_ == News::Urgent || has_new_loss) && spare_packets_ >= 1) return true;
    // An urgent frame is repeated in the next ticks, so that each loss delays it by only one.
    if (urgent_repeats_owed_ > 0 && spare_packets_ >= 1 + packets_kept_for_news) return true;
    // A slow client will next have made as many frames again.
    const Tick unsent_by_next_time = newest() - sent_to_.front() + made;
    return unsent_by_next_time >
           (news_ != News::None || repeats_owed_ > 0 ? ticks_per_packet : ticks_per_quiet_packet);
}

std::optional<InputPacket> InputSender::take(Seconds now, Tick received, Arrivals& arrivals) {
    const Tick made = std::min<Tick>(newest() - std::exchange(newest_seen_, newest()), max_frames_per_packet);
    spare_packets_ =
        std::min(spare_packets_ + static_cast<double>(made) / ticks_per_packet, most_spare_packets);
    InputPacket packet{epoch_, newest(), {}, arrivals.acknowledge(now)};
    const std::vector<SequenceRange>& missing = packet.acknowledgement.missing;
    const Sequence last_loss = missing.empty() ? last_loss_told_ : missing.back().last;
    if (!is_due(now, made, last_loss != last_loss_told_)) return {};

    const Tick held_back = std::min<Tick>(newest() - made - sent_to_.front(), max_frames_per_packet);
    packet.pace = {static_cast<std::uint8_t>(std::max(made, 1)), static_cast<std::uint8_t>(held_back)};
    const Tick left_out = std::max(received, std::min(sent_to_.back(), newest() - fewest_frames_repeated));
    for (const Frames& frames : frames_) {
        const auto count = std::clamp<std::ptrdiff_t>(newest() - left_out, 0, std::ssize(frames.recent));
        packet.frames.emplace_back(frames.recent.end() - count, frames.recent.end());
    }
    sent_to_ = {newest(), sent_to_[0], sent_to_[1]};
    urgent_repeats_owed_ = news_ >= News::Urgent ? repeats_of_change : std::max(urgent_repeats_owed_ - 1, 0);
    repeats_owed_ = news_ != News::None ? repeats_of_change : std::max(repeats_owed_ - 1, 0);
    news_ = News::None;
    spare_packets_ = std::max(spare_packets_ - 1, 0.0);
    last_loss_told_ = last_loss;
    last_sent_ = now;
    return packet;
}

} // namespace throng
