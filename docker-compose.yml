# Five nodes, and the star's server and oracle, to elect with and to crash. After `mvn package`:
#
#   docker compose up -d
#   docker compose run --rm orchestrator elect bully
#   docker compose kill node5
#   docker compose run --rm orchestrator events
#
# docs/deployment.md has the rest.

x-caucus: &caucus
  image: ${CAUCUS_IMAGE:-caucus:local}
  pull_policy: never
  read_only: true
  # The TLS library is unpacked into /tmp and loaded from there.
  tmpfs: ["/tmp:exec"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Docker would pass a dead container's name on to the host's DNS server, and wait for it.
  dns: [127.0.0.1]
  # Older engines give no answer at all for such a name.
  dns_opt: ["timeout:1", "attempts:1"]
  volumes: ["credentials:/credentials:ro"]

x-daemon: &daemon
  <<: *caucus
  command: node --listen 0.0.0.0:7400 --data /data --allow-faults
  environment:
    CAUCUS_HTTP: 0.0.0.0:7401
    # Seven JVMs share this machine, so they favour a quick start and little memory.
    CAUCUS_JAVA_OPTS: -XX:TieredStopAtLevel=1 -Xmx512m
  depends_on:
    credentials: { condition: service_completed_successfully }

services:
  # The others wait for this one, so it alone builds the image.
  credentials:
    <<: *caucus
    build:
      context: .
      args: [BASE_IMAGE]
    command: credentials /credentials --if-missing
    volumes: ["credentials:/credentials"]

  node1:
    <<: *daemon
    volumes: ["credentials:/credentials:ro", "node1:/data"]
  node2:
    <<: *daemon
    volumes: ["credentials:/credentials:ro", "node2:/data"]
  node3:
    <<: *daemon
    volumes: ["credentials:/credentials:ro", "node3:/data"]
  node4:
    <<: *daemon
    volumes: ["credentials:/credentials:ro", "node4:/data"]
  node5:
    <<: *daemon
    volumes: ["credentials:/credentials:ro", "node5:/data"]
  server:
    <<: *daemon
    command: server --listen 0.0.0.0:7400 --data /data --allow-faults
    volumes: ["credentials:/credentials:ro", "server:/data"]
  oracle:
    <<: *daemon
    command: oracle --listen 0.0.0.0:7400 --data /data --allow-faults
    volumes: ["credentials:/credentials:ro", "oracle:/data"]

  init:
    <<: *caucus
    command: >-
      init node1:7400 node2:7400 node3:7400 node4:7400 node5:7400
      --server server:7400 --oracle oracle:7400 --lease 1s --timeout 2m
    depends_on: [node1, node2, node3, node4, node5, server, oracle]

  # Does nothing, but `up -d` returns only when it has started, and so when the cluster is ready.
  ready:
    <<: *caucus
    entrypoint: ["true"]
    depends_on:
      init: { condition: service_completed_successfully }

  # The command line. It depends on nothing, or running it would restart a node that was killed.
  orchestrator:
    <<: *caucus
    profiles: [orchestrator]
    command: status
    environment:
      CAUCUS_ENDPOINTS: node1:7400,node2:7400,node3:7400,node4:7400,node5:7400

volumes:
  credentials:
  node1:
  node2:
  node3:
  node4:
  node5:
  server:
  oracle:
