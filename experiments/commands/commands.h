/* The program's commands. argv[0] is "warpeval NAME", and the result is the exit code. */
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

typedef int command_function(int argc, char **argv);

command_function command_eval, command_fit, command_run, command_report, command_compare,
    command_regress, command_history, command_export, command_merge, command_show, command_devices,
    command_worker;

#endif
