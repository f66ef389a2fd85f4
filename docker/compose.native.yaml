# The native back end, which does not protect from its host. See docs/operations.md.
services:
  tacit:
    build:
      context: ..
      dockerfile: docker/native.Dockerfile
    image: tacit-native
    ports:
      - "${TACIT_ADDRESS:-127.0.0.1}:7433:7433"
    volumes:
      - native-data:/var/lib/tacit
    # The server unpacks the engine's library here, and loads it.
    tmpfs:
      - /tmp:exec,mode=1777
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 1m
    restart: unless-stopped

volumes:
  native-data:
    name: tacit-native-data
