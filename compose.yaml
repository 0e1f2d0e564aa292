# Clozewise behind HTTPS, on PostgreSQL and Redis. docs/operators.md says what to put in .env.
name: clozewise

x-clozewise: &clozewise
  build:
    context: .
    args:
      TORCH_INDEX: ${TORCH_INDEX:?Set it in .env to the index of CPU builds that pytorch.org gives}
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://clozewise@postgres/clozewise
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    CELERY_BROKER_URL: redis://redis:6379/0
    # The proxy may get any private address, and web's port is open only to these containers.
    CLOZEWISE_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  volumes:
    - data:/data
    - models:/models
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local # which rotates its files

x-service: &service
  <<: *clozewise
  restart: unless-stopped
  depends_on:
    prepare: {condition: service_completed_successfully}

x-check: &check
  interval: 15s
  timeout: 5s
  start_period: 60s

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      CLOZEWISE_ADDRESS: ${CLOZEWISE_ADDRESS:?Set it in .env, as https://english.school.example}
      CADDY_UPSTREAM: web:8000
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    logging: *logging
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *check
      test: nc -z 127.0.0.1 443

  prepare:
    <<: *clozewise
    command: clozewise prepare --no-link
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  web:
    <<: *service
    command: clozewise serve web --host 0.0.0.0
    networks: [default, front]
    healthcheck:
      <<: *check
      test: curl -fsS http://127.0.0.1:8000/health/

  models:
    <<: *service
    command: clozewise serve models
    healthcheck:
      <<: *check
      test: curl -fsS http://web:8000/health/ | grep -q '"models":.true'

  chores:
    <<: *service
    command: clozewise serve chores
    healthcheck:
      <<: *check
      test: curl -fsS http://web:8000/health/ | grep -q '"chores":.true'

  scheduler:
    <<: *service
    command: clozewise serve scheduler
    healthcheck:
      <<: *check
      test: curl -fsS http://web:8000/health/ | grep -q '"scheduler":.true'

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: clozewise
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    logging: *logging
    healthcheck:
      <<: *check
      test: pg_isready -h 127.0.0.1 -U clozewise

  redis:
    image: redis:7
    restart: unless-stopped
    # It keeps nothing on disk: a job whose message is lost is queued again from the database.
    command: [redis-server, --save, ""]
    logging: *logging
    healthcheck:
      <<: *check
      test: redis-cli ping | grep -q PONG

networks:
  front:

volumes:
  data:
  models:
  database:
  certificates:
