#include "client/app/command_line.hpp"
#include "client/app/desktop/error_box.hpp"
#include "client/app/game.hpp"
#include "shared/base/errors.hpp"
#include "shared/crash/reports.hpp"
#include "shared/platform/background_output.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/stop_requests.hpp"

int main(int argc, char** argv) {
    using namespace throng;
    return run_reporting_errors([&] {
        survive_surroundings();
        std::optional<client::Options> options;
        Sentence failure;
        try {
            options = client::read_options(argc, argv);
            if (!options) return 0;
            std::optional<BackgroundOutput> output;
            if (options->threading == Threading::Threads) output.emplace();
            const CrashReports crashes(options->data_dir, "throng", options->threading);
            const StopRequests stop_requests;
            client::Game game(*options);
            if (const auto news = crashes.take_news()) game.report(msgid("Throng crashed"), *news);
            while (game.frame() && !StopRequests::take_stop()) {
            }
            game.finish();
            failure = game.context().failure;
        } catch (const std::exception& error) {
            if (!options || (!options->autopilot && options->screenshot.empty()))
                client::show_error_box(sentence_of(error), options.value_or(client::Options{}));
            throw;
        }
        // A script that joined by flag learns from the exit code that it never got in, or was cut off.
        if (!failure.empty()) throw Failure(failure);
        return 0;
    });
}
