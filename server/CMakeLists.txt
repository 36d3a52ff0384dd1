throng_module(throng_store common store LIGHT PUBLIC throng_storage throng_saves PRIVATE PkgConfig::libsodium)
throng_module(throng_server reach gateway replication rooms core
    PUBLIC throng_store throng_bot PRIVATE PkgConfig::libsodium)
throng_add_kernels(throng_server server/replication/comparison.cpp)
if(EMSCRIPTEN)
    return()
endif()

throng_module(throng_web web LIGHT PUBLIC throng_store PRIVATE Boost::headers)
target_link_libraries(throng_server PRIVATE throng_web)

throng_module(throng_mapping mapping LIGHT PUBLIC throng_platform PRIVATE PkgConfig::miniupnpc PkgConfig::natpmp)
target_link_libraries(throng_server PRIVATE throng_mapping)

# What only the dedicated server has, so that the game does not link it.
throng_module(throng_hub hub PUBLIC throng_web)
throng_module(throng_ops ops LIGHT PUBLIC throng_server throng_hub
    PRIVATE throng_web throng_report throng_crash Boost::headers PkgConfig::httplib PkgConfig::tomlplusplus spdlog::spdlog)

add_executable(throng-server main.cpp)
target_compile_options(throng-server PRIVATE -Og)
target_link_libraries(throng-server PRIVATE throng_ops)
throng_program(throng-server TITLE "Throng server")
