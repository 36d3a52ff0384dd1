# Configured by itself, this builds only the simulation, from headers alone, so that a cross-compiler needs no
# libraries for its target. As part of the whole project it links the modules that the game uses.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_executable(throng-pinned-run main.cpp)
    target_link_libraries(throng-pinned-run PRIVATE throng_test_support)
    set_target_properties(throng-pinned-run PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    return()
endif()

cmake_minimum_required(VERSION 3.22)
project(throng_determinism LANGUAGES CXX)
get_filename_component(PROJECT_SOURCE_DIR ../.. ABSOLUTE)
include(../../cmake/Compiler.cmake)
include(../../cmake/Modules.cmake)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
add_compile_definitions(FMT_HEADER_ONLY XXH_INLINE_ALL THRONG_VERSION="0")
add_compile_options(-idirafter /usr/include -Wno-psabi -ffunction-sections)
add_link_options(-Wl,--gc-sections) # for what reads mods
include_directories(${PROJECT_SOURCE_DIR})

set(shared ${PROJECT_SOURCE_DIR}/shared)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${shared}/math/*.cpp ${shared}/content/*.cpp ${shared}/sim/*.cpp ${shared}/view/*.cpp
    ${shared}/bot/*.cpp)
list(FILTER sources EXCLUDE REGEX "/mods/(file_tree|packing|read_mods)\\.cpp$")
add_executable(throng-pinned-run main.cpp stand_ins.cpp ../support/builds.cpp ${sources}
    ${shared}/base/errors.cpp ${shared}/base/fields.cpp ${shared}/base/text.cpp ${shared}/base/version.cpp
    ${shared}/base/translation.cpp ${shared}/language/catalogue.cpp ${shared}/language/plural_rule.cpp
    ${shared}/platform/files.cpp ${shared}/platform/posix/files.cpp
    ${shared}/saves/writing/json_writer.cpp ${shared}/saves/writing/packed_writer.cpp ${shared}/saves/writing/keyframe.cpp
    ${shared}/saves/writing/packed_numbers.cpp)
throng_embed(throng-pinned-run embedded_content assets/content)
throng_embed(throng-pinned-run look_files assets/looks)
throng_embed(throng-pinned-run sound_files assets/sounds)
throng_add_kernels(throng-pinned-run shared/sim/state/crowd/kernels.cpp)
