#include "commands/commands.h"
#include "measurement/worker.h"

int command_worker(int argc G_GNUC_UNUSED, char **argv G_GNUC_UNUSED) {
    return worker_serve();
}
