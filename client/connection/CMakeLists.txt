throng_module(throng_connection . PUBLIC throng_net throng_bot)
