package dev.caucus.permits;

/** The timers that a voter sets, beside those of its elector. */
enum PermitsTimer {
  PROVE_LAPSE,
  EXPIRE_CLIENTS
}
