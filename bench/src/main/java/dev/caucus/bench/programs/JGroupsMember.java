package dev.caucus.bench.programs;

import org.jgroups.JChannel;
import org.jgroups.Receiver;
import org.jgroups.View;

/** Joins a group, and prints each view's size, and when it becomes the coordinator. */
public final class JGroupsMember implements Receiver {
  private final JChannel channel;
  private boolean coordinating;

  private JGroupsMember(JChannel channel) {
    this.channel = channel;
  }

  public static void main(String[] arguments) throws Exception {
    try (JChannel channel = new JChannel("jgroups-loopback.xml")) {
      channel.setReceiver(new JGroupsMember(channel)).connect("bench");
      System.in.read();
    }
  }

  @Override
  public void viewAccepted(View view) {
    boolean was = coordinating;
    // A member that is still alone coordinates a group of one, which is no election.
    coordinating = view.getCoord().equals(channel.getAddress()) && view.size() > 1;
    if (coordinating && !was) {
      System.out.println("coordinating");
    }
    System.out.println("members " + view.size());
  }
}
