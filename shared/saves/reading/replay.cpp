#include "shared/saves/reading/replay.hpp"

#include "shared/base/gzip.hpp"
#include "shared/content/load.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/log_records.hpp"
#include "shared/saves/reading/json_reader.hpp"
#include "shared/saves/reading/logged_inputs.hpp"
#include "shared/saves/writing/input_log.hpp"
#include "shared/sim/step/step.hpp"

namespace throng {

namespace {

template <class Record>
Record read_record(Json json) {
    Record record;
    read_json(json, "inputs", record);
    return record;
}

} // namespace

Replay::Replay(std::string bytes) : bytes_(std::move(bytes)) {
    if (!bytes_.starts_with("\x1f\x8b")) throw std::runtime_error("It is not an input log of Throng's.");
    Json first = parse_object(take_line());
    if (!first["input_log_format"].is_number())
        throw std::runtime_error("It is not an input log of Throng's.");
    if (first["input_log_format"] > input_log_format)
        throw std::runtime_error("It was recorded by a newer version of Throng.");
    auto header = read_record<LogHeader>(std::move(first));
    has_keyframes_ = header.input_log_format != log_format_without_keyframes &&
                     header.input_log_format != log_format_with_spot_checks;
    has_these_rules_ = header.rules_version == rules_version;
    world_ = load_world(load_content(std::move(header.content)), take_line());
}

std::string Replay::take_line() {
    std::string_view rest = std::string_view(bytes_).substr(bytes_read_);
    std::optional<std::string> line = take_gzip_member(rest, max_log_line_bytes);
    if (!line) throw std::runtime_error("The log is damaged or cut short.");
    bytes_read_ = bytes_.size() - rest.size();
    return std::move(*line);
}

void Replay::read_segment() {
    auto record = read_record<LoggedSteps>(parse_object(take_line()));
    inputs_ = inputs_of(*world_.content, record);
    expected_spot_check_ = record.spot_check;
    next_input_ = 0;
    expected_hash_ = record.state_hash;
}

void Replay::finish_segment() {
    const bool has_hash = has_keyframes_ || expected_hash_ != 0;
    if (is_exact() && has_hash && state_hash(world_) != expected_hash_) divergence_ = world_.tick;
    if (is_exact() && expected_spot_check_ != 0 && spot_check(world_) != expected_spot_check_)
        divergence_ = world_.tick;
    if (!has_keyframes_) return;
    const std::string keyframe = take_line();
    if (has_these_rules_) return;
    // A run that ended early under these rules has not taken up the content that came after.
    SharedContent content = world_.content;
    for (const TickInput& input : inputs_)
        if (input.content) content = input.content;
    world_ = load_world(content, keyframe);
}

bool Replay::advance() {
    if (!damage_.empty() || (next_input_ == inputs_.size() && bytes_read_ == bytes_.size())) return false;
    try {
        if (next_input_ == inputs_.size()) read_segment();
        step(world_, inputs_[next_input_++]);
        if (next_input_ == inputs_.size()) finish_segment();
    } catch (const std::runtime_error& error) {
        damage_ = error.what();
    }
    return damage_.empty();
}

} // namespace throng
