# Two images from Intel's and Open Enclave's own packages. See docs/operations.md.
#   signer: for the owner's machine. It has the SDK, and needs no SGX.
#   server: for the host. It has no SDK, and runs the signed enclave that is mounted into it.

FROM ubuntu:22.04 AS intel
ARG INTEL_REPOSITORY=https://download.01.org/intel-sgx/sgx_repo/ubuntu
ADD ${INTEL_REPOSITORY}/intel-sgx-deb.key /usr/share/keyrings/intel-sgx.asc
# Docker 20.10 ignores ADD's --chmod for a URL, and apt does not read the key as root.
RUN chmod 644 /usr/share/keyrings/intel-sgx.asc \
  && apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates libssl3 openjdk-17-jre-headless \
  && rm -rf /var/lib/apt/lists/* \
  && echo "deb [arch=amd64 signed-by=/usr/share/keyrings/intel-sgx.asc] ${INTEL_REPOSITORY} jammy main" \
    >/etc/apt/sources.list.d/intel-sgx.list \
  && useradd --uid 10001 --user-group --no-create-home tacit
# Java is the first process, so SIGTERM reaches it.
ENTRYPOINT ["java", "-XX:+UseSerialGC", "-cp", "/opt/tacit/*", "dev.tacitdb.cli.Main"]

FROM intel AS build
ARG OE_RELEASES=https://github.com/openenclave/openenclave/releases/download
ARG OE_VERSION=0.19.9
ADD ${OE_RELEASES}/v${OE_VERSION}/Ubuntu_2204_open-enclave_${OE_VERSION}_amd64.deb /tmp/sdk.deb
RUN apt-get update \
  && apt-get install --yes --no-install-recommends /tmp/sdk.deb \
    cmake g++ libssl-dev maven ninja-build nlohmann-json3-dev openjdk-17-jdk-headless valgrind \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
# A build that finds no SDK succeeds without an enclave, and leaves oesign.path empty.
RUN ./tacit build plain \
  && test -s enclave/target/cmake/oesign.path \
  && install -D --mode=644 --target-directory=/opt/tacit \
    cli/target/tacit-cli.jar driver/target/tacit-jdbc.jar server/target/tacit-server.jar

FROM build AS signer
USER 10001:10001
WORKDIR /keys
CMD ["sign", "--help"]

FROM intel AS server
# Open Enclave looks for the quote provider under a name that Intel's package does not install.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    libsgx-ae-pce libsgx-ae-qe3 libsgx-dcap-default-qpl libsgx-dcap-ql libsgx-enclave-common libsgx-urts \
  && rm -rf /var/lib/apt/lists/* \
  && ln --symbolic libdcap_quoteprov.so.1 /usr/lib/x86_64-linux-gnu/libdcap_quoteprov.so \
  && install --directory --owner=tacit --group=tacit --mode=700 /var/lib/tacit
COPY --from=build /opt/tacit /opt/tacit
# The quote provider caches collateral under the home folder.
ENV HOME=/tmp
USER 10001:10001
VOLUME /var/lib/tacit
EXPOSE 7433
# As the launcher sets it.
ENV GLIBC_TUNABLES=glibc.malloc.tcache_count=256
HEALTHCHECK --interval=1m --start-period=2m \
  CMD ["java", "-XX:TieredStopAtLevel=1", "-cp", "/opt/tacit/*", "dev.tacitdb.cli.Main", "status"]
CMD ["serve", "--data", "/var/lib/tacit", "--bind", "0.0.0.0", "--backend", "sgx", "--enclave", "/etc/tacit/tacit.signed"]
