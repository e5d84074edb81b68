#!/bin/bash
# Ends a job before its permit can pass on, whatever has become of the JVM that started it.
# It uses only builtins, so it needs no new process at the moment that it must act.
#
# Times are hundredths of a second in /proc/uptime, which no change of the date moves. They are
# absolute, so a line that was delayed extends nothing. A process is named by its pid and its start
# time, because pids are reused.
#
# Reads, a line each                          Writes
#   until TERM KILL   when to send each         ready PID FD    the runner waits on this descriptor
#   start SLOT FENCE  lets the runner fork      job PID START   the job's process group
#   job PID           from the forked job       running         the command may now execute
#   signal NAME       passes a signal on        saw PID START   a descendant that left the group
#   adopt PID START   a dead watchdog's job     expired         time ran out while the job ran
#   know PID START    and what that one saw     interrupted     told to stop while the job ran
#   stop              as does the end of input  gone            nothing of the job is left

declare -A members=() strangers=()
group=0 term_at=0 kill_at=0 scan_at=0 now=0 steps=0 unread=0 ending=0 killed=0

read_clock() {
  read -r now _ </proc/uptime
  # The reading is rounded down, and acting late is the unsafe side.
  now=$((10#${now/./} + 1))
}

# Sets alive, parent, pgrp and born. Fails if there is no such process.
inspect() {
  local stat=
  read -r -d '' stat <"/proc/$1/stat"
  [[ $stat ]] || return
  # shellcheck disable=SC2086 # The fields after the name are split on purpose.
  set -- ${stat##*) }
  parent=$2 pgrp=$3 born=${20} alive=1
  # A process whose first thread has exited looks like a zombie while its other threads run.
  [[ $1 == [ZX] ]] && ((${18} <= 1)) && alive=0
  return 0
}

is_running() {
  inspect "$1" && ((alive)) && [[ $born == "${members[$1]}" ]]
}

# Called in every long loop: neither a crowded host nor a job that forks without pause may delay
# the kill.
keep_deadline() {
  read_clock
  ((now >= kill_at && !killed)) || return 0
  killed=1
  ((ending)) || echo expired
  signal_all KILL
}

forget_the_dead() {
  local pid
  for pid in "${!members[@]}"; do
    ((++steps % 32)) || keep_deadline
    is_running "$pid" || unset "members[$pid]"
  done
}

# Finds the members of the group and all their descendants. A stranger is inspected only once.
scan() {
  local pid path found=1
  local -A parents=() listed=()
  forget_the_dead
  for path in /proc/[1-9]*; do
    pid=${path#/proc/}
    listed[$pid]=1
    ((++steps % 32)) || keep_deadline
    [[ ${strangers[$pid]}${members[$pid]} ]] && continue
    inspect "$pid" || continue
    ((alive)) || continue
    if ((pgrp == group && group)); then members[$pid]=$born; else parents[$pid]="$parent $born"; fi
  done
  while ((found)); do
    found=0
    for pid in "${!parents[@]}"; do
      ((++steps % 32)) || keep_deadline
      [[ ${members[${parents[$pid]% *}]} ]] || continue
      members[$pid]=${parents[$pid]#* } found=1
      unset "parents[$pid]"
      # If the wrapper is stopped, too many reports would fill the pipe, and we would wait with it.
      ((++unread > 150)) || echo "saw $pid ${members[$pid]}"
    done
  done
  strangers=()
  for pid in "${!listed[@]}"; do
    ((++steps % 32)) || keep_deadline
    [[ ${members[$pid]} ]] || strangers[$pid]=1
  done
}

signal_group() {
  ((group)) && kill -s "$1" -- "-$group"
}

# Each process gets the signal once: a second SIGTERM makes many programs skip their clean-up.
signal_all() {
  local pid
  signal_group "$1"
  for pid in "${!members[@]}"; do
    is_running "$pid" && ((pgrp != group)) && kill -s "$1" "$pid"
  done
}

is_gone() {
  forget_the_dead
  ((${#members[@]})) && return 1
  signal_group 0 || return 0
  scan
  ((${#members[@]})) && return 1
  # Only zombies seem to be left, but a child may have been born behind the scan.
  signal_group KILL
  strangers=()
  scan
  ((${#members[@]} == 0))
}

# The argument is what to report if the command itself is still running.
end_job() {
  local pause=0.001 polls=0
  ending=1
  is_running "$group" && echo "$1"
  if ! is_gone; then
    scan
    signal_all TERM
    signal_all CONT
  fi
  until is_gone; do
    read -r -t $pause -u "$silence"
    ((++polls == 20)) && pause=0.01
    ((polls % 10)) || scan
    keep_deadline
    if ((killed)); then
      scan
      signal_all KILL
    fi
  done
  echo gone
  exit
}

# The job has forked and waits for a word from us. All that exists besides it is a stranger.
admit() {
  local path
  inspect "$1" || end_job interrupted
  group=$1 members[$1]=$born
  echo "job $1 $born"
  for path in /proc/[1-9]*; do strangers[${path#/proc/}]=1; done
  unset "strangers[$1]"
  read_clock
  ((now < term_at)) || end_job expired
  scan_at=$((now + 5))
  echo running
  echo go >&"$gate"
}

adopt() {
  # A pid is not reused while its group exists, so another start time means that the group is over.
  inspect "$1" && [[ $born != "$2" ]] || group=$1 members[$1]=$2
}

obey() {
  case $1 in
  until) (($3 > kill_at)) && term_at=$2 kill_at=$3 unread=0 ;;
  start) echo "$2 $3" >&"$gate" ;;
  job) admit "$2" ;;
  signal) signal_group "$2" ;;
  adopt) adopt "$2" "$3" ;;
  know) members[$2]=$3 ;;
  stop) end_job interrupted ;;
  esac
}

# Spends at most a fortieth of its time on scans, however many processes the host has.
scan_now_and_then() {
  local began=$now
  ((now >= scan_at)) || return
  scan
  [[ ${members[$group]} ]] || end_job interrupted
  read_clock
  scan_at=$((now + 20 + 40 * (now - began > 1 ? now - began - 1 : 0)))
}

watch() {
  local line part patience
  exec {gate}<> <(:) {silence}<> <(:)
  echo "ready $BASHPID $gate"
  while :; do
    patience=3600
    if ((scan_at)); then
      read_clock
      scan_now_and_then
      # Lines that wait may hold a renewal.
      ((now < term_at)) || read -r -t 0 || end_job expired
      # Short waits, because they do not count the time for which a host is suspended.
      printf -v patience '0.%02d' $((term_at - now > 10 ? 10 : term_at - now < 1 ? 1 : term_at - now))
    fi
    if IFS= read -r -t "$patience" part; then
      # shellcheck disable=SC2086 # The words of the line are split on purpose.
      obey $line$part
      line=
    elif (($? > 128)); then
      line+=$part
    else
      end_job interrupted
    fi
  done
}

# In a process group of its own, it is spared the signals that are meant for the wrapper's.
trap '' HUP INT QUIT TERM USR1 USR2 PIPE TSTP TTIN TTOU
set -m
watch &
# The wait also ends if the watchdog is stopped. A dead one is noticed and replaced.
wait $! || kill -s KILL $!
