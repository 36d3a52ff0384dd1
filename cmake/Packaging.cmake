# `cmake --install`, and CPack's .debs and tarball. Each program is a component, and has a .deb of its own.
include(GNUInstallDirs)
include(cmake/Manuals.cmake)

set(THRONG_MAINTAINER "Throng <root@localhost>" CACHE STRING "Who is named as the maker of the packages")
set(THRONG_LICENCES_FROM /usr/share/doc CACHE PATH "Has PACKAGE/copyright for each library that is compiled in")

# throng_package(<program> <description> [Debian packages whose code is compiled into it])
function(throng_package program description)
    set(folder ${CMAKE_INSTALL_DATADIR}/doc/${program})
    set(generated ${PROJECT_BINARY_DIR}/notices/${program})
    install(TARGETS ${program} COMPONENT ${program})
    throng_manuals(${program})
    install(FILES README.md DESTINATION ${folder} COMPONENT ${program})
    install(DIRECTORY docs DESTINATION ${folder} COMPONENT ${program})
    install(FILES packaging/copyright DESTINATION ${folder} COMPONENT ${program})
    foreach(library libglm-dev libcereal-dev libcli11-dev libfmt-dev libspdlog-dev libtomlplusplus-dev
            nlohmann-json3-dev ${ARGN})
        install(FILES ${THRONG_LICENCES_FROM}/${library}/copyright DESTINATION ${folder}/licences
            RENAME ${library}.txt COMPONENT ${program})
    endforeach()

    # Debian wants a changelog in every package.
    string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
    file(WRITE ${generated}/changelog "${program} (${PROJECT_VERSION}) unstable; urgency=medium\n\n"
        "  * Version ${PROJECT_VERSION}.\n\n -- ${THRONG_MAINTAINER}  ${date}\n")
    install(CODE "execute_process(COMMAND gzip -9nkf \"${generated}/changelog\" COMMAND_ERROR_IS_FATAL ANY)"
        COMPONENT ${program})
    install(FILES ${generated}/changelog.gz DESTINATION ${folder} COMPONENT ${program})

    string(TOUPPER ${program} name)
    set(CPACK_DEBIAN_${name}_PACKAGE_NAME ${program} PARENT_SCOPE)
    set(CPACK_DEBIAN_${name}_DESCRIPTION ${description} PARENT_SCOPE)
endfunction()

# The browser game, if tools/build-web has made it by the time of installing.
function(throng_package_page program)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/web DESTINATION ${CMAKE_INSTALL_DATADIR}/${program} OPTIONAL
        COMPONENT ${program})
endfunction()

throng_package_page(throng-server)
throng_package(throng-server "The dedicated server, with a systemd unit that is not enabled." libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev)
install(FILES deploy/throng-server.service DESTINATION lib/systemd/system COMPONENT throng-server)
install(FILES deploy/server.toml deploy/Caddyfile deploy/monitoring/alerts.yaml deploy/monitoring/dashboard.json
    DESTINATION ${CMAKE_INSTALL_DATADIR}/throng COMPONENT throng-server)
set(CPACK_DEBIAN_THRONG-SERVER_PACKAGE_RECOMMENDS throng-tool)

throng_package(throng-tool "A program that moves profiles, makes mods, commands servers and runs bots."
    libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev)

if(THRONG_CLIENT)
    throng_package(throng "The game, for one to four players, alone or online."
        libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev libimgui-dev libstb-dev)
    throng_package_page(throng)
    install(FILES assets/fonts/OFL.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/throng/licences
        RENAME font-play.txt COMPONENT throng)
    install(FILES packaging/font-wqy-microhei.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/throng/licences COMPONENT throng)
    install(FILES packaging/throng.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT throng)
    install(FILES packaging/throng.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT throng)
    # OpenGL is loaded at run time, where the search for libraries does not see it. The second package's
    # trigger registers the throng:// handler.
    set(CPACK_DEBIAN_THRONG_PACKAGE_DEPENDS "libgl1, desktop-file-utils")
    set(CPACK_DEBIAN_THRONG_PACKAGE_RECOMMENDS throng-tool)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT ${THRONG_MAINTAINER})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME throng-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "online co-op horde survivor")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION misc) # "games" would mean /usr/games, where systemd and root do not look
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
