# Run at every build, so that the commit is the one that the program was built from. The header is
# rewritten only if it changes.
set(dirty 0)
if(commit MATCHES "^(.*)-dirty$")
  set(commit ${CMAKE_MATCH_1})
  set(dirty 1)
elseif(NOT commit)
  set(git git --no-optional-locks -C ${source})
  if(EXISTS ${source}/.git)
    execute_process(COMMAND ${git} rev-parse HEAD OUTPUT_VARIABLE commit RESULT_VARIABLE failed
                    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  endif()
  if(commit AND NOT failed)
    execute_process(COMMAND ${git} status --porcelain --untracked-files=no OUTPUT_VARIABLE changes)
    if(changes)
      set(dirty 1)
    endif()
  else()
    set(commit "")
    set(dirty -1)
  endif()
endif()
file(CONFIGURE OUTPUT ${header}
     CONTENT "#define BUILD_COMMIT \"${commit}\"\n#define BUILD_DIRTY (${dirty})\n")
