#include "workers/worker.h"

#include "base/system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Both are false if the other side has gone.
static bool send_all(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool receive_all(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = read(socket, (char *)bytes + done, size - done);
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool send_message(int socket, GBytes *message)
{
    size_t size = 0;
    const void *bytes = g_bytes_get_data(message, &size);
    return send_all(socket, &size, sizeof size) && send_all(socket, bytes, size);
}

static GBytes *receive_message(int socket)
{
    size_t size = 0;
    if (!receive_all(socket, &size, sizeof size))
        return NULL;
    g_autofree void *bytes = g_malloc(size);
    return receive_all(socket, bytes, size) ? g_bytes_new_take(g_steal_pointer(&bytes), size)
                                            : NULL;
}

static void serve(const RequestHandler *handler, int socket)
{
    confine_worker();
    for (;;) {
        g_autoptr(GBytes) request = receive_message(socket);
        if (!request)
            return;
        watch_start(handler->limits);
        g_autoptr(GBytes) response = handler->respond(request, handler->data);
        watch_end();
        if (!send_message(socket, response))
            return;
    }
}

// Returns 0, or the number of the error.
static int start(Worker *worker, const RequestHandler *handler)
{
    // If whoever started cllint ignores this signal, no worker's status could be had.
    signal(SIGCHLD, SIG_DFL);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return errno;
    pid_t parent = getpid();
    pid_t process = fork();
    int failure = process < 0 ? errno : 0;
    if (process == 0) {
        end_with_parent();
        close(ends[0]);
        if (getppid() == parent)
            serve(handler, ends[1]);
#ifdef __SANITIZE_ADDRESS__
        exit(EXIT_SUCCESS); // which looks for leaks
#else
        _exit(EXIT_SUCCESS); // the parent would wait for LLVM's destructors
#endif
    }
    close(ends[1]);
    if (process < 0)
        close(ends[0]);
    else
        *worker = (Worker){.process = process, .socket = ends[0], .limits = handler->limits};
    return failure;
}

// Returns the wait status. Younger workers hold copies of the socket, so closing it would not
// reach the other side.
static int hang_up(Worker *worker)
{
    int status = 0;
    shutdown(worker->socket, SHUT_RDWR);
    close(worker->socket);
    waitpid(worker->process, &status, 0);
    *worker = (Worker){0};
    return status;
}

bool worker_send(Worker *worker, const RequestHandler *handler, GBytes *request, char **cause)
{
    // One that died while it was idle is no fault of this request.
    if (worker->process && send_message(worker->socket, request))
        return worker->is_busy = true;
    worker_stop(worker);
    int failure = start(worker, handler);
    if (failure) {
        *cause = g_strdup_printf("no worker process could be started (%s)", g_strerror(failure));
        return false;
    }
    send_message(worker->socket, request); // a dead worker shows when its response is read
    return worker->is_busy = true;
}

GBytes *worker_receive(Worker *worker, char **cause)
{
    Limits limits = worker->limits;
    GBytes *response = receive_message(worker->socket);
    worker->is_busy = false;
    if (!response)
        *cause = describe_worker_end(hang_up(worker), limits);
    return response;
}

void worker_dismiss(const Worker *worker)
{
    if (worker->process)
        shutdown(worker->socket, SHUT_RDWR);
}

void worker_stop(Worker *worker)
{
    if (worker->is_busy)
        kill(worker->process, SIGKILL);
    if (worker->process)
        hang_up(worker);
}
