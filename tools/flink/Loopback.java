import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * An agent that keeps a JVM's servers off the network.
 *
 * <p>Beam's Java servers listen on every interface whatever host they are given, and have no
 * authentication. Java holds "every interface" in one shared object, which this turns into
 * 127.0.0.1. If that ever stops working, the JVM does not start.
 */
public final class Loopback {
  public static void premain(String arguments) throws ReflectiveOperationException {
    Object holder = field(InetAddress.class, "holder").get(everyInterface());
    field(holder.getClass(), "address").setInt(holder, 0x7f000001);
    if (!everyInterface().isLoopbackAddress()) {
      throw new IllegalStateException("cannot confine this JVM to loopback");
    }
  }

  private static InetAddress everyInterface() {
    return new InetSocketAddress(0).getAddress();
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
