# Runs on the staged files, for where Debian's habits differ from those under any other prefix.
set(share "${CPACK_TEMPORARY_DIRECTORY}/program/usr/share")
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
file(RENAME "${share}/doc/wortkern/LICENSE" "${share}/doc/wortkern/copyright")
execute_process(COMMAND gzip -9n "${share}/man/man1/wortkern.1" COMMAND_ERROR_IS_FATAL ANY)
