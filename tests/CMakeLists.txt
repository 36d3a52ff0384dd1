find_package(Catch2 REQUIRED)

add_library(throng_test_main STATIC support/main.cpp)
target_compile_options(throng_test_main PRIVATE -O0)
target_link_libraries(throng_test_main PUBLIC Catch2::Catch2)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
    target_link_libraries(throng_test_main PUBLIC Catch2::Catch2WithMain)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(throng_test_support STATIC ${support_sources})
target_compile_definitions(throng_test_support PRIVATE THRONG_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(throng_test_support PUBLIC throng_server throng_connection)

add_subdirectory(bench)

# throng_tests(<folder> [WINDOW] <libraries>): one test program from a folder. WINDOW runs it under Xvfb.
function(throng_tests folder)
    cmake_parse_arguments(ARG "WINDOW" "" "" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    set(target test-${folder})
    add_executable(${target} ${sources})
    # The code under test stays optimised; Catch2's macros compile several times faster without.
    target_compile_options(${target} PRIVATE -O0)
    target_compile_definitions(${target} PRIVATE
        THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" THRONG_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    target_link_libraries(${target} PRIVATE throng_test_main ${ARG_UNPARSED_ARGUMENTS})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    if(ARG_WINDOW)
        set(launcher xvfb-run -a -s "-screen 0 1280x720x24")
    endif()
    add_test(NAME ${folder} COMMAND ${launcher} $<TARGET_FILE:${target}>)
    set_tests_properties(${folder} PROPERTIES TIMEOUT 600)
endfunction()

throng_tests(base throng_math)
throng_tests(progress throng_test_support)
add_dependencies(test-progress throng-server throng-tool)
if(THRONG_CLIENT)
    throng_tests(client WINDOW throng_app throng_server)
endif()
