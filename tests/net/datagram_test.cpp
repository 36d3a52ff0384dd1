#include "shared/math/random.hpp"
#include "shared/net/messages/bit_coder.hpp"
#include "shared/net/snapshot/datagram.hpp"
#include "tests/support/catch.hpp"

using namespace throng;

namespace {

/// As likely to be tiny as huge.
std::int32_t any_size(Random& random, std::uint32_t most_bits) {
    const std::uint32_t bits = 1 + random.below(most_bits);
    return unzigzag(static_cast<std::uint32_t>(random.next() >> (64 - bits)));
}

Section any_section(Random& random) {
    Section section{random.chance(0.6f) ? Layer::Enemies : static_cast<Layer>(random.below(count_of<Layer>)),
                    static_cast<Topic>(random.below(count_of<Topic>))};
    if (section.layer != Layer::Enemies && !has_track(section.topic)) section.topic = Topic::Died;
    if (section.layer == Layer::Enemies && has_track(section.topic))
        section.grade = static_cast<Grade>(random.below(count_of<Grade>));
    return section;
}

Entry any_entry(Random& random, const Section& section, std::uint32_t slot, std::uint32_t bits) {
    Entry entry{slot};
    if (has_track(section.topic)) entry.steps = {any_size(random, bits), any_size(random, bits)};
    if (has_track(section.topic) && grade_steps[index_of(section.grade)].gait != Gait::Flowing) {
        entry.steps.vx = any_size(random, bits);
        entry.steps.vy = any_size(random, bits);
    }
    if (section.topic == Topic::Status)
        entry.status = static_cast<std::int32_t>(random.below(16) << random.below(7));
    if (section.topic == Topic::Wound)
        entry.wound = {any_size(random, bits) & INT32_MAX, static_cast<std::uint8_t>(random.below(16)),
                       static_cast<Seat>(random.below(neutral_side + 1)), random.chance(0.5f)};
    if (has_traits(section.topic))
        for (std::int32_t& trait : std::span(entry.traits.values).subspan(1))
            trait = bits > 20 || random.chance(0.2f) ? any_size(random, bits) : 0;
    return entry;
}

Flow any_flow(Random& random) {
    Flow flow{any_size(random, 16), any_size(random, 16), Flow::most_columns, Flow::most_rows};
    const float wildness = random.unit();
    const auto speed = [&] {
        return random.chance(wildness) ? random.sign() * Flow::fastest * Flow::speed_step : 0;
    };
    for (int node = 0; node < flow.columns * flow.rows; ++node) flow.velocities.push_back({speed(), speed()});
    return flow;
}

} // namespace

TEST_CASE("a datagram gives back whatever it was given, and never outgrows its limit") {
    Random random{5};
    for (int round = 0; round < 1500; ++round) {
        INFO("round " << round);
        const Header header{7, 5000000, 4999000, 90000, 80000, origin_near(random.in_disc(1e6f))};
        const Bytes opening(random.below(2) * random.below(150), static_cast<std::uint8_t>(round));
        const Flow flow = round % 3 == 0 ? any_flow(random) : Flow{};
        DatagramWriter writer(header, opening);
        const bool has_flow = !flow.is_empty() && writer.add_flow(flow);
        REQUIRE((has_flow || flow.is_empty() || !opening.empty()));

        std::vector<std::pair<Section, Entry>> given;
        const std::uint32_t bits = 1 + random.below(32);
        for (Section section = any_section(random); writer.has_room(section.topic);
             section = any_section(random)) {
            const std::uint32_t count = 1 + random.below(40), widest_gap = 1 + random.below(max_slots / 41);
            const bool is_by_place = has_traits(section.topic) && random.chance(0.5f);
            if (is_by_place)
                writer.begin_section_by_place(section, count, 41 * widest_gap);
            else
                writer.begin_section(section, count, count + random.below(max_slots - count));
            std::uint32_t left = count;
            for (std::uint32_t slot = 0; left > 0 && (left == count || writer.has_room(section.topic));
                 --left, ++slot)
                writer.add(
                    given
                        .emplace_back(section, any_entry(random, section,
                                                         slot = is_by_place ? random.below(41 * widest_gap)
                                                                            : slot + random.below(widest_gap),
                                                         bits))
                        .second);
            if (left > 0) break;
        }
        const Bytes bytes = writer.finish();
        REQUIRE(bytes.size() <= max_unreliable_payload_bytes);

        DatagramReader reader(bytes);
        REQUIRE(reader.header().base == header.base);
        REQUIRE(reader.header().time == header.time);
        REQUIRE(reader.header().origin == header.origin);
        REQUIRE(std::ranges::equal(reader.opening(), opening));
        REQUIRE(reader.flow().velocities == (has_flow ? flow : Flow{}).velocities);
        std::vector<std::pair<Section, Entry>> taken;
        for (Entry entry; reader.next(entry); entry = {}) taken.emplace_back(reader.section(), entry);
        REQUIRE(taken == given);
    }
}

TEST_CASE("a track lands within half a step of the motion that it was made for") {
    Random random{6};
    for (int round = 0; round < 2000; ++round) {
        const auto grade = static_cast<Grade>(random.below(count_of<Grade>));
        const Track before{random.in_disc(5000), random.in_disc(500), 100,
                           static_cast<Gait>(random.below(3))};
        const Tick now = 100 + static_cast<Tick>(random.below(300));
        const Expectation expected = expectation_of(before, now);
        const Vec2 position = expected.position + random.in_disc(60), velocity = random.in_disc(900);
        const Track after =
            track_from(expected, steps_to(position, velocity, expected, grade), grade, now, {});
        const GradeSteps& size = grade_steps[index_of(grade)];
        REQUIRE(inside(after.position_at(now) - position, Vec2(size.pixels * 0.51f)));
        if (size.gait != Gait::Flowing)
            REQUIRE(inside(after.velocity_at(now) - velocity, Vec2(size.pixels_per_second * 0.51f)));
    }
}
