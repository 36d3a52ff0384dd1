# throng_module(<target> <folder> [SHALLOW] [PUBLIC <libraries>] [PRIVATE <libraries>])
# A static library of every source under the folder, but for main.cpp.
function(throng_module target folder)
    cmake_parse_arguments(ARG "SHALLOW" "" "PUBLIC;PRIVATE" ${ARGN})
    if(ARG_SHALLOW)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    else()
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    endif()
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# throng_embed(<target> <function> <folder>)
# Compiles the folder's files into the target, behind `std::span<const EmbeddedFile> throng::<function>()`,
# so that the programs need no files beside them.
function(throng_embed target function folder)
    set(folder ${PROJECT_SOURCE_DIR}/${folder})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
    set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DFUNCTION=${function} -DOUTPUT=${output} -P ${script}
        DEPENDS ${files} ${folder} ${script}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# throng_add_avx2_kernels(<target>)
# On x86-64, gives the target a second build of the crowd's kernels, which it picks at run time.
function(throng_add_avx2_kernels target)
    if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        return()
    endif()
    add_library(throng_avx2_kernels OBJECT ${PROJECT_SOURCE_DIR}/shared/sim/horde/kernels.cpp)
    target_include_directories(throng_avx2_kernels PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(throng_avx2_kernels PRIVATE -mavx2)
    target_compile_definitions(throng_avx2_kernels PRIVATE THRONG_AVX2_KERNELS)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:throng_avx2_kernels>)
    target_compile_definitions(${target} PRIVATE THRONG_HAS_AVX2_KERNELS)
endfunction()

# throng_allow_old_rapidjson()
# Debian 12's RapidJSON has a member that is never used and cannot compile, which Clang rejects on sight.
# It also adds offsets to a null pointer, harmlessly.
function(throng_allow_old_rapidjson)
    if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
        set_source_files_properties(${PROJECT_SOURCE_DIR}/shared/sim/archive.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
            COMPILE_OPTIONS "-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20;-fno-sanitize=pointer-overflow")
    endif()
endfunction()
