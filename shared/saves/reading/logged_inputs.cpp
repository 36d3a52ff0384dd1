#include "shared/saves/reading/logged_inputs.hpp"

#include "shared/content/load.hpp"
#include "shared/saves/reading/json_reader.hpp"
#include "shared/saves/writing/input_log.hpp"

namespace throng {

namespace {

/// Each is content to load, and a person reloads it by hand.
constexpr std::size_t most_reloads_in_a_segment = 100;
constexpr float largest_starting_bonus = 1e6f;

SeatCommand command_from(const LoggedCommand& logged) {
    const auto name = std::ranges::find(action_names, logged.action);
    if (name == action_names.end()) refuse_unknown(logged.action);
    if (logged.seat >= max_players) refuse_value("seat");
    Command command{static_cast<Action>(name - action_names.begin()), logged.index, logged.serial,
                    logged.point, logged.value};
    if (!logged.rule.empty()) {
        const RuleInfo* rule = find_rule(logged.rule);
        if (!rule) refuse_unknown(logged.rule);
        command.index = static_cast<std::uint16_t>(rule - rule_infos().data());
    }
    return {logged.seat, command};
}

void spread_frames(const LoggedFrames& frames, Seat seat, std::vector<TickInput>& inputs) {
    for (const std::size_t size :
         {frames.move_x.size(), frames.move_y.size(), frames.buttons.size(), frames.view_delay.size()})
        if (size != frames.held.size()) refuse_value("frames");
    std::size_t step = 0;
    for (std::size_t i = 0; i < frames.held.size(); ++i)
        for (int left = frames.held[i]; left > 0; --left) {
            if (step == inputs.size()) refuse_value("frames");
            inputs[step++].frames[seat] = {frames.move_x[i], frames.move_y[i], frames.buttons[i],
                                           frames.view_delay[i]};
        }
}

void take_orders(const Content& content, const LoggedOrders& orders, TickInput& input) {
    for (const Join& joining : orders.joins)
        if (joining.seat >= max_players || std::ranges::any_of(joining.bonus.values, [](float bonus) {
                return std::abs(bonus) > largest_starting_bonus;
            }))
            refuse_value("joins");
    input.joins = orders.joins;
    for (const LoggedCommand& command : orders.commands) input.commands.push_back(command_from(command));
    input.retires = orders.retires;
    input.advances = orders.advances;
    if (orders.content.empty()) return;
    input.content = load_content(orders.content);
    if (!has_same_tables(content, *input.content)) refuse_value("content");
}

std::vector<TickInput> inputs_with_orders(const Content& content, std::size_t steps,
                                          const std::vector<LoggedOrders>& all) {
    if (steps == 0 || steps > steps_between_keyframes) refuse_value("steps");
    std::vector<TickInput> inputs(steps);
    std::size_t reloads = 0;
    for (const LoggedOrders& orders : all) {
        reloads += orders.content.empty() ? 0 : 1;
        if (orders.step >= steps || reloads > most_reloads_in_a_segment) refuse_value("orders");
        take_orders(content, orders, inputs[orders.step]);
    }
    return inputs;
}

} // namespace

std::vector<TickInput> inputs_of(const Content& content, const LoggedSteps& record) {
    std::vector<TickInput> inputs = inputs_with_orders(content, record.steps, record.orders);
    for (Seat seat = 0; seat < max_players; ++seat) spread_frames(record.frames[seat], seat, inputs);
    return inputs;
}

std::vector<TickInput> inputs_of(const Content& content, const RecentSteps& steps) {
    if (steps.frames.size() % max_players != 0) refuse_value("frames");
    std::vector<TickInput> inputs = inputs_with_orders(content, steps.size(), steps.orders);
    for (std::size_t i = 0; i < steps.frames.size(); ++i)
        inputs[i / max_players].frames[i % max_players] = steps.frames[i];
    return inputs;
}

} // namespace throng
