#include "shared/net/messages/wire.hpp"

namespace throng {

template Bytes encode(const ClientMessage&);
template Bytes encode(const ServerMessage&);
template ClientMessage decode(ByteView);
template ServerMessage decode(ByteView);

} // namespace throng
