#include "tests/support/input_meter.hpp"

#include "client/connection/run_client.hpp"

namespace throng {

InputMeter::InputMeter(Rig& rig)
    : rig_(&rig), started_(rig.now()), datagrams_at_start_(rig.server->transport().traffic().datagrams_in) {
    for (RigClient& client : rig.clients)
        senders_.push_back({&client.session, client.session.stats().bytes_out,
                            client.session.run_client()->predicted_tick()});
}

void InputMeter::note_frame() {
    const Seconds now = rig_->now();
    const Tick played = rig_->world().tick;
    for (Sender& sender : senders_) {
        while (sender.newest < sender.session->run_client()->predicted_tick()) {
            sender.unplayed.emplace_back(++sender.newest, now);
            const Scene& scene = sender.session->scene();
            ++made_;
            clamped_ += scene.own_time - scene.time > max_view_delay_ticks - 0.001 ? 1 : 0;
        }
        for (; !sender.unplayed.empty() && sender.unplayed.front().first <= played;
             sender.unplayed.pop_front()) {
            delays_ += now - sender.unplayed.front().second;
            ++played_;
        }
    }
}

InputFigures InputMeter::figures() const {
    const Seconds seconds = rig_->now() - started_;
    std::uint64_t most_bytes = 0;
    for (const Sender& sender : senders_)
        most_bytes = std::max(most_bytes, sender.session->stats().bytes_out - sender.bytes_at_start);
    const std::uint64_t datagrams = rig_->server->transport().traffic().datagrams_in - datagrams_at_start_;
    return {static_cast<double>(most_bytes) / seconds,
            static_cast<double>(datagrams) / seconds / static_cast<double>(senders_.size()),
            1000 * delays_ / std::max(played_, 1), static_cast<double>(clamped_) / std::max(made_, 1)};
}

} // namespace throng
