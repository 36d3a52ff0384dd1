throng_module(throng_tool tool LIGHT PUBLIC throng_connection throng_saves throng_report PRIVATE Boost::headers)
throng_embed(throng_tool mod_template_files assets/mod_template)

add_executable(throng-tool tool/main.cpp)
target_compile_options(throng-tool PRIVATE -Og)
target_link_libraries(throng-tool PRIVATE throng_tool)
throng_program(throng-tool TITLE "Throng tool")
