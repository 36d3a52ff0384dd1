# `cmake --install` for Windows and portable Linux: one folder that runs from wherever it is put.
install(TARGETS throng throng-server throng-tool DESTINATION .)
install(DIRECTORY docs DESTINATION .)
install(FILES README.md DESTINATION .)
# The browser game, if tools/build-web has made it by the time of installing.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/web DESTINATION . OPTIONAL)

install(FILES packaging/copyright DESTINATION . RENAME copyright.txt)
install(DIRECTORY ${THRONG_LIBRARIES}/licences DESTINATION .)
install(FILES assets/fonts/OFL.txt DESTINATION licences RENAME font-play.txt)
install(FILES packaging/font-wqy-microhei.txt DESTINATION licences)
install(FILES /usr/share/doc/libgcc-s1/copyright DESTINATION licences RENAME gcc-runtime.txt)
if(WIN32)
    install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION licences RENAME mingw-w64.txt)
else()
    install(FILES packaging/throng.svg DESTINATION .)
endif()
