#include "server/common/secret.hpp"

#include "shared/base/text.hpp"

#include <sodium.h>

namespace throng {

bool is_same_secret(std::string_view typed, std::string_view actual) {
    typed = trimmed(typed);
    actual = trimmed(actual);
    return typed.size() == actual.size() && sodium_memcmp(typed.data(), actual.data(), typed.size()) == 0;
}

} // namespace throng
