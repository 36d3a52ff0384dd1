#include "shared/net/messages/wire.hpp"

namespace throng {

template Bytes encode(const ClientMessage&);
template Bytes encode(const ServerMessage&);
template Bytes encode(const InputPacket&);
template ClientMessage decode(ByteView);
template ServerMessage decode(ByteView);
template InputPacket decode(ByteView);

} // namespace throng
