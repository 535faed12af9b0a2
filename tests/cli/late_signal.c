/* For LD_PRELOAD: SIGTERM comes when a file has been written, and is about to be flushed. */
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

__attribute__((visibility("default"))) int signal_and_sync(int file) __asm__("fsync");

int signal_and_sync(int file) {
    (void)raise(SIGTERM);
    return (int)syscall(SYS_fsync, file);
}
