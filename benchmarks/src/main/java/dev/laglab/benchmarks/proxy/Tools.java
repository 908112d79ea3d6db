package dev.laglab.benchmarks.proxy;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The programs that the proxy's benchmarks need. They run on Linux only. */
final class Tools {
  static final Path FOLDER = Path.of("benchmarks/target/tools").toAbsolutePath();
  static final Path NGINX = Path.of("/usr/sbin/nginx");
  static final Path NGINX_STREAM = Path.of("/usr/lib/nginx/modules/ngx_stream_module.so");

  private Tools() {}

  /** Compiles the C tools, and returns why that cannot be done, if it cannot. */
  static Optional<String> build() throws InterruptedException {
    if (!System.getProperty("os.name", "").equals("Linux")) {
      return Optional.of("udp-probe needs Linux");
    }
    try {
      Files.createDirectories(FOLDER);
      for (String tool : List.of("udp-probe", "udp-flood", "floor-relay")) {
        if (new ProcessBuilder(
                    "cc",
                    "-O2",
                    "-o",
                    FOLDER.resolve(tool).toString(),
                    "benchmarks/src/main/c/" + tool + ".c",
                    "-lm")
                .inheritIO()
                .start()
                .waitFor()
            != 0) {
          return Optional.of(tool + " does not compile");
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of("needs a C compiler: " + e.getMessage());
    }
  }

  /** Returns a UDP port that is free now. */
  static int freePort() throws IOException {
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
