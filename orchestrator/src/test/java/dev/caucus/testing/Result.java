package dev.caucus.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/** What a finished command left behind. */
public record Result(int status, String out, String err) {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  public Result succeeded() {
    assertThat(status).as("the exit status of %s", this).isZero();
    return this;
  }

  /** Asserts the status, and an error with these words and without a stack trace. */
  public Result failed(int expectedStatus, String... words) {
    assertThat(status).as("the exit status of %s", this).isEqualTo(expectedStatus);
    assertThat(err).doesNotContain("\tat ", "Exception");
    for (String word : words) {
      assertThat(err).contains(word);
    }
    return this;
  }

  /** Standard output, which must be one JSON value and nothing else. */
  public JsonNode json() {
    return parse(out);
  }

  public static JsonNode parse(String json) {
    try {
      return MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not one JSON value: " + json, e);
    }
  }
}
