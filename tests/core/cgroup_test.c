/* Reading the limits of control groups, from a tree that the test lays out. */
#include "core/base/cgroup.h"
#include "core/engine/engine.h"
#include "tests/support/files.h"

#include <stdlib.h>
#include <string.h>

static void put(const char *path, const char *text) {
    write_file(path, text, strlen(text));
}

static se_cgroup_limits limits_of(const char *membership) {
    char *path = format_text("%s/membership", scratch_folder());
    put(path, membership);
    const se_cgroup_limits limits = se_read_cgroup_limits(path, scratch_folder());
    free(path);
    return limits;
}

static void the_tightest_limit_of_version_2_counts(void) {
    make_folder("outer");
    make_folder("outer/inner");
    put("outer/memory.max", "5000\n");
    put("outer/inner/memory.max", "max\n");
    put("outer/inner/memory.high", "max\n");
    put("outer/inner/cpu.max", "max 100000\n");
    CHECK_NUMBER(limits_of("0::/outer/inner\n").memory, 5000);
    CHECK(limits_of("0::/outer/inner\n").cores == UINT64_MAX);

    put("outer/inner/memory.high", "4000\n");
    put("outer/cpu.max", "250000 100000\n");
    CHECK_NUMBER(limits_of("0::/outer/inner\n").memory, 4000);
    CHECK_NUMBER(limits_of("0::/outer/inner\n").cores, 3);
    put("outer/inner/cpu.max", "5000 50000\n");
    CHECK_NUMBER(limits_of("0::/outer/inner\n").cores, 1);
    CHECK(limits_of("0::/\n").memory == UINT64_MAX);
}

/* In a container, the groups that are named may be missing, with their limits at the root. */
static void version_1_has_a_mount_for_each_controller(void) {
    static const char membership[] = "5:cpu,cpuacct:/job\n4:memory:/gone\n1:name=systemd:/a:b\n";
    make_folder("memory");
    make_folder("cpu,cpuacct");
    make_folder("cpu,cpuacct/job");
    put("memory/memory.limit_in_bytes", "7000\n");
    put("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    put("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    CHECK(limits_of(membership).cores == UINT64_MAX);
    put("cpu,cpuacct/job/cpu.cfs_quota_us", "200000\n");
    put("cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    CHECK_NUMBER(limits_of(membership).memory, 7000);
    CHECK_NUMBER(limits_of(membership).cores, 2);
}

static se_cgroup_limits pretended;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
se_cgroup_limits __wrap_se_read_cgroup_limits(const char *membership, const char *root);
se_cgroup_limits __real_se_read_cgroup_limits(const char *membership, const char *root);
se_cgroup_limits __wrap_se_read_cgroup_limits(const char *membership, const char *root) {
    return pretended.cores > 0 ? pretended : __real_se_read_cgroup_limits(membership, root);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void an_engine_keeps_to_them_by_default(void) {
    pretended = (se_cgroup_limits){.memory = 200 << 20, .cores = 1};
    se_engine *engine = new_engine((se_engine_options){0});
    CHECK_NUMBER(se_engine_jobs(engine), 1);
    CHECK_NUMBER(engine->resources.memory_limit, 100 << 20);
    se_engine_free(engine);
    pretended.cores = 0;
}

const test tests[] = {TEST(the_tightest_limit_of_version_2_counts),
                      TEST(version_1_has_a_mount_for_each_controller),
                      TEST(an_engine_keeps_to_them_by_default),
                      {0}};
