services:
  copydesk:
    build: .
    env_file: .env
    environment:
      REDIS_URL: redis://redis:6379
      HOST: 0.0.0.0
      PORT: "3000"
    ports:
      - 127.0.0.1:3000:3000
    networks: [default, store]
    depends_on:
      redis:
        condition: service_healthy
    init: true
    restart: unless-stopped

  redis:
    image: redis:7.4-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - threads:/data
    # It has no password, so it publishes no port and only the bot shares its network.
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

networks:
  store:
    internal: true

volumes:
  threads:
