# docker build -t meshboard .
# docker run -p 4444:4444 -p 4444:4444/udp -e MESHBOARD_PUBLIC_URL=http://THIS-MACHINE:4444/ meshboard
# A memory limit should be 1 GB more than MESHBOARD_MAX_LINGER_MB, such as --memory 1536m for the default.
FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN node scripts/ensure-ready.js

# The canvas has a native part, so it is installed on the system that will run it.
FROM node:22-alpine AS dependencies
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:22-alpine
WORKDIR /meshboard
COPY --from=build /source/package.json ./
COPY --from=dependencies /source/node_modules node_modules
COPY --from=build /source/dist dist
# A name announced inside a container reaches nobody.
ENV MESHBOARD_LOCAL_NAME=none
# A volume that is mounted here for `keep` takes this owner and mode.
RUN install -d -o node -g node -m 700 /backups
USER node
EXPOSE 4444/tcp 4444/udp
ENTRYPOINT ["node", "dist/node/cli.js"]
