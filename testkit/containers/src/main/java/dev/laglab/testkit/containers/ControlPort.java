package dev.laglab.testkit.containers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The control API of a container's one route. The proxy's own client would bring in Netty. */
record ControlPort(Supplier<URI> url, Supplier<String> token) {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  JsonNode send(String method, String path, @Nullable Object body) {
    URI target = url.get().resolve("/routes/default" + path);
    try {
      HttpRequest request =
          HttpRequest.newBuilder(target)
              .timeout(PATIENCE)
              .header("Authorization", "Bearer " + token.get())
              .header("Content-Type", "application/json")
              .method(
                  method,
                  HttpRequest.BodyPublishers.ofString(
                      body == null ? "" : JSON.writeValueAsString(body)))
              .build();
      HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
      JsonNode reply = JSON.readTree(response.body());
      if (response.statusCode() == 200) {
        return reply;
      }
      String error = reply.path("error").asText("HTTP status " + response.statusCode());
      if (response.statusCode() == 400) {
        throw new IllegalArgumentException(error);
      }
      throw new IOException(error);
    } catch (IOException e) {
      throw new UncheckedIOException(method + " " + target + " failed: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UncheckedIOException(new InterruptedIOException(method + " " + target));
    }
  }
}
