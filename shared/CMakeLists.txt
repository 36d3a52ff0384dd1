throng_module(throng_base base PUBLIC fmt::fmt PRIVATE PkgConfig::libutf8proc)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")

throng_module(throng_math math PUBLIC throng_base PRIVATE PkgConfig::libxxhash)

throng_module(throng_content content PUBLIC throng_math PRIVATE PkgConfig::tomlplusplus)
throng_embed(throng_content embedded_content assets/content)
