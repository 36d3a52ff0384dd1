#pragma once

#include "shared/text/describe.hpp"

// Descriptions of the horde, from the same numbers that it fights by.

namespace throng {

Description describe_enemy(const Content& content, const EnemyDef& enemy);
Description describe_elite(const Content& content, const EliteDef& elite);

} // namespace throng
