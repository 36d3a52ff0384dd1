# From the repository's root: docker build -f deploy/Dockerfile -t throng-server .
ARG BASE=debian:bookworm-slim
# Only its one program is used, to fetch the compiler for the browser game.
ARG MICROMAMBA=mambaorg/micromamba:latest

FROM ${MICROMAMBA} AS micromamba

FROM ${BASE} AS page
WORKDIR /src
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY tools/setup tools/fetch-source tools/build-libraries tools/build-web tools/
COPY cmake/EnetReplaced.cmake cmake/
COPY cmake/ports cmake/ports
RUN tools/setup ports && tools/build-web --libraries
COPY . .
RUN tools/build-web

FROM ${BASE} AS build
WORKDIR /src
COPY tools/setup tools/fetch-source tools/
RUN tools/setup server
COPY . .
RUN cmake -S . -B build -G Ninja -DTHRONG_CLIENT=OFF -DTHRONG_TESTS=OFF \
    && cmake --build build --parallel "$(nproc)" --target throng-server \
    && strip build/bin/throng-server

FROM ${BASE}
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends libcpp-httplib0.11 libenet7 libfmt9 libminiupnpc17 \
        libminizip1 libnatpmp1 libsodium23 libspdlog1.10 libsqlite3-0 libtomlplusplus3 libutf8proc2 libxxhash0 zlib1g \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 /data
COPY --from=build /src/build/bin/throng-server /usr/local/bin/
COPY --from=page /src/build/web /usr/local/share/throng-server/web
USER 10001:10001
ENV THRONG_DATA_DIR=/data
VOLUME /data
EXPOSE 27415/udp 27415/tcp
# It reads the same variables as the server, so give settings as variables and not as flags.
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["throng-server", "health"]
ENTRYPOINT ["throng-server"]
