# Put BIDMINE_PASSWORD and POSTGRES_PASSWORD in .env, then run `docker compose up -d`. See docs/production.md.
name: bidmine

x-bidmine: &bidmine
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 1m
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  logging: &logging
    driver: local

x-environment: &environment
  DATABASE_URL: postgres://bidmine@postgres:5432/bidmine
  # Kept out of the address, where it would need percent-encoding.
  PGPASSWORD: ${POSTGRES_PASSWORD:-bidmine}
  REDIS_URL: redis://redis:6379
  BIDMINE_HEARTBEAT_FILE: /tmp/heartbeat
  BIDMINE_LOG_LEVEL: ${BIDMINE_LOG_LEVEL:-info}
  BIDMINE_SNAPSHOT_DAYS: ${BIDMINE_SNAPSHOT_DAYS:-}
  BIDMINE_PUBLIC_URL: ${BIDMINE_PUBLIC_URL:-}
  BIDMINE_MAIL_FROM: ${BIDMINE_MAIL_FROM:-}
  SMTP_URL: ${SMTP_URL:-}

x-heartbeat: &heartbeat
  test: [CMD-SHELL, 'find "$$BIDMINE_HEARTBEAT_FILE" -mmin -1 | grep -q .']
  interval: 15s
  start_period: 1m

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: bidmine
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-bidmine}
    volumes: [postgres:/var/lib/postgresql/data]
    networks: [storage]
    logging: *logging
    healthcheck:
      # Over TCP, because the server that runs the first set-up answers on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, bidmine]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --maxmemory-policy, noeviction, --appendonly, 'yes']
    volumes: [redis:/data]
    networks: [storage]
    logging: *logging
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

  crawler:
    <<: *bidmine
    command: [serve, --only, crawler]
    environment: *environment
    networks: [default, storage]
    shm_size: 1gb
    healthcheck: *heartbeat

  extractor:
    <<: *bidmine
    command: [serve, --only, extractor]
    environment: *environment
    networks: [default, storage]
    healthcheck: *heartbeat

  web:
    <<: *bidmine
    command: [serve, --only, web, --host, 0.0.0.0, --port, '3000']
    environment:
      <<: *environment
      # The web part refuses to start without one.
      BIDMINE_PASSWORD: ${BIDMINE_PASSWORD:-}
    networks: [default, storage]
    ports: ['${BIDMINE_LISTEN:-127.0.0.1:3000}:3000']
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/healthz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
      interval: 15s
      start_period: 1m

networks:
  storage:
    internal: true

volumes:
  postgres:
  redis:
