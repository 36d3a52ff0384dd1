find_package(box2d REQUIRED)

add_executable(throng-bench main.cpp crowd.cpp join.cpp net.cpp)
target_link_libraries(throng-bench PRIVATE throng_test_support box2d::box2d)
if(THRONG_CLIENT)
    target_sources(throng-bench PRIVATE render.cpp)
    target_compile_definitions(throng-bench PRIVATE THRONG_CLIENT)
    target_link_libraries(throng-bench PRIVATE throng_app)
endif()
