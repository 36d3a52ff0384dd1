throng_module(throng_server . SHALLOW
    PUBLIC throng_progress throng_bot spdlog::spdlog Threads::Threads
    PRIVATE PkgConfig::sqlite3 PkgConfig::libsodium)
file(GLOB sources CONFIGURE_DEPENDS replication/*.cpp store/*.cpp)
target_sources(throng_server PRIVATE ${sources})
throng_embed(throng_server embedded_migrations migrations)

# What only the dedicated server has, so that the game does not link it.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib libcrypto) # its header calls OpenSSL
throng_module(throng_ops ops PUBLIC throng_server PRIVATE PkgConfig::httplib PkgConfig::tomlplusplus)

add_executable(throng-server main.cpp)
target_link_libraries(throng-server PRIVATE throng_ops)
