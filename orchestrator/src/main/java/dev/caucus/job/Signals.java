package dev.caucus.job;

import dev.caucus.console.Failure;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/**
 * Catches signals until it is closed. Only sun.misc.Signal can, and it is reached by reflection
 * because javac's warning about it cannot be suppressed.
 */
final class Signals implements AutoCloseable {
  private final Map<Object, Object> formerHandlers = new HashMap<>();
  private final Method handle;

  /** The listener gets each signal's name and number, on a thread of its own. */
  Signals(List<String> names, ObjIntConsumer<String> listener) {
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      handle = signalType.getMethod("handle", signalType, handlerType);
      for (String name : names) {
        Object signal = signalType.getConstructor(String.class).newInstance(name);
        int number = (int) signalType.getMethod("getNumber").invoke(signal);
        InvocationHandler onSignal =
            (proxy, method, arguments) -> {
              listener.accept(name, number);
              return name;
            };
        Object handler =
            Proxy.newProxyInstance(
                Signals.class.getClassLoader(), new Class<?>[] {handlerType}, onSignal);
        formerHandlers.put(signal, handle.invoke(null, signal, handler));
      }
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  @Override
  public void close() {
    try {
      for (Map.Entry<Object, Object> former : formerHandlers.entrySet()) {
        handle.invoke(null, former.getKey(), former.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw unsupported(e);
    }
  }

  private static Failure unsupported(ReflectiveOperationException cause) {
    return new Failure(
        "This JVM cannot catch signals; use one with the module jdk.unsupported, and without -Xrs.",
        cause);
  }
}
