# The server, and a member that never sleeps. Build the image first: docker build -t meshboard .
# Put these in a file named .env beside this one, and let only yourself read it:
#   MESHBOARD_PUBLIC_URL=http://THIS-MACHINE:4444/
#   MESHBOARD_LINK="http://THIS-MACHINE:4444/#tv…"
# Start with `docker compose up -d server`, make a team, add its view link, and then `docker compose up -d`.
services:
  server:
    image: meshboard
    restart: unless-stopped
    ports: ['4444:4444', '4444:4444/udp']
    environment: [MESHBOARD_PUBLIC_URL, MESHBOARD_ACCESS_CODE]
    mem_limit: 1536m

  keeper:
    image: meshboard
    restart: unless-stopped
    command: [keep, '-', --dir, /backups]
    environment: [MESHBOARD_LINK, MESHBOARD_ACCESS_CODE]
    volumes: ['backups:/backups']

volumes:
  backups:
