#include "measurement/worker.h"
#include "commands/commands.h"
#include "entrants/entrant.h"

/* Given a plug-in, it only says what that can do. */
int command_worker(int argc, char **argv) {
    return argc > 1 ? entrant_answer_probe(argv[1]) : worker_serve();
}
