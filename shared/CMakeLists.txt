throng_module(throng_base base PUBLIC fmt::fmt PRIVATE PkgConfig::libutf8proc)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")

throng_module(throng_math math PUBLIC throng_base PRIVATE PkgConfig::libxxhash)

throng_module(throng_content content PUBLIC throng_math PRIVATE PkgConfig::tomlplusplus)
throng_embed(throng_content embedded_content assets/content)

throng_module(throng_sim sim PUBLIC throng_content)
# GCC warns that 32-byte vectors are passed differently without AVX; none crosses this file's boundary.
set_source_files_properties(sim/horde/kernels.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
throng_add_avx2_kernels(throng_sim)
throng_allow_old_rapidjson()

throng_module(throng_bot bot PUBLIC throng_sim)
throng_module(throng_net net PUBLIC throng_sim PRIVATE PkgConfig::libenet PkgConfig::libsodium)
throng_module(throng_progress progress PUBLIC throng_net)
