# docker compose run --rm verdict
#
# starts the mock, runs the client to its end, and fails if the client or the verdict does.
name: magisterium-mock-example

services:
  mock:
    build: ../..
    # Containers know the server as `mock`. Your browser knows it as `localhost`.
    command: [serve, --browser-url, "http://localhost:8080"]
    ports: ["127.0.0.1:8080:8080"]

  # Put your own image and command here.
  client:
    image: python:3.13-slim
    working_dir: /client
    volumes: [".:/client:ro"]
    command: [python3, client.py]
    environment:
      MAGISTERIUM_BASE_URL: http://mock:8080
      MAGISTERIUM_TOKEN: mock-pro
    depends_on:
      mock: { condition: service_healthy }

  verdict:
    build: ../..
    command: [verdict, "http://mock:8080"]
    depends_on:
      client: { condition: service_completed_successfully }
