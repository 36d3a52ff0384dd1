throng_module(throng_server .
    PUBLIC throng_progress throng_bot spdlog::spdlog Threads::Threads
    PRIVATE PkgConfig::sqlite3 PkgConfig::libsodium)
throng_embed(throng_server embedded_migrations migrations)

add_executable(throng-server main.cpp)
target_link_libraries(throng-server PRIVATE throng_server)
