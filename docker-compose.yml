# One server with SQLite, on port 8080:         docker compose up --detach
# Two nodes, PostgreSQL and HAProxy, on 8081:   docker compose --profile cluster up --detach haproxy
name: plansza

x-server: &server
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/healthz"]
    interval: 10s
    timeout: 3s
    start_period: 10s

x-node: &node
  <<: *server
  profiles: [cluster]
  networks: [cluster]
  environment:
    PLANSZA_ADMIN_TOKEN: ${PLANSZA_ADMIN_TOKEN:-}
    PLANSZA_DATABASE: postgres://plansza@postgres/plansza
    PGPASSWORD: ${POSTGRES_PASSWORD:-plansza}
    PLANSZA_TRUSTED_PROXY: 172.29.80.2
  depends_on:
    postgres:
      condition: service_healthy

services:
  plansza:
    <<: *server
    ports: ["8080:8080"]
    environment:
      # If it is empty, the first start makes a token and prints it: see `docker compose logs`.
      PLANSZA_ADMIN_TOKEN: ${PLANSZA_ADMIN_TOKEN:-}
    volumes: ["games:/data"]

  node1: *node
  node2: *node

  postgres:
    image: postgres:15-bookworm
    profiles: [cluster]
    restart: unless-stopped
    networks: [cluster]
    environment:
      POSTGRES_USER: plansza
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-plansza}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the image's first, temporary start does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, plansza]
      interval: 2s
      retries: 30

  haproxy:
    image: haproxy:lts
    profiles: [cluster]
    restart: unless-stopped
    networks:
      cluster:
        ipv4_address: 172.29.80.2
    ports: ["8081:8080"]
    environment:
      # A node's container may come back with another address.
      PLANSZA_FOLLOW_DNS: "1"
    volumes: ["./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    depends_on:
      node1:
        condition: service_healthy
      node2:
        condition: service_healthy

networks:
  # HAProxy has a fixed address, outside the range that is handed out, so that only it is trusted.
  cluster:
    ipam:
      config:
        - subnet: 172.29.80.0/24
          ip_range: 172.29.80.128/25

volumes:
  games:
  postgres:
