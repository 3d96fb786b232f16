# Completion for pgoview(1).

_pgoview() {
	local word=$2 previous=$3 words='' lead=''

	# Bash splits --option=value into three words.
	if [[ $word == = || $previous == = ]]; then
		word=${word#=}
		[[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
	fi
	COMPREPLY=()
	case $previous in
	--format) words='text csv json' ;;
	--name-form) words='short full raw' ;;
	--data) words='counts cs-counts samples heap traces' ;;
	--metric) words='bytes count cold-bytes accesses' ;;
	--by) words='inlining calls scopes files' ;;
	--ran) words='any yes no' ;;
	--failure-mode) words='any all warn' ;;
	--match) words='loose exact' ;;
	--to) words='text indexed binary extbinary folded pprof svg order lcov' ;;
	--status)
		words='same changed stale shifted renamed new gone'
		lead=${word%"${word##*,}"}
		word=${word##*,}
		;;
	--filter | --exclude | --fold | -n | --limit | --sort | --depth | --trace | --fail-under | --llvm | \
		--fail-stale | \
		--cold-density | --cold-lifetime | --hot-density) return ;;
	--demangler)
		mapfile -t COMPREPLY < <(compgen -c -- "$word")
		return
		;;
	--source-dir | --base-source-dir)
		compopt -o dirnames
		return
		;;
	-o | --output | --binary | --base-binary)
		compopt -o default
		return
		;;
	*)
		if [[ $word != -* ]]; then
			compopt -o filenames
			mapfile -t COMPREPLY < <(compgen -f -- "$word")
			((COMP_CWORD > 1)) || words='top tree calls show lines allocs traces names info check diff export merge'
		elif [[ ${COMP_WORDS[1]} == merge ]]; then
			words='--output --input-files --weighted-input --instr --sample --text --binary
				--extbinary --compress-all-sections --use-md5 --sparse --function
				--no-function --failure-mode --num-threads --profiled-binary
				--debug-info --binary-file --temporal-profile-trace-reservoir-size
				--temporal-profile-max-trace-length --llvm --lossy --help --version'
		else
			words='--filter --exclude --fold --limit --sort --reverse --format --output
				--name-form --demangler --counts --group --by --data --metric --cold-density
				--cold-lifetime --hot-density --binary --source-dir --base-binary
				--base-source-dir --invert --hot-path --depth --ran --trace --all --check --status
				--match --fail-under --fail-stale --to --llvm --compress --md5 --lossy --merge --help
				--version'
		fi
		;;
	esac
	mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -P "$lead" -W "$words" -- "$word")
}

complete -F _pgoview pgoview
