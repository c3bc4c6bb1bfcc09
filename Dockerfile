FROM node:24-bookworm-slim AS build
WORKDIR /opt/bidmine
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
# For sites whose lists are drawn by scripts.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates chromium \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/bidmine /opt/bidmine
RUN ln -s /opt/bidmine/apps/cli/dist/bidmine.js /usr/local/bin/bidmine && install -d -o node -g node /data
USER node
WORKDIR /data
EXPOSE 3000
ENTRYPOINT ["bidmine"]
CMD ["serve", "--host", "0.0.0.0"]
