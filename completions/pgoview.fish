# Completion for pgoview(1). The program itself says what may come next.

function __pgoview_complete
	set -l words (commandline -opc)
	set -l word (commandline -ct)
	set -l lines ($words[1] __complete $words[2..] "$word" 2>/dev/null)
	set -l option (string match -r -- '^--[^=]*=' "$word")
	set -l value (string replace -r -- '^--[^=]*=' '' "$word")

	switch "$lines[1]"
	case files
		string join \n -- "$option"(__fish_complete_path "$value")
	case folders
		string join \n -- "$option"(__fish_complete_directories "$value")
	case programs
		__fish_complete_command
	end
	string join \n -- $lines[2..]
end

complete -c pgoview -f -a '(__pgoview_complete)'
