#pragma once

#include "shared/content/load.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/verdict.hpp"
#include "shared/saves/writing/input_log.hpp"
#include "shared/sim/step/step.hpp"

namespace throng {

/// Half a minute of walking about, and then a vote to retire.
struct PlayedLog {
    explicit PlayedLog(Contest contest, Seat players = 1,
                       const std::function<void(Tick, TickInput&)>& meddle = {}, Tick ticks = 1900) {
        const SharedContent& content = built_in_content();
        World world = make_world(content, setup_of(*content, contest));
        RecentSteps steps;
        while (world.run.phase != Phase::Over) {
            TickInput input{.retires = world.tick == ticks};
            for (Seat seat = 0; seat < players; ++seat) {
                if (world.tick == 0) input.joins.push_back(join_of(*content, contest, seat));
                input.frames[seat] =
                    frame_of({unit_at(static_cast<float>(world.tick - world.tick % 20) / 20)});
                input.commands.push_back({seat,
                                          {world.tick % 2 == 0 ? Action::Ready : Action::PickCard,
                                           world.tick % 2 == 0, world.players[seat].kit.hand.serial}});
            }
            if (meddle) meddle(world.tick, input);
            step(world, input);
            add_step(steps, input);
            if (steps.size() < 300 && world.run.phase != Phase::Over) continue;
            LoggedSteps& line = lines.emplace_back(record_of(std::exchange(steps, {})));
            line.spot_check = spot_check(world);
            line.seal = seal_of(line);
        }
        header = header_for(*content, label_of(world));
        header.label.names = {"Ada", "<b>Ben</b>"};
    }

    std::string file() const {
        std::string log = encode_header(header);
        for (const LoggedSteps& line : lines) log += encode_steps(line);
        return log;
    }
    std::string submission() const { return submission_of(file()); }

    Verdict verdict() const {
        return judge(submission(), end_of(header.label.contest), [] { return false; }).verdict;
    }

    LogHeader header;
    std::vector<LoggedSteps> lines;
};

} // namespace throng
