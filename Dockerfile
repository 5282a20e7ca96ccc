FROM node:22-bookworm-slim AS client
WORKDIR /build
COPY client-web/package.json client-web/package-lock.json ./
RUN npm ci --include=dev --no-audit --no-fund
COPY client-web ./
RUN npm run build -- --outDir /client

FROM rust:1.95-slim-bookworm AS server
WORKDIR /build
COPY . .
COPY --from=client /client /client
RUN PLANSZA_PREBUILT_CLIENT=/client cargo build --release --locked --package plansza

FROM debian:bookworm-slim
# curl is for the health check, and the certificates are for a PostgreSQL reached over TLS.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner 10001 --group 10001 /data
COPY --from=server /build/target/release/plansza /usr/local/bin/plansza
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV PLANSZA_LISTEN=0.0.0.0:8080 PLANSZA_DATABASE=/data/plansza.db
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=10s \
    CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/healthz"]
ENTRYPOINT ["plansza"]
