throng_module(throng_base base PUBLIC fmt::fmt PRIVATE PkgConfig::libutf8proc)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")

throng_module(throng_math math PUBLIC throng_base PRIVATE PkgConfig::libxxhash)

throng_module(throng_content content PUBLIC throng_math PRIVATE PkgConfig::tomlplusplus)
throng_embed(throng_content embedded_content assets/content)

throng_module(throng_sim sim PUBLIC throng_content)
# GCC warns that 32-byte vectors are passed differently without AVX; none crosses this file's boundary.
set_source_files_properties(sim/horde/kernels.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_library(throng_avx2_kernels OBJECT sim/horde/kernels.cpp)
    target_include_directories(throng_avx2_kernels PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(throng_avx2_kernels PRIVATE -mavx2)
    target_compile_definitions(throng_avx2_kernels PRIVATE THRONG_AVX2_KERNELS)
    target_sources(throng_sim PRIVATE $<TARGET_OBJECTS:throng_avx2_kernels>)
    target_compile_definitions(throng_sim PRIVATE THRONG_HAS_AVX2_KERNELS)
endif()

throng_module(throng_bot bot PUBLIC throng_sim)
throng_module(throng_net net PUBLIC throng_sim PRIVATE PkgConfig::libenet PkgConfig::libsodium)
throng_module(throng_progress progress PUBLIC throng_net)
