services:
  app:
    build: .
    environment:
      PARADIGMATA_DATABASE_URL: postgresql+psycopg://paradigmata@database/paradigmata
      PARADIGMATA_PATH_PREFIX: ${PARADIGMATA_PATH_PREFIX:-}
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, for example in a file named .env}
    ports:
      # For a proxy on this machine, which adds HTTPS.
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: paradigmata
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, for example in a file named .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, paradigmata]
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  database:
