find_package(box2d REQUIRED)

add_executable(throng-bench main.cpp crowd.cpp finale.cpp hub.cpp join.cpp light_client.cpp links.cpp mid_game.cpp
    moment.cpp net.cpp reactions.cpp relay_load.cpp replay.cpp rooms.cpp saves.cpp soak.cpp spectators.cpp)
target_link_libraries(throng-bench PRIVATE throng_test_support throng_ops throng_report box2d::box2d)
add_dependencies(throng-bench throng-server)
if(THRONG_CLIENT)
    target_sources(throng-bench PRIVATE render.cpp)
    target_compile_definitions(throng-bench PRIVATE THRONG_CLIENT)
    target_link_libraries(throng-bench PRIVATE throng_app)
endif()
throng_join_sources(throng-bench)
