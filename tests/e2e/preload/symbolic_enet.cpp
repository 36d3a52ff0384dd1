// Stands in for an ENet that was linked with -Bsymbolic, which makes a host without calling the program's
// functions.
#include <cstdlib>
#include <enet/enet.h>

extern "C" ENetHost* enet_host_create(const ENetAddress* /*address*/, std::size_t /*peers*/,
                                      std::size_t /*channels*/, enet_uint32 /*incoming*/,
                                      enet_uint32 /*outgoing*/) {
    return static_cast<ENetHost*>(std::calloc(1, sizeof(ENetHost)));
}
