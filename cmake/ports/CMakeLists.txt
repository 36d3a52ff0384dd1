# The libraries of the browser game, the Windows programs and the portable Linux folder. It compiles the source
# packages under SOURCES and installs them with pkg-config files, so that the game finds them as it does the system's.
cmake_minimum_required(VERSION 3.22)
project(throng_libraries LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "Where tools/fetch-source has unpacked the source packages")
set(CMAKE_CXX_STANDARD 20)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_INSTALL_LIBDIR lib)
add_compile_options(-w)

# library(<pkg-config name> <source package> [SOURCES <patterns>] [HEADERS <patterns>] [INCLUDES <folders>]
#         [DEFINES <for it alone>] [CFLAGS <for its users too>] [LIBS <the system's, which it needs>])
# Paths start from the package's folder.
function(library name package)
    cmake_parse_arguments(ARG "" "" "SOURCES;HEADERS;INCLUDES;DEFINES;CFLAGS;LIBS" ${ARGN})
    foreach(paths SOURCES HEADERS INCLUDES)
        list(TRANSFORM ARG_${paths} PREPEND ${SOURCES}/${package}/ REGEX "^[^/]")
    endforeach()
    file(GLOB sources ${ARG_SOURCES})
    add_library(${name}-port STATIC ${sources})
    target_include_directories(${name}-port PUBLIC ${SOURCES}/${package} ${ARG_INCLUDES})
    target_compile_definitions(${name}-port PRIVATE ${ARG_DEFINES})
    target_compile_options(${name}-port PUBLIC ${ARG_CFLAGS})
    install(TARGETS ${name}-port)

    file(GLOB headers ${ARG_HEADERS})
    foreach(header IN LISTS headers)
        if(IS_DIRECTORY ${header})
            install(DIRECTORY ${header} DESTINATION include)
        else()
            install(FILES ${header} DESTINATION include)
        endif()
    endforeach()
    list(JOIN ARG_CFLAGS " " flags)
    list(JOIN ARG_LIBS " " libs)
    file(CONFIGURE OUTPUT ${name}.pc CONTENT "Name: ${name}\nDescription: ${package}\nVersion: 0
Cflags: -I${CMAKE_INSTALL_PREFIX}/include ${flags}\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name}-port ${libs}\n")
    install(FILES ${CMAKE_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
    set(licence ${SOURCES}/${package}/debian/copyright)
    if(NOT EXISTS ${licence})
        set(licence ${SOURCES}/${package}/COPYING)
    endif()
    install(FILES ${licence} DESTINATION licences RENAME ${package}.txt)
endfunction()

# system_headers(<folder in /usr/include> <its package>)
# For a library that has only headers. They are copied, to keep the system's others off the include path.
function(system_headers folder package)
    install(DIRECTORY /usr/include/${folder} DESTINATION include)
    file(GLOB copyright /usr/share/doc/${package}-dev/copyright)
    string(REGEX REPLACE "^lib|\\[.*" "" name ${package})
    install(FILES ${copyright} DESTINATION licences RENAME ${name}.txt)
endfunction()

system_headers(glm libglm)
system_headers(cereal libcereal)
system_headers(CLI libcli11)
system_headers(nlohmann nlohmann-json3)

if(EMSCRIPTEN)
    include(browser.cmake)
else()
    include(desktop.cmake)
endif()

library(fmt fmtlib SOURCES src/format.cc HEADERS include/fmt INCLUDES include CFLAGS ${fmt_flags})
library(spdlog spdlog SOURCES src/spdlog.cpp src/async.cpp src/color_sinks.cpp src/stdout_sinks.cpp src/file_sinks.cpp
    HEADERS include/spdlog INCLUDES include CFLAGS -DSPDLOG_COMPILED_LIB -DSPDLOG_FMT_EXTERNAL -DSPDLOG_NO_THREAD_ID
    DEFINES SPDLOG_EOL="\\n")
target_link_libraries(spdlog-port PRIVATE fmt-port)
library(tomlplusplus tomlplusplus SOURCES src/toml.cpp HEADERS include/toml++ INCLUDES include
    CFLAGS -DTOML_HEADER_ONLY=0)
library(libutf8proc utf8proc SOURCES utf8proc.c HEADERS utf8proc.h CFLAGS -DUTF8PROC_STATIC)
library(libxxhash xxhash SOURCES xxhash.c HEADERS xxhash.h)
library(zlib zlib SOURCES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c HEADERS zlib.h zconf.h)
library(minizip zlib SOURCES contrib/minizip/ioapi.c contrib/minizip/unzip.c contrib/minizip/zip.c
    HEADERS contrib/minizip/ioapi.h contrib/minizip/*zip.h DEFINES NOCRYPT NOUNCRYPT USE_FILE32API LIBS -lzlib-port)

# The game has its own socket functions and clock; cmake/Enet.cmake says more.
set(enet_system unix.c)
if(WIN32)
    set(enet_system win32.c)
    set(enet_needs -lws2_32 -lwinmm)
endif()
library(libenet enet SOURCES callbacks.c compress.c host.c list.c packet.c peer.c protocol.c ${enet_system}
    HEADERS include/enet INCLUDES include DEFINES HAS_SOCKLEN_T LIBS ${enet_needs})
include(../EnetReplaced.cmake)
set_source_files_properties(${SOURCES}/enet/${enet_system} PROPERTIES COMPILE_DEFINITIONS "${enet_replaced}")

set(sodium ${SOURCES}/libsodium/src/libsodium)
file(GLOB_RECURSE sodium_sources ${sodium}/*.c)
configure_file(${SOURCES}/libsodium/builds/msvc/version.h ${sodium}/include/sodium/version.h COPYONLY)
library(libsodium libsodium SOURCES ${sodium_sources} HEADERS ${sodium}/include/sodium*
    INCLUDES ${sodium}/include ${sodium}/include/sodium DEFINES CONFIGURED=1 NATIVE_LITTLE_ENDIAN ${sodium_defines}
    CFLAGS -DSODIUM_STATIC)

# SQLite's sources are partly generated, by programs that run on this system.
if(NOT EXISTS ${SOURCES}/sqlite3/sqlite3.c)
    execute_process(COMMAND sh -c "unset CC CFLAGS LDFLAGS; ./configure --disable-tcl && make sqlite3.c"
        WORKING_DIRECTORY ${SOURCES}/sqlite3 OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()
library(sqlite3 sqlite3 SOURCES sqlite3.c HEADERS sqlite3.h
    DEFINES SQLITE_OMIT_LOAD_EXTENSION SQLITE_OMIT_JSON ${sqlite_defines})
target_compile_options(sqlite3-port PRIVATE -Os)

library(SDL2_mixer libsdl2-mixer SOURCES src/*.c src/codecs/load_*.c HEADERS include/*.h
    INCLUDES include src src/codecs)
target_link_libraries(SDL2_mixer-port PRIVATE ${sdl})

file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb_truetype.h>\n#include <stb_image.h>\n#include <stb_image_write.h>\n")
library(stb libstb SOURCES ${CMAKE_BINARY_DIR}/stb.c HEADERS stb_truetype.h stb_image.h stb_image_write.h
    DEFINES STB_TRUETYPE_IMPLEMENTATION STB_IMAGE_IMPLEMENTATION STBI_ONLY_PNG STB_IMAGE_WRITE_IMPLEMENTATION)
library(imgui imgui
    SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp
        backends/imgui_impl_sdl2.cpp backends/imgui_impl_opengl3.cpp
    HEADERS imgui.h imconfig.h misc/cpp/imgui_stdlib.h backends
    CFLAGS ${imgui_flags} -DIMGUI_DISABLE_DEMO_WINDOWS -DIMGUI_DISABLE_DEBUG_TOOLS)
target_link_libraries(imgui-port PRIVATE ${sdl})
