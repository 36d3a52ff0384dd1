add_executable(resume-today main.cpp)
target_link_libraries(resume-today PRIVATE throng_store throng_bot)

# The same program as a later version would build it: with a rule and a world field added as the manual says.
set(later ${CMAKE_CURRENT_BINARY_DIR}/later)

# edited_copy(<file> <old text> <new text> [<old text> <new text>])
function(edited_copy file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
    file(READ ${PROJECT_SOURCE_DIR}/${file} text)
    math(EXPR last "${ARGC} - 1")
    foreach(old RANGE 1 ${last} 2)
        math(EXPR new "${old} + 1")
        string(REPLACE "${ARGV${old}}" "${ARGV${new}}" text "${text}")
    endforeach()
    file(CONFIGURE OUTPUT ${later}/${file} CONTENT "@text@" @ONLY)
endfunction()

edited_copy(shared/content/rules.hpp "struct Rules {" "struct Rules { float tide_seconds;")
edited_copy(shared/content/rules.cpp "<RuleInfo>({" "<RuleInfo>({{\"tide_seconds\", RULE(tide_seconds), 1, 60, 7},")
edited_copy(shared/sim/state/world.hpp "RunSetup setup;" "RunSetup setup; int tide = 3;" "setup, rules," "setup, tide, rules,")

set(shared ${PROJECT_SOURCE_DIR}/shared)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
    ${shared}/content/*.cpp ${shared}/sim/*.cpp ${shared}/view/*.cpp ${shared}/saves/*.cpp ${shared}/bot/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(rules|input_log|run_journal|replay|replay_writer|scout|verdict)\\.cpp$")
add_executable(resume-later main.cpp ${sources} ${later}/shared/content/rules.cpp
    ${PROJECT_SOURCE_DIR}/server/store/checkpoints.cpp ${shared}/storage/database.cpp)
throng_join_sources(resume-later)
# A unit for each module, since those may use the same private names.
set_target_properties(resume-later PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    file(RELATIVE_PATH module ${shared} ${source})
    string(REGEX MATCH "^[a-z]+" module ${module})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${module})
endforeach()
throng_embed(resume-later embedded_content assets/content)
throng_embed(resume-later look_files assets/looks)
throng_embed(resume-later sound_files assets/sounds)
throng_embed(resume-later example_mod_files assets/mods)
target_include_directories(resume-later BEFORE PRIVATE ${later})
throng_add_kernels(resume-later shared/sim/state/crowd/kernels.cpp)
target_link_libraries(resume-later PRIVATE throng_language throng_platform PkgConfig::tomlplusplus PkgConfig::sqlite3 PkgConfig::libsodium)

set_target_properties(resume-today resume-later PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(resume-later PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # its sources are linted once already
throng_program(resume-today)
throng_program(resume-later)
