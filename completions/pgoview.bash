# Completion for pgoview(1). The program itself says what may come next.

_pgoview() {
	local words=() lines word=$2 index

	# Bash splits --option=value into three words.
	for ((index = 1; index <= COMP_CWORD; index++)); do
		if ((index > 1)) && [[ ${COMP_WORDS[index]} == = || ${COMP_WORDS[index - 1]} == = ]]; then
			words[-1]+=${COMP_WORDS[index]}
		else
			words+=("${COMP_WORDS[index]}")
		fi
	done
	word=${word#=}
	mapfile -t lines < <("${1/#\~/$HOME}" __complete "${words[@]}" 2>/dev/null)
	COMPREPLY=()
	case ${lines[0]-} in
	files) mapfile -t COMPREPLY < <(compgen -f -- "$word") && compopt -o filenames ;;
	folders) mapfile -t COMPREPLY < <(compgen -d -- "$word") && compopt -o filenames ;;
	programs) mapfile -t COMPREPLY < <(compgen -c -- "$word") ;;
	esac
	for word in "${lines[@]:1}"; do
		word=${word%%$'\t'*}
		COMPREPLY+=("${word#*=}")
	done
}

complete -F _pgoview pgoview
