#pragma once

#include <string>

namespace throng::client {

/// False if there is no clipboard.
bool copy_to_clipboard(const std::string& text);

/// A field would drop the line ends, and run the words on either side together. A page may not read it.
std::string clipboard_on_one_line();

} // namespace throng::client
