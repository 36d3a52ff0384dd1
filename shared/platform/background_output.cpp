#include "shared/platform/background_output.hpp"

#include "shared/base/log.hpp"
#include "shared/platform/console.hpp"
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace throng {

namespace {

constexpr std::size_t most_waiting_bytes = 1 << 20;
constexpr auto patience_for_output = std::chrono::seconds(1);

} // namespace

struct BackgroundOutput::Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::function<void(std::string_view)> copy_to;
    std::string waiting;
    std::size_t lines_dropped = 0;
    bool is_writing = false;
    bool is_closed = false;

    void drain() {
        for (std::unique_lock lock(mutex); !is_closed; changed.notify_all()) {
            changed.wait(lock, [this] { return is_closed || !waiting.empty(); });
            const std::string text = std::exchange(waiting, {});
            const std::size_t dropped = std::exchange(lines_dropped, 0);
            is_writing = true;
            lock.unlock();
            if (dropped > 0)
                log_warning("{} lines of the log were dropped, since nothing was reading it.", dropped);
            write_output(text);
            lock.lock();
            is_writing = false;
        }
    }

    void add(std::string_view text, bool is_log) {
        const std::lock_guard lock(mutex);
        if (is_log && copy_to) copy_to(text);
        if (waiting.size() > most_waiting_bytes)
            ++lines_dropped;
        else
            waiting += text;
        changed.notify_all();
    }
};

BackgroundOutput::BackgroundOutput(std::function<void(std::string_view)> copy_to)
    : queue_(std::make_shared<Queue>()) {
    queue_->copy_to = std::move(copy_to);
    send_log_to([queue = queue_](std::string_view line) { queue->add(line, true); });
    std::thread([queue = queue_] { queue->drain(); }).detach();
}

BackgroundOutput::~BackgroundOutput() {
    std::unique_lock lock(queue_->mutex);
    queue_->changed.wait_for(lock, patience_for_output,
                             [this] { return queue_->waiting.empty() && !queue_->is_writing; });
    queue_->copy_to = {};
    queue_->is_closed = true;
    queue_->lines_dropped = 0;
    queue_->changed.notify_all();
}

void BackgroundOutput::print(std::string_view text) {
    queue_->add(text, false);
}

} // namespace throng
