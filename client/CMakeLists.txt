throng_module(throng_connection connection PUBLIC throng_storage throng_bot)

if(THRONG_CLIENT)
    foreach(library sdl2 SDL2_mixer epoxy imgui stb)
        pkg_check_modules(${library} REQUIRED IMPORTED_TARGET ${library})
    endforeach()

    throng_module(throng_input input LIGHT PUBLIC throng_math PkgConfig::sdl2)
    throng_module(throng_settings settings LIGHT PUBLIC throng_input throng_content PRIVATE PkgConfig::tomlplusplus)

    throng_module(throng_audio audio PUBLIC throng_content PRIVATE PkgConfig::SDL2_mixer PkgConfig::tomlplusplus)
    throng_embed(throng_audio sound_files assets/sounds)

    throng_module(throng_render render PUBLIC throng_content PkgConfig::epoxy PkgConfig::stb
        PRIVATE PkgConfig::tomlplusplus)
    throng_embed(throng_render font_files assets/fonts)
    throng_embed(throng_render shader_files assets/shaders)

    throng_module(throng_effects effects PUBLIC throng_render throng_settings throng_view throng_text)
    throng_module(throng_ui ui PUBLIC throng_effects PkgConfig::imgui PkgConfig::sdl2)
    throng_module(throng_visit visit LIGHT PUBLIC throng_effects throng_connection)
    throng_module(throng_screens screens LIGHT PUBLIC throng_ui throng_visit)
    throng_module(throng_app app LIGHT PUBLIC throng_screens throng_audio throng_server)

    add_executable(throng app/main.cpp)
    target_compile_options(throng PRIVATE -Og)
    target_link_libraries(throng PRIVATE throng_app)
endif()
