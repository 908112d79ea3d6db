#!/bin/sh
# Runs docker-compose.yml until every client has finished, and exits with the worst verdict.
# Compose's own --exit-code-from stops at the first client that ends.
set -eu
cd "$(dirname "$0")/.."

case ${COMPOSE_PROFILES:=proxy} in
  proxy) service=client ;;
  agent) service=agent-client ;;
  *) echo "COMPOSE_PROFILES must be proxy or agent, not '$COMPOSE_PROFILES'" >&2; exit 2 ;;
esac
case ${CLIENTS:=2} in
  0* | *[!0-9]*) echo "CLIENTS must be a number from 1 up, not '$CLIENTS'" >&2; exit 2 ;;
esac
if ! docker compose version >/dev/null || ! docker info >/dev/null; then
  echo "This needs a running Docker engine, with Compose" >&2
  exit 1
fi

: "${LAGLAB_TOKEN:=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')}"
: "${LAGLAB_PROFILE:=${KRUT_NET_PROFILE:-gate}}"
LINK_FILE=$(mktemp)
export COMPOSE_PROFILES CLIENTS LAGLAB_TOKEN LAGLAB_PROFILE LINK_FILE
# A name alone in an env_file takes its value from the environment.
env | sed -nE 's/^((LAGLAB|KRUT_NET)_[A-Z0-9_]+)=.*/\1/p' >"$LINK_FILE"

trap 'docker compose --progress quiet down --remove-orphans; rm -f "$LINK_FILE"' EXIT
trap 'exit 130' INT TERM

echo "Building the images and starting the containers..." >&2
docker compose --progress quiet build >/dev/null
if ! docker compose --progress quiet up --detach --force-recreate >&2; then
  docker compose logs >&2
  exit 1
fi
if [ "$service" = client ]; then
  docker compose logs --no-log-prefix proxy | grep '^ready' >&2
  echo "Dashboard: http://$(docker compose port proxy 8474)/#token=$LAGLAB_TOKEN" >&2
fi

verdict=0
number=0
for client in $(docker compose ps --all --quiet "$service"); do
  number=$((number + 1))
  echo "== client $number of $CLIENTS"
  docker logs --follow "$client"
  code=$(docker wait "$client")
  [ "$code" -le "$verdict" ] || verdict=$code
done
[ "$number" -eq "$CLIENTS" ] || verdict=1

if [ "$service" = client ]; then
  echo "== proxy"
  docker compose --progress quiet stop proxy
  docker compose logs --no-log-prefix proxy | sed '/^ready /d'
fi
if [ "$verdict" -eq 0 ]; then echo PASS; else echo FAIL; fi
exit "$verdict"
