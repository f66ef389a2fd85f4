# The server with the native back end, which does not protect from its host. See docs/operations.md.

FROM debian:12-slim AS build
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    cmake g++ libssl-dev maven ninja-build nlohmann-json3-dev openjdk-17-jdk-headless valgrind \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
RUN ./tacit build plain \
  && install -D --mode=644 --target-directory=/opt/tacit \
    cli/target/tacit-cli.jar driver/target/tacit-jdbc.jar server/target/tacit-server.jar

FROM debian:12-slim AS server
RUN apt-get update \
  && apt-get install --yes --no-install-recommends openjdk-17-jre-headless \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --uid 10001 --user-group --no-create-home tacit \
  && install --directory --owner=tacit --group=tacit --mode=700 /var/lib/tacit
COPY --from=build /opt/tacit /opt/tacit
USER 10001:10001
VOLUME /var/lib/tacit
EXPOSE 7433
# As the launcher sets it.
ENV GLIBC_TUNABLES=glibc.malloc.tcache_count=256
HEALTHCHECK --interval=1m --start-period=2m \
  CMD ["java", "-XX:TieredStopAtLevel=1", "-cp", "/opt/tacit/*", "dev.tacitdb.cli.Main", "status"]
# Java is the first process, so SIGTERM reaches it.
ENTRYPOINT ["java", "-XX:+UseSerialGC", "-cp", "/opt/tacit/*", "dev.tacitdb.cli.Main"]
CMD ["serve", "--data", "/var/lib/tacit", "--bind", "0.0.0.0", "--backend", "native"]
