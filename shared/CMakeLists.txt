throng_module(throng_base base LIGHT PUBLIC fmt::fmt PRIVATE PkgConfig::libutf8proc PkgConfig::minizip PkgConfig::zlib
    spdlog::spdlog)
target_compile_definitions(throng_base PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
throng_module(throng_math math PUBLIC throng_base PRIVATE PkgConfig::libxxhash)
if(EMSCRIPTEN)
    # Emscripten has enough of POSIX for files and addresses.
    throng_module(throng_platform platform LIGHT PUBLIC throng_math
        EXCEPT "platform/(windows/|(posix/)?(process|console|crash|stop_requests|background_output))")
    target_compile_options(throng_platform PRIVATE -Wno-sign-compare) # in its own CMSG_NXTHDR
elseif(WIN32)
    throng_module(throng_platform platform LIGHT EXCEPT "platform/(web/|posix/|windows/(start|narrow_paths))"
        PUBLIC throng_math Threads::Threads PRIVATE iphlpapi)
    add_library(throng_start OBJECT platform/windows/start.cpp platform/windows/narrow_paths.cpp)
    target_include_directories(throng_start PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(throng_start PUBLIC winmm)
    set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_) # std::codecvt<wchar_t, char>::do_in
    target_compile_definitions(throng_start PRIVATE THRONG_WIDENING_SYMBOL="${widening}")
    target_link_options(throng_start INTERFACE -municode LINKER:--wrap=${widening})
else()
    throng_module(throng_platform platform LIGHT EXCEPT "platform/(web|windows)/" PUBLIC throng_math Threads::Threads)
endif()

throng_module(throng_report report LIGHT PUBLIC throng_base)

if(EMSCRIPTEN)
    throng_module(throng_language language LIGHT EXCEPT language/shipped PUBLIC throng_base)
else()
    throng_module(throng_language language LIGHT PUBLIC throng_base)
    set_source_files_properties(language/shipped.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # so that a server has none
    throng_embed(throng_language catalogue_files assets/languages)
endif()

throng_module(throng_content content LIGHT PUBLIC throng_platform throng_language
    PRIVATE PkgConfig::tomlplusplus PkgConfig::libsodium)
throng_embed(throng_content embedded_content assets/content)
throng_embed(throng_content look_files assets/looks)
throng_embed(throng_content sound_files assets/sounds)
throng_embed(throng_content example_mod_files assets/mods)

throng_module(throng_sim sim PUBLIC throng_content)
throng_add_kernels(throng_sim shared/sim/state/crowd/kernels.cpp)

throng_module(throng_view view PUBLIC throng_sim)
throng_module(throng_save_writing saves/writing PUBLIC throng_sim)
throng_module(throng_saves saves/reading LIGHT PUBLIC throng_save_writing)
throng_module(throng_crash crash LIGHT PUBLIC throng_save_writing)
throng_module(throng_text text LIGHT PUBLIC throng_sim)
throng_module(throng_bot bot PUBLIC throng_view)
throng_module(throng_progress progress LIGHT PUBLIC throng_view throng_text PRIVATE PkgConfig::libsodium)
throng_module(throng_net net PUBLIC throng_progress PRIVATE enet PkgConfig::libsodium)

throng_module(throng_storage storage LIGHT PUBLIC throng_net throng_saves PRIVATE PkgConfig::sqlite3)
throng_embed(throng_storage embedded_migrations migrations)
