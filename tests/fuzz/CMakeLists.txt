# Only what the targets call is built, since every file costs twice as much with the sanitizers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(throng-fuzz ${sources} ../support/fake_server.cpp
    ${PROJECT_SOURCE_DIR}/server/ops/allocator_answer.cpp)
throng_join_sources(throng-fuzz)
target_link_libraries(throng-fuzz PRIVATE throng_server throng_hub throng_connection)
target_compile_definitions(throng-fuzz PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(throng-fuzz PRIVATE -fsanitize=fuzzer)
