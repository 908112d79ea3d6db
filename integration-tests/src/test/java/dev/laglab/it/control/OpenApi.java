package dev.laglab.it.control;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Holds replies to the OpenAPI file: no field is missing, undescribed or of another type. */
final class OpenApi {
  private final JsonNode root;

  record Operation(OpenApi spec, String method, String path, JsonNode responses) {
    void check(Lab.Reply reply) throws IOException {
      JsonNode response = responses.path(Integer.toString(reply.status()));
      assertThat(response.isObject()).as(method + " " + path + ": " + reply).isTrue();
      var content = spec.resolve(response).get("content").properties().iterator().next();
      assertThat(reply.head()).contains(content.getKey());
      if (content.getKey().endsWith("json")) {
        spec.check(reply.json(), content.getValue().get("schema"), method + " " + path + ": ");
      }
    }
  }

  OpenApi(String yaml) throws IOException {
    root = new YAMLMapper().readTree(yaml);
  }

  List<Operation> operations() {
    List<Operation> operations = new ArrayList<>();
    for (var path : root.get("paths").properties()) {
      for (var method : path.getValue().properties()) {
        JsonNode responses = method.getValue().get("responses");
        if (responses != null) {
          operations.add(
              new Operation(
                  this, method.getKey().toUpperCase(Locale.ROOT), path.getKey(), responses));
        }
      }
    }
    return operations;
  }

  private JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? root.requiredAt(node.get("$ref").asText().substring(1)) : node;
  }

  private void check(JsonNode value, JsonNode reference, String place) {
    JsonNode schema = resolve(reference);
    String type = schema.path("type").asText("object");
    assertThat(value.getNodeType().name())
        .as(place)
        .isEqualToIgnoringCase(type.replace("integer", "number"));
    if (value.isArray()) {
      value.forEach(item -> check(item, schema.get("items"), place));
    }
    Map<String, JsonNode> fields = new HashMap<>();
    for (JsonNode part : schema.has("allOf") ? schema.get("allOf") : List.of(schema)) {
      resolve(part)
          .path("properties")
          .properties()
          .forEach(field -> fields.put(field.getKey(), field.getValue()));
      resolve(part)
          .path("required")
          .forEach(name -> assertThat(value.has(name.asText())).as(place + name).isTrue());
    }
    if (!fields.isEmpty() || schema.has("additionalProperties")) {
      for (var field : value.properties()) {
        JsonNode described =
            fields.getOrDefault(field.getKey(), schema.get("additionalProperties"));
        assertThat(described).as(place + field.getKey()).isNotNull();
        check(field.getValue(), described, place + field.getKey() + ".");
      }
    }
  }
}
