#pragma once

#include "shared/content/content.hpp"

#include <map>

namespace throng {

/// Every text of the content that players read, with where it stands, such as "weapon.bolt".
std::map<std::string, std::vector<std::string>> content_texts(const Content& content);

} // namespace throng
