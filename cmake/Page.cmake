# Puts the page together in OUTPUT. All but index.html goes into a folder named for a hash of its contents, so that
# browsers can keep it for good and never mix two versions.
set(draft ${PROGRAM}/page)
file(REMOVE_RECURSE ${draft})
file(GLOB scripts ${SOURCE}/web/*.js ${SOURCE}/web/*.css)
file(GLOB catalogues ${SOURCE}/assets/languages/*.po)
list(TRANSFORM catalogues REPLACE "^.*/(.*)\\.po$" "\\1" OUTPUT_VARIABLE LANGUAGES)
list(JOIN LANGUAGES " " LANGUAGES)
file(COPY ${scripts} ${PROGRAM}/throng.js ${PROGRAM}/throng.wasm ${SOURCE}/packaging/throng.svg
    ${SOURCE}/assets/fonts/Play-Bold.ttf ${catalogues} ${LARGE_FONT} DESTINATION ${draft} NO_SOURCE_PERMISSIONS)

file(GLOB licences ${LIBRARIES}/licences/*)
file(WRITE ${draft}/licences.txt "Throng's browser game has these libraries and fonts in it.\n")
foreach(licence IN LISTS licences ITEMS ${SOURCE}/assets/fonts/OFL.txt ${SOURCE}/packaging/font-wqy-microhei.txt
        ${EMSCRIPTEN}/LICENSE
        ${EMSCRIPTEN}/system/lib/libc/musl/COPYRIGHT ${EMSCRIPTEN}/system/lib/libcxx/LICENSE.TXT)
    file(READ ${licence} text)
    string(REPLACE "${EMSCRIPTEN}" emscripten name ${licence})
    string(REGEX REPLACE "^.*/(licences|assets|packaging)/" "" name ${name})
    file(APPEND ${draft}/licences.txt "\n======== ${name}\n\n${text}")
endforeach()

file(GLOB files ${draft}/*)
set(hashes "")
foreach(name IN LISTS files)
    file(SHA256 ${name} hash)
    string(APPEND hashes ${hash})
endforeach()
string(SHA256 HASH ${hashes})
string(SUBSTRING ${HASH} 0 16 HASH)
file(SIZE ${draft}/throng.wasm WASM_BYTES)

file(REMOVE_RECURSE ${OUTPUT})
file(COPY ${draft}/ DESTINATION ${OUTPUT}/${HASH})
file(COPY ${SOURCE}/web/server.json DESTINATION ${OUTPUT} NO_SOURCE_PERMISSIONS)
configure_file(${SOURCE}/web/index.html ${OUTPUT}/index.html @ONLY NO_SOURCE_PERMISSIONS)
