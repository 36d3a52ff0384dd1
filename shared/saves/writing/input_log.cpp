#include "shared/saves/writing/input_log.hpp"

#include "shared/base/clock.hpp"
#include "shared/base/gzip.hpp"
#include "shared/base/text.hpp"
#include "shared/base/version.hpp"
#include "shared/content/builds.hpp"
#include "shared/math/hash.hpp"
#include "shared/platform/files.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/log_records.hpp"
#include "shared/saves/writing/json_writer.hpp"
#include "shared/saves/writing/packed_writer.hpp"
#include "shared/sim/state/contest.hpp"
#include "shared/sim/step/step.hpp"

namespace throng {

namespace {

/// A file's name may be any bytes, and JSON holds only UTF-8.
std::vector<ContentFile> files_of(const Content& content) {
    std::vector<ContentFile> files = content.files;
    for (ContentFile& file : files) file.name = clean_text(file.name, file.name.size());
    return files;
}

LoggedCommand logged(const SeatCommand& order) {
    const Command& command = order.command;
    const bool names_rule = command.action == Action::CheatTune && command.index < rule_infos().size();
    return {order.seat,
            std::string(action_names[index_of(command.action)]),
            std::string(names_rule ? rule_infos()[command.index].key : ""),
            command.index,
            command.serial,
            command.point,
            command.value};
}

void add_frame(LoggedFrames& frames, const InputFrame& frame) {
    if (frames.held.empty() || frame != InputFrame{frames.move_x.back(), frames.move_y.back(),
                                                   frames.buttons.back(), frames.view_delay.back()}) {
        frames.held.push_back(0);
        frames.move_x.push_back(frame.move_x);
        frames.move_y.push_back(frame.move_y);
        frames.buttons.push_back(frame.buttons);
        frames.view_delay.push_back(frame.view_delay);
    }
    ++frames.held.back();
}

template <class Record>
std::string encode_line(const Record& record) {
    JsonWriter json;
    json.write(record);
    return gzip(json.text + '\n');
}

} // namespace

void add_step(RecentSteps& steps, const TickInput& input) {
    const auto step = static_cast<std::uint32_t>(steps.size());
    steps.frames.insert(steps.frames.end(), input.frames.begin(), input.frames.end());
    if (input.joins.empty() && input.commands.empty() && !input.content && !input.retires && input.advances)
        return;
    LoggedOrders& orders = steps.orders.emplace_back(LoggedOrders{
        .step = step, .joins = input.joins, .retires = input.retires, .advances = input.advances});
    for (const SeatCommand& order : input.commands) orders.commands.push_back(logged(order));
    if (input.content) orders.content = files_of(*input.content);
}

LoggedSteps record_of(const RecentSteps& steps) {
    LoggedSteps record{.steps = static_cast<std::uint32_t>(steps.size()), .orders = steps.orders};
    for (std::size_t i = 0; i < steps.frames.size(); ++i)
        add_frame(record.frames[i % max_players], steps.frames[i]);
    return record;
}

RunLabel label_of(const World& world) {
    RunLabel label{.played_at = unix_now(),
                   .mode = std::string(world.descriptor->title.id),
                   .map = world.map().name,
                   .danger = world.setup.danger,
                   .outcome = world.run.outcome,
                   .stage = world.run.stage,
                   .seconds = world.time / ticks_per_second,
                   .contest = world.setup.contest,
                   .score = score_of(world),
                   .unranked = unranked_for(world)};
    for (const Player& player : world.players)
        if (player.present)
            label.looks[world.seat_of(player)] = world.content->characters[player.kit.build.character].look;
    return label;
}

std::uint64_t seal_of(LoggedSteps record) {
    record.seal = 0;
    JsonWriter json;
    json.write(record);
    return hash_bytes(json.text);
}

LogHeader header_for(const Content& content, RunLabel label) {
    return {input_log_format,  rules_version,    std::string(game_version()),
            files_of(content), std::move(label), content.fingerprint};
}

std::string encode_header(const LogHeader& header) {
    return encode_line(header);
}

std::string encode_keyframe(const World& world) {
    return gzip(pack_world(world, Packing::ForGzip));
}

std::string encode_opening(const World& start) {
    return encode_header(header_for(*start.content, label_of(start))) + encode_keyframe(start);
}

std::string encode_steps(const RecentSteps& steps, std::uint64_t spot_check, std::uint64_t state_hash) {
    LoggedSteps record = record_of(steps);
    record.spot_check = spot_check;
    record.state_hash = state_hash;
    record.seal = seal_of(record);
    return encode_line(record);
}

std::string encode_steps(const LoggedSteps& record) {
    return encode_line(record);
}

std::string encode_steps(const StoredSteps& record) {
    return pack_record(record);
}

InputLog::InputLog(const World& start) : InputLog(copy_world(start)) {}

InputLog::InputLog(std::shared_ptr<const World> start)
    : segments_{{.opens_log = true, .world = std::move(start)}} {}

bool InputLog::add(const TickInput& input, const World& after) {
    add_step(steps_, input);
    return steps_.size() == steps_between_keyframes || after.run.phase == Phase::Over;
}

void InputLog::note(const TickInput& input, const World& after) {
    if (add(input, after)) close_segment(after);
}

void InputLog::close_segment(const World& world) {
    close_segment(copy_world(world));
}

void InputLog::close_segment(std::shared_ptr<const World> world) {
    if (steps_.size() > 0)
        segments_.push_back({.steps = std::exchange(steps_, {}), .world = std::move(world)});
}

std::string encode_segment(const LogSegment& segment) {
    const World& world = *segment.world;
    if (segment.opens_log) return encode_opening(world);
    return encode_steps(segment.steps, spot_check(world), state_hash(world)) + encode_keyframe(world);
}

void write_segment(const std::filesystem::path& file, const LogSegment& segment) {
    const std::string bytes = encode_segment(segment);
    segment.opens_log ? write_file_atomically(file, bytes) : append_to_file(file, bytes);
}

} // namespace throng
