package dev.tacitdb.fuzz;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Changes a JSON document's values and keeps its form, which few changes to its bytes would. */
public final class JsonEdits {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_EDITS = 12;
  private static final int MAX_PLACES = 20_000;
  private static final List<Number> EXTREMES =
      List.of(
          -1,
          63,
          64,
          1024,
          Integer.MAX_VALUE,
          Integer.MIN_VALUE,
          Long.MAX_VALUE,
          Long.MIN_VALUE,
          0.5,
          1e300,
          -1e300,
          1e-300,
          Double.NaN,
          Double.POSITIVE_INFINITY);

  /** A value, and the name of the field that it is in, or that its array is in. */
  private record Place(String field, JsonNode value, Consumer<JsonNode> replace) {}

  private final List<Place> places = new ArrayList<>();

  private JsonEdits(JsonNode document) {
    gather("", document);
  }

  public static byte[] apply(byte[] json, Draws draws) {
    try {
      JsonNode document = JSON.readTree(json);
      for (int i = 0; i < MAX_EDITS && draws.remain(); i++) {
        new JsonEdits(document).edit(draws);
      }
      return JSON.writeValueAsBytes(document);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void gather(String field, JsonNode node) {
    if (node instanceof ObjectNode object) {
      for (var entry : object.properties()) {
        places.add(new Place(entry.getKey(), entry.getValue(), entry::setValue));
        gather(entry.getKey(), entry.getValue());
      }
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        int index = i;
        places.add(new Place(field, array.get(i), value -> array.set(index, value)));
        gather(field, array.get(i));
      }
    }
  }

  private void edit(Draws draws) {
    if (places.size() > MAX_PLACES) {
      return;
    }
    Place place = draws.oneOf(places);
    JsonNode value = place.value();
    boolean mild = draws.below(2) == 0;
    if (value.isNumber()) {
      place.replace().accept(JSON.valueToTree(mild ? draws.below(16) : draws.oneOf(EXTREMES)));
    } else if (value.isBoolean()) {
      place.replace().accept(BooleanNode.valueOf(!value.booleanValue()));
    } else if (value instanceof ArrayNode array && !array.isEmpty()) {
      int index = draws.below(array.size());
      JsonNode item = mild ? array.remove(index) : array.get(index);
      for (int copies = mild ? 0 : 1 << draws.below(7); copies > 0; copies--) {
        array.add(item.deepCopy());
      }
    } else {
      place.replace().accept(draws.oneOf(alike(place)).value().deepCopy());
    }
  }

  private List<Place> alike(Place place) {
    return places.stream()
        .filter(other -> other.field().equals(place.field()))
        .filter(other -> other.value().getNodeType() == place.value().getNodeType())
        .toList();
  }
}
