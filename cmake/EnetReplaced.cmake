# Definitions that rename those of ENet's functions which the game replaces, so that both can be linked.
set(enet_replaced time_get socket_create socket_set_option socket_destroy socket_send socket_receive)
list(TRANSFORM enet_replaced REPLACE ".+" "enet_\\0=replaced_enet_\\0")
