# Most of a source file's compile time goes to parsing the standard library, so that is done once for each
# level of optimisation.
set(common_headers
    <algorithm> <array> <bit> <chrono> <cmath> <deque> <filesystem> <functional> <list> <map> <memory> <mutex>
    <numeric> <optional> <set> <span> <sstream> <string> <thread> <variant> <vector> <fmt/format.h> <glm/vec2.hpp>)

function(throng_precompile target)
    file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
    add_library(${target} OBJECT ${CMAKE_BINARY_DIR}/${target}.cpp)
    target_link_libraries(${target} PRIVATE fmt::fmt)
    target_precompile_headers(${target} PRIVATE ${common_headers} ${ARGN})
endfunction()

# Gives every library and program under the folder the headers that suit its level of optimisation.
function(throng_reuse_precompiled folder)
    get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        get_directory_property(targets DIRECTORY ${child} BUILDSYSTEM_TARGETS)
        list(REMOVE_ITEM targets throng_test_main throng_audio) # built with other flags
        foreach(target IN LISTS targets)
            get_target_property(type ${target} TYPE)
            get_target_property(options ${target} COMPILE_OPTIONS)
            if(NOT type MATCHES "STATIC_LIBRARY|EXECUTABLE")
                continue()
            elseif("-O0" IN_LIST options)
                target_precompile_headers(${target} REUSE_FROM throng_test_headers)
            elseif(light_optimisation IN_LIST options)
                target_precompile_headers(${target} REUSE_FROM throng_light_headers)
            else()
                target_precompile_headers(${target} REUSE_FROM throng_headers)
            endif()
        endforeach()
        throng_reuse_precompiled(${child})
    endforeach()
endfunction()

throng_precompile(throng_headers)
throng_precompile(throng_light_headers)
target_compile_options(throng_light_headers PRIVATE ${light_optimisation})
if(THRONG_TESTS)
    throng_precompile(throng_test_headers ${PROJECT_SOURCE_DIR}/tests/support/catch.hpp)
    target_compile_options(throng_test_headers PRIVATE -O0)
endif()
throng_reuse_precompiled(${PROJECT_SOURCE_DIR})
