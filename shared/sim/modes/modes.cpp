#include "shared/sim/modes/modes.hpp"

#include "shared/sim/modes/bastion/bastion.hpp"
#include "shared/sim/modes/horde/horde.hpp"
#include "shared/sim/modes/sandbox/sandbox.hpp"
#include "shared/sim/modes/waves/waves.hpp"

namespace throng {

const ModeDescriptor& descriptor_of(Mode mode) {
    static constexpr std::array descriptors{&waves::descriptor, &horde::descriptor, &bastion::descriptor,
                                            &sandbox::descriptor};
    static_assert(descriptors.size() == count_of<Mode>);
    return *descriptors[index_of(mode)];
}

} // namespace throng
