set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(EMSCRIPTEN)
    set(light_optimisation -Os)
else()
    set(light_optimisation -Og)
endif()

# Fused multiply-add rounds differently, so it would make runs differ between machines.
add_compile_options(-ffp-contract=off -fno-math-errno)
# SDL2 asks for this, and precompiled headers need it the same everywhere.
add_compile_definitions(_REENTRANT)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)

option(THRONG_WERROR "Treat warnings as errors" ON)
if(THRONG_WERROR)
    add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 reports overlapping and overlong copies inside std::string that cannot happen.
    add_compile_options(-Wno-restrict -Wno-array-bounds -Wno-stringop-overread)
    # It takes the sources that are joined into one unit for headers.
    add_compile_options(-Wno-subobject-linkage)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
        # GCC 14 does the same for a variant's unused alternatives and for references that outlive an argument.
        add_compile_options(-Wno-maybe-uninitialized -Wno-dangling-reference -Wno-stringop-overflow)
    endif()
else()
    # Clang reports a deprecated call inside GCC 12's own std::stable_sort.
    add_compile_options(-Wno-deprecated-declarations)
endif()

set(THRONG_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(THRONG_SANITIZE)
    add_compile_options(-fsanitize=${THRONG_SANITIZE} -fno-sanitize-recover=all -g1 -UNDEBUG)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${THRONG_SANITIZE})
endif()
