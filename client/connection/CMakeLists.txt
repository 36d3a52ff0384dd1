throng_module(throng_connection . PUBLIC throng_progress throng_bot PRIVATE throng_server)
