#include "shared/saves/writing/run_journal.hpp"

#include "shared/saves/keyframe.hpp"
#include <algorithm>

namespace throng {
namespace {

/// A lock that is held for longer is the crashed thread's.
constexpr auto lock_patience = std::chrono::milliseconds(200);

std::timed_mutex journals_mutex;
std::vector<RunJournal*> journals;

void trim(LoggedSteps& record) {
    for (LoggedFrames& frames : record.frames) frames = LoggedFrames(frames); // a copy has no room to spare
}

} // namespace

std::unique_ptr<RunJournal> RunJournal::open(std::string name) {
    return are_wanted ? std::make_unique<RunJournal>(std::move(name)) : nullptr;
}

RunJournal::RunJournal(std::string name) : name_(std::move(name)) {
    const std::lock_guard lock(journals_mutex);
    journals.push_back(this);
}

RunJournal::~RunJournal() {
    const std::lock_guard lock(journals_mutex);
    std::erase(journals, this);
}

void RunJournal::start_from(std::shared_ptr<const World> start) {
    const std::lock_guard lock(mutex_);
    start_ = std::move(start);
    segments_.clear();
    recent_ = {};
}

void RunJournal::note(const World& before, const TickInput& input) {
    const std::lock_guard lock(mutex_);
    thread_ = std::this_thread::get_id();
    noted_ = steady_now();
    if (recent_.size() == steps_between_keyframes) {
        trim(segments_.emplace_back(record_of(std::exchange(recent_, {}))));
        segments_.back().spot_check = spot_check(before);
    }
    if (segments_.size() == most_segments) {
        segments_.clear();
        start_.reset();
    }
    if (!start_) start_ = copy_world(before);
    add_step(recent_, input);
}

std::vector<RunJournal::Log> RunJournal::gather(std::size_t most, std::thread::id first) {
    const std::unique_lock all(journals_mutex, lock_patience);
    if (!all) return {};
    std::vector<std::unique_lock<std::timed_mutex>> locks;
    std::vector<const RunJournal*> readable;
    for (RunJournal* journal : journals)
        if (locks.emplace_back(journal->mutex_, lock_patience) && journal->start_)
            readable.push_back(journal);
    std::ranges::sort(readable, std::greater{}, [&](const RunJournal* journal) {
        return std::pair(journal->thread_ == first, journal->noted_);
    });
    readable.resize(std::min(readable.size(), most));

    std::vector<Log> logs;
    for (const RunJournal* journal : readable) {
        Log& log = logs.emplace_back(Log{journal->name_, encode_opening(*journal->start_)});
        for (const LoggedSteps& record : journal->segments_) log.bytes += encode_steps(record);
        if (journal->recent_.size() > 0) log.bytes += encode_steps(record_of(journal->recent_));
    }
    return logs;
}

} // namespace throng
