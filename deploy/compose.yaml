# docker compose -f deploy/compose.yaml up --build --detach
name: throng

services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: throng-server
    restart: unless-stopped
    ports:
      - "27415:27415/udp"
      - "27415:27415/tcp" # the browser game
      - "127.0.0.1:27417:27417/tcp" # health and metrics, for this machine only
    environment:
      THRONG_NAME: ${THRONG_NAME:-Throng server}
      THRONG_PASSWORD: ${THRONG_PASSWORD:-}
      THRONG_MAX_ROOMS: ${THRONG_MAX_ROOMS:-16}
      THRONG_WEB_PORT: "27415"
      THRONG_WEB_URL: ${THRONG_WEB_URL:-}
      THRONG_TRUSTED_PROXIES: ${THRONG_TRUSTED_PROXIES:-}
      THRONG_HTTP_PORT: "27417"
      THRONG_HTTP_BIND: 0.0.0.0
      THRONG_LOG_JSON: "true"
    volumes:
      - data:/data
    stdin_open: true # `docker compose attach server` is the console
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    stop_grace_period: 10s
    logging:
      driver: local

volumes:
  data:
