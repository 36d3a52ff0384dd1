# docker compose -f deploy/hub/compose.yaml up --build --detach
name: throng-hub

services:
  hub:
    build:
      context: ../..
      dockerfile: deploy/Dockerfile
    image: throng-server
    command: [hub]
    restart: unless-stopped
    # A hub tells players each other's addresses, and a published port can show it Docker's own instead, as it
    # does for IPv6 on the usual bridge. This needs an engine that runs on Linux itself.
    network_mode: host
    environment:
      THRONG_NAME: ${THRONG_NAME:-Throng hub}
      THRONG_PORT: ${THRONG_PORT:-27415} # UDP
      THRONG_WEB_PORT: ${THRONG_WEB_PORT:-27415} # TCP, for the browser game
      THRONG_WEB_URL: ${THRONG_WEB_URL:-}
      THRONG_TRUSTED_PROXIES: ${THRONG_TRUSTED_PROXIES:-}
      THRONG_HTTP_PORT: ${THRONG_HTTP_PORT:-27417} # the image's health check needs it
      THRONG_HTTP_BIND: 127.0.0.1
      THRONG_LOG_JSON: "true"
    read_only: true
    tmpfs:
      - /data:uid=10001,gid=10001 # or Docker would make a volume for it, and a hub keeps nothing
    ulimits:
      nofile: 65536 # each browser is a connection
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    stop_grace_period: 10s
    logging:
      driver: local
