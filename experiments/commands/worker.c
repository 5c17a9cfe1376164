#include "measurement/worker.h"
#include "commands/commands.h"

int command_worker(int argc G_GNUC_UNUSED, char **argv G_GNUC_UNUSED) {
    return worker_serve();
}
