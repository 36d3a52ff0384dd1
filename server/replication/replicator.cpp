#include "server/replication/replicator.hpp"

#include "server/replication/flow_survey.hpp"
#include "shared/view/framing.hpp"

namespace throng {
namespace {

static_assert(ticks_per_snapshot == ticks_between_steerings,
              "a track is straight from one snapshot to the next");

/// A client ignores what comes before it knows of the run, so waiting for its answer could last for ever.
constexpr Tick longest_skip_ticks = ticks_per_second / 2;
/// Waiting a round trip to learn of a loss would leave a false picture just where contact is judged. So for a
/// while after one, what is near goes first into a short datagram that is sent twice. That hides further
/// losses, so for longer still, what is nearest goes out in two snapshots running.
constexpr Tick echoing_ticks = 30 * ticks_per_second, repeating_ticks = 120 * ticks_per_second;
constexpr std::size_t echo_bytes = 200;
constexpr float least_bytes_for_echo = 1000;

/// A smaller crowd saves fewer bytes than its flow takes.
constexpr int least_flowing_crowd = 3000;
constexpr int snapshots_between_flows = 4;
constexpr float flow_margin = 130;
constexpr float least_bytes_for_flow = 400;

/// A screen shows 48 numbers at once, and the more enemies flash together, the fainter they do.
constexpr int wounds_per_snapshot = 6, most_wounds_saved_up = 40;
constexpr std::size_t most_grazes_per_snapshot = 150, most_grazes_when_tight = 40;
constexpr std::uint8_t wound_urgency = 8, graze_urgency = 2;
/// On a tight budget a distant status waits half a second, in which it has often changed again.
constexpr std::uint8_t least_status_urgency_when_tight = 6;

constexpr std::size_t most_fronts_per_snapshot = 20;
constexpr std::size_t datagram_overhead_bytes = ip_and_udp_bytes + 12 + sealing_bytes;
constexpr float least_entry_bytes_per_snapshot = 40;
/// Past this a client is not answering, and gets only the small openings until it does.
constexpr std::size_t most_in_flight = 400;
constexpr std::size_t silence_limit = 4000;

/// By topic. They need only be right against each other.
constexpr std::array<float, count_of<Topic>> usual_entry_bytes{2.6f, 0.9f, 1.1f, 1.1f, 1.2f,
                                                               2,    3.2f, 3.6f, 4.5f};

constexpr std::size_t section_count = 2 * count_of<Layer> * count_of<Topic> * count_of<Grade>;

std::size_t section_number(const Candidate& candidate) {
    const auto [layer, topic, grade] = candidate.section;
    const std::size_t group = (candidate.goes_first ? 0 : count_of<Layer>)+index_of(layer);
    return (group * count_of<Topic> + index_of(topic)) * count_of<Grade> + index_of(grade);
}

/// Many that come at once do so along an edge of the view, and move like their neighbours. That saves more
/// than it costs to name each one's slot in full, unless their slots are close together.
bool goes_by_place(std::span<const Candidate> members) {
    constexpr std::size_t least = 24, most_slots_per_gap = 400;
    const Section& section = members.front().section;
    if (!has_traits(section.topic) || section.layer != Layer::Enemies) return false;
    // What a datagram had no room for stays in that order.
    if (!std::ranges::is_sorted(members, {}, &Candidate::slot)) return true;
    const std::size_t last = members.back().slot, gap = (last - members.front().slot) / members.size();
    return members.size() >= least && last <= gap * most_slots_per_gap && gap >= 8;
}

/// Row by row, in each half of the view.
void sort_by_place(std::span<Candidate> members, const Picture& picture, Vec2 origin) {
    const Grade grade = members.front().section.grade;
    std::vector<std::pair<std::int64_t, Candidate>> keyed;
    keyed.reserve(members.size());
    for (const Candidate& member : members) {
        const BodyBlock& block = picture.layers[index_of(Layer::Enemies)][member.slot / slots_per_block];
        const std::uint32_t lane = member.slot % slots_per_block;
        const Steps steps =
            steps_to({block.x[lane], block.y[lane]}, {}, expectation_near(origin, member.slot), grade);
        const std::int64_t row = steps.x < 0 ? steps.y : (1 << 14) - steps.y;
        keyed.emplace_back(((row << 14) + (row % 2 == 0 ? steps.x : -steps.x)) * max_slots + member.slot,
                           member);
    }
    std::ranges::sort(keyed, {}, [](const auto& entry) { return entry.first; });
    std::ranges::transform(keyed, members.begin(), [](const auto& entry) { return entry.second; });
}

/// Picks `wanted` of `total` things, evenly spread.
class EvenPick {
public:
    EvenPick(std::size_t wanted, std::size_t total) : wanted_(wanted), total_(total) {}

    bool takes_next() {
        owed_ += wanted_;
        if (owed_ < total_) return false;
        owed_ -= total_;
        return true;
    }

private:
    std::size_t wanted_, total_, owed_ = 0;
};

} // namespace

void Replicator::set_view(const SetView& view) {
    view_ = view;
    view_.follows %= max_players;
    view_.also_follows |= 1 << view_.follows;
    view_.half_width = std::clamp(view.half_width, view_half_size.x, widest_view_half_width);
    view_.zoom = std::clamp(view.zoom, 1.f, widest_zoom);
}

void Replicator::aim(const Picture& picture) {
    const auto& players = picture.records->players;
    const Vec2 sight = picture.world->arena.sight();
    viewport_ = {players[view_.follows].motion.position,
                 Vec2(std::max(view_.half_width, sight.x), sight.y) * view_.zoom};
    followed_places_.clear();
    for (Seat seat = 0; seat < max_players; ++seat)
        if (follows(seat) && players[seat].present) followed_places_.push_back(players[seat].motion.position);
    if (followed_places_.size() < 2) return;
    viewport_.eye = spread_of(players, view_.also_follows).centre;
    viewport_.players = followed_places_;
}

void Replicator::settle(const Sent& sent, std::span<const Candidate> entries, bool lost) {
    budget_.note_fate(lost);
    if (!lost) {
        if (sent.records) base_records_ = sent.records;
        return;
    }
    for (const Candidate& entry : entries) beliefs_.doubt(entry);
    flow_was_lost_ |= sent.has_flow;
    last_loss_ = sent.tick;
}

void Replicator::acknowledge(const Acknowledgement& acknowledgement, Tick now) {
    if (acknowledgement.newest > std::max(newest_heard_, base_) && acknowledgement.newest <= last_sequence_) {
        newest_heard_ = acknowledgement.newest;
        budget_.note_round_trip(now - in_flight_[newest_heard_ - base_ - 1].tick, now);
    }
    auto missing = acknowledgement.missing.begin();
    auto settled = entries_in_flight_.begin();
    for (; !in_flight_.empty() && in_flight_.front().sequence <= acknowledgement.sealed;
         in_flight_.pop_front()) {
        base_ = in_flight_.front().sequence;
        while (missing != acknowledgement.missing.end() && missing->last < base_) ++missing;
        const std::span<const Candidate> entries(settled, in_flight_.front().entries);
        settle(in_flight_.front(), entries,
               missing != acknowledgement.missing.end() && missing->first <= base_);
        settled += std::ssize(entries);
    }
    entries_in_flight_.erase(entries_in_flight_.begin(), settled);
}

/// Where there are too many to show, an even sample of them is.
void Replicator::nominate_hits(const Picture& picture, bool puts_last_blows_first) {
    wounds_allowed_ = std::min(wounds_allowed_ + wounds_per_snapshot, most_wounds_saved_up);
    spare_.clear();
    for (std::size_t index = 0; index < picture.hits.size(); ++index)
        if (const Picture::Hit& hit = picture.hits[index]; beliefs_.has(hit))
            spare_.push_back({static_cast<std::uint16_t>(hit.slot),
                              {},
                              wound_urgency,
                              false,
                              false,
                              static_cast<std::uint16_t>(index)});

    const std::size_t wounds = std::min<std::size_t>(wounds_allowed_, spare_.size());
    EvenPick wounded(wounds, spare_.size()),
        grazed(budget_.is_tight() ? most_grazes_when_tight : most_grazes_per_snapshot,
               spare_.size() - wounds);
    wounds_allowed_ -= static_cast<int>(wounds);
    int notables = wounds_per_snapshot;
    for (Candidate candidate : spare_) {
        const Picture::Hit& hit = picture.hits[candidate.hit];
        if (!wounded.takes_next() && !(hit.is_notable && notables-- > 0)) {
            // A death is sign enough of its blow.
            if (!grazed.takes_next() || hit.wound.health == 0) continue;
            candidate.section.topic = Topic::Graze;
            candidate.urgency = graze_urgency;
        }
        // A blow that came after its death would show no number.
        candidate.goes_first = puts_last_blows_first && hit.wound.health == 0;
        candidates_.push_back(candidate);
    }
}

/// Drops the least urgent, and returns the usual size of the rest.
float Replicator::keep_affordable(float bytes) {
    if (budget_.is_tight())
        std::erase_if(candidates_, [](const Candidate& candidate) {
            return candidate.section.topic == Topic::Status &&
                   candidate.urgency < least_status_urgency_when_tight;
        });
    const float affordable = in_flight_.size() > most_in_flight
                                 ? 0
                                 : std::max(least_entry_bytes_per_snapshot, bytes / size_factor_);
    const auto size_of = [](const Candidate& candidate) {
        return usual_entry_bytes[index_of(candidate.section.topic)];
    };
    std::array<float, Candidate::most_urgent + 1> sizes{};
    for (const Candidate& candidate : candidates_) sizes[candidate.urgency] += size_of(candidate);
    float left = affordable;
    int least = Candidate::most_urgent;
    for (; least >= 0 && sizes[least] <= left; --least) left -= sizes[least];
    if (least < 0) return affordable - left;
    // Those of a level that does not all fit are taken from a run of slots, whose gaps are short.
    std::erase_if(candidates_, [&](const Candidate& candidate) {
        return candidate.urgency < least || (candidate.urgency == least && (left -= size_of(candidate)) < 0);
    });
    return affordable;
}

void Replicator::sort_into_sections() {
    std::array<std::uint32_t, section_count> starts{};
    std::array<std::uint16_t, section_count> used;
    auto end = used.begin();
    for (const Candidate& candidate : candidates_)
        if (const std::size_t number = section_number(candidate); starts[number]++ == 0)
            *end++ = static_cast<std::uint16_t>(number);
    std::sort(used.begin(), end);
    for (std::uint32_t total = 0; const std::uint16_t number : std::span(used.begin(), end))
        total += std::exchange(starts[number], total);
    spare_.resize(candidates_.size());
    for (const Candidate& candidate : candidates_) spare_[starts[section_number(candidate)]++] = candidate;
    candidates_.swap(spare_);
}

std::vector<Event> Replicator::visible_events(std::span<const Event> events) const {
    constexpr float bytes_per_event = 7;
    constexpr float share_of_budget = 0.07f;
    const auto most = std::clamp<std::size_t>(
        static_cast<std::size_t>(std::max(0.f, budget_.available()) * share_of_budget / bytes_per_event), 4,
        max_events_per_snapshot);
    std::vector<Event> visible;
    visible.reserve(std::min(most, events.size()));
    const auto admit = [&](std::size_t until, auto is_wanted) {
        for (const Event& event : events)
            if (visible.size() < until && is_wanted(event) &&
                inside(event.position - viewport_.eye,
                       viewport_.half_size + event.size +
                           (event.type == EventType::Reacted ? 0 : event.length)))
                visible.push_back(event);
    };
    // One event tells of dozens of bodies in a front, so those have room of their own.
    const auto is_front = [](const Event& event) { return event.type == EventType::Reacted; };
    admit(most_fronts_per_snapshot, is_front);
    const std::size_t room = std::min(visible.size() + most, max_events_per_snapshot);
    // The player's own come first, in case not all fit.
    for (const bool own : {true, false})
        admit(room, [&](const Event& event) { return !is_front(event) && follows(event.seat) == own; });
    return visible;
}

/// The acknowledgements tell, and not the socket, since the queue may be in a proxy or anywhere else on the
/// way.
bool Replicator::is_backed_up(Tick now) const {
    const Sequence heard = std::max(newest_heard_, base_);
    return view_.is_over_stream && heard < last_sequence_ &&
           now - in_flight_.back().tick < longest_skip_ticks &&
           budget_.is_overdue(static_cast<float>(now - in_flight_[heard - base_].tick));
}

Flow Replicator::flow_if_due(const Picture& picture) {
    snapshots_until_flow_ = std::max(0, snapshots_until_flow_ - 1);
    const bool is_worth_sending = beliefs_.enemies() >= least_flowing_crowd && !picture.records->run.paused &&
                                  budget_.available() > least_bytes_for_flow;
    if (!flow_was_lost_ && (snapshots_until_flow_ > 0 || !is_worth_sending)) return {};
    snapshots_until_flow_ = snapshots_between_flows;
    return survey_flow(picture, viewport_.eye, viewport_.half_size + flow_margin);
}

/// Returns those that did not fit.
std::span<Candidate> Replicator::fill(DatagramWriter& writer, const Picture& picture,
                                      std::span<Candidate> waiting, std::size_t bytes_for_far) {
    const Vec2 origin = origin_near(viewport_.eye);
    Entry entry;
    const auto has_room = [&] {
        return writer.has_room(waiting.front().section.topic) &&
               (waiting.front().goes_first || writer.size() < bytes_for_far);
    };
    while (!waiting.empty() && has_room()) {
        const Section section = waiting.front().section;
        const std::span<Candidate> members(
            waiting.begin(),
            std::ranges::upper_bound(waiting, section_number(waiting.front()), {}, section_number));
        const auto count = static_cast<std::uint32_t>(members.size());
        if (goes_by_place(members)) {
            sort_by_place(members, picture, origin);
            writer.begin_section_by_place(section, count,
                                          std::ranges::max(members, {}, &Candidate::slot).slot + 1U);
        } else {
            // The first gap is from slot 0, which matters in a short section.
            writer.begin_section(section, count,
                                 members.back().slot + 1U - (count > 20 ? members.front().slot : 0));
        }
        std::size_t written = 0;
        do {
            beliefs_.tell(picture, origin, members[written], entry);
            writer.add(entry);
        } while (++written < count && has_room());
        waiting = waiting.subspan(written);
    }
    return waiting;
}

Replicator::Snapshot Replicator::replicate(const Picture& picture, const InputReport& input,
                                           std::span<const Event> events) {
    if (in_flight_.size() > silence_limit || is_backed_up(picture.world->tick)) return {};
    const World& world = *picture.world;
    aim(picture);
    const Vec2 origin = origin_near(viewport_.eye);
    budget_.refill(world.tick, world.horde.crowd.count());
    const float available = budget_.available();
    const auto has_lost_within = [&](Tick ticks) { return last_loss_ && world.tick - *last_loss_ < ticks; };
    Snapshot snapshot{.echoes_first = has_lost_within(echoing_ticks) && available > least_bytes_for_echo};

    beliefs_.prefetch_start();
    const Bytes opening_bytes =
        write_opening({input, *picture.records, visible_events(view_.has_bodies ? events : events.first(0))},
                      {*base_records_, world.tick, origin});
    candidates_.clear();
    Flow flow;
    if (view_.has_bodies) {
        beliefs_.nominate(picture, viewport_, {snapshot.echoes_first, has_lost_within(repeating_ticks)},
                          candidates_);
        nominate_hits(picture, snapshot.echoes_first);
        flow = flow_if_due(picture);
    }
    bool owes_flow = !flow.is_empty();
    const auto fixed_bytes =
        static_cast<float>(datagram_overhead_bytes + opening_bytes.size() + flow.velocities.size() +
                           (snapshot.echoes_first ? 2 * datagram_overhead_bytes + echo_bytes : 0));
    const float estimate = keep_affordable(available - fixed_bytes);
    sort_into_sections();

    std::vector<Bytes>& datagrams = snapshot.datagrams;
    std::span<Candidate> waiting = candidates_;
    do {
        const bool first = datagrams.empty();
        Sent& sent = in_flight_.emplace_back(Sent{++last_sequence_, world.tick});
        DatagramWriter writer({epoch_, sent.sequence, base_, world.tick, world.time, origin},
                              first ? opening_bytes : ByteView{});
        if (first) sent.records = picture.records;
        sent.has_flow = owes_flow && writer.add_flow(flow);
        owes_flow &= !sent.has_flow;
        const std::span<Candidate> rest =
            fill(writer, picture, waiting, first && snapshot.echoes_first ? echo_bytes : max_datagram_bytes);
        sent.entries = waiting.size() - rest.size();
        waiting = rest;
        budget_.spend(datagrams.emplace_back(writer.finish()).size() + datagram_overhead_bytes);
    } while (!waiting.empty() || owes_flow);
    entries_in_flight_.insert(entries_in_flight_.end(), candidates_.begin(), candidates_.end());
    if (snapshot.echoes_first) budget_.spend(datagrams.front().size() + datagram_overhead_bytes);

    if (estimate > 10 * least_entry_bytes_per_snapshot)
        size_factor_ = mix(size_factor_,
                           std::max(0.3f, (available - budget_.available() - fixed_bytes) / estimate), 0.3f);
    if (flow.is_empty()) return snapshot;
    beliefs_.follow(std::move(flow), world.time);
    // Only now, since the tracks that replace them must start from a flow that the client has.
    if (std::exchange(flow_was_lost_, false)) beliefs_.doubt_all_enemies();
    return snapshot;
}

} // namespace throng
