# Bash completion for salvo. Flags come from the program's own help, so they cannot fall behind.
# shellcheck shell=bash

_salvo_scenes() {
  local program file
  program=$(readlink -f "$(type -P "${COMP_WORDS[0]}")")
  for file in "${program%/*}"/../share/salvo/{scenes,levels}/*.toml; do
    [[ ! -f $file ]] || basename "$file" .toml
  done
}

_salvo() {
  local word=${COMP_WORDS[COMP_CWORD]} subcommand=() choices=
  case ${COMP_WORDS[1]} in run | replay | duel | bench | report) subcommand=("${COMP_WORDS[1]}") ;; esac
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --overflow) choices="grow drop recycle" ;;
    --strategy) choices="park none filter stacked" ;;
    --flight) choices="held coast bulk" ;;
    --players) choices="human,easy human,normal human,hard human,human" ;;
    --metric) choices="p50 p95 p99 mean" ;;
    --decimal) choices="point comma" ;;
    --record | --save-replay | --save-link | --state | --bodies | --screenshot | --html | --trace | --mangohud) ;;
    *)
      if [[ $word == -* ]]; then
        choices=$("${COMP_WORDS[0]}" "${subcommand[@]}" --help | grep -oE -- '--[a-z][a-z-]+' | sort -u)
      elif ((COMP_CWORD == 1)); then
        choices="run replay duel bench report $(_salvo_scenes)"
      elif [[ ${subcommand[*]} != re* && ${subcommand[*]} != duel ]]; then
        choices=$(_salvo_scenes)
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _salvo salvo
