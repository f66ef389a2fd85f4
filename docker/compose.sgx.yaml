# The enclave that the owner signed, on SGX. The signing key never comes here. See docs/operations.md.
services:
  tacit:
    build:
      context: ..
      dockerfile: docker/sgx.Dockerfile
      target: server
    image: tacit-sgx
    ports:
      - "${TACIT_ADDRESS:-0.0.0.0}:7433:7433"
    # Intel's quoting enclaves run in the server's process, so it needs both devices and no AESM.
    devices:
      - /dev/sgx_enclave
      - /dev/sgx_provision
    group_add:
      - "${SGX_ENCLAVE_GID:?set it to the number of the group of /dev/sgx_enclave}"
      - "${SGX_PROVISION_GID:?set it to the number of the group of /dev/sgx_provision}"
    volumes:
      - sgx-data:/var/lib/tacit
      - type: bind
        source: "${TACIT_SIGNED:?set it to the absolute path of the image from tacit sign}"
        target: /etc/tacit/tacit.signed
        read_only: true
      - type: bind
        source: "${SGX_QCNL_CONF:-/etc/sgx_default_qcnl.conf}"
        target: /etc/sgx_default_qcnl.conf
        read_only: true
    # For a PCCS on the same machine.
    extra_hosts:
      - host.docker.internal:host-gateway
    # The server unpacks the enclave's loader here, and loads it.
    tmpfs:
      - /tmp:exec,mode=1777
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 1m
    restart: unless-stopped

volumes:
  sgx-data:
    name: tacit-sgx-data
