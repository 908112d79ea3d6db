#!/bin/sh
# Makes the image laglab-base from this machine's JDK, for a Linux machine that reaches no image
# registry: a jlink runtime and the shared libraries that it needs, and nothing else.
set -eu

if [ "$(uname -s)" != Linux ]; then
  echo "A local base image can only be made on Linux" >&2
  exit 1
fi
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

"${JAVA_HOME:+$JAVA_HOME/bin/}jlink" --output "$root/opt/java" --no-header-files --no-man-pages \
  --add-modules java.instrument,java.logging,java.net.http,jdk.management,jdk.net,jdk.unsupported

# Netty's epoll library needs libdl and librt, and name lookup on an older glibc loads the rest.
libc=$(ldd "$root/opt/java/bin/java" | awk '/libc\.so/ { print $3 }')
{
  find "$root/opt/java" \( -name '*.so' -o -name java \) -type f -exec ldd {} + 2>/dev/null |
    awk '$2 == "=>" { print $3 } $1 ~ /^\/.*[^:]$/ { print $1 }'
  for name in dl.so.2 rt.so.1 nss_dns.so.2 nss_files.so.2 resolv.so.2; do
    echo "$(dirname "$libc")/lib$name"
  done
} | grep -v "^$root" | sort -u | while read -r library; do
  [ -f "$library" ] || continue
  mkdir -p "$root$(dirname "$library")"
  cp -L "$library" "$root$library"
done

mkdir -p "$root/tmp"
chmod -R a+rX "$root"
chmod 1777 "$root/tmp"
tar -C "$root" -cf - . | docker import --change 'ENV PATH=/opt/java/bin' - "laglab-base:${TAG:-latest}"
