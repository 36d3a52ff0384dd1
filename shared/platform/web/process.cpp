#include "shared/platform/process.hpp"

// The game needs no more of that header in a page, which has no signals, processes or threads.
namespace throng {

void lower_thread_priority() {}

} // namespace throng
