#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace throng {

/// While one lives, the log reaches standard output from a thread of its own, so that a stalled terminal or
/// log collector holds nobody up. What does not fit in the queue is dropped, and then counted in the log.
/// Make it before other threads start, and destroy it after they end.
class BackgroundOutput {
public:
    /// `copy_to` gets each line of the log too, and must not wait.
    explicit BackgroundOutput(std::function<void(std::string_view)> copy_to = {});
    /// Waits a moment for the rest to be written.
    ~BackgroundOutput();
    BackgroundOutput(const BackgroundOutput&) = delete;
    BackgroundOutput& operator=(const BackgroundOutput&) = delete;

    void print(std::string_view text);

private:
    struct Queue;
    std::shared_ptr<Queue> queue_; ///< the thread may be stuck for good, and outlive this
};

} // namespace throng
