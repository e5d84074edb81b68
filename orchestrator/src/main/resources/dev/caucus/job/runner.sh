#!/bin/bash
# Runs a command in a process group of its own, which Java cannot do, once the watchdog allows it.
# It shares the wrapper's input and output, and exits with the command's status.
#
# Arguments: the watchdog's input, its gate, the descriptor for the command's output, then the words
# of the command, escaped for printf %b.
# Variables have a prefix so that none of them replaces one in the command's environment.

caucus_watchdog=$1 caucus_gate=$2 caucus_command=()
exec >&"$3"
for caucus_word in "${@:4}"; do
  printf -v caucus_word %b "$caucus_word"
  caucus_command+=("$caucus_word")
done

caucus_become_job() {
  # If the watchdog is dead or says no, the command never starts.
  echo "job $BASHPID" >"$caucus_watchdog" && TMOUT=0 read -r -u 8 _ || exit 125
  # Asks for the terminal at once, unless other programs in a pipeline may want it.
  [[ -t 0 && -t 1 ]] && caucus_in_foreground && kill -s TTIN $BASHPID
  exec 2>&9 8<&- 9>&-
  caucus_require_program "${caucus_command[0]}"
  exec -- "${caucus_command[@]}"
}

# Exits with the statuses that a shell gives.
caucus_require_program() {
  [[ $1 == */* && -f $1 && -x $1 ]] && return
  [[ $1 != */* ]] && type -P -- "$1" >/dev/null && return
  echo "'$1' is not a program that can be run; check its spelling, its mode and PATH." >&2
  [[ $1 == */* && -e $1 ]] && exit 126
  exit 127
}

caucus_in_foreground() {
  local -a stat
  TMOUT=0 read -r -a stat </proc/$$/stat
  ((stat[4] == stat[7]))
}

# Bash hands the terminal over through descriptor 2. Opened for reading, it also swallows the
# reports of stopped and killed jobs.
exec 9>&2 2>/dev/null
true </dev/tty && exec 2</dev/tty
exec 8<"$caucus_gate"

# The wrapper gets these too, and decides. Unlike an ignored signal, a trapped one is not inherited.
trap : HUP INT TERM USR1 ALRM TSTP
until read -r -t 3600 -u 8 CAUCUS_SLOT CAUCUS_FENCE; do
  (($? > 128)) || exit 125
done
export CAUCUS_SLOT CAUCUS_FENCE
# If the caller exported these, they now hold this script's options.
export -n SHELLOPTS BASHOPTS

set -m
caucus_become_job &
caucus_job=$!
trap '' HUP INT TERM USR1 ALRM TSTP TTOU
# The JVM keeps SIGQUIT to itself.
trap 'caucus_interrupted=1; kill -s QUIT -- -$caucus_job' QUIT

# A job that needs the terminal is stopped by SIGTTIN or SIGTTOU, and one that has it, by Ctrl-Z.
caucus_wants_terminal() {
  case $(kill -l "$caucus_status") in
  TTIN | TTOU) ;;
  TSTP) echo $'\nA job that holds a lock cannot be suspended.' >&9 ;;
  *) return 1 ;;
  esac
}

# A function, because Ctrl-Z makes bash leave the loops around fg.
caucus_lend_terminal() {
  # When Ctrl-C kills the job, bash gives up this script, with a status of its own.
  trap 'exit 130' EXIT
  fg %1 >/dev/null
  caucus_status=$?
  trap - EXIT
}

while :; do
  caucus_interrupted=
  wait $caucus_job
  caucus_status=$?
  while [[ -e /proc/$caucus_job ]] && caucus_in_foreground && caucus_wants_terminal; do
    caucus_lend_terminal
  done
  [[ $caucus_interrupted ]] && continue
  [[ -e /proc/$caucus_job ]] || exit $caucus_status
  read -r -t 0.1 -u 8 _ || (($? > 128)) || exit 125
done
