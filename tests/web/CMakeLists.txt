# The tests in this folder are scripts, which tools/check-ports runs. This is the one program that they need.
add_executable(throng-probe EXCLUDE_FROM_ALL probe.cpp ../support/builds.cpp)
target_link_libraries(throng-probe PRIVATE throng_server throng_connection throng_effects throng_report)
set_target_properties(throng-probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/probe)
