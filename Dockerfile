FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
# Naming the target keeps static linking away from procedural macros, which cannot use it.
RUN RUSTFLAGS="-C target-feature=+crt-static" cargo install --locked --path . --target host-tuple --root target/static

FROM scratch
COPY --from=build /src/target/static/bin/magisterium-mock /usr/local/bin/magisterium-mock
ENV PATH=/usr/local/bin MAGISTERIUM_MOCK_HOST=0.0.0.0
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=2s --timeout=5s CMD ["magisterium-mock", "healthcheck"]
ENTRYPOINT ["magisterium-mock"]
