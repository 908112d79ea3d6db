// Offers a relay more than it can carry, on 127.0.0.1 only. Segmentation offload makes sending far
// cheaper than relaying, so one core is enough for that. The server's port is held but never read.
//
//   udp-flood RELAY_PORT SERVER_PORT RATE SECONDS        prints how many datagrams it sent
#include <arpa/inet.h>
#include <netinet/udp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CLIENTS = 64, SIZE = 100, SEGMENTS = 32 };

static double now_s(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + t.tv_nsec / 1e9;
}

static void check(int result) {
  if (result < 0) perror("udp-flood"), exit(2);
}

int main(int argc, char **argv) {
  if (argc != 5) return fputs("usage: udp-flood RELAY_PORT SERVER_PORT RATE SECONDS\n", stderr), 2;
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  address.sin_port = htons(atoi(argv[2]));
  check(bind(socket(AF_INET, SOCK_DGRAM, 0), (void *)&address, sizeof address));
  address.sin_port = htons(atoi(argv[1]));
  int clients[CLIENTS], size = SIZE;
  for (int i = 0; i < CLIENTS; i++) {
    check(clients[i] = socket(AF_INET, SOCK_DGRAM, 0));
    check(setsockopt(clients[i], SOL_UDP, UDP_SEGMENT, &size, sizeof size));
    check(connect(clients[i], (void *)&address, sizeof address));
  }
  static char payloads[SIZE * SEGMENTS];
  double rate = atof(argv[3]), seconds = atof(argv[4]), start = now_s();
  long sent = 0;
  for (double elapsed = 0; elapsed < seconds; elapsed = now_s() - start) {
    if (sent > elapsed * rate) {
      nanosleep(&(struct timespec){0, 100000}, NULL);
    } else {
      check(send(clients[sent / SEGMENTS % CLIENTS], payloads, sizeof payloads, 0));
      sent += SEGMENTS;
    }
  }
  printf("%ld\n", sent);
}
