package dev.caucus.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * Packs a page's markup, styles, scripts and data into one file that loads nothing. The data is
 * compressed and in Base64, so no name in it can be taken for markup.
 */
enum Page {
  TRACE("trace"),
  SWEEP("sweep"),
  DASHBOARD("dashboard");

  static final ObjectMapper JSON = new ObjectMapper();

  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";
  private static final Pattern IMPORT = Pattern.compile(" from '\\./([\\w-]+\\.js)';");

  private final String stem;

  Page(String stem) {
    this.stem = stem;
  }

  String html(Object data) {
    try {
      // An import map lets the modules stay modules, with no bundler in the build.
      Map<String, String> modules = new TreeMap<>();
      String entry = addModule(stem + "-page.js", modules);
      String importMap = JSON.writeValueAsString(Map.of("imports", modules));
      return resource("page.html")
          .formatted(
              base64(Hashing.sha256().hashString(importMap, UTF_8).asBytes()),
              resource("common.css") + resource(stem + ".css"),
              resource(stem + ".html"),
              base64(compressed(data)),
              resource(D3 + "LICENSE"),
              scriptUrl(resource(D3 + "dist/d3.min.js")),
              importMap,
              entry);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String addModule(String name, Map<String, String> modules) throws IOException {
    String source = resource(name);
    String url = scriptUrl(IMPORT.matcher(source).replaceAll(" from '$1';"));
    if (modules.put(name, url) == null) {
      for (String imported : IMPORT.matcher(source).results().map(hit -> hit.group(1)).toList()) {
        addModule(imported, modules);
      }
    }
    return url;
  }

  private static byte[] compressed(Object data) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    JSON.writeValue(new GZIPOutputStream(bytes), data);
    return bytes.toByteArray();
  }

  private static String scriptUrl(String source) {
    return "data:text/javascript;charset=utf-8;base64," + base64(source.getBytes(UTF_8));
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
