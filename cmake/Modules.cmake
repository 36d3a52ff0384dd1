# throng_join_sources(<target>)
# Compiles the target's sources as one unit, so that its headers and templates are compiled once.
function(throng_join_sources target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${THRONG_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    get_target_property(mains ${target} SOURCES)
    list(FILTER mains INCLUDE REGEX "main\\.cpp$")
    set_source_files_properties(${mains} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# throng_module(<target> <folders> [LIGHT] [EXCEPT <pattern>] [PUBLIC <libraries>] [PRIVATE <libraries>])
# A static library of every source under the folders, but for main.cpp and paths that match the pattern.
# LIGHT is for code that no tick or frame spends its time in, which is optimised less so that it compiles sooner, or
# for a page, so that it is smaller.
function(throng_module target)
    cmake_parse_arguments(ARG "LIGHT" "EXCEPT" "PUBLIC;PRIVATE" ${ARGN})
    list(TRANSFORM ARG_UNPARSED_ARGUMENTS APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    if(ARG_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "${ARG_EXCEPT}")
    endif()
    add_library(${target} STATIC ${sources})
    throng_join_sources(${target})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    if(ARG_LIGHT)
        target_compile_options(${target} PRIVATE ${light_optimisation})
    endif()
endfunction()

# throng_embed(<target> <function> <folder>)
# Compiles the folder's files into the target, behind `std::span<const EmbeddedFile> throng::<function>()`,
# so that the programs need no files beside them.
function(throng_embed target function folder)
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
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

# throng_add_kernels(<target> <source>)
# On x86-64, gives the target a second build of the source, for AVX2, which it picks at run time.
function(throng_add_kernels target source)
    set(kernels ${PROJECT_SOURCE_DIR}/${source})
    # GCC warns that 32-byte vectors are passed differently without AVX; none crosses this file's boundary.
    set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -Wno-psabi)
    if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        return()
    endif()
    cmake_path(GET source STEM name)
    set(objects throng_avx2_${name})
    if(NOT TARGET ${objects})
        add_library(${objects} OBJECT ${kernels})
        target_include_directories(${objects} PRIVATE ${PROJECT_SOURCE_DIR})
        target_compile_options(${objects} PRIVATE -mavx2)
        target_compile_definitions(${objects} PRIVATE THRONG_AVX2_KERNELS)
    endif()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
    target_compile_definitions(${target} PRIVATE THRONG_HAS_AVX2_KERNELS)
endfunction()
