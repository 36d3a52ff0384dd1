# What differs under Emscripten, for which tools/build-web configures the project.
set(THRONG_PAGE ${PROJECT_BINARY_DIR}/web CACHE PATH "Where the target `page` puts the page")
set(THRONG_TESTS OFF)

# For std::jthread, which a page has to compile but never starts.
add_compile_definitions(_LIBCPP_ENABLE_EXPERIMENTAL)
# A higher level runs Binaryen over the program, which saves 4% of the download and fails with conda-forge's version.
add_link_options(-O1)
add_link_options(-sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sSTACK_SIZE=1MB -sENVIRONMENT=web -sEXPORT_ES6
    -sINVOKE_RUN=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -lembind
    -sEXPORTED_RUNTIME_METHODS=createContext,callMain,FS)

# throng_page(<program>)
function(throng_page program)
    add_custom_target(page
        COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DPROGRAM=$<TARGET_FILE_DIR:${program}>
            -DLIBRARIES=${THRONG_LIBRARIES} -DEMSCRIPTEN=${EMSCRIPTEN_ROOT_PATH} -DOUTPUT=${THRONG_PAGE}
            -DLARGE_FONT=${THRONG_LARGE_FONT} -P ${PROJECT_SOURCE_DIR}/cmake/Page.cmake
        DEPENDS ${program}
        VERBATIM)
endfunction()
