# A Neo4j server for graphkb, instead of the one that graphkb manages itself:
#
#   export NEO4J_PASSWORD=...    # at least 8 characters, and no slash
#   docker compose up --detach --wait
#   export NEO4J_URI=bolt://127.0.0.1:7687
services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set it to a password of at least 8 characters}"
      # The image reads "_" as "." and "__" as "_" in the names of settings.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_browser_remote__content__hostname__whitelist: localhost,127.0.0.1
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:;
        style-src 'self' 'unsafe-inline'; font-src 'self' data:; base-uri 'none';
        object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:7687 ws://localhost:7687 http://127.0.0.1:7687
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_db_lock_acquisition_timeout: 10m
      NEO4J_server_memory_heap_max__size: 3g
      NEO4J_server_memory_pagecache_size: 256m
    volumes:
      - data:/data
    healthcheck:
      # A real query, because the Bolt port opens some seconds before queries are answered.
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell "RETURN 1"
      interval: 10s
      timeout: 20s
      retries: 6
      start_period: 60s

volumes:
  data:
