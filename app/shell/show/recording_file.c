#include "shell/show/recording_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* The smaller of these stays free, for the system's logs and for snapshots. */
enum {
    RESERVE_BYTES = 1 << 30,
    RESERVE_SHARE = 20 /* a twentieth of the disk */
};

/* Gives false if the name is too long. */
static bool name_part(char part[PATH_MAX], const char *path, int number) {
    const char *ending = strrchr(path, '.');
    int length = number == 1 ? snprintf(part, PATH_MAX, "%s", path)
                             : snprintf(part, PATH_MAX, "%.*s-%d%s", (int)(ending - path), path,
                                        number, ending);
    return length < PATH_MAX;
}

static uint64_t size_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? (uint64_t)facts.st_size : 0;
}

/* Leaves the descriptor at -1 if the part is taken. Another show's is empty at first, but locked.
 */
static viv_status claim(recording_file *self, viv_error *error) {
    if (size_of(self->path) > 0) {
        return VIV_OK;
    }
    int file = open(self->path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    if (file < 0) {
        return VIV_FAIL(error, VIV_ERR_IO, "%s: cannot be written: %s", self->path,
                        strerror(errno));
    }
    if ((flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || size_of(self->path) > 0) {
        close(file);
    } else {
        fcntl(file, F_SETFL, 0);
        self->descriptor = file;
    }
    return VIV_OK;
}

viv_status recording_file_open(recording_file *self, const char *path, uint64_t quota,
                               uint64_t margin, viv_error *error) {
    *self = (recording_file){
        .descriptor = -1, .quota = quota, .margin = margin < quota / 4 ? margin : quota / 4};
    bool is_new = false;
    int number = 1;
    for (; self->descriptor < 0; number++) {
        if (!name_part(self->path, path, number)) {
            return VIV_FAIL(error, VIV_ERR_IO, "the name is too long: %s", path);
        }
        is_new = lstat(self->path, &(struct stat){0}) != 0;
        VIV_TRY(claim(self, error));
        self->other_parts += size_of(self->path);
    }
    /* Later parts remain if the user has taken this one away. */
    for (char later[PATH_MAX]; name_part(later, path, number) && size_of(later) > 0; number++) {
        self->other_parts += size_of(later);
    }
    viv_status status = recording_file_check_room(self, error);
    if (status != VIV_OK) {
        if (is_new) {
            unlink(self->path);
        }
        close(self->descriptor);
        self->descriptor = -1;
    }
    return status;
}

viv_status recording_file_check_room(const recording_file *self, viv_error *error) {
    struct stat facts;
    struct statvfs disk;
    if (fstat(self->descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return VIV_OK;
    }
    if (self->other_parts + (uint64_t)facts.st_size + self->margin >= self->quota) {
        return VIV_FAIL(error, VIV_ERR_LIMIT,
                        "the quota is reached; move the recordings away, or raise --record-quota");
    }
    /* Some network disks give no size. */
    if (fstatvfs(self->descriptor, &disk) != 0 || disk.f_blocks == 0) {
        return VIV_OK;
    }
    uint64_t share = (uint64_t)disk.f_blocks * disk.f_frsize / RESERVE_SHARE;
    uint64_t reserve = share < RESERVE_BYTES ? share : RESERVE_BYTES;
    if ((uint64_t)disk.f_bavail * disk.f_frsize < reserve + self->margin) {
        return VIV_FAIL(error, VIV_ERR_IO, "the disk is nearly full");
    }
    return VIV_OK;
}
