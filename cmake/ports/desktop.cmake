# What the libraries need on Windows and in the portable Linux folder, and those that a page does without.

system_headers(boost libboost[0-9]*[0-9])
file(CONFIGURE OUTPUT empty.c CONTENT "")
library(cpp-httplib cpp-httplib SOURCES ${CMAKE_BINARY_DIR}/empty.c HEADERS httplib.h)
install(DIRECTORY ${SOURCES}/catch2/single_include/catch2 DESTINATION include)

if(WIN32)
    set(router_needs -lws2_32 -liphlpapi)
    set(natpmp_clock wingettimeofday.c)
else()
    set(upnp_defines MINIUPNPC_SET_SOCKET_TIMEOUT MINIUPNPC_GET_SRC_ADDR _DEFAULT_SOURCE)
endif()
library(natpmp libnatpmp SOURCES natpmp.c getgateway.c ${natpmp_clock} HEADERS natpmp.h natpmp_declspec.h
    CFLAGS -DNATPMP_STATICLIB LIBS ${router_needs})
set(upnp ${CMAKE_BINARY_DIR}/upnp)
file(STRINGS ${SOURCES}/miniupnpc/VERSION PROJECT_VERSION) # the name that its template has for it
configure_file(${SOURCES}/miniupnpc/miniupnpcstrings.h.cmake ${upnp}/miniupnpcstrings.h)
set(upnp_sources addr_is_reserved connecthostport igd_desc_parse minisoap minissdpc miniupnpc miniwget minixml
    portlistingparse receivedata upnpcommands upnpdev upnpreplyparse)
list(TRANSFORM upnp_sources REPLACE ".+" "src/\\0.c")
library(miniupnpc miniupnpc SOURCES ${upnp_sources} INCLUDES include ${upnp} DEFINES ${upnp_defines}
    CFLAGS -DMINIUPNP_STATICLIB LIBS ${router_needs})
install(DIRECTORY ${SOURCES}/miniupnpc/include/ DESTINATION include/miniupnpc)

set(sodium_defines HAVE_TI_MODE HAVE_INLINE_ASM)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # It asks the processor before it uses any of these.
    list(APPEND sodium_defines HAVE_CPUID HAVE_EMMINTRIN_H HAVE_PMMINTRIN_H HAVE_TMMINTRIN_H HAVE_SMMINTRIN_H)
endif()
if(NOT WIN32)
    list(APPEND sodium_defines HAVE_PTHREAD HAVE_SYS_RANDOM_H HAVE_GETRANDOM)
    set(sqlite_defines HAVE_USLEEP HAVE_FDATASYNC)
    # Both SDL and epoxy load the system's graphics, sound and input at run time, and so need only their headers.
    # Those come last, so that the C library's are the compiler's own.
    string(APPEND CMAKE_C_FLAGS " -idirafter /usr/include")
    string(APPEND CMAKE_CXX_FLAGS " -idirafter /usr/include")
    string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,--allow-shlib-undefined")
    # Another compiler than the system's knows neither where the libraries are nor that /usr/include is special.
    list(APPEND CMAKE_LIBRARY_PATH /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
    set(X_INCLUDEDIR ${CMAKE_BINARY_DIR}/linked-headers CACHE PATH "")
    set(ALSA_INCLUDE_DIR ${X_INCLUDEDIR} CACHE PATH "")
    file(MAKE_DIRECTORY ${X_INCLUDEDIR})
    foreach(folder X11 alsa)
        file(CREATE_LINK /usr/include/${folder} ${X_INCLUDEDIR}/${folder} SYMBOLIC)
    endforeach()
endif()

set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
foreach(part 2_DISABLE_INSTALL _SHARED _TEST _RPATH _RENDER _VULKAN _KMSDRM _JACK _SNDIO _NAS _OSS _LIBSAMPLERATE
        _HIDAPI_LIBUSB _CCACHE)
    set(SDL${part} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${SOURCES}/libsdl2 sdl2)
install(FILES ${SOURCES}/libsdl2/debian/copyright DESTINATION licences RENAME libsdl2.txt)
set(sdl SDL2-static)
if(NOT WIN32)
    # SDL goes on without whatever it does not find.
    foreach(part VIDEO_DRIVER_X11_DYNAMIC VIDEO_DRIVER_X11_DYNAMIC_XRANDR VIDEO_DRIVER_X11_SUPPORTS_GENERIC_EVENTS
            VIDEO_DRIVER_WAYLAND_DYNAMIC VIDEO_OPENGL_GLX VIDEO_OPENGL_EGL AUDIO_DRIVER_ALSA_DYNAMIC
            AUDIO_DRIVER_PULSEAUDIO_DYNAMIC AUDIO_DRIVER_PIPEWIRE_DYNAMIC UDEV_DYNAMIC)
        get_directory_property(found DIRECTORY ${SOURCES}/libsdl2 DEFINITION SDL_${part})
        if(NOT found)
            message(FATAL_ERROR "SDL would be built without ${part}.")
        endif()
    endforeach()
endif()

if(WIN32)
    set(epoxy_interfaces gl wgl)
    set(epoxy_config "#define ENABLE_EGL 0\n#define ENABLE_GLX 0\n")
else()
    set(epoxy_interfaces gl glx egl)
    set(epoxy_config "#define ENABLE_EGL 1\n#define ENABLE_GLX 1\n#define ENABLE_X11 1\n")
endif()
set(epoxy ${CMAKE_BINARY_DIR}/epoxy)
file(CONFIGURE OUTPUT ${epoxy}/config.h CONTENT "${epoxy_config}")
foreach(interface IN LISTS epoxy_interfaces)
    if(NOT EXISTS ${epoxy}/epoxy/${interface}_generated.h)
        file(MAKE_DIRECTORY ${epoxy}/epoxy)
        execute_process(COMMAND python3 src/gen_dispatch.py --source --header --outputdir=${epoxy}/epoxy
            registry/${interface}.xml WORKING_DIRECTORY ${SOURCES}/libepoxy COMMAND_ERROR_IS_FATAL ANY)
    endif()
    if(NOT interface STREQUAL gl)
        list(APPEND epoxy_sources src/dispatch_${interface}.c)
    endif()
endforeach()
library(epoxy libepoxy SOURCES src/dispatch_common.c ${epoxy_sources} ${epoxy}/epoxy/*.c HEADERS include/epoxy
    INCLUDES src include ${epoxy} CFLAGS -DEPOXY_PUBLIC=extern)
target_compile_options(epoxy-port PRIVATE -Os)
install(FILES ${epoxy}/epoxy/gl_generated.h DESTINATION include/epoxy)
