package dev.caucus.locks;

import dev.caucus.permits.Answer;
import dev.caucus.permits.Listing;
import dev.caucus.v1.AcquireResponse;
import dev.caucus.v1.LockUser;

/** The machine's records as the messages of the gRPC services. */
final class Messages {
  private Messages() {}

  static AcquireResponse response(Answer answer) {
    AcquireResponse.Builder response = AcquireResponse.newBuilder();
    switch (answer) {
      case Answer.Granted granted ->
          response.setGranted(
              AcquireResponse.Granted.newBuilder()
                  .setHandle(granted.handle())
                  .setSlot(granted.slot())
                  .setFence(granted.fence())
                  .setStamp(granted.stamp())
                  .setLeftNanos(granted.leftNanos()));
      case Answer.Renewed renewed ->
          response.setRenewed(
              AcquireResponse.Renewed.newBuilder()
                  .setStamp(renewed.stamp())
                  .setLeftNanos(renewed.leftNanos())
                  .setServing(renewed.serving()));
      case Answer.Refused refused ->
          response.setRefused(
              AcquireResponse.Refused.newBuilder()
                  .setHandle(refused.handle())
                  .setReason(AcquireResponse.Refused.Reason.valueOf(refused.reason().name()))
                  .setSentence(refused.sentence()));
      case Answer.Lost lost ->
          response.setLost(
              AcquireResponse.Lost.newBuilder()
                  .setHandle(lost.handle())
                  .setReason(AcquireResponse.Lost.Reason.valueOf(lost.reason().name()))
                  .setSentence(lost.sentence()));
    }
    return response.build();
  }

  static LockUser user(Listing.Holder holder) {
    return user(holder.lock(), holder.permits(), holder.owner(), holder.ageNanos())
        .setHolding(
            LockUser.Holding.newBuilder()
                .setSlot(holder.slot())
                .setFence(holder.fence())
                .setLeaving(holder.leaving()))
        .build();
  }

  static LockUser user(Listing.Waiter waiter) {
    return user(waiter.lock(), waiter.permits(), waiter.owner(), waiter.ageNanos()).build();
  }

  private static LockUser.Builder user(String lock, int permits, String ownerText, long ageNanos) {
    Owner owner = Owner.parse(ownerText);
    return LockUser.newBuilder()
        .setLock(lock)
        .setPermits(permits)
        .setHost(owner.host())
        .setPid(owner.pid())
        .setAgeNanos(ageNanos);
  }
}
